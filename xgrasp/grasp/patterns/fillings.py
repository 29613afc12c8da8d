"""A pattern's instances: the distinct ways in which words fill its holes."""

import weakref

from alignment.arrays.ragged import Array
from xgrasp.grasp.notation import rounded
from xgrasp.grasp.patterns.frames import Frame
from xgrasp.grasp.results import Instance
from xgrasp.index.counting import Groups
from xgrasp.index.remembering import per_store
from xgrasp.index.words import shown_form
from xgrasp.store.tokens import TokenStore

_FEW = 8
"""How many hits of one instance are looked at, for its wording or as examples."""
_LEAST_VARIETY = 3
"""A pattern's examples are chosen from the hits of at least so many instances."""


class Forms(dict[int, str]):
    """How each word is shown, worked out when it is first asked for."""

    def __init__(self, store: TokenStore) -> None:
        self._store = weakref.proxy(store)
        self.words, self.tags = store.words.data, store.word_tags.data
        self.is_verb = store.language.tagset.mask("verb").tolist()
        self.join = store.language.join

    def __missing__(self, word: int) -> str:
        form = self[word] = shown_form(self._store, word)
        return form


forms_of = per_store(Forms)


class Fillings:
    """A pattern's hits, grouped by the words in its holes. A filling is a group's number."""

    def __init__(self, frame: Frame, hits: Array, groups: Groups, forms: Forms) -> None:
        self._frame = frame
        self._hits = hits.take(groups.order).data
        self._offsets, self._counts = groups.offsets.data, groups.counts.data
        self._forms = forms
        self._texts: dict[int, tuple[str, str]] = {}

    def instances(self, fillings: list[int], counts: list[float]) -> tuple[Instance, ...]:
        """Return those of some fillings that count for something."""
        found, texts = [], self._texts
        for filling, count in zip(fillings, counts, strict=False):
            if count:
                if filling not in texts:
                    texts[filling] = self._written(self.few(filling))
                text, wording = texts[filling]
                found.append(Instance(text, rounded(count), wording))
        return tuple(found)

    def few(self, filling: int, most: int = _FEW) -> list[int]:
        """Return the first hits of one filling."""
        start = self._offsets[filling]
        return self._hits[start : start + min(most, self._counts[filling])].tolist()

    def typical(self, fillings: Array, most: int) -> list[int]:
        """Return at most so many hits, ascending, from the first of some fillings."""
        share = most // _LEAST_VARIETY
        if len(self._hits) <= share:
            return sorted(self._hits.tolist())
        hits: list[int] = []
        for filling in fillings.tolist():
            if len(hits) >= most:
                break
            hits += self.few(filling, share)
        return sorted(hits[:most])

    def _written(self, hits: list[int]) -> tuple[str, str]:
        """Return a filling's text and its wording."""
        frame, forms, words = self._frame, self._forms, self._forms.words
        origin = frame.origins.item(hits[0])
        text = frame.template.copy()
        for index, offset in frame.hole_places:
            text[index] = forms[words[origin + offset]]
        plain, wordings, agreeing = tuple(text), [], 0
        for hit in hits:
            agrees = True
            for index, edges, offset, lemma in frame.word_places:
                word = words[edges.item(hit) + offset]
                text[index] = forms[word]
                agrees &= text[index] == lemma or forms.is_verb[forms.tags[word]]
            wordings.append(tuple(text))
            agreeing += agrees
            # The lemmas will do if one hit has them so and another differs at most in its verbs.
            # None has "are make up of", and a lone "play key role" is a slip.
            if agreeing > 1 and plain in wordings:
                return " ".join(plain), forms.join(plain)
        usual = max(wordings, key=wordings.count) if len(hits) > 2 else wordings[0]
        return " ".join(plain), forms.join(usual)
