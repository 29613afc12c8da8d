"""Fit the revision of word links on gold alignments, and measure it on gold that it has not seen.

python scripts/train_links.py --corpus MODEL GOLD.links [--corpus ...] [--cache FOLDER] [--write]

Each model is built with --pretokenized from some training pairs, followed by those in the .tsv
beside its gold links. With `--choose`, every fit also picks its terms anew.
"""

import argparse
import json
import pickle
import tempfile
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np
from scipy.special import expit

from alignment.arrays.ragged import Array, Ragged, ranges
from alignment.words import warm_start
from alignment.words.aer import Annotation, accuracy, parse_links
from alignment.words.cells import Grid
from alignment.words.likeness import likeness_counts
from alignment.words.priors import align_warm
from alignment.words.revision import revise
from alignment.words.revision.signs import Candidates, Evidence
from alignment.words.revision.traits import TOKEN_TRAITS, WORD_TRAITS
from alignment.words.soft_links import SoftLinks
from alignment.words.symmetrize import symmetrize
from xgrasp.build.links.seeds import find_seeds, read_dictionaries
from xgrasp.build.links.shards import LinkShard
from xgrasp.build.links.stage import rounds_for, sampling_for
from xgrasp.build.links.traits import corpus_traits
from xgrasp.build.links.words import LinkWords
from xgrasp.store.snapshot import Snapshot
from xgrasp.store.writing import save

FIRST_TERMS = ["one", "belief", "posterior", "chose", "free"]
TERM_COUNTS = (16, 40)
FOLDS = 5
CONTEXTS = "one belief posterior own chose next previous head child near_head diagonal crossed"
OTHERS = "free chose common rare punctuation unspaced loner"
QUALITIES = ["one", "null", *WORD_TRAITS, *TOKEN_TRAITS, *(f"other.{it}" for it in OTHERS.split())]
RIDGE = 2.0
LINKS_A_CORPUS = 1000
"""Each corpus weighs as much as if its gold had so many sure links."""


@dataclass(frozen=True)
class Corpus:
    """The gold pairs of a corpus, as one aligner left them."""

    name: str
    aligner: str
    evidence: Evidence
    links: Ragged
    gold: list[Annotation]

    def labels(self, found: Candidates, left_out: int | None) -> tuple[Array, Array]:
        """Return which candidates are sure links, and their weights. Possible ones have none."""
        grid = self.evidence.grid
        rows = grid.sentences[found.sources]
        links = zip(*(each.tolist() for each in grid.places(*found[:2])), strict=True)
        sure, possible = np.array(
            [[link in own for own in self.gold[row]] for row, link in zip(rows, links, strict=True)]
        ).T
        counted = (sure | ~possible) & (rows % FOLDS != left_out)
        return sure, counted * LINKS_A_CORPUS / sum(len(each.sure) for each in self.gold)

    def found(self, passes: list[revise.Weights] | None) -> list[frozenset[tuple[int, int]]]:
        """Return each pair's links, after any revision."""
        links = revise.revise(self.evidence, self.links, passes, 0) if passes else self.links
        return [frozenset(map(tuple, links[row].tolist())) for row in range(len(links))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, nargs=2, action="append", required=True)
    parser.add_argument("--cache", type=Path, help="keeps each corpus once it is aligned")
    parser.add_argument("--choose", action="store_true")
    parser.add_argument("--write", action="store_true")
    arguments = parser.parse_args()
    corpora = [each for files in arguments.corpus for each in cached(*files, arguments.cache)]
    terms = None if arguments.choose else list(map(list, revise.fitted()))
    whole = fit(corpora, terms)
    folds = [fit(corpora, terms, fold) for fold in range(FOLDS)]
    without = {
        name: fit([each for each in corpora if each.name != name], terms)
        for name in {each.name for each in corpora}
    }
    print("AER %: not revised, language left out, cross-validated by pair, fitted on all")
    for corpus in sorted(corpora, key=lambda each: each.aligner):
        by_fold = list(map(corpus.found, folds))
        crossed = [by_fold[row % FOLDS][row] for row in range(len(corpus.gold))]
        found = corpus.found(None), corpus.found(without[corpus.name]), crossed, corpus.found(whole)
        errors = (100 * accuracy(each, corpus.gold).aer for each in found)
        print(f"{corpus.aligner:11}{corpus.name:8}", *(f"{error:6.1f}" for error in errors))
    if arguments.write:
        revise.WEIGHTS_FILE.write_text(json.dumps(whole, indent=1) + "\n")


def cached(model: Path, gold: Path, folder: Path | None) -> list[Corpus]:
    if folder is None:
        return align(model, gold)
    path = folder / f"{model.name}.pickle"
    if not path.exists():
        path.write_bytes(pickle.dumps(align(model, gold)))
    return pickle.loads(path.read_bytes())


