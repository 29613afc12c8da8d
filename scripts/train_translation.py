"""Fit the model that orders and ends a list of translations.

python scripts/train_translation.py phrases.zh-en.tsv LARGE SMALL TINY --cache FOLDER

The first layer learns to put a dictionary's wording first. A dictionary lists only some right
answers, so the second layer, which gives the probability, learns from model-labelled judgments of
real candidates. Delete the cache after a change to the candidates or their features.
"""

import argparse
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path

import msgspec
import numpy as np
from scipy.optimize import minimize
from translation_questions import Described, described

from xgrasp.translate.rank import model

from dictionary_phrases import DETERMINERS, essence  # isort: skip

# For each kind of question: its weight, and how many are asked of the large, small and tiny model.
KINDS = {
    "phrases": (1.0, 3000, 1000, 6000),
    "phrases-reversed": (1.0, 1200, 400, 3000),
    "words": (1.0, 600, 200, 300),
    "words-reversed": (1.0, 200, 100, 100),
    "collocations": (2.0, 300, 300, 300),
    "glossary": (1.0, 100, 0, 100),
    "context": (0.5, 0, 800, 0),
    "judged": (3.0, 4000, 4000, 4000),
}
SECOND_LAYER = (
    *("bias", "score", "share", "share_with_variants", "best"),
    *("uses_of_a_better", "part_of_a_better", "holds_a_better"),
    *(
        "in_dictionary",
        "only_in_dictionary",
        "later_sense",
        "dictionary_familiar",
        "unattested",
        "composed",
        "uses",
        "backward",
        "one_word",
    ),
    *("ends_in_preposition", "shared_with_neighbours", "not_in_general", "exact_uses"),
)
PENALTY = 1.0
LEAST_FIRST, LEAST_LATER = 0.3, 0.8
HELD_OUT_ONE_IN = 5
HEADINGS = ("answered", "entries", "first", "listed", "candidate", "wrong")
ARTICLES = frozenset(DETERMINERS.split())


def judged_as(each: Described, wordings: Sequence[str]) -> np.ndarray:
    """Say which candidates are among some wordings, but for articles and number."""
    wanted = {("…" in text, essence(text, ARTICLES)) for text in wordings}
    return np.array([("…" in text, essence(text, ARTICLES)) in wanted for text in each.texts], bool)


def rights(each: Described) -> np.ndarray:
    """Say which candidates are answers. One with the answer's prepositions goes before others."""
    kind, answers = each.question.kind, each.question.answers
    if kind == "judged":
        is_wrong = np.isin(each.texts, each.question.wrong)
        return judged_as(each, answers) & ~is_wrong
    if kind == "context":
        return np.isin(each.lemmas, answers)
    if each.question.is_reversed:
        return np.array([text in answers for text in each.texts], bool)
    if kind == "collocations":
        found = np.array([essence(text) in map(essence, answers) for text in each.lemmas], bool)
        edges = ("opens_with_preposition", "ends_in_preposition", "slot_for_none")
        is_clean = sum(each.features.get(name, 0) for name in edges) == 0
        return found & is_clean if (found & is_clean).any() else found
    for ignored in ([ARTICLES], []):
        wanted = {essence(answer, *ignored) for answer in answers}
        if (
            found := np.array([essence(text, *ignored) in wanted for text in each.texts], bool)
        ).any():
            break
    return found


def matrix(
    rows: Sequence[dict[str, np.ndarray]], sizes: Sequence[int], names: Sequence[str]
) -> np.ndarray:
    """Return a row for each candidate of each list."""
    columns = [
        np.concatenate(
            [row.get(name, np.zeros(size)) for row, size in zip(rows, sizes, strict=True)]
        )
        for name in names
    ]
    return np.column_stack(columns).astype(np.float64)


