"""Print Chinese sentences as xgrasp cuts them, in Simplified characters, for label_chinese.py.

Inputs are xz files: JSON Lines with a `text`, or bitexts with Chinese in the first column.
"""

import argparse
import json
import random
from collections.abc import Iterator
from pathlib import Path

from xgrasp.languages import get_language
from xgrasp.readers.files.opening import read_lines

CHINESE = get_language("zh")
LONGEST = 150
"""A sentence of more characters is mostly a list."""


def sentences_in(path: Path) -> Iterator[str]:
    """Yield the Chinese sentences of a file."""
    for line in read_lines(path):
        text = json.loads(line)["text"] if ".jsonl" in path.suffixes else line.split("\t")[0]
        for paragraph in text.split("\n"):
            yield from CHINESE.sentences.split(paragraph)


def simplified(form: str) -> str:
    """Fold a word, but leave punctuation and Latin capitals as the labelling model knows them."""
    return CHINESE.fold(form) if form.isalpha() and not form.isascii() else form


def main() -> None:
    """Print each distinct sentence once, in random order."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", type=Path, nargs="+")
    found = (each for path in parser.parse_args().inputs for each in sentences_in(path))
    texts = list({CHINESE.fold(text): text for text in found if len(text) <= LONGEST}.values())
    random.Random(0).shuffle(texts)
    tokens = CHINESE.analysis.cut(texts)
    forms = list(map(simplified, tokens.forms))
    for number in range(len(texts)):
        if len(words := tokens.sentences[number]):
            print(*(forms[word] for word in words))


if __name__ == "__main__":
    main()
