"""Counts the links between each pair of lemmas."""

from pathlib import Path

import numpy as np

from alignment.arrays.ragged import Array
from alignment.phrases.places import link_positions
from xgrasp.build.runtime.sorted_runs import SortedRuns
from xgrasp.build.runtime.stages import Build, Facts
from xgrasp.build.word_filter import is_word
from xgrasp.index.counting import tally
from xgrasp.index.equivalents import pair_keys, split_keys
from xgrasp.store.folder import Folder, Stage
from xgrasp.store.paging import mapped_runs
from xgrasp.store.tokens import SIDES, TokenStore
from xgrasp.store.writing import ArrayWriter, save

_LINKS_AT_ONCE = 1_000_000
# One link between two words that are both commoner than this is noise, and is not stored.
_COMMON = 200


def equivalents_stage(build: Build, tokens: Stage, links: Stage) -> Stage:
    """Write what `xgrasp.index.equivalents` reads."""

    def run(folder: Path) -> Facts:
        stores = [TokenStore(tokens / side, "") for side in SIDES]
        blocks = mapped_runs(links["links.offsets"], _LINKS_AT_ONCE)
        with build.scratch() as scratch:
            counts = [SortedRuns(scratch / side, count=np.uint32) for side in SIDES]
            for found in build.map(_count_links, [(stores, links, block) for block in blocks]):
                for side_counts, (keys, more) in zip(counts, found, strict=True):
                    side_counts.add(keys, more)
            _write_side(folder / "source", counts[0], *stores)
            pairs = _write_side(folder / "target", counts[1], *reversed(stores))
        tokens.release()
        return {"pairs": pairs}

    return build.stage("equivalents", [tokens, links], run)


def _count_links(
    stores: list[TokenStore], stage: Folder, segments: range
) -> list[tuple[Array, Array]]:
    """Return keys and their counts twice: in the order of the sources, and of the targets."""
    links = stage.ragged("links").slice(segments.start, segments.stop)
    lemmas = []
    for column, store in enumerate(stores):
        offsets = store.sentence_offsets[segments.start : segments.stop + 1]
        lemmas.append(store.word_lemmas[store.words[link_positions(links, offsets, column)]])
        store.folder.release()
    stage.release()
    return [tally(pair_keys(*lemmas)), tally(pair_keys(*reversed(lemmas)))]


def _write_side(folder: Path, counts: SortedRuns, own: TokenStore, other: TokenStore) -> int:
    """Write what each of one side's lemmas is linked to, and return the number of pairs."""
    save(folder, is_word=is_word(own.lemmas))
    own_is_rare, other_is_rare = (store.postings.lengths <= _COMMON for store in (own, other))
    with (
        ArrayWriter(folder, "keys", np.int64) as key_file,
        ArrayWriter(folder, "counts", np.uint32) as count_file,
    ):
        for keys, totals in counts.totals():
            lemmas, others = split_keys(keys)
            kept = (totals > 1) | own_is_rare[lemmas] | other_is_rare[others]
            key_file.append(keys[kept])
            count_file.append(totals[kept])
        return key_file.rows
