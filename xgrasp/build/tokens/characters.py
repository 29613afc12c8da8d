"""Builds the character index of a bitext's side that is found by characters."""

from pathlib import Path

import numpy as np

from alignment.arrays.ragged import Ragged, offsets_of, ranges
from xgrasp.budget import costs
from xgrasp.build.runtime.stages import Build, Facts
from xgrasp.languages import get_language
from xgrasp.languages.characters import code_points
from xgrasp.settings import Settings
from xgrasp.store.characters import SEPARATOR
from xgrasp.store.folder import Stage
from xgrasp.store.tokens import TokenStore
from xgrasp.store.writing import save


def character_stage(build: Build, tokens: Stage, settings: Settings) -> Stage:
    """Index the side that needs it, or the source if both do."""
    side, code = "source", settings.text.src_lang
    if not get_language(code).is_found_by_characters:
        side, code = "target", settings.text.tgt_lang

    def run(folder: Path) -> Facts:
        store = TokenStore(tokens / side, code)
        build.require(costs.LEMMA_BYTES.of(len(store.lemmas.rows.values)))
        _write_characters(folder, store)
        tokens.release()
        return {"side": side}

    return build.stage("characters", [tokens, side], run)


def _write_characters(folder: Path, tokens: TokenStore) -> None:
    """Write what `CharacterIndex` reads."""
    lemmas = tokens.lemmas.tolist()
    lengths = np.fromiter(map(len, lemmas), np.int64, len(lemmas))
    lemma_starts = offsets_of(lengths + 1) + 1
    places = ranges(lemma_starts[:-1], lengths)
    text = np.full(lemma_starts[-1], SEPARATOR, np.uint32)
    text[places] = code_points("".join(lemmas))
    characters, rows = np.unique(text[places], return_inverse=True)
    counts = np.bincount(rows, np.repeat(tokens.postings.lengths, lengths))
    by_character = places[np.argsort(rows, kind="stable")].astype(np.int32)
    save(
        folder,
        text=text,
        lemma_starts=lemma_starts.astype(np.int32),
        characters=characters,
        character_counts=counts.astype(np.int64),
        places=Ragged(by_character, offsets_of(np.bincount(rows))),
    )
