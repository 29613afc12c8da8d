"""Fit the sentence aligner's weights, and report how they do on documents that were held out.

    python scripts/train_sentences.py ../shared/data/documents -m GENERAL_MODEL

The folder has NAME.gold beside NAME.LANGUAGE.txt. The model is a conditional random field over the
groups that the search finds. So that one set of weights serves everywhere, each document is also
aligned with the general model, without the dictionary, and with paragraphs and foreign passages.
Unrelated halves, and short excerpts, teach it to tell whether passages are translations at all.
"""

import argparse
import json
import random
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from alignment.sentences import search
from alignment.sentences.align import WEIGHTS_FILE, Aligner, fitted_weights
from alignment.sentences.lattice import Lattice
from alignment.sentences.texts import MOST_SENTENCES, Groups
from xgrasp.evaluate.sentences import read_gold, score_groups
from xgrasp.index.word_translations import word_translations
from xgrasp.languages import get_language
from xgrasp.readers.files.opening import single_file
from xgrasp.sentences.align import prepared
from xgrasp.sentences.running_text import Break, RunningText
from xgrasp.store.snapshot import Snapshot

SOURCE_LANGUAGES = ("zh", "de")
PENALTY = 2.0
ROUNDS = 2
"""The candidates depend on the weights, so these are fitted more than once."""


@dataclass
class Case:
    """A document under one condition."""

    name: str
    condition: str
    arguments: tuple
    gold: list
    weight: float = 1.0

    def aligned(self, weights):
        aligner = Aligner(*self.arguments, weights)
        aligner.run()
        return aligner


class Example:
    """A case's candidates, with the gold groups added, and their features."""

    def __init__(self, case, weights):
        aligner = case.aligned(weights)
        self.signs, self.is_related = aligner.signs(), overlapping(aligner.groups, case.gold)
        path, free = gold_path(case.gold, *map(len, case.arguments[:2]))
        rows = np.unique(
            np.vstack([np.transpose(aligner.lattice.groups), path])[:, [0, 2, 1, 3]], axis=0
        )
        groups = Groups(*np.ascontiguousarray(rows[:, [0, 2, 1, 3]].T, np.int32))
        self.case, self.lattice = case, Lattice(groups)
        self.features = dict(aligner.features.of(groups))
        gold = set(case.gold)
        self.is_allowed = np.array(
            [
                g in gold or all(set(g[side]) <= free[side] for side in (0, 1))
                for g in listed(groups)
            ]
        )


def listed(groups):
    """Return the aligner's groups as a gold file has them."""
    bounds = zip(*(column.tolist() for column in groups), strict=True)
    return [(tuple(range(a, b)), tuple(range(c, d))) for a, b, c, d in bounds]


def overlapping(groups, gold):
    """Say of each matched group whether any of its sentences translate each other."""
    partners = {sentence: set(targets) for sources, targets in gold for sentence in sources}
    return np.array(
        [
            any(partners.get(sentence, set()).intersection(targets) for sentence in sources)
            for sources, targets in filter(all, listed(groups))
        ],
        bool,
    )


def gold_path(gold, height, width):
    """Return a path that agrees with the gold, and the sentences of groups that fit no path."""
    path, free, row, column = [], (set(range(height)), set(range(width))), 0, 0
    for source, target in [*filter(all, gold), ((height,), (width,))]:
        fits = all(
            side[-1] - side[0] == len(side) - 1 < MOST_SENTENCES for side in (source, target)
        )
        if fits and source[0] >= row and target[0] >= column:
            path += [(at, at + 1, column, column) for at in range(row, source[0])]
            path += [(source[0], source[0], at, at + 1) for at in range(column, target[0])]
            row, column = source[-1] + 1, target[-1] + 1
            path.append((source[0], row, target[0], column))
            free[0].difference_update(source)
            free[1].difference_update(target)
    for group in gold:
        if not all(group):
            free[0].difference_update(group[0])
            free[1].difference_update(group[1])
    return path[:-1], free


