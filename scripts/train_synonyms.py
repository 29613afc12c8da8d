"""Fit the networks of `synonym` and `similar`, and how a sentence moves a choice.

python scripts/train_synonyms.py /usr/share/wordnet in-context.tsv SMALL_MODEL LARGE_MODEL

Each model has a Chinese-English bitext and a general corpus of English; one has a Chinese corpus
too. `--cache` keeps the described examples, which take minutes, where the fit takes seconds.
"""

import pickle
import random
from collections.abc import Callable
from itertools import compress
from pathlib import Path

import click
import msgspec
import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from synonym_examples import OPPOSITE, RELATED, SYNONYM, Example, examples

from alignment.arrays.ragged import Array
from xgrasp.thesaurus.model import WEIGHTS_FILE, Evidence, Network, inputs

LIKENESS = ["translations", "best translation", "characters", "dictionary", "spelling"]
LIKENESS += ["vectors", "neighbours", "collocates"]
CONTRAST = ["negation", "opposite", "contrasted", "antonym", "other sort"]
EITHER_WAY = ["joined", "uses", "problem uses"]
OF_CHOICES = [*LIKENESS, "bitext neighbours", *CONTRAST, *EITHER_WAY]
CONTEXT = ["context", "sense"]
RELATIVE = ["relative translations", "relative vectors", "relative neighbours"]
UNITS = 8
UNLISTED = 0.4
"""The share of the examples in which WordNet's verdict is withheld."""
WEIGHTS = {"written": 2.0, "semeval": 0.5, "opposites": 1.5}
RANKING_WEIGHT = 2
PLAUSIBLE, MISLED_WEIGHT = 0.38, 2.0
OPPOSITE_WEIGHT = 15
"""An opposite in a list does more harm than another wrong word."""

Loss = Callable[[Array], tuple[float, Array]]


def fit_network(
    names: list[str], pairs: list[Evidence], loss_of: Loss, decay: float = 1
) -> Network:
    """Minimize a loss of the pairs' log-odds, keeping each kind of evidence to its direction."""
    given = inputs(names, pairs).astype(np.float32)
    width = given.shape[1]
    rising = [*LIKENESS, "bitext neighbours", *CONTEXT, *RELATIVE]
    signs = [
        (0, None) if n in rising else (None, 0) if n in CONTRAST else (None, None) for n in names
    ]
    signs += [(None, None)] * (width - len(names))
    bounds = [sign for sign in signs for _ in range(UNITS)] + signs + [(0, None)] * UNITS

    def split(flat: Array) -> tuple[Array, Array]:
        return flat[: width * UNITS].reshape(width, UNITS), flat[width * UNITS :]

    def objective(flat: Array) -> tuple[float, Array]:
        hidden, output = split(flat.astype(np.float32))
        units = np.tanh(given @ hidden)
        loss, slopes = loss_of((given @ output[:width] + units @ output[width:]).astype(float))
        slopes = slopes.astype(np.float32)
        inner = given.T @ (slopes[:, None] * output[width:] * (1 - units**2))
        gradient = np.concatenate([inner.ravel(), slopes @ given, slopes @ units])
        return loss + decay * flat @ flat / 2, gradient + decay * flat

    start = np.random.default_rng(0).normal(0, 0.3, len(bounds))
    start[-UNITS:] = 0.5
    options = {"maxiter": 300}
    best = minimize(objective, start, jac=True, bounds=bounds, method="L-BFGS-B", options=options)
    hidden, output = split(best.x.round(3))
    return Network(names, hidden.tolist(), output.tolist())


def thinned(pairs: list[Evidence], chance: random.Random) -> list[Evidence]:
    """Now and then hide what a model may lack, such as one with a bitext of other languages."""
    hidden = {name for name in ("characters", "vectors", "dictionary") if chance.random() < 0.15}
    hidden |= {f"relative {name}" for name in hidden}
    # The labels are WordNet's too, so without this the other signs of an opposite would be unused.
    unlisted = {name: 0.0 for name in ("antonym", "other sort") if chance.random() < UNLISTED}
    return [{name: pair[name] for name in pair.keys() - hidden} | unlisted for pair in pairs]


