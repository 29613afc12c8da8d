"""Train the Chinese tagger and parser on model-labelled text."""

import argparse
from pathlib import Path

import numpy as np
import parser_training
import tagger_training
from chinese_examples import Recutter, read_labelled
from parser_examples import Tree
from tagger_training import Examples, known_words

from alignment.arrays.ragged import Array, Ragged, offsets_of, ranges
from xgrasp.languages import get_language
from xgrasp.languages.arcs import label_id
from xgrasp.languages.chinese import tagger
from xgrasp.languages.chinese.folding import fold
from xgrasp.languages.chinese.tagset import TAGSET
from xgrasp.languages.generic.parser import Parser
from xgrasp.languages.generic.tagger import Tagger, templates
from xgrasp.languages.tokens import number_words
from xgrasp.readers.files.opening import read_lines

TAGGER_BITS, PARSER_BITS = 20, 21
EPOCHS = 4
FOLDS = 4
CERTAINTY = 0.99
"""Tags settle fewer steps than in English, so the parser must be surer to take one unscored."""


def pack(trees: list[Tree]) -> tuple[Examples, Array, Array]:
    """Return trees as arrays: their words and tags, heads, and labels."""
    nodes = [node for tree in trees for node in tree]
    places = {node: place for place, node in enumerate(nodes)}
    numbers: dict[str, int] = {}
    words = np.array([numbers.setdefault(node.form, len(numbers)) for node in nodes], np.int32)
    sentences = Ragged(words, offsets_of([len(tree) for tree in trees]))
    tags = np.array([TAGSET.ids[node.tag] for node in nodes], np.uint8)
    heads = np.array([places[node.head] if node.head else -1 for node in nodes])
    labels = np.array([label_id(node.label) for node in nodes])
    return Examples(list(numbers), sentences, tags), heads, labels


def train_tagger(examples: Examples) -> Tagger:
    """Return a tagger."""
    lexicon = known_words(examples, tagger.word_hashes(examples.forms), [])
    traits, casings = tagger.describe(examples.forms, lexicon), np.zeros(len(examples.sentences))
    features = templates(tagger.FEATURES, tagger.Trait)
    text = examples, traits, casings.astype(np.int64), tagger.LANDMARKS
    return Tagger(lexicon, features, tagger_training.train(*text, features, EPOCHS, TAGGER_BITS))


def unseen_tags(examples: Examples) -> Array:
    """Tag each sentence with a tagger that has not seen it, to show the parser real mistakes."""
    sentences, tags = examples.sentences, np.zeros_like(examples.tags)
    folds = np.arange(len(sentences)) % FOLDS
    for fold_number in range(FOLDS):
        rows = np.flatnonzero(folds != fold_number)
        places = ranges(sentences.offsets[rows], sentences.lengths[rows])
        model = train_tagger(Examples(examples.forms, sentences.take(rows), examples.tags[places]))
        is_held = np.repeat(folds == fold_number, sentences.lengths)
        tags[is_held] = tagger.tag(examples.forms, sentences, model)[is_held]
    return tags


def train_parser(examples: Examples, tags: Array, heads: Array, labels: Array) -> Parser:
    """Return a parser for text that has such tags."""
    words, forms, word_tags = number_words(examples.sentences.values, tags)
    lemmas = [examples.forms[form] for form in forms.tolist()]
    described = get_language("zh").grammar.parser_words(lemmas, word_tags)
    sentences = Ragged(words, examples.sentences.offsets)
    generator = np.random.default_rng(0)
    order = np.concatenate([generator.permutation(len(sentences)) for _ in range(EPOCHS)])
    treebank = parser_training.Treebank(sentences, described, heads, labels)
    return parser_training.train(treebank, order, PARSER_BITS, CERTAINTY)


def read_trees(cut: Path, labelled: Path) -> list[Tree]:
    """Return the labelled trees over jieba's tokens."""
    trees = list(read_labelled(labelled))
    rows = zip(trees, read_lines(cut), strict=True)
    recutter = Recutter(trees)
    return [recutter.recut(tree, fold(line).split()) for tree, line in rows]


def main() -> None:
    """Write tagger.npz and parser.npz."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cut", type=Path, help="what cut_chinese.py printed")
    parser.add_argument("labelled", type=Path, help="what label_chinese.py made of that")
    parser.add_argument("-o", "--output", type=Path, default=tagger.DATA)
    arguments = parser.parse_args()
    examples, heads, labels = pack(read_trees(arguments.cut, arguments.labelled))
    train_tagger(examples).save(arguments.output)
    model = train_parser(examples, unseen_tags(examples), heads, labels)
    model.save(arguments.output / "parser.npz")


if __name__ == "__main__":
    main()
