"""Writes what `CollocationTable` and `ParticleTable` read."""

from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from xgrasp.build.collocations.pairs import Pairs
from xgrasp.index.recounting import class_frequencies
from xgrasp.index.words import COLLOCATING
from xgrasp.store.collocations import (
    FIRST,
    RELATIONS,
    SECOND,
    lemmas_in,
    margin_keys,
    pair_keys,
    verb_side,
)
from xgrasp.store.particles import SUBFOLDER
from xgrasp.store.tokens import TokenStore
from xgrasp.store.writing import ArrayWriter, position_type

Files = dict[str, ArrayWriter]


def write_tables(
    folder: Path, store: TokenStore, found: Mapping[str, Iterable[Pairs]], least_listed: int
) -> int:
    """Write each relation's pairs, given in the order of their keys; return how many are listed."""
    shared = {
        "keys": np.int64,
        "counts": np.uint32,
        "examples": position_type(len(store.words)),
        "example_distances": np.int8,
        "margin_keys": np.int64,
        "totals": np.uint32,
    }
    frequencies = {str(part): class_frequencies(store, part) for part in COLLOCATING}
    with ExitStack() as stack:

        def opened(path: Path, **own: type) -> Files:
            types = {**shared, **own}.items()
            return {name: stack.enter_context(ArrayWriter(path, name, t)) for name, t in types}

        files = opened(
            folder, single_keys=np.int64, frequencies=np.uint32, relation_totals=np.int64
        )
        phrasal_files = opened(folder / SUBFOLDER, particles=np.uint32)
        for relation, parts_of_speech in RELATIONS.items():
            totals = np.zeros((2, len(store.lemmas)), np.uint32)
            phrasal_verbs = []
            for pairs in found[relation]:
                phrasal = pairs.where(pairs.particles != 0).pooled()
                _write_pairs(phrasal_files, phrasal)
                phrasal_files["particles"].append(phrasal.particles)
                phrasal_verbs.append(_phrasal_totals(relation, phrasal))
                whole = pairs.pooled(by_particle=False)
                _write_pairs(files, whole.where(whole.counts >= least_listed))
                files["single_keys"].append(whole.keys[whole.counts < least_listed])
                for side in (FIRST, SECOND):
                    np.add.at(totals[side], lemmas_in(whole.keys, side), whole.counts)
            for side, part in enumerate(parts_of_speech):
                lemmas = totals[side].nonzero()[0]
                files["margin_keys"].append(margin_keys(relation, side, lemmas))
                files["totals"].append(totals[side, lemmas])
                files["frequencies"].append(frequencies[part][lemmas].clip(1))
            files["relation_totals"].append(np.array([totals[FIRST].sum()]))
            if phrasal_verbs:
                margins = Pairs.concatenate(phrasal_verbs).pooled(by_particle=False)
                phrasal_files["margin_keys"].append(margins.keys)
                phrasal_files["totals"].append(margins.counts)
        return files["keys"].rows


def _write_pairs(files: Files, pairs: Pairs) -> None:
    names = "keys", "counts", "examples", "example_distances"
    columns = pairs.keys, pairs.counts, *pairs.example_places()
    for name, column in zip(names, columns, strict=True):
        files[name].append(column)


def _phrasal_totals(relation: str, pairs: Pairs) -> Pairs:
    """Key the counts by verb and particle, and again by the verb and 0, for all its particles."""
    verbs = lemmas_in(pairs.keys, verb_side(relation) or FIRST)
    keyed = [pairs._replace(keys=pair_keys(relation, verbs, each)) for each in (pairs.particles, 0)]
    return Pairs.concatenate(keyed).pooled(by_particle=False)
