"""Tag and parse a sample of English with spaCy: model-labelled text for the tagger and the parser.

Inputs are xz files: JSON Lines with a `text`, or bitexts with English in the second column.
It needs only spaCy, the model and sentencex, so it can run in an environment of its own.
"""

import argparse
import json
import lzma
import random
from collections.abc import Iterator
from pathlib import Path

import sentencex
import spacy

# spaCy's models saw few curly quotes.
STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")


def paragraphs(path: Path) -> Iterator[str]:
    """Yield the English paragraphs of a file."""
    with lzma.open(path, "rt", encoding="utf-8", newline="\n") as lines:
        for line in lines:
            if ".jsonl" in path.suffixes:
                yield from json.loads(line)["text"].split("\n")
            else:
                yield line.split("\t")[1]


def sample(path: Path, words: int, generator: random.Random) -> Iterator[str]:
    """Yield the sentences of random paragraphs, about `words` words in all."""
    pool = list(dict.fromkeys(paragraphs(path)))
    generator.shuffle(pool)
    while pool and words > 0:
        paragraph = " ".join(pool.pop().translate(STRAIGHT_QUOTES).split())
        words -= paragraph.count(" ") + 1
        yield from filter(None, map(str.strip, sentencex.segment("en", paragraph)))


def main() -> None:
    """Write one JSON object a sentence, in random order."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("inputs", nargs="+", metavar="FILE:WORDS")
    parser.add_argument("--model", default="en_core_web_md")
    parser.add_argument("--tags-only", action="store_true", help="faster; enough for the tagger")
    arguments = parser.parse_args()
    generator = random.Random(0)
    sentences: list[str] = []
    for source in arguments.inputs:
        path, _, words = source.rpartition(":")
        sentences += sample(Path(path), int(words), generator)
    generator.shuffle(sentences)
    steps = ["tok2vec", "tagger"] if arguments.tags_only else ["tok2vec", "tagger", "parser"]
    pipeline = spacy.load(arguments.model, enable=steps)
    with arguments.output.open("w", encoding="utf-8") as output:
        for document in pipeline.pipe(sentences, batch_size=64):
            labelled = {
                "forms": [token.text for token in document],
                "tags": [token.tag_ for token in document],
                "spaces": [int(bool(token.whitespace_)) for token in document],
                "heads": [token.head.i for token in document],
                "labels": [token.dep_ for token in document],
            }
            print(json.dumps(labelled, ensure_ascii=False), file=output)


if __name__ == "__main__":
    main()
