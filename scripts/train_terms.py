"""Fits the weights that tell a whole term from a stray phrase.

    python scripts/train_terms.py law=MODEL python=MODEL

The models are built from the texts that `benchmarks/data/term-labels.tsv` was drawn from; see
docs/terms.md. The core terms marked `dev` are further examples.
"""

import csv
import json
import sys
from pathlib import Path

import numpy as np
from logistic import logistic_weights
from scipy.special import expit

from xgrasp.store.snapshot import Snapshot
from xgrasp.terms.candidates import Shapes, find_candidates
from xgrasp.terms.termhood import WEIGHTS_FILE, describe

DATA = Path(__file__).parent.parent / "benchmarks" / "data"
PENALTY = 0.15
FOLDS = 10


def rows_of(name):
    with (DATA / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def examples(field, folder):
    """Return the names of the features, their values for the labelled phrases, and the labels."""
    bitext = Snapshot(Path(folder)).require_bitext()
    source = bitext.source
    labels = {
        row["phrase"]: row["is_term"] == "1"
        for row in rows_of("term-labels.tsv")
        if row["field"] == field
    }
    for row in rows_of("core-terms.tsv"):
        if (row["field"], row["part"]) == (field, "dev"):
            labels[source.language.fold(row["term"])] = True
    shapes = Shapes(bitext, source), Shapes(bitext, bitext.target)
    candidates = find_candidates(bitext, shapes, 3)
    counts, features = describe(bitext, shapes, candidates)
    # Of the ways in which a phrase was cut, the commonest stands for it.
    places = {
        "".join(source.lemmas[lemma] for lemma in candidates[at].source): at
        for at in counts.argsort().tolist()
    }
    known = [phrase for phrase in labels if phrase in places]
    values = np.column_stack(list(features.values()))[[places[phrase] for phrase in known]]
    return list(features), values, np.array([labels[phrase] for phrase in known])


def main():
    names, values, labels = zip(
        *(examples(*each.split("=", 1)) for each in sys.argv[1:]), strict=True
    )
    values, labels = np.concatenate(values), np.concatenate(labels)
    folds, held_out = np.arange(len(labels)) % FOLDS, np.zeros(len(labels))
    for fold in range(FOLDS):
        weights = logistic_weights(values[folds != fold], labels[folds != fold], PENALTY)
        held_out[folds == fold] = expit(values[folds == fold] @ weights)
    for least in (0.3, 0.4, 0.5, 0.6, 0.7, 0.8):
        kept = held_out >= least
        print(
            f"from {least}: precision {labels[kept].mean():.0%}, recall {kept[labels].mean():.0%}"
        )
    fitted = logistic_weights(values, labels, PENALTY)
    weights = dict(zip(names[0], fitted.round(3).tolist(), strict=True))
    WEIGHTS_FILE.write_text(json.dumps(weights, indent=1) + "\n")


if __name__ == "__main__":
    main()