def align(path: Path, gold: Path) -> list[Corpus]:
    """Align a model's text as one shard, and return its gold pairs with eflomal and without."""
    bitext = Snapshot(path).require_bitext()
    stores, settings = (bitext.source, bitext.target), bitext.settings.alignment
    words = list(map(LinkWords, stores))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        save(folder, source=words[0].classes.stored, target=words[1].classes.stored)
        shard = LinkShard(*stores, 0, len(bitext), folder)
        grid, classes = shard.read()
        seeds = find_seeds(*words, read_dictionaries(*stores, bitext.settings), [], bitext.settings)
        alike = likeness_counts(grid, *(each.letters() for each in words))
        soft, counts = SoftLinks.none(grid), []
        for number in range(rounds_for(stores[0], settings)):
            model = warm_start.estimate(words[0].words, words[1].words, seeds, counts, 2**31)
            soft = warm_start.expect(grid, classes, model, soft, number == 0, alike.copy())
            counts = [warm_start.count(grid, classes, model, soft, number == 0)]
        sampled = align_warm(
            grid, soft, sampling_for(len(bitext), settings, 1), revise.SETTLED, folder
        )

    segments = {
        tuple("".join(store.texts[row].split()) for store in stores): row
        for row in range(len(bitext))
    }
    texts = gold.with_suffix(".tsv").read_text(encoding="utf-8").splitlines()
    rows = np.array(
        [segments[tuple("".join(side.split()) for side in text.split("\t"))] for text in texts]
    )
    annotations = list(map(parse_links, gold.read_text().splitlines()))
    sides = shard.sides(grid, corpus_traits(*words, model))
    corpora = []
    for aligner, directions in {"eflomal": sampled, "warm start": soft.partners(grid)}.items():
        links = symmetrize(*soft.screen(grid, *directions, settings.min_confidence), revise.METHOD)
        evidence = taken(Evidence(grid, soft, *directions, *sides), rows)
        corpora.append(Corpus(gold.stem, aligner, evidence, links.take(rows), annotations))
    return corpora


def taken(evidence: Evidence, rows: Array) -> Evidence:
    """Return the evidence on some of the pairs."""
    old, soft = evidence.grid, evidence.soft_links
    grid = Grid(old.source.take(rows), old.target.take(rows))
    sources, targets = (
        ranges(side.offsets[rows], side.lengths[rows]) for side in (old.source, old.target)
    )
    own = Ragged(np.arange(len(soft.sources)), soft.sources.searchsorted(old.source.offsets))
    kept = own.take(rows)
    places = np.stack(old.places(soft.sources[kept.values], soft.targets[kept.values]), axis=1)
    tokens = grid.linked_tokens(Ragged(places, kept.offsets))
    nulls = soft.source_nulls[sources], soft.target_nulls[targets]
    return Evidence(
        grid,
        SoftLinks(*tokens, soft.weights[kept.values], soft.forwards[kept.values], *nulls),
        evidence.forward.take(rows),
        evidence.reverse.take(rows),
        evidence.source._make(each[sources] for each in evidence.source),
        evidence.target._make(each[targets] for each in evidence.target),
    )


def fit(
    corpora: list[Corpus], terms: list[list[str]] | None, left_out: int | None = None
) -> list[revise.Weights]:
    """Return the weights of both passes, for the given terms or the best, less any one fold."""
    passes: list[revise.Weights] = []
    for number, count in enumerate(TERM_COUNTS):
        parts = []
        for corpus in corpora:
            evidence = corpus.evidence
            found = revise.proposed(evidence, corpus.links)
            if passes:
                found = revise.with_attachments(evidence, revise.judged(evidence, found, passes[0]))
            signs = np.concatenate(list(evidence.signs(found)), axis=-1)
            sure, weights = corpus.labels(found, left_out)
            origins = np.full(len(sure), corpus.name)
            parts.append([each[..., weights > 0] for each in (signs, sure, weights, origins)])
        signs, sure, weights, origins = (
            np.ascontiguousarray(np.concatenate(each, axis=-1)) for each in zip(*parts, strict=True)
        )
        own = terms[number] if terms else choose(signs, sure, weights, origins, count)
        values = regress(values_of(signs, own), sure, weights)
        passes.append({term: round(float(it), 3) for term, it in zip(own, values, strict=True)})
    return passes


def values_of(signs: Array, terms: list[str]) -> Array:
    one = np.ones(1, np.float32)
    return np.stack([revise.weigh(signs, revise.factors_of([term]), one) for term in terms])


def regress(values: Array, sure: Array, weights: Array) -> Array:
    """Fit a logistic regression by Newton's method."""
    found = np.zeros(len(values), np.float32)
    for _ in range(8):
        beliefs = expit(found @ values)
        spread = (weights * beliefs * (1 - beliefs)).astype(np.float32)
        slopes = values @ (weights * (sure - beliefs)).astype(np.float32) - RIDGE * found
        found += np.linalg.solve((values * spread) @ values.T + RIDGE * np.eye(len(found)), slopes)
    return found


def choose(signs: Array, sure: Array, weights: Array, origins: Array, count: int) -> list[str]:
    """Add the term that promises most, again and again. What only one corpus gains counts less."""
    products = product(CONTEXTS.split(), QUALITIES, ("one", "free"))
    pool = [" ".join(name for name in each if name != "one") or "one" for each in products]
    offered, terms = values_of(signs, pool), list(FIRST_TERMS)
    is_from = origins[:, None] == np.unique(origins)
    while len(terms) < count:
        values = values_of(signs, terms)
        beliefs = expit(regress(values, sure, weights) @ values)
        spread = (weights * beliefs * (1 - beliefs)).astype(np.float32)
        shared = offered @ (values * spread).T
        known = np.linalg.solve((values * spread) @ values.T + RIDGE * np.eye(len(terms)), shared.T)
        variances = np.einsum("ij,ij,j->i", offered, offered, spread) - (shared * known.T).sum(1)
        slopes = offered @ (is_from * (weights * (sure - beliefs))[:, None]).astype(np.float32)
        gains = (slopes.sum(axis=1) ** 2 - (slopes**2).max(axis=1) / 2) / (variances + 1)
        terms.append(pool[np.argmax(np.where(np.isin(pool, terms), -np.inf, gains))])
    return terms


if __name__ == "__main__":
    main()
