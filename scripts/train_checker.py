"""Fit the model by which `xgrasp check` weighs its remedies.

    python scripts/train_checker.py MODEL SMALL NARROW ../shared/data --cache FOLDER

MODEL has the general bitext and the 50 million words of English. SMALL has Tatoeba and 4 million
words, and NARROW only the bitext of laws; from those it learns what thin evidence is worth.
It is shown correct sentences that none of them holds, and the same with faults put in.
Run train_gap_guesses.py first, since its guesses are among the features.
"""

import argparse
import copy
import pickle
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from checker_faults import WORD_KINDS, Corrupter, Faulty, learner_sentences

from alignment.arrays.ragged import Array
from xgrasp.check.checker import MOST_REPLACEMENTS, SURE, Checker
from xgrasp.check.passage import sentences_of
from xgrasp.check.weighing import Network, Options
from xgrasp.check.word_choice import PARTS, pairs_in
from xgrasp.languages import get_language
from xgrasp.settings import load_settings
from xgrasp.store.snapshot import Snapshot
from xgrasp.store.tokens import TokenStore

sys.path.append(str(Path(__file__).parents[1] / "benchmarks"))
from check import TEST_SETS, marked_faults
from correct_texts import correct_texts

CORRUPTED, CARRYING = 36_000, 22_000
"""How many sentences are given made faults, and how many may carry a listed pair of words."""
OTHER_MODELS_SHARE = 0.1
CAUTION = 4
"""Alarms are calibrated on MODEL alone. The others would raise more, so their correct sentences are
shown this many times."""
KINDS = {
    "": 1.0, "word": 0.07, "listed word": 0.3, "sentence's word": 2.5, "wrong": 0.3,
    "missing": 0.12, "needless": 0.005, "added": 0.3, "listed gap": 0.25, "sentence's gap": 2.5,
}  # fmt: skip
"""What a place counts for: a correct one, and one with each kind of fault."""
RARER = {
    "ornaments": 0.5, "passive": 2.4, "capital": 3.0, "hyphen": 2.4, "amount": 2.4, "graded": 1.2,
    "gerund": 0.6, "participle": 0.6, "before of": 0.6, "before a verb": 0.8, "complement": 1.0,
    "before a modifier": 1.2, "noun between": 0.6, "name between": 1.2, "number between": 1.2,
    "verb between": 1.2, "punctuation between": 1.2, "conjunction between": 1.2,
    "pronoun between": 1.2, "left untagged": 1.2, "left name": 1.2, "left number": 1.2,
    "head name": 1.2, "after a pause": 1.2, "before a phrase": 0.8, "object further on": 0.8,
    "depends on what follows": 0.6, "in a relative clause": 0.8, "after a question word": 0.5,
}  # fmt: skip
"""Faults were put everywhere, but learners write plainly, and a fault where the sentence is easily
misread cannot be told. So a fault in such a place counts for less: by e to these powers."""
ALARMS = {"prepositions": 0.21, "words": 0.18}
"""What each network may raise in 1,000 correct words."""
HIDDEN = {"prepositions": 24, "words": 24}
LEAST_LEAD = 1.5
"""A made fault counts half if the log odds of the guess are this much against it."""
SURELY_WRONG = 4
"""What a made fault counts for if the list has it as always wrong."""
NEEDLESS = 2
"""Few verbs are listed with a needless preposition, but each of those faults is common."""
FITS = 4
EPOCHS = 7
BATCH = 256
RATE = 0.006
DECAY = 2e-4


class Rows(NamedTuple):
    """The options of one network, where `options.places` numbers the places of all texts."""

    options: Options
    is_right: Array
    kinds: Array


Examples = dict[str, Rows]


class Place(NamedTuple):
    """The kind of fault at a place, if any, its remedies, and the two words that make it."""

    kind: str
    rights: Sequence[str]
    pair: tuple[str, str]


def lemma_of(store: TokenStore, form: str) -> str:
    """Return a form's commonest lemma as a verb, or else the form."""
    words = store.words_spelled(form)
    words = words[store.language.tagset.mask("verb")[store.word_tags[words]]]
    if not len(words):
        return form
    return store.lemmas[int(store.word_lemmas[words[store.word_counts[words].argmax()]])]


def joined(parts: Sequence[Rows]) -> Rows:
    """Put rows one after another."""
    options, is_right, kinds = zip(*parts, strict=True)
    columns = (np.concatenate(column) for column in list(zip(*options, strict=True))[:-1])
    return Rows(
        Options(*columns, options[0].names), np.concatenate(is_right), np.concatenate(kinds)
    )


