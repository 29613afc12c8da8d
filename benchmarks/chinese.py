"""How good and how fast the analysis of Chinese is.

python benchmarks/chinese.py objects ../shared/data/annotated/zh-gsd-test.conllu.xz
python benchmarks/chinese.py everyday MODEL
python benchmarks/chinese.py speed ../shared/data/bitext/general.zh-en.tsv.xz
"""

import json
import sys
import tempfile
import time
from collections.abc import Iterable
from itertools import accumulate, islice
from pathlib import Path

import click
from xopen import xopen

import xgrasp
from xgrasp.languages import get_language
from xgrasp.languages.arcs import LABELS, distances_in, labels_in
from xgrasp.readers.corpus.conllu import read_conllu
from xgrasp.settings import load_settings

DATA = Path(__file__).with_name("data")
OBJECTS = ("obj", "nsubj:pass", "obl:patient")
TOP = 10

Arc = tuple[range, range]
"""The characters of a verb and of its object, counted without spaces."""
existing = click.Path(exists=True, path_type=Path)


@click.group()
def main() -> None:
    """Measure the analysis of Chinese."""


@main.command()
@click.argument("treebank", type=existing)
@click.option("--peer", type=existing, help="What scripts/label_chinese.py made of the same text.")
def objects(treebank: Path, peer: Path | None) -> None:
    """Compare the verb-object arcs found in raw text with a CoNLL-U file's."""
    sentences = [each.words for each in read_conllu(treebank)]
    gold = [
        object_arcs([(row.form, int(row.head) - 1, row.deprel) for row in rows])
        for rows in sentences
    ]
    texts = ["".join("".join(row.form.split()) for row in rows) for rows in sentences]
    click.echo(f"xgrasp {scores(our_arcs(texts), gold)}")
    if peer:
        sys.path.append(str(Path(__file__).parents[1] / "scripts"))
        from chinese_examples import read_labelled

        found = [
            object_arcs([(n.form, tree.index(n.head or n), n.label) for n in tree])
            for tree in read_labelled(peer)
        ]
        click.echo(f"spaCy  {scores(found, gold)}")


@main.command()
@click.argument("model", type=existing)
@click.option("--pairs", type=existing, default=DATA / "chinese-collocations-test.tsv")
@click.option("--misses", is_flag=True, help="List them.")
def everyday(model: Path, pairs: Path, misses: bool) -> None:
    """Say how many listed verbs and measure words are among their noun's top ten."""
    rows = [line.split("\t") for line in pairs.read_text(encoding="utf-8").splitlines()]
    opened, fold = xgrasp.open(model), get_language("zh").fold
    results: dict[str, list[bool]] = {}
    for relation, word, noun in rows:
        found = opened.collocations(noun, pos="noun", relation=relation, top=TOP, lang="zh")
        listed = [fold(each.collocate) for each in found.collocations]
        results.setdefault(relation, []).append(fold(word) in listed)
        if misses and not results[relation][-1]:
            click.echo(f"{word} {noun} ({found.count}): {' '.join(listed)}")
    for relation, rights in results.items():
        click.echo(f"{relation}: {sum(rights) / len(rights):.1%} of {len(rights)} pairs")


@main.command()
@click.argument("bitext", type=existing)
@click.option("--lines", default=600_000, help="How many of its Chinese sentences to take.")
@click.option("--jobs", default=2)
@click.option("--vectors/--no-vectors", default=True)
def speed(bitext: Path, lines: int, jobs: int, vectors: bool) -> None:
    """Time `index --lang zh`, from raw text to a model that answers."""
    with tempfile.TemporaryDirectory() as folder, xopen(bitext, encoding="utf-8") as pairs:
        path, texts = Path(folder, "text.jsonl"), (line.split("\t")[0] for line in pairs)
        with path.open("w", encoding="utf-8") as documents:
            remaining = islice(texts, lines)
            while batch := list(islice(remaining, 100)):
                print(json.dumps({"text": "\n".join(batch)}, ensure_ascii=False), file=documents)
        start = time.perf_counter()
        built = xgrasp.index_corpus(
            path, Path(folder, "model"), lang="zh", jobs=jobs, vectors=vectors
        )
        seconds = time.perf_counter() - start
        words = built.model._snapshot.generals["zh"].tokens.token_count
    click.echo(f"{words:,} words in {seconds:.1f} s: {words / seconds:,.0f} a second")


def our_arcs(texts: list[str]) -> list[list[Arc]]:
    """Analyse raw sentences."""
    tokens = get_language("zh").analysis.analyze(texts, load_settings().text)
    assert tokens.arcs is not None
    columns = tokens.sentences.values, distances_in(tokens.arcs), labels_in(tokens.arcs)
    rows = zip(*(column.tolist() for column in columns), strict=True)
    return [
        object_arcs(
            (tokens.forms[word], place + distance, LABELS[label])
            for place, (word, distance, label) in enumerate(islice(rows, length))
        )
        for length in tokens.sentences.lengths.tolist()
    ]


def object_arcs(words: Iterable[tuple[str, int, str]]) -> list[Arc]:
    """Return a sentence's verbs and objects, given each word's form, head and label."""
    forms, heads, labels = zip(*words, strict=True)
    ends = list(accumulate(len("".join(form.split())) for form in forms))
    spans = list(map(range, [0, *ends], ends))
    rows = zip(spans, heads, labels, strict=True)
    return [(spans[head], span) for span, head, label in rows if label in OBJECTS]


def scores(found: list[list[Arc]], gold: list[list[Arc]]) -> str:
    """Return precision and recall. Words agree if they overlap, as each segmenter has its own."""

    def share(own: list[list[Arc]], others: list[list[Arc]]) -> float:
        agreeing = sum(
            any({*verb} & {*other[0]} and {*noun} & {*other[1]} for other in theirs)
            for arcs, theirs in zip(own, others, strict=True)
            for verb, noun in arcs
        )
        return agreeing / sum(map(len, own))

    count = sum(map(len, gold))
    return f"({count:,} pairs): precision {share(found, gold):.1%}, recall {share(gold, found):.1%}"


if __name__ == "__main__":
    main()
