"""Counts the links between each pair of lemmas."""

from pathlib import Path

import numpy as np

from alignment.ragged import Array
from xgrasp.build.stages import Build, Facts
from xgrasp.build.word_pairs import added, is_word
from xgrasp.index.equivalents import pair_keys, split_keys
from xgrasp.store.folder import Folder, Stage
from xgrasp.store.tokens import TokenStore
from xgrasp.store.writing import save

_SIDES = ("source", "target")
_SEGMENTS_AT_ONCE = 100_000
# One link between two words that are both commoner than this is noise, and is not stored.
_COMMON = 200


def equivalents_stage(build: Build, tokens: Stage, links: Stage) -> Stage:
    """Write what `xgrasp.index.equivalents` reads."""

    def run(folder: Path) -> Facts:
        source, target = (TokenStore(tokens / side, "") for side in _SIDES)
        firsts = range(0, source.sentence_count, _SEGMENTS_AT_ONCE)
        keys, counts = np.arange(0), np.arange(0)
        for more in build.map(_count_links, [(source, target, links, at) for at in firsts]):
            keys, counts = added(keys, counts, *more)
        sources, targets = split_keys(keys)
        rarer = np.minimum(source.postings.lengths[sources], target.postings.lengths[targets])
        kept = (counts > 1) | (rarer <= _COMMON)
        sources, targets, counts = sources[kept], targets[kept], counts[kept]
        _write_side(folder / "source", source, pair_keys(sources, targets), counts)
        _write_side(folder / "target", target, pair_keys(targets, sources), counts)
        return {"pairs": len(counts)}

    return build.stage("equivalents", [tokens, links], run)


def _count_links(
    source: TokenStore, target: TokenStore, stage: Folder, first: int
) -> tuple[Array, Array]:
    links = stage.ragged("links").slice(first, first + _SEGMENTS_AT_ONCE)
    lemmas = []
    for column, side in enumerate((source, target)):
        starts = np.repeat(side.sentence_offsets[first : first + len(links)], links.lengths)
        lemmas.append(side.word_lemmas[side.words[starts + links.values[:, column]]])
    return np.unique(pair_keys(*lemmas), return_counts=True)


def _write_side(folder: Path, tokens: TokenStore, keys: Array, counts: Array) -> None:
    order = np.argsort(keys)
    counts = counts[order].astype(np.uint32)
    save(folder, keys=keys[order], counts=counts, is_word=is_word(tokens.lemmas))