def fitted(loss: Callable, values: np.ndarray, names: Sequence[str]) -> dict[str, float]:
    """Minimize a loss of the scores, which also returns its gradient, with a ridge penalty."""
    scales = np.maximum(values.std(axis=0), 0.3)
    values = values / scales

    def objective(weights: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = loss(values @ weights)
        return value + PENALTY * weights @ weights, gradient @ values + 2 * PENALTY * weights

    found = minimize(objective, np.zeros(len(names)), jac=True, method="L-BFGS-B", tol=1e-7)
    return dict(zip(names, np.round(found.x / scales, 3).tolist(), strict=True))


def fit_scores(lists: Sequence[Described], names: Sequence[str]) -> dict[str, float]:
    """Maximize the belief in each list's answers, or in "none" if it lacks them."""
    sizes = [len(each.texts) for each in lists]
    owners = np.repeat(np.arange(len(lists)), sizes)
    is_right = np.concatenate([rights(each) for each in lists])
    lacks_answer = np.bincount(owners, is_right) == 0
    weights = np.array([KINDS[each.question.kind][0] for each in lists])

    def loss(scores: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(scores.clip(-60, 60))
        total = np.bincount(owners, odds) + 1
        wanted = np.bincount(owners, odds * is_right) + lacks_answer
        gradient = odds * (1 / total[owners] - is_right / wanted[owners])
        return weights @ np.log(total / wanted), weights[owners] * gradient

    return fitted(loss, matrix([each.features for each in lists], sizes, names), names)


def fit_probabilities(lists: Sequence[Described], scores: dict[str, float]) -> dict[str, float]:
    """Fit a logistic regression to the candidates that were judged."""
    standings = [
        model.standing(model.weighed(each.features, scores), each.shared, each.features)
        for each in lists
    ]
    values = matrix(standings, [len(each.texts) for each in lists], SECOND_LAYER)
    is_right = np.concatenate([rights(each) for each in lists])
    is_judged = is_right | np.concatenate([judged_as(each, each.question.wrong) for each in lists])

    def loss(scores: np.ndarray) -> tuple[float, np.ndarray]:
        value = np.logaddexp(0, scores).sum() - scores[is_right[is_judged]].sum()
        return value, 1 / (1 + np.exp(-scores)) - is_right[is_judged]

    return fitted(loss, values[is_judged], SECOND_LAYER)


def fit(lists: Sequence[Described]) -> model.Weights:
    """Fit both layers."""
    scores = fit_scores(lists, list({name: 0 for each in lists for name in each.features}))
    judged = [each for each in lists if each.question.kind == "judged"]
    return model.Weights(scores, fit_probabilities(judged, scores), LEAST_FIRST, LEAST_LATER)


def report(title: str, lists: Sequence[Described], weights: model.Weights) -> None:
    """Print shares of the questions, in the order of `HEADINGS`."""
    counts = np.zeros(6)
    for each in lists:
        if each.texts:
            confidences = model.probabilities(each.features, each.shared, weights)
            listed, is_right = model.listed(confidences, weights)[:5], rights(each)
            is_wrong = judged_as(each, each.question.wrong) & ~is_right
            found = is_right[listed[:1]].any(), is_right[listed].any(), is_right.any()
            counts += bool(listed), len(listed), *found, is_wrong[listed].any()
    print(f"{title:30}{len(lists):6}", *(f"{each / max(len(lists), 1):9.3f}" for each in counts))


def is_held_out(each: Described) -> bool:
    """Say whether a question is left out of the trial fit, whose figures are printed."""
    return zlib.crc32(each.question.query.encode()) % HELD_OUT_ONE_IN == 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("phrases", type=Path)
    parser.add_argument("models", type=Path, nargs=3)
    parser.add_argument("--cache", type=Path, required=True)
    parser.add_argument(
        "--share", type=float, default=1.0, help="ask only a share of the questions"
    )
    arguments = parser.parse_args()
    sets = {}
    for index, path in enumerate(arguments.models):
        for kind, sizes in KINDS.items():
            if most := round(sizes[1 + index] * arguments.share):
                sets[f"{path.name} {kind}"] = described(
                    path, arguments.models[0], arguments.phrases, kind, most, arguments.cache
                )
    lists = [each for found in sets.values() for each in found if each.texts]
    trial = fit([each for each in lists if not is_held_out(each)])
    print(f"{'held out':36}", *(f"{each:>9}" for each in HEADINGS))
    for title, found in sets.items():
        report(title, list(filter(is_held_out, found)), trial)
        if title.endswith("context"):
            blind = {name: weight for name, weight in trial.scores.items() if "context" not in name}
            without = msgspec.structs.replace(trial, scores=blind)
            report("  without the context", list(filter(is_held_out, found)), without)
    weights = fit(lists)
    print("fitted on")
    for title, found in sets.items():
        report(title, found, weights)
    model.WEIGHTS_FILE.write_bytes(msgspec.json.format(msgspec.json.encode(weights)) + b"\n")


if __name__ == "__main__":
    main()