def taken(options: Options, rows: Array, dtype: type = np.float32) -> Options:
    """Return some of the places."""
    places, _, is_open, own, shared = (column[rows] for column in options[:-1])
    return Options(places, places, is_open, own.astype(dtype), shared.astype(dtype), options.names)


def places_of(checker: Checker, texts: list[Faulty]) -> Iterator[tuple[str, Options, list[Place]]]:
    """Yield each judge's options, with a `Place` for each row; None beside another's fault."""
    passed, store = 0, checker.references[0].store
    for passage in checker.passages(list(sentences_of(checker.language, [t for t, _ in texts]))):
        nouns = {}
        for relation in PARTS:
            firsts, seconds = pairs_in(passage, relation)
            nouns |= zip(firsts.tolist(), passage.lemmas_at(seconds), strict=True)
        for judge in checker.prepositions, checker.words:
            is_gap = judge is checker.prepositions
            for options in judge.options(passage):
                found = []
                for place, written in zip(
                    options.places.tolist(), options.words[:, 0], strict=True
                ):
                    after = passage.token(place + 1 if passage.words[place + 1] else place)
                    faults = texts[after.owner].faults
                    kind, rights = faults.get(after.start, ("", ()))
                    if kind in ("", *WORD_KINDS):
                        start = passage.token(place).start if passage.words[place] else -1
                        kind, rights = faults.get(start, ("", ()))
                        kind *= kind in WORD_KINDS
                    pair = passage.lemma(place), written if is_gap else nouns[place]
                    if kind == "sentence's word":
                        rights = [*rights, *(lemma_of(store, each.split()[0]) for each in rights)]
                    found.append(Place(kind, rights, pair) if kind or not faults else None)
                yield judge.name, options._replace(places=options.places + passed), found
        passed += len(passage.words)


def examples_of(checker: Checker, texts: list[Faulty], tested: set[tuple[str, str]]) -> Examples:
    """Return every place of a correct text, and the faulty places of the others."""
    parts: dict[str, list[Rows]] = {name: [] for name in HIDDEN}
    for name, options, places in places_of(checker, texts):
        kept = [
            row
            for row, each in enumerate(places)
            if each and not (each.kind and each.pair in tested)
        ]
        own = taken(options, np.array(kept, int), np.float16)
        is_right = [word in places[row].rights for row in kept for word in options.words[row]]
        rights = np.array(is_right, bool).reshape(own.is_open.shape) & own.is_open
        rights[:, 0] = False
        kinds = np.array([list(KINDS).index(places[row].kind) for row in kept], int)
        parts[name].append(Rows(own, rights, kinds))
    return {name: joined(own) for name, own in parts.items()}


def tested_pairs(checker: Checker) -> set[tuple[str, str]]:
    """Return the faults of the benchmark's test sets, which are never fitted on."""
    texts = [
        Faulty(text, {start: ("wrong" if name.startswith("prep") else "word", ())})
        for name in TEST_SETS
        for text, start, _ in marked_faults(name)
    ]
    return {each.pair for _, _, places in places_of(checker, texts) for each in places if each}


def merged(sets: Sequence[Examples]) -> Examples:
    """Join sets of examples, and number their places from 0."""
    places = [
        [each[name].options.places + (at << 32) for at, each in enumerate(sets)] for name in HIDDEN
    ]
    distinct = np.unique(np.concatenate([part for own in places for part in own]))
    examples = {}
    for name, own in zip(HIDDEN, places, strict=True):
        rows = joined([each[name] for each in sets])
        numbers = distinct.searchsorted(np.concatenate(own))
        examples[name] = rows._replace(options=rows.options._replace(places=numbers))
    return examples


def gradient(network: Network, options: Options, hidden: Array, errors: Array) -> Network:
    """Return the slopes of the loss, given its slope for each remedy's log odds."""
    faulty = errors.sum(axis=1)
    errors[:, 0] = -faulty
    inner = (hidden > 0) * errors[..., None]
    own, errors = options.own.reshape(errors.size, -1), errors.ravel()
    by_place = inner.sum(axis=1) * network.output
    return Network(
        own=own.T @ inner.reshape(errors.size, -1) * network.output,
        shared=options.shared.T @ by_place,
        bias=by_place.sum(axis=0),
        output=errors @ hidden.reshape(errors.size, -1),
        direct=errors @ own,
        fault=faulty @ options.shared,
        fault_bias=faulty.sum(keepdims=True),
    )


