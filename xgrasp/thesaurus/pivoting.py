"""Words that translate the same foreign words mean the same (Bannard and Callison-Burch 2005)."""

from functools import cache

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.counting import largest, tally
from xgrasp.index.equivalents import Lexicon, frequencies, lemmas_at
from xgrasp.languages.characters import code_points
from xgrasp.languages.tagset import PartOfSpeech
from xgrasp.pmi.terms import Term, occurrences
from xgrasp.store.snapshot import Bitext
from xgrasp.store.tokens import TokenStore
from xgrasp.thesaurus.profiles import EMPTY, Profile, pooled

_TRANSLATIONS = 100
_PHRASE_SAMPLE = 500
_PIVOTS = 8
_FORWARD_POWER, _BACKWARD_POWER = 0.4, 0.25
"""Below 1, so that a word's rarer translations count too."""
_MIN_SHARE = 0.15
"""A word is offered only if at least this share of its uses have the wanted part of speech."""
_SPARE = 3
"""How many words are gathered for each that is wanted, as some have another part of speech."""


class Pivot:
    """Describes the terms of one side of a bitext by their translations."""

    def __init__(self, bitext: Bitext, side: TokenStore) -> None:
        self.side = side
        self._outward = Lexicon(bitext, side)
        self._back = Lexicon(bitext, self._outward.other)
        self._spelled = cache(self._outward.other.lemmas.__getitem__)
        self.foreign = self._outward.other.language

    def translations(self, term: Term) -> Profile:
        """Weigh each translation by how often it is one, and by how seldom it is another's."""
        if len(term.lemmas) > 1:
            return self._phrase_translations(term)
        lemma = self.side.lemmas.find(term.lemmas[0])
        if not lemma:
            return EMPTY
        found = self._outward.equivalents(lemma, _TRANSLATIONS)
        return pooled([Profile(found.lemmas, _weights(found.forward, found.backward))])

    def characters(self, translations: Profile) -> Profile:
        """Spread translations over their characters, so that 巨大 meets 庞大."""
        words = list(map(self._spelled, translations.keys.tolist()))
        lengths = np.array([len(word) for word in words], np.int64)
        shares = np.repeat(translations.weights**2 / lengths, lengths)
        summed = pooled([Profile(code_points("".join(words)), shares)])
        return Profile(summed.keys, np.sqrt(summed.weights))

    def negated(self, translations: Profile) -> Profile:
        """Return what some translations negate: "expensive" for "inexpensive"."""
        other = self._outward.other
        spelled = map(self._spelled, translations.keys.tolist())
        words = map(self.foreign.semantics.affirmatives, spelled)
        found = [
            Profile(other.lemma_ids(stems), np.full(len(stems), weight))
            for stems, weight in zip(words, translations.weights, strict=True)
            if stems
        ]
        return pooled([each.times(each.keys > 0) for each in found])

    def sharing(self, translations: Profile, part: PartOfSpeech, top: int) -> list[str]:
        """Return the words of one part of speech that some translations lead back to."""
        found = []
        for row in largest(translations.weights, _PIVOTS).tolist():
            back = self._back.equivalents(int(translations.keys[row]), top)
            weights = _weights(back.backward, back.forward) * translations.weights[row]
            found.append(Profile(back.lemmas, weights))
        side = self.side
        lemmas = pooled(found).strongest(_SPARE * top)
        words = side.lemma_words.take(lemmas)
        tags = side.language.tagset.mask(part)
        counts = side.word_counts[words.values] * tags[side.word_tags[words.values]]
        uses = np.bincount(words.row_numbers(), counts, len(lemmas))
        return side.lemmas.take(lemmas[uses >= _MIN_SHARE * frequencies(side, lemmas)][:top])

    def links(self, term: Term, starts: Array) -> tuple[Array, Array]:
        """Return, for each link of some occurrences, the occurrence's index and the other end."""
        rows, own, other = self._outward.links_of(self.side.sentence_of(starts))
        offsets = own - starts[rows]
        is_own = (offsets >= 0) & (offsets < len(term.lemmas))
        return rows[is_own], other[is_own]

    def foreign_lemmas(self, positions: Array) -> Array:
        """Return the lemma at each position of the other side."""
        return lemmas_at(self._outward.other, positions).astype(np.int64)

    def _phrase_translations(self, term: Term) -> Profile:
        """Read the links of a phrase's occurrences, since the lexicon has only words."""
        starts = occurrences(self.side, term, _PHRASE_SAMPLE)
        if not len(starts):
            return EMPTY
        linked, _ = tally(self.links(term, starts)[1])
        lemmas, counts = tally(self.foreign_lemmas(linked))
        foreign = self._outward.other
        weights = _weights(counts / len(starts), counts / frequencies(foreign, lemmas))
        return Profile(lemmas, weights * self._outward.other_is_word[lemmas])


def _weights(forward: Array, backward: Array) -> Array:
    weights: Array = forward**_FORWARD_POWER * backward**_BACKWARD_POWER
    return weights