def binary_loss(is_right: Array, weights: Array) -> Loss:
    """Return the loss of judging each pair by itself."""
    return lambda scores: (
        weights @ (np.logaddexp(0, scores) - is_right * scores),
        weights * (expit(scores) - is_right),
    )


def ranking_loss(questions: list[Example], weights: Array) -> Loss:
    """Return the loss of a softmax over each question's choices."""
    sizes = [len(each.pairs) for each in questions]
    firsts = np.cumsum([0, *sizes[:-1]])

    def loss_of(scores: Array) -> tuple[float, Array]:
        totals = np.logaddexp.reduceat(scores, firsts)
        slopes = np.exp(scores - totals.repeat(sizes))
        slopes[firsts] -= 1
        return weights @ (totals - scores[firsts]), slopes * weights.repeat(sizes)

    return loss_of


def pairs_of(described: list[Example]) -> list[Evidence]:
    """Return the evidence for all the words of some examples."""
    chance = random.Random(0)
    return [pair for each in described for pair in thinned(each.pairs, chance)]


def fit_choices(questions: list[Example]) -> Network:
    """Fit the chance that a choice is a synonym in some sense, as all of SemEval's are."""
    weights = np.array([WEIGHTS.get(each.source, 1.0) for each in questions])
    has_one = np.array([each.source != "semeval" for each in questions])
    sizes = [len(each.pairs) for each in questions]
    is_right = np.concatenate([np.arange(size) == 0 for size in sizes]) | ~has_one.repeat(sizes)
    alone = binary_loss(is_right, weights.repeat(sizes))
    ranked = ranking_loss(questions, RANKING_WEIGHT * weights * has_one)

    def loss_of(scores: Array) -> tuple[float, Array]:
        (first, slopes), (second, more) = alone(scores), ranked(scores)
        return first + second, slopes + more

    return fit_network(OF_CHOICES, pairs_of(questions), loss_of)


def fit_in_context(questions: list[Example], choices: Network) -> Network:
    """Fit which of several synonyms a sentence wants, as SemEval's questions ask.

    The other questions teach it not to be led off by a word that only looks like a synonym.
    """
    asked = [each for each in questions if each.source == "semeval"]
    weights = [1.0] * len(asked)
    for each in questions:
        is_likely = choices.chances(each.pairs) > PLAUSIBLE
        has_rival = is_likely[0] and is_likely[1:].any()
        if each.source != "semeval" and "context" in each.pairs[0] and has_rival:
            asked.append(each._replace(pairs=list(compress(each.pairs, is_likely))))
            weights.append(MISLED_WEIGHT)
    loss_of = ranking_loss(asked, np.array(weights))
    return fit_network([*OF_CHOICES, *CONTEXT], pairs_of(asked), loss_of, decay=3)


def fit_lists(lists: list[Example]) -> Network:
    """Fit the chance that a candidate is a synonym. Closely related words count neither way."""
    relations = np.array([relation for each in lists for relation in each.relations or ()])
    weights = np.where(relations == OPPOSITE, OPPOSITE_WEIGHT, relations != RELATED)
    names = [*LIKENESS, *CONTRAST, *EITHER_WAY, *RELATIVE]
    return fit_network(names, pairs_of(lists), binary_loss(relations == SYNONYM, weights))


@click.command()
@click.argument("wordnet", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("in_context", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("models", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--cache", type=click.Path(path_type=Path), help="A file for the examples.")
def main(wordnet: Path, in_context: Path, models: tuple[Path, ...], cache: Path | None) -> None:
    """Write the weights. IN_CONTEXT has the questions that were made from SemEval-2007."""
    if cache and cache.exists():
        found = pickle.loads(cache.read_bytes())
    else:
        found = list(examples(list(models), wordnet, in_context))
        if cache:
            cache.write_bytes(pickle.dumps(found))
    questions = [each for each in found if each.relations is None]
    choices = fit_choices(questions)
    networks = {
        "choices": choices,
        "in context": fit_in_context(questions, choices),
        "lists": fit_lists([each for each in found if each.relations]),
    }
    WEIGHTS_FILE.write_bytes(msgspec.json.encode(networks) + b"\n")


if __name__ == "__main__":
    main()
