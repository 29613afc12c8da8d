"""Fit the model that orders and ends a list of translations.

python scripts/train_translation.py PHRASES LARGE MIDDLING SMALL SAMPLE [OTHER...] --cache FOLDER

It needs `pip install lightgbm`. PHRASES is a learner's dictionary, `phrases.zh-en.tsv`. The first
four models are Chinese and English, and the middling one is made of the large one's first pairs.
The others give their judged queries, so that the model suits other languages and fields too. The
judgments name some queries by a digest, which is looked up in the files beside the phrases.

The first layer learns to put the best wording first, or the dictionary's. A dictionary lists only
some right answers, so the second layer, which gives the probability, learns only from
model-labelled judgments of real candidates. Delete the cache after a change to the candidates or
their features.
"""

import argparse
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path

import lightgbm
import msgspec
import numpy as np
from logistic import logistic_weights
from scipy.optimize import minimize
from scipy.special import expit
from translation_questions import Described, Describer, tiny_models

from xgrasp.translate.rank import model

from dictionary_phrases import DETERMINERS, essence  # isort: skip

# For each kind of question: its weight, and how many are asked of each of the first four models,
# of any other, and of each tiny one that this script makes.
KINDS = {
    "phrases": (1.0, 6400, 0, 0, 0, 0, 0),
    "phrases-reversed": (1.0, 4000, 0, 0, 0, 0, 0),
    "glossary": (1.0, 100, 0, 0, 200, 0, 0),
    "context": (0.0, 0, 1000, 0, 0, 0, 0),
    "judged": (1.0, 20_000, 2500, 2500, 5000, 1000, 400),
    "judged-bare": (1.0, 700, 400, 400, 1500, 0, 400),  # without the dictionary
}
DEPTH, FIRST_ROUNDS, SECOND_ROUNDS, FOLDS = 6, 300, 350, 4
BOOSTING = {
    "max_depth": DEPTH,
    "num_leaves": 2**DEPTH,
    "learning_rate": 0.09,
    "lambda_l2": 10,
    "min_sum_hessian_in_leaf": 3,
    "feature_fraction": 0.3,
    "max_bin": 63,
    "num_threads": 1,
    "monotone_constraints_method": "intermediate",
    "verbosity": -1,
}
# Evidence that may only help a candidate, or only harm it, however few examples there are.
HELPFUL = """
    score share in_glossary uses support as_cited share_of_uses share_of_support backward
    exact_share_of_uses share_exact support_of_a_use query_words_glossed own_words_glossed
    back_likeness round_trip best_round_trip as_cited_in_general added_words_recur
    function_words_recur query_words_tied least_tied_query_word in_general least_tied_own_word
    nativeness table_probability share_of_replacements uses_of_a_shorter
    trust native_pairs native_tie mends_a_typical_fault
"""
HARMFUL = """
    score_behind rank unattested sense marked_sense uses_of_a_longer goes_on_alike
    function_word_before function_word_after drops_linked_words drops_firm_link adds_taken_words
    drops_negation leaves_query_words uses_of_a_listing behind_a_shorter behind_a_longer
    uses_of_a_frame negates_a_rival tie_only_in_bitext native_pairs_behind native_tie_behind
    typical_fault
"""
DIRECTIONS = dict.fromkeys(HELPFUL.split(), 1) | dict.fromkeys(HARMFUL.split(), -1)
UNJUDGED, WRONG, ACCEPTABLE, BEST = range(4)
WORTH = np.array([0, 0, 0.9, 1])
"""Of each grade. Among translations that are surely right, the usual ones then come first."""
SECOND_KINDS = ("judged", "judged-bare", "glossary")
LINEAR = (
    *("score", "in_glossary", "unattested", "share_of_replacements", "uses_of_a_longer"),
    *("uses_of_a_frame", "negates_a_rival", "adds_taken_words", "drops_linked_words"),
    *("share_exact", "share_of_support", "exact_share_of_uses", "linked_words"),
    *("typical_fault", "mends_a_typical_fault"),
)
PENALTY = 0.1
CONTEXT = ("score", "uses", "context_fit", "context_like_its_uses")
LIMITS = 0.45, 0.75, 0.85
"""Where a list ends; see `model.Weights`."""
NEGLIGIBLE = np.log(0.01)
"""A candidate with a smaller share was not always judged, and then counts as wrong."""
HELD_OUT_ONE_IN = 5
HEADINGS = ("answered", "entries", "first", "listed", "candidate", "wrong", "unjudged")
ARTICLES = frozenset(DETERMINERS.split())


