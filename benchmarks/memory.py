"""Measures `concordance`, `match`, `link`, pair scores and terms.

    python benchmarks/memory.py speed MODEL          # under 45 s on a million pairs
    python benchmarks/memory.py match MODEL [--queries 200]
    python benchmarks/memory.py link TRAINING.tsv GOLD.links [--src-lang zh --tgt-lang en]
    python benchmarks/memory.py scores BITEXT.tsv
    python benchmarks/memory.py terms MODEL FIELD [--top 0]

`--cpu` counts CPU time, for a busy machine.
"""

import argparse
import csv
import io
import json
import random
import statistics
import tempfile
import time
from functools import partial
from pathlib import Path

from measuring import XGRASP, cpu_seconds, run, seconds
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

import xgrasp
from alignment.words.aer import accuracy, parse_links
from xgrasp.index.nearest.memory import units_of

CLOSE = 0.7


def changed_sentences(store, count, draw):
    """Return stored sentences with up to a third of their units replaced, dropped or added."""

    def any_units():
        return units_of(store.language, store.texts[draw.randrange(store.sentence_count)]) or ["a"]

    sentences = []
    for _ in range(count):
        units = any_units()
        for _ in range(draw.randint(1, max(1, len(units) // 3))):
            at, (lost, added) = (
                draw.randrange(len(units) or 1),
                draw.choice([(1, 1), (1, 0), (0, 1)]),
            )
            units[at : at + lost] = [draw.choice(any_units())] * added
        sentences.append(store.language.join(units))
    return sentences


def say_times(name, clock, ask, queries):
    ask(queries[0])
    times = sorted(1000 * seconds(clock, partial(ask, query)) for query in queries)
    median, slow = statistics.median(times), times[len(times) * 95 // 100]
    print(f"{name}: median {median:.1f} ms, 95% within {slow:.1f} ms")


def speed(options, clock):
    model, draw = xgrasp.open(options.model), random.Random(0)
    stores = [side.tokens for side in model._snapshot.bitext.sides]
    for store in stores:
        code, sentences = store.language.code, changed_sentences(store, 100, draw)
        say_times(f"match, {code}", clock, partial(model.match, lang=code), sentences)
        common = [at for at, count in enumerate(store.postings.lengths) if 20 <= count <= 5000]
        words = [store.lemmas[at] for at in draw.sample(common, min(60, len(common)))]
        ask = partial(model.concordance, lang=code, corpus="bitext")
        say_times(f"concordance, {code}", clock, ask, list(filter(str.isalpha, words)))
        cold = seconds(
            clock, partial(run, [*XGRASP, "match", "-m", options.model, "--", sentences[0]])
        )
        print(f"match, {code}, as a command: {cold:.2f} s")
    rows = draw.choices(range(stores[0].sentence_count), k=50_000)
    pairs = [tuple(store.texts[row] for store in stores) for row in rows]
    print(f"link, the first pair: {seconds(clock, lambda: model.link(*pairs[0])):.1f} s")
    say_times("link, one pair", clock, lambda pair: model.link(*pair), pairs[:50])
    with tempfile.TemporaryDirectory() as folder:
        path = write_pairs(Path(folder, "new.tsv"), pairs)
        taken = seconds(clock, lambda: model.link_file(path, io.BytesIO()))
    print(f"link, a file: {len(pairs) / taken:,.0f} pairs a second")


def match(options, clock):
    """Compare with a search of every segment."""
    model = xgrasp.open(options.model)
    for side in model._snapshot.bitext.sides:
        store, symbols = side.tokens, {}

        def spelled(text, store=store, symbols=symbols):
            units = units_of(store.language, text)
            return "".join(
                [symbols.get(unit) or symbols.setdefault(unit, chr(len(symbols))) for unit in units]
            )

        stored, found, times = list(map(spelled, store.texts.tolist())), [], []
        for query in changed_sentences(store, options.queries, random.Random(options.seed)):
            started = clock()
            best = process.extractOne(
                spelled(query), stored, scorer=Levenshtein.normalized_similarity, score_cutoff=CLOSE
            )
            times.append(clock() - started)
            if best:
                matches = model.match(query, lang=store.language.code).matches
                found.append(bool(matches) and matches[0].similarity >= min(best[1], 0.99) - 1e-4)
        print(f"{store.language.code}: the best match in {sum(found)} of {len(found)}")
        print(f"  RapidFuzz over every segment: median {1000 * statistics.median(times):.0f} ms")


def link(options, clock):
    """Compare linking the gold pairs as new ones with training on them."""
    gold = Path(options.gold)
    pairs, training = read_pairs(gold.with_suffix(".tsv")), read_pairs(Path(options.bitext))
    settings = {"src_lang": options.src_lang, "tgt_lang": options.tgt_lang, "pretokenized": True}
    with tempfile.TemporaryDirectory() as folder:
        trained = built(Path(folder, "all"), training + pairs, options, **settings)
        print(f"AER, trained on them: {trained.evaluate_alignment(gold).aer:.1%}")
        linked = built(Path(folder, "rest"), training, options, **settings).link(pairs)
    annotations = list(map(parse_links, gold.read_text().splitlines()))
    print(
        f"AER, as new pairs: {accuracy([set(each.links) for each in linked], annotations).aer:.1%}"
    )


def scores(options, clock):
    """Swap the targets of a tenth of the pairs, and see how many score in the lowest tenth."""
    pairs = list(map(list, read_pairs(Path(options.bitext))))
    swapped = random.Random(options.seed).sample(range(len(pairs)), len(pairs) // 20 * 2)
    swapped.sort(key=lambda row: len(pairs[row][1].split()))
    for one, other in zip(swapped[::2], swapped[1::2], strict=True):
        pairs[one][1], pairs[other][1] = pairs[other][1], pairs[one][1]

    def say(name, found):
        # Pairs that the build left out have no score to judge.
        lowest = sorted((row for row in range(len(found)) if found[row]), key=found.__getitem__)
        kept = set(swapped).intersection(lowest)
        share = len(kept.intersection(lowest[: len(kept)])) / len(kept)
        print(f"{name}: {share:.1%} in the lowest tenth")

    with tempfile.TemporaryDirectory() as folder:
        languages = {"src_lang": options.src_lang, "tgt_lang": options.tgt_lang}
        model, lines = built(Path(folder, "model"), pairs, options, **languages), io.BytesIO()
        model.export_links(lines, format="jsonl")
    say("in the build", [json.loads(line)["score"] for line in lines.getvalue().splitlines()])
    if options.model:
        say("as new pairs", [each.score for each in xgrasp.open(options.model).link(pairs)])


def terms(options, clock):
    model, started = xgrasp.open(options.model), clock()
    glossary = model.terms(top=options.top, jobs=options.jobs).terms
    print(f"{len(glossary):,} terms in {clock() - started:.1f} s")
    listed = {term.source for term in glossary}
    with (Path(__file__).parent / "data" / "core-terms.tsv").open(encoding="utf-8") as file:
        rows = [
            row for row in csv.DictReader(file, delimiter="\t") if row["field"] == options.field
        ]
    for part in ("dev", "test"):
        core = [row["term"] for row in rows if row["part"] == part]
        missing = [term for term in core if term not in listed]
        print(f"{part}: {len(core) - len(missing)} of {len(core)} core terms; missing {missing}")
    draw = random.Random(options.seed)
    for name, some in (("the first 2,000", glossary[:2000]), ("all", glossary)):
        sample = (f"{term.source} = {term.target}" for term in draw.sample(some, 100))
        print(f"To judge, from {name}: {'; '.join(sample)}")


def read_pairs(path):
    lines = path.read_text("utf-8").split("\n")
    return [tuple(line.split("\t")[:2]) for line in lines if "\t" in line]


def write_pairs(path, pairs):
    path.write_text("".join("\t".join(pair) + "\n" for pair in pairs), "utf-8")
    return path


def built(folder, pairs, options, **settings):
    path = write_pairs(folder.with_suffix(".tsv"), pairs)
    return xgrasp.align(path, folder, jobs=options.jobs, **settings).model


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    modes = parser.add_subparsers(required=True)
    arguments = {
        speed: ["model"],
        match: ["model"],
        link: ["bitext", "gold"],
        scores: ["bitext", "--model"],
        terms: ["model", "field"],
    }
    for mode, names in arguments.items():
        own = modes.add_parser(mode.__name__)
        own.set_defaults(mode=mode)
        for name in names:
            own.add_argument(name)
        own.add_argument("--cpu", action="store_true")
        own.add_argument("--src-lang", default="zh")
        own.add_argument("--tgt-lang", default="en")
        for name, default in (("--queries", 200), ("--top", 0), ("--seed", 0), ("--jobs", None)):
            own.add_argument(name, type=int, default=default)
    options = parser.parse_args()
    options.mode(options, cpu_seconds if options.cpu else time.perf_counter)


if __name__ == "__main__":
    main()
