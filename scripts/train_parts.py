"""Fit the model that says which translations of a query's parts suit the query.

python scripts/train_parts.py MODEL...

The models are Chinese and English, a large and a small one. Run this after `train_translation.py`,
whose confidences are among the evidence.
"""

import argparse
import json
import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from logistic import logistic_weights
from translation_questions import DATA, PROXIMITY, read_phrases

from xgrasp.store.snapshot import Snapshot
from xgrasp.translate import known_parts
from xgrasp.translate.lookup import Lookup
from xgrasp.translate.translator import Translator

PENALTY = 0.5
HELD_OUT_ONE_IN = 4


def examples(model: Path) -> Iterator[tuple[dict[str, float], bool, bool]]:
    """Yield each judged translation's features, whether it suits, and whether it is held out."""
    judged: dict[str, dict[tuple[str, str], bool]] = {}
    for line in (DATA / "part-judgments.tsv").read_text(encoding="utf-8").splitlines()[1:]:
        query, part, *grades = line.split("\t")
        for texts, suits in zip(grades, (True, False), strict=True):
            judged.setdefault(query, {}).update({(part, it): suits for it in texts.split("|")})
    translator = Translator(Snapshot(model))
    for query in sorted(judged.keys() - read_phrases(DATA / "student-queries.tsv").keys()):
        whole = Lookup(translator.directions(query)[0], query, PROXIMITY)
        for part in () if whole.is_answered else known_parts.cut_into_parts(whole):
            candidates, features = known_parts.senses(whole, part)
            for index, each in enumerate(candidates):
                if (suits := judged[query].get((part.query, each.citation.text))) is not None:
                    row = {name: values[index] for name, values in features.items()}
                    yield row, suits, zlib.crc32(query.encode()) % HELD_OUT_ONE_IN == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", type=Path, nargs="+")
    found = [each for model in parser.parse_args().models for each in examples(model)]
    rows, suits, is_held_out = zip(*found, strict=True)
    values = np.array([list(row.values()) for row in rows])
    suits, is_held_out = np.array(suits), np.array(is_held_out)
    odds = values[is_held_out] @ logistic_weights(
        values[~is_held_out], suits[~is_held_out], PENALTY
    )
    truth = suits[is_held_out]
    print(f"Of {len(truth)} held-out translations, {truth.mean():.0%} suit their query.")
    for least in (0, 0.4, 0.8, 1.2):
        kept = truth[odds >= least]
        print(f"log odds of {least}: {kept.mean():.0%} suit, {kept.sum() / truth.sum():.0%} found")
    fitted = logistic_weights(values, suits, PENALTY)
    weights = dict(zip(rows[0], fitted.round(3).tolist(), strict=True))
    known_parts.WEIGHTS_FILE.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
