"""Tells Japanese verbs and adjectives by their endings."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from xgrasp.languages.generic import morphology
from xgrasp.languages.generic.morphology import Written

if TYPE_CHECKING:
    from xgrasp.store.tokens import TokenStore

_PASSIVES = ("れる", "られる")
_NEVER_FIRST = ("は", "が", "も", "を", "て", "た")
_DICTIONARY_ENDING = re.compile(".[うくぐすつぬぶむるい]$")


class Morphology(morphology.Morphology):
    """An adjective in い counts as a verb, as it is conjugated and ends its clause."""

    inflects = True
    aspects = ("いる", "ください", "下さる", "くださる", "しまう")

    def is_verb(self, store: "TokenStore", lemma: str) -> bool:
        """Say whether a lemma ends as a verb's does, and the store has it with another ending."""
        if not _DICTIONARY_ENDING.search(lemma) or lemma in self.language.citing.function_words:
            return False
        forms = self._forms(store, lemma)
        return any(form[-1:] != lemma[-1] for form in forms)

    def cited(self, store: "TokenStore", words: Sequence[Written], is_action: bool) -> str:
        """Drop a last verb's endings, and write it in its commonest plain spelling."""
        while len(words) > 1 and is_action and words[0][1] in _NEVER_FIRST:
            words = words[1:]
        forms, lemmas = [form for form, _ in words], [lemma for _, lemma in words]
        if (verb := self.last_verb(store, lemmas)) is not None:
            plain = (
                each
                for each in self._forms(store, lemmas[verb])
                if _is_spelling(each, lemmas[verb])
            )
            forms[verb:] = [next(plain, lemmas[verb])]
        elif lemmas[-1] in _PASSIVES:
            forms[-1] = lemmas[-1]
        elif is_action and self.precedes(store, lemmas[-1], "する"):
            forms.append("をする" if lemmas[-2:-1] == ["の"] else "する")
        return self.language.join(forms)


def _is_spelling(form: str, lemma: str) -> bool:
    """Tell another spelling, as わかる is of 分かる, from a longer form such as 見られる."""
    is_plain = form[-1] == lemma[-1] and len(form) >= len(lemma)
    return form == lemma or (is_plain and not form.startswith(lemma[:-1]))