def fit(examples, names, start):
    """Return the weights under which the gold paths are likeliest. The last name is `gap`."""
    tables = [np.column_stack([each.features[n] for n in names[:-1]]) for each in examples]
    scales = np.append(np.maximum(np.vstack(tables).std(axis=0), 1), 1)

    def loss(scaled):
        weights = scaled / scales
        value, gradient = PENALTY * scaled @ scaled / 2, PENALTY * scaled
        for example, table in zip(examples, tables, strict=True):
            scores = table @ weights[:-1]
            every, right = (
                example.lattice.weigh(each, weights[-1])
                for each in (scores, np.where(example.is_allowed, scores, -np.inf))
            )
            value += example.case.weight * (every[2] - right[2])
            slope = np.append((every[0] - right[0]) @ table, every[1] - right[1])
            gradient = gradient + example.case.weight * slope / scales
        return value, gradient

    first = np.array([start.get(name, 0.0) for name in names]) * scales
    found = minimize(loss, first, jac=True, method="L-BFGS-B", options={"ftol": 1e-5, "maxcor": 40})
    return dict(zip(names, np.round(found.x / scales, 4).tolist(), strict=True))


def fit_related(examples):
    """Return the weights of a logistic regression in which both classes count the same."""
    names = list(examples[0].signs)
    table = np.vstack([np.column_stack(list(each.signs.values())) for each in examples])
    labels = np.concatenate([each.is_related for each in examples])
    # Else being short, or having no dictionary, would itself pass for a sign.
    kinds = 2 * np.digitize(table[:, names.index("blind.bias")], [0.05, 0.15, 0.3]) + labels
    counts = 500 / np.bincount(kinds)[kinds]

    def loss(weights):
        margins = table @ weights * np.where(labels, 1, -1)
        return counts @ np.logaddexp(0, -margins) + PENALTY * weights @ weights / 2

    found = minimize(loss, np.zeros(len(names)), method="L-BFGS-B")
    return dict(zip(names, np.round(found.x, 4).tolist(), strict=True))


def fit_all(examples, start):
    paths = [each for each in examples if each.case.weight]
    return {
        "search": fit(paths, search.FEATURES, start["search"]),
        "model": fit(paths, [*examples[0].features, "gap"], start["model"]),
        "related": fit_related(examples),
    }


def read_documents(folder):
    for path in sorted(folder.glob("*.gold")):
        files = {file.suffixes[-2][1:]: file for file in folder.glob(f"{path.stem}.*.txt")}
        codes = sorted(files, key=lambda code: code not in SOURCE_LANGUAGES)
        texts = [
            RunningText(get_language(code), list(map(str.strip, single_file(files[code]).lines())))
            for code in codes
        ]
        yield path.stem, texts, read_gold(path)


def as_edition(texts, gold, others, chance):
    """Give a document paragraphs, most of which both sides have, and passages that one side has."""
    sentences, breaks, numbers, alone = ([], []), ([], []), ({}, {}), []
    ends = [g for g in gold if all(g) and chance.random() < 0.2]
    for side, text in enumerate(texts):
        shared = {group[side][-1] for group in ends if chance.random() < 0.85}
        places = {chance.choice([-1, ends[chance.randrange(len(ends))][side][-1]]) + 1}
        for number, sentence in enumerate(text.sentences):
            if number in places:
                foreign = chance.choice(others)[side].sentences
                start = chance.randrange(len(foreign) - 40)
                for extra in foreign[start : start + chance.randrange(5, 40)]:
                    alone.append((((len(sentences[side]),), ()))[:: 1 - 2 * side])
                    sentences[side].append(extra)
                    breaks[side].append(Break.PARAGRAPH * (chance.random() < 0.2))
            numbers[side][number] = len(sentences[side])
            sentences[side].append(sentence)
            breaks[side].append(Break.PARAGRAPH * (number in shared or chance.random() < 0.03))
    moved = [tuple(tuple(map(numbers[side].get, g[side])) for side in (0, 1)) for g in gold]
    edition = [
        replace(t, sentences=s, breaks=b) for t, s, b in zip(texts, sentences, breaks, strict=True)
    ]
    return edition, moved + alone


