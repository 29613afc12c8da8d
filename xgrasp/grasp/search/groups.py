"""A search's hits for each value of a field, such as a genre or a year."""

import re
from collections.abc import Sequence

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.grasp.notation import rounded
from xgrasp.grasp.results import Group, per_million
from xgrasp.index.counting import runs, tally
from xgrasp.index.documents import document_starts
from xgrasp.index.restricted import RestrictedCorpus
from xgrasp.store.snapshot import Corpus

_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_DATE = re.compile(r"\d{4}[-/\dT: ]*Z?")


def hits_by(corpus: Corpus, found: Sequence[tuple[Array, Array]], key: str) -> tuple[Group, ...]:
    """Return what `--where KEY=VALUE` would count, for each value that the text has.

    `found` has the first positions of some hits, and their weights. Numbers and dates come in their
    order, and other values with the highest rate first.
    """
    store = corpus.tokens
    entries, documents = _documents_by_entry(corpus, key)
    starts = document_starts(store)
    hits = np.zeros(len(starts) - 1)
    for firsts, weights in found:
        hits += np.bincount(starts.searchsorted(firsts, "right") - 1, weights, len(hits))
    tokens = np.diff(starts) - np.diff(store.document_offsets)
    offsets, _ = runs(entries)
    sums = (np.add.reduceat(each.take(documents), offsets).tolist() for each in (hits, tokens))
    groups = [
        Group(corpus.origins.value(entry), rounded(count), per_million(count, size), size)
        for entry, count, size in zip(entries.take(offsets).tolist(), *sums, strict=True)
    ]
    if all(_NUMBER.fullmatch(group.value) for group in groups):
        groups.sort(key=lambda group: float(group.value))
    elif not all(_DATE.fullmatch(group.value) for group in groups):
        groups.sort(key=lambda group: -group.per_million)
    return tuple(groups)


def _documents_by_entry(corpus: Corpus, key: str) -> tuple[Array, Array]:
    """Return each distinct pair of a value's entry and a document that has it, ascending."""
    origins = corpus.origins
    wanted = origins.entries_of(key)
    if corpus.general:
        fields, records = origins.fields, np.arange(len(origins))
        documents = records
    else:
        segments = corpus.parts["tokens"].ragged("segment_records")
        records, documents = segments.values, segments.row_numbers()
        fields = origins.fields.take(records)
    rows = ((fields.values >= wanted.start) & (fields.values < wanted.stop)).nonzero()[0]
    owners = fields.row_numbers().take(rows)
    pairs = fields.values.take(rows).astype(np.int64) << 32 | documents.take(owners)
    if isinstance(corpus, RestrictedCorpus):
        pairs = pairs.compress(corpus.selected.take(records.take(owners)))
    pairs, _ = tally(pairs)
    return pairs >> 32, pairs & 0xFFFFFFFF
