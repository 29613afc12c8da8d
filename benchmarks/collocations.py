"""How good the grammatical relations, and verb-object collocations, are.

python benchmarks/collocations.py dependencies ../shared/data/annotated/gum-dev.conllu.xz
python benchmarks/collocations.py relations ../shared/data/annotated/gum-dev.conllu.xz
python benchmarks/collocations.py academic MODEL
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import click

import xgrasp
from xgrasp.index.relations import trees_at, word_roles
from xgrasp.index.trees import Pairs, Trees
from xgrasp.languages import get_language
from xgrasp.readers.corpus.conllu import Row, Sentence, read_conllu

ACADEMIC = Path(__file__).with_name("data") / "academic-collocations.tsv"
TOP = 20
NOUNS, VERBS = (get_language("en").tagset.tags(part) for part in ("noun", "verb"))
BARE, TAGGED = 2, 6
"""How many of CoNLL-U's columns hold the forms, and the tags but no arcs."""

Pair = tuple[int, int]
existing = click.Path(exists=True, path_type=Path)


@click.group()
def main() -> None:
    """Measure relations and collocations."""


@main.command()
@click.argument("treebank", type=existing)
def dependencies(treebank: Path) -> None:
    """Compare the verb-object pairs that are counted with a CoNLL-U file's dependencies."""
    sentences = list(read_conllu(treebank))
    golds = {
        "obj and nsubj:pass": gold_pairs(sentences, False),
        "deep": gold_pairs(sentences, True),
    }
    for tags, columns in (("gold", TAGGED), ("xgrasp's", BARE)):
        found = as_set(indexed(sentences, columns).collocations("verb-object"))
        for name, gold in golds.items():
            click.echo(f"{tags} tags, against {name} {scores(found, gold)}")


@main.command()
@click.argument("treebank", type=existing)
def relations(treebank: Path) -> None:
    """Compare each relation's counted pairs with those that the file's own trees give."""
    sentences = list(read_conllu(treebank))
    gold, found = indexed(sentences, len(Row._fields)), indexed(sentences, BARE)
    for name in get_language("en").grammar.relations:
        pairs = (as_set(trees.collocations(name)) for trees in (found, gold))
        click.echo(f"{name} {scores(*pairs)}")


@main.command()
@click.argument("model", type=existing)
@click.option("--pairs", type=existing, default=ACADEMIC, help="Lines of verb TAB noun.")
def academic(model: Path, pairs: Path) -> None:
    """Say how many listed verbs are among their noun's top 20."""
    lines = pairs.read_text(encoding="utf-8").splitlines()
    listed = [line.split("\t") for line in lines if not line.startswith("#")]
    opened = xgrasp.open(model)
    for order in ("log_dice", "log_likelihood", "t_score", "mi"):
        right = 0
        for verb, noun in listed:
            found = opened.collocations(
                noun, pos="noun", relation="verb-object", top=TOP, order=order
            )
            right += verb in {each.lemmas[0] for each in found.collocations}
        click.echo(f"{order}: {right / len(listed):.1%} of {len(listed)} pairs")


def indexed(sentences: list[Sentence], columns: int) -> Trees:
    """Index the first columns of some sentences, and return the trees that are stored."""
    given = [Sentence(rows=[Row(*row[:columns]) for row in each.words]) for each in sentences]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "text.conllu")
        path.write_text("".join(map(str, given)), encoding="utf-8")
        model = xgrasp.index_corpus(path, Path(folder, "model"), vectors=False, jobs=1).model
        store = model._snapshot.require_english().tokens
        if store.token_count != sum(len(each.words) for each in sentences):
            raise click.ClickException("indexing changed the treebank's tokens")
        return trees_at(store, slice(None), word_roles(store))


def as_set(pairs: Pairs) -> set[Pair]:
    """Return pairs of positions."""
    return set(zip(pairs[0].tolist(), pairs[1].tolist(), strict=True))


def scores(found: set[Pair], gold: set[Pair]) -> str:
    """Return the number of gold pairs, the precision and the recall."""
    right = len(found & gold)
    return (
        f"({len(gold):,} pairs): precision {right / len(found):.1%}, recall {right / len(gold):.1%}"
    )


def gold_pairs(sentences: list[Sentence], deep: bool) -> set[Pair]:
    """Return the positions of each verb and its common-noun object or passive subject.

    `deep` adds what the basic tree leaves unsaid: the enhanced graph's objects, from coordination
    and relative clauses, and the noun before a bare participle ("the role played by").
    """
    pairs = set()
    boundary = 0
    for sentence in sentences:
        words = sentence.words
        for verb, noun in _objects(words, deep):
            if words[verb - 1].xpos in VERBS and words[noun - 1].xpos in NOUNS:
                pairs.add((boundary + verb, boundary + noun))
        boundary += len(words) + 1
    return pairs


def _objects(words: list[Row], deep: bool) -> Iterator[Pair]:
    for row in words:
        edges = [(row.head, row.deprel)]
        if deep:
            edges += [edge.partition(":")[::2] for edge in row.deps.split("|")]
            if row.deprel == "acl" and row.xpos == "VBN":
                yield int(row.id), int(row.head)
        for head, label in edges:
            if head.isdigit() and label in ("obj", "nsubj:pass"):
                yield int(head), int(row.id)


if __name__ == "__main__":
    main()
