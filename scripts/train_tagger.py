"""Train the English tagger. Run build_lemmas.py first."""

import argparse
import random
from itertools import chain
from pathlib import Path

from tagger_examples import pack, read_gold, read_silver, varied
from tagger_lexicon import build_lexicon
from tagger_training import train

from xgrasp.languages.english.features import Trait, describe
from xgrasp.languages.english.lemmatizer import DATA
from xgrasp.languages.english.tagger import FEATURES, LANDMARKS, casings
from xgrasp.languages.generic.tagger import Tagger, templates

GOLD_COPIES = 4
"""How many times the gold sentences count, each time varied anew."""


def main() -> None:
    """Write tagger.npz."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", type=Path, help="CoNLL-U with Penn tags in XPOS")
    parser.add_argument("silver", type=Path, nargs="*", help="what label_silver.py wrote")
    parser.add_argument("--epochs", type=int, default=4)
    parser.add_argument("--bits", type=int, default=22)
    parser.add_argument("-o", "--output", type=Path, default=DATA)
    arguments = parser.parse_args()
    gold = list(read_gold(arguments.gold)) * GOLD_COPIES
    examples = pack(varied(chain(gold, *map(read_silver, arguments.silver)), random.Random(0)))
    lexicon, features = build_lexicon(examples), templates(FEATURES, Trait)
    traits = describe(examples.forms, lexicon)
    text = examples, traits, casings(traits, examples.sentences), LANDMARKS
    weights = train(*text, features, arguments.epochs, arguments.bits)
    Tagger(lexicon, features, weights).save(arguments.output)


if __name__ == "__main__":
    main()