def weights_of(rows: Rows) -> Array:
    """Return what each place counts for."""
    (own_names, names), own = rows.options.names, rows.options.own
    rarity = sum(
        rows.options.shared[:, names.index(name)].astype(float) * power
        for name, power in RARER.items()
        if name in names
    )
    weights = np.array(list(KINDS.values()))[rows.kinds] * np.exp(-rarity * (rows.kinds > 0))
    if "guess" in own_names:
        # A made fault that suits its sentence about as well as the original is mostly no fault.
        guesses = 2 * own[..., own_names.index("guess")].astype(float)
        leads = np.where(rows.is_right, guesses, -99).max(axis=1) - guesses[:, 0]
        is_made = rows.is_right.any(axis=1) & (rows.kinds != list(KINDS).index("sentence's gap"))
        is_sure = (rows.is_right & (own[..., own_names.index("listed as always wrong")] > 0)).any(1)
        weights[is_made & ~is_sure] /= 1 + np.exp(LEAST_LEAD - leads[is_made & ~is_sure])
        weights[is_made & is_sure] *= SURELY_WRONG
        is_needless = (rows.is_right & (own[..., own_names.index("filler 0")] > 0)).any(axis=1)
        weights[is_needless & (rows.kinds == list(KINDS).index("listed gap"))] *= NEEDLESS
    return weights


