"""Exports each input pair as it was written, with its origin, its languages and its score."""

from collections import Counter
from collections.abc import Iterator
from typing import BinaryIO

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.export.budget import Budget
from xgrasp.export.pairs import Block, Selection, blocks
from xgrasp.export.units import SCORE, Tags, Unit, write_units
from xgrasp.index.pair_scores import DOUBTFUL
from xgrasp.index.sampling import evenly
from xgrasp.results import to_json
from xgrasp.store.origins import INPUT, LINE, RECORD
from xgrasp.store.snapshot import Bitext, Snapshot
from xgrasp.store.strings import Strings

ORIGINAL_FORMATS = ("jsonl", "tmx", "xlsx")

_SAMPLED_SEGMENTS = 500


def full_tags(snapshot: Snapshot) -> Tags:
    """Name the languages as most inputs did, such as zh-HK, or else as their text shows.

    Translation tools match the whole tag, and find no Chinese under a bare `zh`.
    """
    half, tags = snapshot.manifest.bitext, []
    for number, side in enumerate(snapshot.require_bitext().sides):
        given = Counter({"": 0})
        for each in half.inputs if half else ():
            given[each.languages[number] if each.languages else ""] += each.records or 0
        tag, store = given.most_common(1)[0][0].replace("_", "-"), side.tokens
        sample = store.texts.take(evenly(np.arange(store.sentence_count), _SAMPLED_SEGMENTS))
        tags.append(tag if "-" in tag else store.language.recognition.regional_tag(sample))
    return tags[0], tags[1]


def write_originals(
    snapshot: Snapshot, budget: Budget, selection: Selection, format: str, file: BinaryIO
) -> None:
    """Write the pairs in one of `ORIGINAL_FORMATS`. Only JSON Lines has those left out."""
    bitext, usual = snapshot.require_bitext(), full_tags(snapshot)
    side, inputs = bitext.sides[0], snapshot.manifest.bitext
    declared = {
        each.name: _fuller(each.languages, usual) for each in (inputs.inputs if inputs else ())
    }
    pairs = (
        (source, target, side.origins[record] if side.has_origins else None, score)
        for block in blocks(bitext, budget, selection, scored=True)
        for source, target, record, score in zip(
            *(_texts(bitext, block, name) for name in ("source", "target")),
            block.records.tolist(),
            block.scores.tolist(),
            strict=True,
        )
    )
    if format == "jsonl":
        for source, target, origin, score in pairs:
            tags = declared.get(str((origin or {}).get(INPUT)), usual)
            row = {"source": source, "target": target, "origin": origin, SCORE: score}
            file.write(f"{to_json(row | {'languages': tags})}\n".encode())
        return
    units = (
        Unit(
            source,
            target,
            {SCORE: score} | {_renamed(key): value for key, value in (origin or {}).items()},
            score < DOUBTFUL,
            declared.get(str((origin or {}).get(INPUT))),
        )
        for source, target, origin, score in pairs
        if source or target
    )
    write_units(units, usual, [SCORE, *map(_renamed, _origin_keys(bitext))], format, file)


def _fuller(declared: tuple[str, ...], usual: Tags) -> Tags:
    """Return an input's own tags, where they say more than the language."""
    source, target = (tag.replace("_", "-") for tag in declared or usual)
    return source if "-" in source else usual[0], target if "-" in target else usual[1]


def _renamed(key: str) -> str:
    return f"{key}_field" if key == SCORE else key


def _origin_keys(bitext: Bitext) -> list[str]:
    if not bitext.sides[0].has_origins:
        return []
    origins = bitext.sides[0].origins
    has = {LINE: (origins.places > 0).any(), RECORD: (origins.places < 0).any()}
    return list(dict.fromkeys([INPUT, *filter(has.get, has), *origins.keys]))


def _texts(bitext: Bitext, block: Block, side: str) -> Iterator[str]:
    """Yield one side of each pair. A duplicate has its own wording, and pieces are joined."""
    store, tokens = getattr(bitext, side), bitext.parts["tokens"]
    segments = block.segments
    texts = store.texts.take(segments.values)
    if "variants/pieces" in tokens and len(known := tokens["variants/pieces"]):
        shifts = bitext.segments.offsets.take(block.records) - segments.offsets[:-1]
        pieces: Array = np.arange(len(texts)) + shifts.repeat(segments.lengths)
        variants, rows = Strings(tokens.ragged(f"variants/{side}")), known.searchsorted(pieces)
        for piece in np.flatnonzero(known.take(rows, mode="clip") == pieces).tolist():
            texts[piece] = variants[rows[piece]]
    is_cut = bitext.settings.text.tokens != "raw"
    joint, edges = " " * (store.language.is_spaced or is_cut), segments.offsets.tolist()
    store.folder.release()
    return (joint.join(texts[edges[row] : edges[row + 1]]) for row in range(len(segments)))
