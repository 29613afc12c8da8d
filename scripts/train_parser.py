"""Train the English parser, on the tags and lemmas that our own tagger gives."""

import argparse
import random
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from parser_examples import Tree, join_compounds, read_gold, read_silver
from parser_training import Treebank, train

from xgrasp.languages import get_language
from xgrasp.languages.arcs import label_id
from xgrasp.languages.english.annotating import annotate

GOLD_COPIES = 2
"""How many times the gold sentences count in an epoch."""
JOINED = 0.7
"""The share of the sentences whose hyphenated words are made single tokens."""


def pack(trees: Iterable[Tree]) -> Treebank:
    """Tag trees, and turn them into arrays."""
    english = get_language("en")
    texts, heads, labels = [], [], []
    for tree in trees:
        numbers = {node: len(heads) + index for index, node in enumerate(tree)}
        texts.append(" ".join("".join(node.form.split()) or "-" for node in tree))
        heads += [numbers[node.head] if node.head else -1 for node in tree]
        labels += [label_id(node.label) for node in tree]
    tokens = annotate(english.analysis.cut(texts, raw=False))
    assert len(tokens.starts) == len(heads)
    words = english.grammar.parser_words(tokens.lemmas, tokens.tags)
    return Treebank(tokens.sentences, words, np.array(heads), np.array(labels))


def schedule(gold: int, silver: int, epochs: int) -> np.ndarray:
    """Return the order in which to see the sentences, of which the first `gold` are gold."""
    generator = np.random.default_rng(0)
    epoch = np.concatenate([np.tile(np.arange(gold), GOLD_COPIES), gold + np.arange(silver)])
    return np.concatenate([generator.permutation(epoch) for _ in range(epochs)])


def main() -> None:
    """Write parser.npz."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", type=Path, help="CoNLL-U with Universal Dependencies")
    parser.add_argument("silver", type=Path, nargs="*", help="what label_silver.py wrote")
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--bits", type=int, default=22)
    parser.add_argument("-o", "--output", type=Path, default=get_language("en").grammar.weights)
    arguments = parser.parse_args()
    gold = list(read_gold(arguments.gold))
    silver = [tree for path in arguments.silver for tree in read_silver(path)]
    generator = random.Random(0)
    trees = (join_compounds(t) if generator.random() < JOINED else t for t in gold + silver)
    order = schedule(len(gold), len(silver), arguments.epochs)
    train(pack(trees), order, arguments.bits).save(arguments.output)


if __name__ == "__main__":
    main()