def fit(examples: Examples, seed: int) -> dict[str, Network]:
    """Make the right remedy of each place likely, among those of both networks, with Adam."""
    random = np.random.default_rng(seed)
    size = max(rows.options.places.max() for rows in examples.values()) + 1
    kinds, is_mendable = np.zeros(size, int), np.zeros(size, bool)
    networks, row_of, centres, weights = {}, {}, {}, np.zeros(size)
    for name, (options, is_right, own_kinds) in examples.items():
        kinds[options.places] = own_kinds
        weights[options.places] = weights_of(examples[name])
        is_mendable[options.places] |= is_right.any(axis=1)
        row_of[name] = np.full(size, -1)
        row_of[name][options.places] = np.arange(len(is_right))
        own, shared, hidden = options.own.shape[2], options.shared.shape[1], HIDDEN[name]
        shapes = (own, hidden), (shared, hidden), hidden, hidden, own, shared, 1
        networks[name] = Network(*(random.normal(0, 0.05, s).astype(np.float32) for s in shapes))
        networks[name].fault_bias[:] = -4
        # Descent is much quicker on features whose means are 0.
        sample = taken(options, np.arange(0, len(is_right), 20))
        centres[name] = sample.own.mean(axis=(0, 1)), sample.shared.mean(axis=0)
    moments = {
        name: [np.zeros((2, *each.shape), np.float32) for each in networks[name]]
        for name in networks
    }
    usable = ((kinds == 0) | is_mendable).nonzero()[0]
    batches = [
        batch
        for _ in range(EPOCHS)
        for batch in np.array_split(random.permutation(usable), len(usable) // BATCH)
    ]
    for step, batch in enumerate(batches):
        totals, right, passes = np.ones(len(batch)), (kinds[batch] == 0) + 1e-30, []
        for name, network in networks.items():
            members = (row_of[name][batch] >= 0).nonzero()[0]
            rows = row_of[name][batch[members]]
            options, is_right = taken(examples[name].options, rows), examples[name].is_right[rows]
            options.own[:] -= centres[name][0]
            options.shared[:] -= centres[name][1]
            hidden = network.hidden(options)
            odds = network.odds(options, hidden)
            totals[members] += odds.sum(axis=1)
            right[members] += (odds * is_right).sum(axis=1)
            passes.append((name, members, options, hidden, odds, is_right))
        rate = RATE * min(step / 100, 1 - step / len(batches))
        for name, members, options, hidden, odds, is_right in passes:
            errors = odds * (1 / totals[members, None] - is_right / right[members, None])
            errors *= weights[batch[members], None] / len(members)
            slopes = gradient(networks[name], options, hidden, errors.astype(np.float32))
            for values, slope, (mean, square) in zip(
                networks[name], slopes, moments[name], strict=True
            ):
                slope += DECAY * values
                mean += 0.1 * (slope - mean)
                square += 0.005 * (slope**2 - square)
                values -= rate * mean / (np.sqrt(square) + 1e-6)
    for name, network in networks.items():
        own_centre, shared_centre = centres[name]
        network.bias[:] -= own_centre @ network.own + shared_centre @ network.shared
        network.fault_bias[:] -= shared_centre @ network.fault
    return networks


def averaged(networks: list[Network]) -> Network:
    """Return one wider network whose scores are the mean of theirs, and so steadier."""
    columns = list(zip(*networks, strict=True))
    own, shared, bias, output = (np.concatenate(each, axis=-1) for each in columns[:4])
    means = (np.mean(each, axis=0) for each in columns[4:])
    return Network(own, shared, bias, output / len(networks), *means)


def calibrate(networks: dict[str, Network], registers: list[tuple[Examples, int]]) -> None:
    """Make faults as unlikely beforehand as keeps the alarms in correct text at `ALARMS`."""
    words = sum(count for _, count in registers)
    for name, network in networks.items():
        options = (taken(examples[name].options, slice(None)) for examples, _ in registers)
        odds = np.sort(np.concatenate(list(map(network.odds, options))))
        margins = odds[:, -MOST_REPLACEMENTS:].sum(axis=1) / SURE - odds.sum(axis=1)
        shift = np.log(np.sort(margins)[-int(ALARMS[name] * words / 1000) - 1])
        network.fault_bias[:] -= shift
        print(f"{name}: the log odds of a fault are lowered by {shift:.2f}")


def gather(arguments: argparse.Namespace) -> tuple[list[Examples], list[tuple[Examples, int]]]:
    """Return the examples to fit on, and those to calibrate on with their numbers of words."""

    def cached(name: str, make: Callable[[], Any]) -> Any:
        path = arguments.cache / f"{name}.pickle"
        if not path.exists():
            path.write_bytes(pickle.dumps(make()))
        return pickle.loads(path.read_bytes())

    snapshots = {name: Snapshot(getattr(arguments, name)) for name in ("model", "small", "narrow")}
    snapshots["general"] = copy.copy(snapshots["model"])
    snapshots["general"].bitext = None
    checker = cache(lambda name: Checker(snapshots[name], load_settings({})))
    corrupter = cache(lambda: Corrupter(checker("model"), snapshots["model"].require_bitext()))
    train = cached("train", lambda: correct_texts(arguments.model, arguments.data, "train"))
    correct = [text for texts in train.values() for text in texts]
    correct = [correct[at] for at in np.random.default_rng(0).permutation(len(correct))]
    # Short sentences are the likest to a learner's, and are given two sets of faults.
    corrupted = [*correct[:CORRUPTED], *train["short"][: CORRUPTED // 2]]
    short = [text for text in train["short"] if text.endswith(".")]
    fillers = "", *get_language("en").checking.prepositions
    mended = [text for text, _ in learner_sentences(fillers)]
    makers: dict[str, Callable[[], list[Faulty]]] = {
        "correct": lambda: [Faulty(text, {}) for text in (*correct, *mended)],
        "literal": lambda: corrupter().literal(corrupted),
        "listed words": lambda: corrupter().listed_words(corrupted[-CARRYING:]),
        "listed gaps": lambda: corrupter().listed_gaps(correct),
        "added": lambda: corrupter().added(train["short"][-12_000:]),
        "sentences": lambda: corrupter().sentences(short),
    }
    tested = cached("tested", lambda: tested_pairs(checker("model")))

    def described(name: str, texts: list[Faulty], is_blind: bool = False) -> Examples:
        for each in checker(name).confusions.values():
            each.is_blind = is_blind
        return examples_of(checker(name), texts, tested)

    sets = []
    for kind, make in makers.items():
        texts = cached(kind, make)
        for at, name in enumerate(snapshots):
            own = texts[at :: round(1 / OTHER_MODELS_SHARE)] if at else texts
            # Half of the listed faults stand for those that no list has.
            halves = [own[::2], own[1::2]] if kind.startswith("listed") else [own]
            for is_blind, half in enumerate(halves):
                examples = cached(
                    f"{kind}-{name}-{is_blind}", partial(described, name, half, is_blind)
                )
                sets += [examples] * (CAUTION if at and kind == "correct" else 1)
    registers = []
    dev = cached("dev", lambda: correct_texts(arguments.model, arguments.data, "dev"))
    for name, texts in dev.items():
        own = [Faulty(text, {}) for text in texts]
        examples = cached(f"dev-{name}", partial(described, "model", own))
        registers.append((examples, sum(len(text.split()) for text in texts)))
    return sets, registers


def main() -> None:
    """Write the weights into the package."""
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("model", "small", "narrow", "data"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--cache", type=Path, required=True, help="Empty it if features change.")
    arguments = parser.parse_args()
    arguments.cache.mkdir(exist_ok=True)
    sets, registers = gather(arguments)
    examples = merged(sets)
    fits = [fit(examples, seed) for seed in range(FITS)]
    networks = {name: averaged([each[name] for each in fits]) for name in HIDDEN}
    calibrate(networks, registers)
    arrays = {
        f"{name}.{field}": values
        for name, network in networks.items()
        for field, values in network._asdict().items()
    }
    np.savez(get_language("en").checking.weights, **arrays)


if __name__ == "__main__":
    main()
