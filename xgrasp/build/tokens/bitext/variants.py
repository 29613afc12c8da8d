"""The duplicates that differ from their segment, in case, spacing or given links.

Their own text is kept under `variants/`, so that one can take its segment's place when the input
that gave the segment its wording is removed.
"""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from alignment.arrays.ragged import Array, Ragged, offsets_of
from xgrasp.build.tokens.bitext.shards import CutPairs
from xgrasp.build.tokens.token_store import save_shard
from xgrasp.store.folder import Folder
from xgrasp.store.snapshot import Bitext
from xgrasp.store.strings import Strings
from xgrasp.store.tokens import SIDES
from xgrasp.store.writing import ArrayWriter, RaggedWriter, save

_PIECES_AT_ONCE = 5000


def old_variants(base: Bitext, with_links: bool, scratch: Path) -> CutPairs:
    """Return the old half's variants as a batch, whose shard `save_variant_shard` writes."""
    tokens = base.parts["tokens"]
    segments = base.segments.values[tokens["variants/pieces"]]
    links = None
    if with_links:
        has_own = "variants/links" in tokens
        links = tokens.ragged("variants/links") if has_own else base.links.take(segments)
    rows, fingerprints = np.arange(len(segments)), tokens["fingerprints"][segments]
    return CutPairs(scratch / "variants", np.ones_like(rows), rows, fingerprints, links, {})


def save_variant_shard(base: Bitext, variants: CutPairs, promoted: Array) -> CutPairs:
    """Write a shard with the text of all variants, and the tokens of those that become segments."""
    lengths = []
    for side, store in zip(SIDES, (base.source, base.target), strict=True):
        texts = Strings(base.parts["tokens"].ragged(f"variants/{side}"))
        some = texts.take(np.sort(promoted)) or [""]
        tokens = store.language.analysis.analyze(some, base.settings.text)
        lengths.append(np.zeros(len(texts), np.int64))
        lengths[-1][np.sort(promoted)] = tokens.sentences.lengths
        sentences = Ragged(tokens.sentences.values, offsets_of(lengths[-1]))
        save_shard(variants.folder / side, replace(tokens, sentences=sentences))
        save(variants.folder / side, texts=texts.rows)
    if (links := variants.links) is None:
        return variants
    # A later release may cut the text into fewer tokens than the links were given for.
    rows, limits = links.row_numbers(), np.stack(lengths, axis=1)
    fits = (links.values < limits[rows]).all(axis=1) | ~np.isin(rows, promoted)
    offsets = offsets_of(np.bincount(rows[fits], minlength=len(links)))
    return replace(variants, links=Ragged(links.values[fits], offsets))


def write_variants(
    folder: Path, pieces: Array, candidates: Array, cuts: list[CutPairs], bounds: Array
) -> None:
    """Compare some pieces with their segments in `folder`, and keep those that differ."""
    written = Folder(folder)
    stored = {side: written.ragged(f"{side}/texts") for side in SIDES}
    if "links" in written:
        stored["links"] = written.ragged("links")
    with ExitStack() as stack:
        numbers = stack.enter_context(ArrayWriter(folder / "variants", "pieces", np.int64))
        writers = {
            name: stack.enter_context(
                RaggedWriter(folder / "variants", name, rows.values.dtype, rows.values.shape[1:])
            )
            for name, rows in stored.items()
        }
        for first in range(0, len(pieces), _PIECES_AT_ONCE):
            some = slice(first, first + _PIECES_AT_ONCE)
            opened = cache(Folder)
            own = {name: _gathered(name, candidates[some], cuts, bounds, opened) for name in stored}
            segments = written["segments"][pieces[some]]
            differences = [_differs(own[name], stored[name].take(segments)) for name in stored]
            differing = np.flatnonzero(np.any(differences, axis=0))
            numbers.append(pieces[some][differing])
            for name, writer in writers.items():
                writer.append(own[name].take(differing))
            written.release()


def _gathered(
    name: str,
    candidates: Array,
    cuts: list[CutPairs],
    bounds: Array,
    opened: Callable[[Path], Folder],
) -> Ragged:
    """Return the text of one side of each candidate, or its links."""
    owners = bounds.searchsorted(candidates, "right") - 1
    parts = []
    for owner in np.unique(owners).tolist():
        cut, rows = cuts[owner], candidates[owners == owner] - bounds[owner]
        if name in SIDES:
            parts.append(opened(cut.folder / name).ragged("texts").take(cut.pieces[rows]))
        elif cut.links is not None:
            parts.append(cut.links.take(rows))
    return Ragged.concatenate(parts).take(np.argsort(np.argsort(owners, kind="stable")))


def _differs(first: Ragged, second: Ragged) -> Array:
    """Say of each row whether it differs."""
    differs: Array = first.lengths != second.lengths
    alike = np.flatnonzero(~differs)
    first, second = first.take(alike), second.take(alike)
    unequal = np.nonzero(first.values != second.values)[0]
    differs[alike[first.offsets.searchsorted(unequal, "right") - 1]] = True
    return differs
