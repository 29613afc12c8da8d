"""Exports the word translation probabilities."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa

from alignment.phrases.lexicon import DECIMALS
from xgrasp.export.budget import Budget
from xgrasp.export.spelling import Speller
from xgrasp.export.strings import TEXT, formatted, joined
from xgrasp.store.snapshot import Bitext


def lexicon_records(
    bitext: Bitext, budget: Budget, moses: bool = False
) -> Iterator[pa.RecordBatch]:
    """Yield each pair of linked words. An unlinked word is paired with NULL."""
    lexicon = bitext.parts["tables"] / "lexicon"
    source, target = (
        pa.concat_arrays(
            [
                pa.array(["NULL"], TEXT),
                Speller.of(side, bitext.settings, budget.pager, moses).tokens[1:],
            ]
        )
        for side in (bitext.source, bitext.target)
    )
    for start in range(0, len(lexicon["targets"]), budget.rows):
        rows = np.arange(start, min(start + budget.rows, len(lexicon["targets"])))
        yield pa.record_batch(
            {
                "source": source.take(np.searchsorted(lexicon["offsets"], rows, side="right") - 1),
                "target": target.take(lexicon["targets"][rows]),
                "p_source_given_target": lexicon["weights"][rows, 0],
                "p_target_given_source": lexicon["weights"][rows, 1],
                "count": lexicon["counts"][rows],
            }
        )
        lexicon.release()


def lexicon_lines(bitext: Bitext, direction: str, budget: Budget) -> Iterator[pa.Array]:
    """Yield Moses's `lex.f2e`, which has `t s w(t|s)`, or `lex.e2f`, which has `s t w(s|t)`."""
    word, given = ("target", "source") if direction == "f2e" else ("source", "target")
    for batch in lexicon_records(bitext, budget, moses=True):
        weights = formatted(batch[f"p_{word}_given_{given}"].to_numpy(), f"%.{DECIMALS}f")
        yield joined(batch[word], batch[given], weights)
