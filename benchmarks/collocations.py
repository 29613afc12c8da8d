"""How good verb-object collocations are.

python benchmarks/collocations.py dependencies ../shared/data/annotated/gum-dev.conllu.xz
python benchmarks/collocations.py academic MODEL
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import click
from xopen import xopen

import xgrasp
from xgrasp.grasp.kinds import word_kinds
from xgrasp.grasp.relations import find_pairs
from xgrasp.languages.english.tagset import NOUNS, VERBS
from xgrasp.readers.corpus.conllu import Row, Sentence, parse_conllu

ACADEMIC = Path(__file__).with_name("data") / "academic-collocations.tsv"
TOP = 20

Pair = tuple[int, int]
existing = click.Path(exists=True, path_type=Path)


@click.group()
def main() -> None:
    """Measure verb-object collocations."""


@main.command()
@click.argument("treebank", type=existing)
def dependencies(treebank: Path) -> None:
    """Compare the pairs from chunk heads with a CoNLL-U file's dependencies."""
    with xopen(treebank, encoding="utf-8") as lines:
        sentences = list(parse_conllu(lines, treebank.name))
    bare = [Sentence(rows=[Row(row.id, row.form) for row in each.words]) for each in sentences]
    golds = {
        "obj and nsubj:pass": gold_pairs(sentences, False),
        "deep": gold_pairs(sentences, True),
    }
    for tags, given in (("gold", sentences), ("xgrasp's", bare)):
        found = found_pairs(given)
        for name, gold in golds.items():
            right = len(found & gold)
            click.echo(
                f"{tags} tags, against {name} ({len(gold):,} pairs): "
                f"precision {right / len(found):.1%}, recall {right / len(gold):.1%}"
            )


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
            right += verb in {each.collocate for each in found.collocations}
        click.echo(f"{order}: {right / len(listed):.1%} of {len(listed)} pairs")


def found_pairs(sentences: list[Sentence]) -> set[Pair]:
    """Index sentences, and return the positions of each verb and its object."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "text.conllu")
        path.write_text("".join(map(str, sentences)), encoding="utf-8")
        model = xgrasp.index_corpus(path, Path(folder, "model"), vectors=False).model
        store = model._snapshot.require_english().tokens
        if store.token_count != sum(len(each.words) for each in sentences):
            raise click.ClickException("indexing changed the treebank's tokens")
        for relation, verbs, nouns in find_pairs(word_kinds(store)[store.words], store.chunks):
            if relation == "verb-object":
                return set(zip(verbs.tolist(), nouns.tolist(), strict=True))
    return set()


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
