"""Fit the model that orders and ends a list of translations.

python scripts/train_translation.py phrases.zh-en.tsv LARGE SMALL TINY [OTHER...] --cache FOLDER

It needs `pip install lightgbm`. The three models are Chinese and English; any others give only
their judged queries, so that the model suits other languages and fields too. The judgments name
some queries by a digest, which is looked up in the `*.zh-en.tsv` files beside the phrases.

The first layer learns to put a dictionary's wording first. A dictionary lists only some right
answers, so the second layer, which gives the probability, learns from model-labelled judgments of
real candidates. Delete the cache after a change to the candidates or their features.
"""

import argparse
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path

import lightgbm
import msgspec
import numpy as np
from scipy.optimize import minimize
from translation_questions import Described, described

from xgrasp.translate.rank import model

from dictionary_phrases import DETERMINERS, essence  # isort: skip

# For each kind of question: its weight, and how many are asked of the large, small and tiny model
# and of any other.
KINDS = {
    "phrases": (1.0, 5000, 1200, 3000, 0),
    "phrases-reversed": (1.0, 2400, 600, 1500, 0),
    "words": (1.0, 600, 300, 300, 0),
    "words-reversed": (1.0, 400, 200, 100, 0),
    "collocations": (1.5, 300, 300, 300, 0),
    "glossary": (1.0, 150, 0, 300, 0),
    "context": (0.0, 0, 1000, 0, 0),
    "judged": (1.5, 9000, 9000, 9000, 9000),
    "judged-bare": (1.5, 400, 9000, 9000, 0),  # with the dictionary hidden
}
DEPTH, FIRST_ROUNDS, SECOND_ROUNDS, FOLDS = 5, 220, 200, 3
BOOSTING = {
    "max_depth": DEPTH,
    "learning_rate": 0.09,
    "lambda_l2": 10,
    "min_sum_hessian_in_leaf": 3,
    "feature_fraction": 0.4,
    "max_bin": 63,
    "num_threads": 1,
    "verbosity": -1,
}
# Evidence that may only help a candidate, or only harm it, however few examples there are.
HELPFUL = """score share in_glossary uses support as_cited share_of_uses share_of_support
backward added_words_recur function_words_recur query_words_tied least_tied_query_word in_general
least_tied_own_word nativeness table_probability share_of_replacements uses_of_a_shorter"""
HARMFUL = """score_behind rank unattested marked_sense uses_of_a_longer goes_on_alike
goes_on_with_function_word drops_linked_words drops_firm_link adds_taken_words drops_negation
leaves_query_words uses_of_a_listing behind_a_shorter behind_a_longer uses_of_a_frame
negates_a_rival"""
DIRECTIONS = dict.fromkeys(HELPFUL.split(), 1) | dict.fromkeys(HARMFUL.split(), -1)
SECOND_KINDS = ("judged", "judged-bare", "glossary")
LINEAR = (
    *("score", "in_glossary", "unattested", "share_of_replacements", "uses_of_a_longer"),
    *("uses_of_a_frame", "negates_a_rival"),
)
PENALTY = 0.1
CONTEXT = ("score", "uses", "context_fit", "context_like_its_uses")
LIMITS = 0.3, 0.7, 0.9
"""Where a list ends; see `model.Weights`."""
NEGLIGIBLE = np.log(0.01)
"""A candidate with a smaller share was not always judged, and then counts as wrong."""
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
    if kind.startswith("judged"):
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


def matrix(rows: Sequence[dict[str, np.ndarray]], names: Sequence[str]) -> np.ndarray:
    """Return a row for each candidate of each list."""
    blocks = [
        np.array([row.get(name, 0 * row["words"]) for name in names], np.float32) for row in rows
    ]
    return np.hstack(blocks).T


