"""Derive the lemmatizer's dictionary from WordNet 3.0's database files."""

import argparse
import json
from collections import Counter, defaultdict
from pathlib import Path

from xgrasp.text.english.lemmatizer import DATA

# Each part of speech's name in file names, and its numbers in sense keys.
PARTS = {
    "noun": ("noun", "1"),
    "verb": ("verb", "2"),
    "adjective": ("adj", "35"),
    "adverb": ("adv", "4"),
}


def read_rows(path: Path) -> list[list[str]]:
    """Return the fields of each line, without the licence at the top."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line.split() for line in lines if not line.startswith(" ")]


def read_spellings(path: Path) -> dict[str, set[str]]:
    """Return the ways in which each one-word lemma is capitalised."""
    spellings = defaultdict(set)
    for row in read_rows(path):
        for entry in row[4 : 4 + 2 * int(row[3], 16) : 2]:
            if "_" not in (word := entry.partition("(")[0]):
                spellings[word.lower()].add(word)
    return spellings


def build_dictionary(wordnet: Path, name: str, numbers: str) -> dict[str, object]:
    """Return the fields of a `lemmatizer.Dictionary`."""
    spellings = read_spellings(wordnet / f"data.{name}")
    counts: Counter[str] = Counter()
    for key, _, count in read_rows(wordnet / "cntlist.rev"):
        lemma, _, sense = key.partition("%")
        counts[lemma] += int(count) * (sense[0] in numbers)
    exceptions = read_rows(wordnet / f"{name}.exc")
    return {
        "counts": {lemma: counts[lemma] for lemma in sorted(spellings)},
        "irregular": {form: lemmas for form, *lemmas in exceptions if "_" not in form + lemmas[0]},
        "capitalised": {
            lemma: max(cased)
            for lemma, cased in sorted(spellings.items())
            if lemma not in cased and (name != "noun" or not max(cased).istitle())
        },
    }


def main() -> None:
    """Write lemmas.json."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wordnet", type=Path, help="the folder that has data.noun")
    parser.add_argument("-o", "--output", type=Path, default=DATA)
    arguments = parser.parse_args()
    parts = {part: build_dictionary(arguments.wordnet, *names) for part, names in PARTS.items()}
    text = json.dumps(parts, separators=(",", ":"))
    (arguments.output / "lemmas.json").write_text(f"{text}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
