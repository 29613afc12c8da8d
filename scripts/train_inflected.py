"""Fit the model that adapts the ranking of translations to languages with lemmas but no tags.

python scripts/train_inflected.py MODEL...

Each model has English and one language of `benchmarks/data/everyday-equivalents.tsv`. The first
wording of each cell is asked both ways. Run it again after `train_translation.py`.
"""

import argparse
import csv
import json
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from xgrasp.store.snapshot import Snapshot
from xgrasp.translate.direction import Direction
from xgrasp.translate.lookup import Lookup
from xgrasp.translate.rank import inflected

DATA = Path(__file__).parent.parent / "benchmarks" / "data"
PROXIMITY = 4
PENALTY = 1.0
FOLDS = 5
UNLISTED_WEIGHT = 0.4
"""A candidate that a row lacks may be right all the same."""
ORDER_WEIGHT = 2.0


class Question(NamedTuple):
    direction: str
    fold: int
    rows: list[dict[str, float]]
    is_right: np.ndarray


def table(name: str) -> list[dict[str, str]]:
    with (DATA / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def questions(path: Path) -> Iterator[Question]:
    """Ask a model all but the queries that are kept for reporting."""
    snapshot = Snapshot(path)
    bitext = snapshot.require_bitext()
    unseen = {row["query"] for row in table("everyday-collocations.tsv") if row["part"] == "test"}
    for side in (bitext.source, bitext.target):
        direction = Direction(snapshot, side)
        source, target = direction.source.language, direction.target.language
        for row in table("everyday-equivalents.tsv"):
            query, answers = row[source.code].split("|")[0], row[target.code].split("|")
            if not (query and answers[0]) or query in unseen:
                continue
            lookup = Lookup(direction, query, PROXIMITY)
            if not (len(lookup.found) and (candidates := lookup.candidates)):
                continue
            wanted = set(map(target.citing.identity, answers))
            yield Question(
                f"{source.code}-{target.code}",
                zlib.crc32(row["en"].encode()) % FOLDS,
                inflected.described(
                    direction, lookup.found, candidates, lookup.judged["confidence"]
                ),
                np.array([target.citing.identity(it.citation.text) in wanted for it in candidates]),
            )


def matrix(asked: list[Question]) -> np.ndarray:
    return np.array([list(row.values()) for each in asked for row in each.rows], np.float64)


def fit(asked: list[Question]) -> np.ndarray:
    """Make each candidate's probability right, and put a right one first in each list."""
    values, is_right = matrix(asked), np.concatenate([each.is_right for each in asked])
    owners = np.repeat(np.arange(len(asked)), [len(each.rows) for each in asked])
    has_right = np.bincount(owners, is_right) > 0
    counts = np.where(is_right, 1, UNLISTED_WEIGHT)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = (values @ weights).clip(-50, 50)
        odds = np.exp(scores)
        totals, rights = np.bincount(owners, odds), np.bincount(owners, odds * is_right)
        rights[~has_right] = totals[~has_right]
        total = counts @ (np.logaddexp(0, scores) - scores * is_right)
        total += ORDER_WEIGHT * np.log(totals / rights).sum() + PENALTY * weights @ weights
        order = odds * has_right[owners] * (1 / totals[owners] - is_right / rights[owners])
        slopes = counts * (expit(scores) - is_right) + ORDER_WEIGHT * order
        return total, slopes @ values + 2 * PENALTY * weights

    return minimize(loss, np.zeros(values.shape[1]), jac=True, method="L-BFGS-B").x


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", type=Path, nargs="+")
    asked = [each for path in parser.parse_args().models for each in questions(path)]
    folds = [fit([each for each in asked if each.fold != fold]) for fold in range(FOLDS)]
    print("held out  questions  has a right one  first before  first after")
    for direction in dict.fromkeys(each.direction for each in asked):
        own = [each for each in asked if each.direction == direction]
        shares = np.mean(
            [
                (
                    each.is_right.any(),
                    each.is_right[np.argmax([row["odds"] for row in each.rows])],
                    each.is_right[(matrix([each]) @ folds[each.fold]).argmax()],
                )
                for each in own
            ],
            axis=0,
        )
        print(f"{direction:8}{len(own):11}", *(f"{share:14.3f}" for share in shares))
    weights = dict(zip(asked[0].rows[0], fit(asked).round(3).tolist(), strict=True))
    inflected.WEIGHTS_FILE.write_text(json.dumps(weights, indent=2) + "\n")


if __name__ == "__main__":
    main()
