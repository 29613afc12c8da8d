"""Chinese pairs its conjunctions. English has "either … or", but not "although … but"."""

from collections.abc import Sequence

import numpy as np

from xgrasp.pmi.terms import Term, occurrences
from xgrasp.store.snapshot import Corpus
from xgrasp.store.tokens import BOUNDARY
from xgrasp.translate.candidates import Candidate
from xgrasp.translate.direction import lemmas_at
from xgrasp.translate.forms import Word
from xgrasp.translate.roles import ADVERB, PARTICLE

_SAMPLE = 2000
_REACH = 20
# Translators double their conjunctions too, so a bitext's English vouches only for a fixed pair.
_NATIVE_TIMES_CHANCE, _TRANSLATED_TIMES_CHANCE = 2, 8


def without_doubled_conjunctions(
    english: Corpus, candidates: Sequence[Candidate]
) -> list[Candidate]:
    """Drop each pair that `english` does not use as one, in favour of its commoner half."""
    singles = [each for each in candidates if len(each.content) == 1]
    kept = []
    for each in candidates:
        words = each.citation.content
        halves = [one for one in singles if one.content < each.content and one.count > each.count]
        is_suspect = halves and len(words) == 2 and words[0].role < PARTICLE
        if is_suspect and not _are_paired(english, *words):
            for half in halves:
                half.covered = 1.0
        else:
            kept.append(each)
    return kept


def _are_paired(english: Corpus, first: Word, second: Word) -> bool:
    """Say whether a conjunction or an adverb follows `first` far more often than by chance."""
    if second.role > ADVERB:
        return False
    store = english.tokens
    starts = occurrences(store, Term((first.lemma,), None), _SAMPLE)
    following = lemmas_at(store, starts[:, None] + np.arange(1, _REACH + 1))
    following = following[np.logical_and.accumulate(following != BOUNDARY, axis=1)]
    by_chance = len(following) * store.lemma_count(second.lemma) / store.token_count
    factor = _NATIVE_TIMES_CHANCE if english.general else _TRANSLATED_TIMES_CHANCE
    return bool(np.count_nonzero(following == store.lemma_id(second.lemma)) > factor * by_chance)