def grades(each: Described) -> np.ndarray:
    """Grade each candidate. One that differs from a judged one only in articles is graded alike."""
    question = each.question
    if question.kind == "context":
        return BEST * np.isin(each.lemmas, question.answers)
    if question.kind == "glossary":
        return BEST * (each.features["in_glossary"] > 0)
    given = {BEST: question.answers, ACCEPTABLE: question.acceptable, WRONG: question.wrong}
    keys: list[Callable] = [str, lambda text: ("…" in text, essence(text, ARTICLES))]
    if question.kind == "phrases-reversed":
        keys = [str]
    found = np.full(len(each.texts), UNJUDGED)
    for key in keys:
        known = {key(text): grade for grade, texts in given.items() for text in texts if text}
        found = np.where(found, found, [known.get(key(text), UNJUDGED) for text in each.texts])
    if question.kind == "phrases" and not found.any():
        return BEST * np.isin(list(map(essence, each.texts)), list(map(essence, question.answers)))
    return found


def wanted(each: Described) -> np.ndarray:
    """Say which candidates are the best of the right ones."""
    found = grades(each)
    return found >= max(found.max(), ACCEPTABLE)


def matrix(rows: Sequence[dict[str, np.ndarray]], names: Sequence[str]) -> np.ndarray:
    """Return a row for each candidate of each list."""
    blocks = [
        np.array([row.get(name, 0 * row["words"]) for name in names], np.float32) for row in rows
    ]
    return np.hstack(blocks).T


def boosted(
    rows: Sequence[dict[str, np.ndarray]], objective: Callable, rounds: int, **settings: float
) -> model.BoostedTrees:
    """Fit trees to an objective, which returns the gradient and curvature of each score."""
    names = list({name: 0 for row in rows for name in row})
    settings = BOOSTING | settings | {"objective": lambda scores, _: objective(scores)}
    settings["monotone_constraints"] = [DIRECTIONS.get(name, 0) for name in names]
    found = lightgbm.train(settings, lightgbm.Dataset(matrix(rows, names)), rounds)
    columns, thresholds, values = [], [], []
    for tree in found.dump_model()["tree_info"]:
        # A leaf that comes early stands for both of its children.
        nodes = [tree["tree_structure"]]
        for index in range(2**DEPTH - 1):
            nodes += [
                nodes[index].get(side, nodes[index]) for side in ("left_child", "right_child")
            ]
        tests, leaves = nodes[: 2**DEPTH - 1], nodes[2**DEPTH - 1 :]
        columns += [each.get("split_feature", 0) for each in tests]
        thresholds += [each.get("threshold", 0) for each in tests]
        values += [each["leaf_value"] for each in leaves]
    packed = np.array(thresholds, "<f4").tobytes(), np.array(values, "<f2").tobytes()
    return model.BoostedTrees(names, DEPTH, bytes(columns), *packed)


