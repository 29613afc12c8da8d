"""Fit the model by which `xgrasp check` weighs its remedies.

    python scripts/train_checker.py MODEL SMALL NARROW ../shared/data --cache FOLDER

MODEL has the general bitext and the 50 million words of English. SMALL has Tatoeba and 4 million
words, and NARROW only the bitext of laws; from those it learns what thin evidence is worth. A model
of most of MODEL's text is built in FOLDER. Each is shown correct sentences that it does not hold,
and the same with faults put in. The whole takes 20 minutes on one core.
Run train_gap_guesses.py first, since its guesses are among the features.
"""

import argparse
import copy
import pickle
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from checker_faults import WORD_KINDS, Corrupter, Faulty, learner_sentences
from checker_texts import hold_back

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

CORRUPTED, CARRYING = 24_000, 16_000
"""How many sentences of each kind are given made faults, and how many may carry a listed pair."""
CALIBRATING = 35_000
"""How many of the held-back sentences are not fitted on, and count the alarms."""
OTHER_MODELS_SHARE = 0.1
CAUTION = 4
"""Alarms are calibrated on large models. The others would raise more, so their correct sentences
are shown this many times."""
KINDS = {
    "": 1.0, "word": 0.05, "listed word": 0.5, "sentence's word": 2.5, "wrong": 0.3,
    "missing": 0.25, "needless": 0.005, "added": 0.3, "listed gap": 0.25, "sentence's gap": 5.0,
}  # fmt: skip
"""What a place counts for: a correct one, and one with each kind of fault."""
SURELY_WRONG = 3
"""How many times a fault counts if the list has it as always wrong."""
ALARMS = {"prepositions": 0.27, "words": 0.19}
"""What each network may raise in 1,000 correct words."""
NAMES = tuple(ALARMS)
HIDDEN, FITS, EPOCHS, BATCH, RATE, DECAY = 48, 3, 8, 512, 0.006, 4e-5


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
    parts: dict[str, list[Rows]] = {name: [] for name in NAMES}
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
        [each[name].options.places + (at << 32) for at, each in enumerate(sets)] for name in NAMES
    ]
    distinct = np.unique(np.concatenate([part for own in places for part in own]))
    examples = {}
    for name, own in zip(NAMES, places, strict=True):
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
    column = rows.options.names[0].index("listed as always wrong")
    is_sure = (rows.is_right & (rows.options.own[..., column] > 0)).any(axis=1)
    return np.array(list(KINDS.values()))[rows.kinds] * np.where(is_sure, SURELY_WRONG, 1)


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
        own, shared, hidden = options.own.shape[2], options.shared.shape[1], HIDDEN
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

    held = cached("held", lambda: hold_back(arguments.data, arguments.cache / "reduced"))
    paths = vars(arguments) | {"reduced": arguments.cache / "reduced"}
    snapshots = {name: Snapshot(paths[name]) for name in ("model", "reduced", "small", "narrow")}
    snapshots["general"] = copy.copy(snapshots["reduced"])
    snapshots["general"].bitext = None
    checker = cache(lambda name: Checker(snapshots[name], load_settings({})))
    corrupter = cache(lambda: Corrupter(checker("reduced"), snapshots["reduced"].require_bitext()))
    train = cached("train", lambda: correct_texts(arguments.model, arguments.data, "train"))
    correct, held_back = shuffled(train.values()), shuffled(held.values())
    # Short sentences and a dictionary's examples are the likest to a learner's.
    short, examples = train["short"], next(iter(held.values()))
    corrupted = [text for texts in (correct, short, examples) for text in texts[:CORRUPTED]]
    fillers = "", *get_language("en").checking.prepositions
    mended = [text for text, _ in learner_sentences(fillers)]
    makers: dict[str, Callable[[], list[Faulty]]] = {
        "correct": lambda: faultless([*correct, *mended]),
        "literal": lambda: corrupter().literal(corrupted),
        "listed words": lambda: corrupter().listed_words(short[:CARRYING]),
        "listed gaps": lambda: corrupter().listed_gaps([*short, *examples, *correct]),
        "added": lambda: corrupter().added(short[-CARRYING:]),
        "sentences": lambda: corrupter().sentences([text for text in short if text.endswith(".")]),
    }
    tested = cached("tested", lambda: tested_pairs(checker("model")))

    def described(title: str, name: str, texts: list[Faulty], is_blind: bool = False) -> Examples:
        for each in checker(name).confusions.values():
            each.is_blind = is_blind
        return cached(
            f"{title}-{name}-{is_blind:d}", lambda: examples_of(checker(name), texts, tested)
        )

    sets = [described("held", "reduced", faultless(held_back[CALIBRATING:]))]
    for kind, make in makers.items():
        texts = cached(kind, make)
        for at, name in enumerate(("reduced", "small", "narrow", "general")):
            own = texts[at :: round(1 / OTHER_MODELS_SHARE)] if at else texts
            # Half of the listed faults stand for those that no list has.
            halves = [own[::2], own[1::2]] if kind.startswith("listed") else [own]
            for is_blind, half in enumerate(halves):
                repeats = CAUTION if at and kind == "correct" else 1
                sets += [described(kind, name, half, bool(is_blind))] * repeats
    dev = cached("dev", lambda: correct_texts(arguments.model, arguments.data, "dev"))
    registers = [(title, "model", texts) for title, texts in dev.items()]
    registers.append(("held", "reduced", held_back[:CALIBRATING]))
    return sets, [
        (described(f"dev-{title}", name, faultless(texts)), sum(len(t.split()) for t in texts))
        for title, name, texts in registers
    ]


def shuffled(registers: Iterable[list[str]]) -> list[str]:
    """Mix the sentences of several registers, the same way each time."""
    texts = [text for own in registers for text in own]
    return [texts[at] for at in np.random.default_rng(0).permutation(len(texts))]


def faultless(texts: list[str]) -> list[Faulty]:
    """Return some texts as examples with no fault."""
    return [Faulty(text, {}) for text in texts]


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
    networks = {name: averaged([each[name] for each in fits]) for name in NAMES}
    calibrate(networks, registers)
    arrays = {
        f"{name}.{field}": values
        for name, network in networks.items()
        for field, values in network._asdict().items()
    }
    np.savez(get_language("en").checking.weights, **arrays)


if __name__ == "__main__":
    main()
