"""Tells Japanese verbs and adjectives by their endings."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from xgrasp.languages.generic import morphology
from xgrasp.languages.generic.morphology import Written

if TYPE_CHECKING:
    from xgrasp.store.tokens import TokenStore

_DICTIONARY_ENDING = re.compile(".[うくぐすつぬぶむるい]$")


class Morphology(morphology.Morphology):
    """An adjective in い counts as a verb, as it is conjugated and ends its clause."""

    inflects = True

    def is_verb(self, store: "TokenStore", lemma: str) -> bool:
        """Say whether a lemma ends as a verb's does, and the store has it with another ending."""
        if not _DICTIONARY_ENDING.search(lemma) or lemma in self.language.citing.function_words:
            return False
        forms = self._forms(store, lemma)
        return any(form[-1:] != lemma[-1] for form in forms)

    def cited(self, store: "TokenStore", words: Sequence[Written], is_action: bool) -> str:
        """Drop a last verb's endings, and write it in its commonest plain spelling."""
        citing, kept = self.language.citing, list(words)
        while (
            len(kept) > 1 and kept[-1][1] in (*citing.enclitics, "いる", "ください") and is_action
        ):
            kept.pop()
        while (
            len(kept) > 1
            and is_action
            and kept[0][1] in ("は", "が", "も", "を", *citing.enclitics)
        ):
            del kept[0]
        forms, lemma = [form for form, _ in kept], kept[-1][1]
        if self.is_verb(store, lemma):
            plain = (form for form in self._forms(store, lemma) if len(form) >= len(lemma))
            forms[-1] = next(
                (form for form in plain if form[-1] == lemma[-1] and _is_spelling(form, lemma)),
                lemma,
            )
        elif is_action and self.precedes(store, lemma, "する"):
            forms.append("する")
        return self.language.join(forms)


def _is_spelling(form: str, lemma: str) -> bool:
    """Tell another spelling, as わかる is of 分かる, from a longer form such as 見られる."""
    return form == lemma or not form.startswith(lemma[:-1])
