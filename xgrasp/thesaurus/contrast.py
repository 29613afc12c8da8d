"""Signs that two words are opposites or siblings, which keep the same company as synonyms do."""

from functools import cache
from pathlib import Path

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.counting import tally
from xgrasp.index.equivalents import frequencies, lemmas_at
from xgrasp.languages import Language
from xgrasp.pmi.terms import Term, occurrences
from xgrasp.store.folder import Folder
from xgrasp.store.strings import Vocabulary
from xgrasp.store.tokens import TokenStore
from xgrasp.thesaurus.profiles import Profile

_SAMPLE = 8000
_CHANCE_COUNT = 0.5
_RARE = 100
"""Added to a frequency, so that one meeting with a rare word counts for little."""
_SCALE = 500


def company(store: TokenStore, word: str) -> dict[str, Profile]:
    """Weigh the lemmas that meet a word, by their count over the mean of the two frequencies.

    They are `contrasted` in "rich or poor", and `joined` in "rich and poor".
    """
    starts = occurrences(store, Term((word,), None), _SAMPLE)
    beside = {side: lemmas_at(store, starts + side) for side in (-1, 1)}
    semantics, found = store.language.semantics, {}
    for name, words in (("contrasted", semantics.contrasters), ("joined", semantics.joiners)):
        joiners = filter(None, map(store.lemmas.find, words))
        places = [starts[beside[side] == each] + 2 * side for each in joiners for side in beside]
        met = lemmas_at(store, np.concatenate([starts[:0], *places]))
        lemmas, counts = tally(met[met > 0])
        ratios = np.sqrt(store.lemma_count(word) / (frequencies(store, lemmas) + _RARE))
        shares = (counts - _CHANCE_COUNT) / max(len(starts), 1)
        found[name] = Profile(lemmas, _SCALE * shares * ratios)
    return found


def are_of_other_sorts(language: Language, first: str, second: str) -> bool:
    """Say whether two nouns mostly name different sorts of thing, as "dog" and "kennel" do."""
    if language.usage.noun_table is None:
        return False
    nouns, classes = _usual_classes(language.usage.noun_table)
    one, other = nouns.find(first), nouns.find(second)
    return one is not None and other is not None and not classes[one] & classes[other]


@cache
def _usual_classes(table: Path) -> tuple[Vocabulary, Array]:
    folder = Folder(table)
    return Vocabulary(folder.ragged("nouns")), folder["usual_classes"]


def is_negation(language: Language, first: str, second: str) -> bool:
    """Say whether either word is a negation of the other."""
    affirmatives = language.semantics.affirmatives
    return first in affirmatives(second) or second in affirmatives(first)