def softmax_objective(marked: Sequence[np.ndarray], weights: Sequence[float]) -> Callable:
    """Maximize the belief in each list's wanted candidates, or in "none" if it has none."""
    owners = np.repeat(np.arange(len(marked)), list(map(len, marked)))
    is_right, weights = np.concatenate(marked), np.array(weights)[owners]
    lacks_answer = np.bincount(owners, is_right) == 0

    def objective(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        odds = np.exp(scores.clip(-60, 60))
        belief = odds / (np.bincount(owners, odds) + 1)[owners]
        due = odds * is_right / (np.bincount(owners, odds * is_right) + lacks_answer)[owners]
        return weights * (belief - due), weights * belief * (1 - belief)

    return objective


def fit_scores(lists: Sequence[Described]) -> model.BoostedTrees:
    """Fit the first layer."""
    weights = [KINDS[each.question.kind][0] for each in lists]
    objective = softmax_objective(list(map(wanted, lists)), weights)
    rows = [model.among_rivals(each.features, each.shared) for each in lists]
    return boosted(rows, objective, FIRST_ROUNDS)


def standings(each: Described, scores: model.BoostedTrees) -> dict[str, np.ndarray]:
    """Return the second layer's features."""
    features = model.among_rivals(each.features, each.shared)
    return model.standing(scores.sums(features), each.shared, features)


def fit_probabilities(lists: Sequence[Described], rows: Sequence[dict]) -> model.BoostedTrees:
    """Fit the second layer to the lists whose likelier candidates were all judged."""
    kept, labels, weights = [], [], []
    for each, row in zip(lists, rows, strict=True):
        found = grades(each)
        if found[row["score"].argmax()] or each.question.kind == "glossary":
            kept.append(row)
            labels.append(WORTH[found])
            weights.append(np.maximum(found > UNJUDGED, 0.05 * (row["share"] < NEGLIGIBLE)))
    is_right, weight = np.concatenate(labels), np.concatenate(weights)
    values = matrix(kept, LINEAR).astype(np.float64)
    with_bias = np.column_stack([np.ones(len(values)), values])
    linear = logistic_weights(with_bias, is_right, PENALTY, weight)[1:].round(3)
    start = values @ linear

    def objective(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        belief = expit(start + scores)
        return weight * (belief - is_right), weight * belief * (1 - belief)

    trees = boosted(kept, objective, SECOND_ROUNDS, learning_rate=0.06)
    trees.linear = dict(zip(LINEAR, linear.tolist(), strict=True))
    return trees


def fit_context(lists: Sequence[Described], scores: model.BoostedTrees) -> dict[str, float]:
    """Weigh a sentence against a candidate's score, to pick the word that was cut from it."""
    lists = [each for each in lists if wanted(each).any()]
    values = matrix([standings(each, scores) for each in lists], CONTEXT)
    owners = np.repeat(np.arange(len(lists)), [len(each.texts) for each in lists])
    is_right = np.concatenate(list(map(wanted, lists)))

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
    counts = np.zeros(len(HEADINGS))
    for each, row in zip(lists, rows, strict=True):
        found = grades(each)
        shown = found[model.listed(model.with_confidence(row, weights), weights)[:5]]
        rights = ((part >= ACCEPTABLE).any() for part in (shown[:1], shown, found))
        counts += len(shown) > 0, len(shown), *rights, WRONG in shown, UNJUDGED in shown
    print(f"{title:30}{len(lists):6}", *(f"{each / max(len(lists), 1):9.3f}" for each in counts))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("phrases", type=Path)
    parser.add_argument("models", type=Path, nargs="+")
    parser.add_argument("--cache", type=Path, required=True)
    arguments = parser.parse_args()
    sets = {}
    given = arguments.models[0], arguments.phrases, arguments.cache
    parents = [arguments.models[index] for index in (0, 2, 3)]
    tiny = [each for parent in parents for each in tiny_models(parent, *given[1:])]
    for index, path in enumerate([*arguments.models, *tiny]):
        describer, is_tiny = Describer(path, *given), index >= len(arguments.models)
        for kind, sizes in KINDS.items():
            if most := sizes[-1 if is_tiny else 1 + min(index, 4)]:
                title = f"{path.name.rstrip('-0123456789')} {kind}"
                sets.setdefault(title, []).extend(describer.described(kind, most))
    lists = [each for found in sets.values() for each in found if not each.question.context]
    gaps = [each for found in sets.values() for each in found if each.question.context]

    # The second layer must see scores like those of new queries, so each comes from other folds.
    folds = [
        fit_scores([each for each in lists if part_of(each, FOLDS) != fold])
        for fold in range(FOLDS)
    ]

    def rows(chosen: Sequence[Described]) -> list[dict[str, np.ndarray]]:
        return [standings(each, folds[part_of(each, FOLDS)]) for each in chosen]

    def fit(scores: model.BoostedTrees, held_out: int | None) -> model.Weights:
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