def boosted(
    rows: Sequence[dict[str, np.ndarray]], objective: Callable, rounds: int, **settings: float
) -> model.Trees:
    """Fit trees to an objective, which returns the gradient and curvature of each score."""
    names = list({name: 0 for row in rows for name in row})
    settings = BOOSTING | settings | {"objective": lambda scores, _: objective(scores)}
    settings["monotone_constraints"] = [DIRECTIONS.get(name, 0) for name in names]
    found = lightgbm.train(settings, lightgbm.Dataset(matrix(rows, names)), rounds)
    trees = model.Trees(names, [], [], [])
    for tree in found.dump_model()["tree_info"]:
        # A leaf that comes early stands for both of its children.
        nodes = [tree["tree_structure"]]
        for index in range(2**DEPTH - 1):
            nodes += [
                nodes[index].get(side, nodes[index]) for side in ("left_child", "right_child")
            ]
        tests, leaves = nodes[: 2**DEPTH - 1], nodes[2**DEPTH - 1 :]
        trees.columns.append([each.get("split_feature", 0) for each in tests])
        trees.thresholds.append([round(each.get("threshold", 0), 4) for each in tests])
        trees.leaves.append([round(each["leaf_value"], 3) for each in leaves])
    return trees


def softmax_objective(wanted: Sequence[np.ndarray], weights: Sequence[float]) -> Callable:
    """Maximize the belief in each list's wanted candidates, or in "none" if it has none."""
    owners = np.repeat(np.arange(len(wanted)), list(map(len, wanted)))
    is_right, weights = np.concatenate(wanted), np.array(weights)[owners]
    lacks_answer = np.bincount(owners, is_right) == 0

    def objective(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        odds = np.exp(scores.clip(-60, 60))
        belief = odds / (np.bincount(owners, odds) + 1)[owners]
        due = odds * is_right / (np.bincount(owners, odds * is_right) + lacks_answer)[owners]
        return weights * (belief - due), weights * belief * (1 - belief)

    return objective


def fit_scores(lists: Sequence[Described]) -> model.Trees:
    """Fit the first layer."""
    weights = [KINDS[each.question.kind][0] for each in lists]
    objective = softmax_objective(list(map(rights, lists)), weights)
    rows = [model.among_rivals(each.features, each.shared) for each in lists]
    return boosted(rows, objective, FIRST_ROUNDS)


def standings(each: Described, scores: model.Trees) -> dict[str, np.ndarray]:
    """Return the second layer's features."""
    features = model.among_rivals(each.features, each.shared)
    return model.standing(scores.sums(features), each.shared, features)


def fit_probabilities(lists: Sequence[Described], rows: Sequence[dict]) -> model.Trees:
    """Fit the second layer to the lists whose likelier candidates were all judged."""
    kept, labels, weights = [], [], []
    for each, row in zip(lists, rows, strict=True):
        is_right = rights(each)
        is_judged = is_right | judged_as(each, each.question.wrong)
        if each.question.kind == "glossary":
            is_judged = is_right = each.features["in_glossary"] > 0
        elif not is_judged[row["score"].argmax()]:
            continue
        kept.append(row)
        labels.append(is_right)
        weights.append(np.maximum(is_judged, 0.2 * (row["share"] < NEGLIGIBLE)))
    is_right, weight = np.concatenate(labels), np.concatenate(weights)
    values = matrix(kept, LINEAR).astype(np.float64)

    def loss(linear: np.ndarray) -> float:
        sums = values @ linear[1:] + linear[0]
        return weight @ (np.logaddexp(0, sums) - is_right * sums) + PENALTY * linear @ linear

    linear = minimize(loss, np.zeros(1 + len(LINEAR))).x[1:].round(3)
    start = values @ linear

    def objective(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        belief = 1 / (1 + np.exp(-start - scores))
        return weight * (belief - is_right), weight * belief * (1 - belief)

    trees = boosted(kept, objective, SECOND_ROUNDS, learning_rate=0.06)
    trees.linear = dict(zip(LINEAR, linear.tolist(), strict=True))
    return trees


def fit_context(lists: Sequence[Described], scores: model.Trees) -> dict[str, float]:
    """Weigh a sentence against a candidate's score, to pick the word that was cut from it."""
    lists = [each for each in lists if rights(each).any()]
    values, wanted = (
        matrix([standings(each, scores) for each in lists], CONTEXT),
        map(rights, lists),
    )
    owners = np.repeat(np.arange(len(lists)), [len(each.texts) for each in lists])
    is_right = np.concatenate(list(wanted))

    def loss(weights: np.ndarray) -> float:
        odds = np.exp((values @ weights).clip(-60, 60))
        return np.log(np.bincount(owners, odds) / np.bincount(owners, odds * is_right)).sum()

    return dict(
        zip(CONTEXT, minimize(loss, np.zeros(len(CONTEXT))).x.round(3).tolist(), strict=True)
    )


def part_of(each: Described, count: int) -> int:
    """Deal a question into one of some parts, the same for every model."""
    return zlib.crc32(each.question.query.encode()) // 7 % count


def report(title: str, lists: Sequence[Described], rows: Sequence[dict], weights: model.Weights):
    """Print shares of the questions, in the order of `HEADINGS`."""
    counts = np.zeros(6)
    for each, row in zip(lists, rows, strict=True):
        confidence = 1 / (1 + np.exp(-weights.probabilities.sums(row)))
        listed, is_right = model.listed(row | {"confidence": confidence}, weights)[:5], rights(each)
        is_wrong = judged_as(each, each.question.wrong) & ~is_right
        found = is_right[listed[:1]].any(), is_right[listed].any(), is_right.any()
        counts += bool(listed), len(listed), *found, is_wrong[listed].any()
    print(f"{title:30}{len(lists):6}", *(f"{each / max(len(lists), 1):9.3f}" for each in counts))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("phrases", type=Path)
    parser.add_argument("models", type=Path, nargs="+")
    parser.add_argument("--cache", type=Path, required=True)
    arguments = parser.parse_args()
    sets = {}
    for index, path in enumerate(arguments.models):
        for kind, sizes in KINDS.items():
            if most := sizes[1 + min(index, 3)]:
                given = arguments.models[0], arguments.phrases, kind, most, arguments.cache
                sets[f"{path.name} {kind}"] = [one for one in described(path, *given) if one.texts]
    lists = [each for found in sets.values() for each in found if not each.question.context]
    gaps = [each for found in sets.values() for each in found if each.question.context]

    # The second layer must see scores like those of new queries, so each comes from other folds.
    folds = [
        fit_scores([each for each in lists if part_of(each, FOLDS) != fold])
        for fold in range(FOLDS)
    ]

    def rows(chosen: Sequence[Described]) -> list[dict[str, np.ndarray]]:
        return [standings(each, folds[part_of(each, FOLDS)]) for each in chosen]

    def fit(scores: model.Trees, held_out: int | None) -> model.Weights:
        judged, contexts = (
            [each for each in found if part_of(each, HELD_OUT_ONE_IN) != held_out]
            for found in ([one for one in lists if one.question.kind in SECOND_KINDS], gaps)
        )
        layers = scores, fit_probabilities(judged, rows(judged))
        return model.Weights(*layers, *LIMITS, fit_context(contexts, scores))

    trial = fit(folds[0], 0)
    print(f"{'held out, with a candidate':36}", *(f"{each:>9}" for each in HEADINGS))
    for title, found in sets.items():
        held_out = [each for each in found if part_of(each, HELD_OUT_ONE_IN) == 0]
        report(title, held_out, rows(held_out), trial)
        if title.endswith("context"):
            blind = msgspec.structs.replace(trial, context={"confidence": 1})
            report("  without the context", held_out, rows(held_out), blind)
    model.WEIGHTS_FILE.write_bytes(msgspec.json.encode(fit(fit_scores(lists), None)) + b"\n")


if __name__ == "__main__":
    main()
