"""Chooses the form in which a dictionary would give a translation: "keep one's promise"."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from alignment.arrays.ragged import Array
from xgrasp.index.words import closed_up, shown_form
from xgrasp.languages.english.tagset import TAGS
from xgrasp.store.tokens import TokenStore
from xgrasp.translate.determiners import Determiners
from xgrasp.translate.forms import Form, Word, english_forms, untagged_forms, with_an
from xgrasp.translate.roles import BREAK, DETERMINERS, LIGHT_PREPOSITIONS, PARTICLE, PREPOSITION
from xgrasp.translate.wording import Token, Variant

GAP = "…"
# How much rather a dictionary would print a form that has one of these words or tags.
_PREFERENCES = {"a": 1.4, "the": 0.45, "NNS": 0.8, "JJR": 0.3, "JJS": 0.3, "RBR": 0.3}
_LONGEST_ACRONYM = 6


class Citation:
    """A translation as it is shown."""

    def __init__(self, text: str, words: Sequence[Word]) -> None:
        self.text, self.words = text, words
        self.content = [word for word in words if word.kept]
        """The words that the translation is pooled by."""
        self.heads = [word for word in self.content if word.role != PARTICLE] or self.content

    @cached_property
    def lemmas(self) -> list[str]:
        """The content lemmas, with any preposition that is not one of the commonest."""
        is_short = len(self.content) == 1
        return [
            word.lemma
            for word in self.words
            if (word.kept and word.role != BREAK)
            or word.role == PARTICLE
            or (word.role == PREPOSITION and (is_short or word.lemma not in LIGHT_PREPOSITIONS))
        ]


class Citations:
    """Writes the variants of a store's phrases, and chooses among them."""

    def __init__(self, store: TokenStore, roles: Array, determiners: Determiners) -> None:
        self.store = store
        self.roles = roles
        self._is_english = store.language.code == "en"
        self._determiners = determiners
        self._word = lru_cache(maxsize=1 << 14)(self._look_up)

    def written(self, variant: Variant) -> str:
        """Return a variant as the text has it, with its gaps."""
        return self._joined(map(self._word, variant.tokens), gaps=True)

    def cite(self, variants: Sequence[Variant], keep_gaps: bool = False) -> Citation:
        """Vote first on the words and their order, then on articles and endings."""
        forms = self._usual_forms(variants)
        words = _best_form(forms) if len(forms) > 1 else forms[0][0]
        if not self._is_english:
            # A Chinese coverb, as in 对…感兴趣, cannot do without its object.
            keep_gaps |= len(words[0].text) == 1 and not any(map(_is_unbroken, forms))
            return Citation(self._joined(words, keep_gaps), words)
        texts = _texts(words)
        uses = sum(form[1] for form in forms if _texts(form[0]) == texts and _is_unbroken(form))
        words = self._determiners.mended(words, uses)
        is_name = len(words) > 1 and not any(word.kept and word.text.islower() for word in words)
        words = with_an(words if is_name else list(map(self._in_usual_case, words)))
        keep_gaps |= all(word.role < PARTICLE for word in words)
        return Citation(self._joined(words, keep_gaps), words)

    def _usual_forms(self, variants: Sequence[Variant]) -> list[Form]:
        """Return the forms that have the commonest words in their commonest order."""
        uses = sum(variant.frequency for variant in variants)
        votes: dict[tuple[str, ...], list[Form]] = defaultdict(list)
        for tokens, crossed, frequency in variants:
            words = list(map(self._word, tokens))
            forms = (
                english_forms(words, crossed, uses) if self._is_english else untagged_forms(words)
            )
            for form, preference in forms:
                votes[_skeleton(form)].append((form, frequency * preference))
        return max(votes.values(), key=lambda forms: sum(weight for _, weight in forms))

    def _look_up(self, token: Token) -> Word:
        store, word = self.store, token.word
        text, tag = store.forms[store.word_forms[word]], TAGS[store.word_tags[word]]
        # An adjective such as "Armenian" is never seen without its capital.
        is_proper = tag == "JJ" and text.istitle() and not store.forms.find(text.lower())
        if self._is_english and not is_proper:
            text = shown_form(store, word)
        return Word(text, store.lemmas[store.word_lemmas[word]], tag, *token[1:])

    def _in_usual_case(self, word: Word) -> Word:
        """Undo the capitals of a common word that is often in titles: "Software"."""
        small = word.text.lower()
        if word.text.isupper() and len(small) > _LONGEST_ACRONYM and self.store.forms.find(small):
            return word._replace(text=small)
        if word.text.istitle() and len(spelled := self.store.words_spelled(small)):
            commonest = spelled.item(self.store.word_counts[spelled].argmax())
            if shown_form(self.store, commonest).islower():
                return word._replace(text=small)
        return word

    def _joined(self, words: Iterable[Word], gaps: bool) -> str:
        texts = [f"{GAP} {word.text}" if gaps and word.after_gap else word.text for word in words]
        if self.store.language.code == "zh":
            return "".join(texts).replace(f"{GAP} ", GAP)
        return closed_up(" ".join(texts))


def _skeleton(words: Sequence[Word]) -> tuple[str, ...]:
    return tuple([word.lemma for word in words if word.kept or word.role not in DETERMINERS])


def _texts(words: Sequence[Word]) -> tuple[str, ...]:
    return tuple([word.text for word in words])


def _is_unbroken(form: Form) -> bool:
    return not any(word.after_gap for word in form[0])


def _best_form(forms: Sequence[Form]) -> list[Word]:
    totals: dict[tuple[str, ...], float] = defaultdict(float)
    spelled: dict[tuple[str, ...], list[Word]] = {}
    for words, weight in forms:
        for word in words:
            weight *= _PREFERENCES.get(word.text, 1) * _PREFERENCES.get(word.tag, 1)
        texts = _texts(words)
        totals[texts] += weight
        spelled.setdefault(texts, words)
    return spelled[max(totals, key=totals.__getitem__)]