def half(text, which):
    """Return the start (0) or the end (1) of a text."""
    count = min(len(text.sentences) * 2 // 5, 200)
    return replace(text, sentences=text.sentences[-count:] if which else text.sentences[:count])


def excerpt(texts, gold, chance):
    """Return a few groups of a document as texts, with their gold."""
    start = chance.randrange(len(gold) - 20)
    some = [g for g in gold[start:] if all(g)][: chance.randrange(4, 20)]
    kept = [sorted(number for group in some for number in group[side]) for side in (0, 1)]
    short = [
        replace(text, sentences=[text.sentences[number] for number in numbers])
        for text, numbers in zip(texts, kept, strict=True)
    ]
    return short, [tuple(tuple(map(kept[side].index, g[side])) for side in (0, 1)) for g in some]


def make_cases(folder, model):
    documents, chance = list(read_documents(folder)), random.Random(0)
    bitext = Snapshot(model).require_bitext()
    for name, texts, gold in documents:
        codes = [text.language.code for text in texts]
        others = [t for n, t, _ in documents if n != name and t[0].language is texts[0].language]
        # Each half of the source is set opposite the other half of the translation.
        for start, dictionary in ((0, True), (1, True), (0, False)):
            halves = [half(text, (start + side) % 2) for side, text in enumerate(texts)]
            yield Case(name, "halves", prepared(*halves, None, dictionary), [], 0.0)
        for number in range(18):
            short, own = excerpt(texts, gold[: len(gold) // 2], chance)
            if number % 3 == 0:
                short, own = [short[0], excerpt(texts, gold[len(gold) // 2 :], chance)[0][1]], []
            yield Case(name, "excerpts", prepared(*short, None, number % 4 == 0), own, 0.0)
        if not others:
            yield Case(name, "no model", prepared(*texts, None, True), gold, 1.0)
            continue
        lexicon = word_translations(bitext, *codes)
        edition, moved = as_edition(texts, gold, others, chance)
        yield Case(name, "no model", prepared(*texts, None, True), gold, 0.35)
        yield Case(name, "model", prepared(*texts, lexicon, True), gold, 0.35)
        yield Case(name, "no dictionary", prepared(*texts, None, False), gold, 0.1)
        yield Case(name, "edition", prepared(*edition, None, True), moved, 0.2)


def cross_validate(examples, weights):
    """Align each document with weights that were fitted on the others."""
    results, kept, scored = defaultdict(list), defaultdict(list), []
    for name in sorted({each.case.name for each in examples}):
        held_out = fit_all([each for each in examples if each.case.name != name], weights)
        for case in (each.case for each in examples if each.case.name == name):
            aligner = case.aligned(held_out)
            found, gold = listed(aligner.groups), set(case.gold)
            is_kept = aligner.scores()[aligner.groups.is_matched] >= 0.5
            kept[case.condition, "translated" if gold else "unrelated"] += list(is_kept)
            if not case.weight:
                continue
            results[name.partition("-")[0], case.condition].append((found, case.gold))
            if case.condition in ("no model", "model"):
                pairs = zip(found, aligner.scores(), strict=True)
                scored += [(score, group in gold) for group, score in pairs if all(group)]
    for (kind, condition), documents in results.items():
        each = " ".join(f"{score_groups([one]).f1:.3f}" for one in documents)
        print(f"{kind:10}{condition:15}strict F1 {score_groups(documents).f1:.3f}  ({each})")
    for condition, flags in kept.items():
        print(f"{', '.join(condition)}: {sum(flags)} of {len(flags)} groups score 0.5 or more")
    scores, is_right = np.transpose(scored)
    for low, high in [(0, 0.5), (0.5, 0.7), (0.7, 0.9), (0.9, 0.99), (0.99, 1)]:
        rows = (scores > low) & (scores <= high)
        print(
            f"score {low} to {high}: {rows.sum()} groups, mean {scores[rows].mean():.3f}, "
            f"{is_right[rows].mean():.3f} exactly right"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("-m", "--model", type=Path, required=True)
    options = parser.parse_args()
    cases, weights = list(make_cases(options.folder, options.model)), fitted_weights()
    for _ in range(ROUNDS):
        examples = [Example(case, weights) for case in cases]
        weights = fit_all(examples, weights)
    WEIGHTS_FILE.write_text(json.dumps(weights, indent=1) + "\n")
    cross_validate(examples, weights)


if __name__ == "__main__":
    main()
