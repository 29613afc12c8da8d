"""Finds verbs and adjectives that do not go with their nouns."""

from collections.abc import Iterator, Sequence

from xgrasp.assist.edits import Finding, Remedy, inflected, replace_word
from xgrasp.assist.passage import Passage
from xgrasp.assist.reference import Reference
from xgrasp.assist.results import Fault, Usage
from xgrasp.grasp.relations import find_pairs
from xgrasp.index.counting import largest
from xgrasp.store.collocations import FIRST, SECOND

_FAULTS: dict[str, Fault] = {"verb-object": "verb", "adjective-noun": "adjective"}


class WordChoice:
    """Judges verb-object and adjective-noun pairs."""

    def __init__(self, references: Sequence[Reference]) -> None:
        self._main = references[0]

    def findings(self, passage: Passage) -> Iterator[Finding]:
        """Yield the pairs that never occur, though chance would have them often."""
        main, table = self._main, self._main.table
        for relation, firsts, seconds in find_pairs(main.kinds(passage), passage.chunks):
            for first, second in zip(firsts.tolist(), seconds.tolist(), strict=True):
                word, noun = passage.lemma(first), passage.lemma(second)
                ids = main.lemma_id(word), main.lemma_id(noun)
                if relation not in _FAULTS or table.count(relation, *ids):
                    continue
                totals = table.totals(relation, FIRST, ids[0]) * table.totals(
                    relation, SECOND, ids[1]
                )
                if totals[0] <= 3 * table.total(relation):
                    continue
                lemmas, counts = table.collocates(relation, SECOND, ids[1])
                best = largest(counts, 3)
                remedies = [
                    Remedy(form, Usage(f"{other} {noun}", count))
                    for other, count in zip(
                        main.store.lemmas.take(lemmas[best]), counts[best].tolist(), strict=True
                    )
                    if (form := inflected(main.store, other, passage.tag(first)))
                ]
                if remedies:
                    found = Usage(f"{word} {noun}", 0)
                    yield replace_word(
                        main.store, passage, first, _FAULTS[relation], found, remedies
                    )
