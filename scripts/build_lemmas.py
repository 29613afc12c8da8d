"""Derive the lemmatizer's dictionary from WordNet 3.0's database files."""

import argparse
import json
from collections import defaultdict
from pathlib import Path

from wordnet_files import read_counts, read_rows, read_synsets

from xgrasp.languages.english.lemmatizer import DATA

FILE_NAMES = {"noun": "noun", "verb": "verb", "adjective": "adj", "adverb": "adv"}


def read_spellings(wordnet: Path, name: str) -> dict[str, set[str]]:
    """Return the ways in which each one-word lemma is capitalised."""
    spellings = defaultdict(set)
    for synset in read_synsets(wordnet, name):
        for word in synset.words:
            if "_" not in word:
                spellings[word.lower()].add(word)
    return spellings


def build_dictionary(wordnet: Path, name: str) -> dict[str, object]:
    """Return the fields of a `lemmatizer.Lemmas`."""
    spellings, counts = read_spellings(wordnet, name), read_counts(wordnet, name)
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
    parts = {part: build_dictionary(arguments.wordnet, name) for part, name in FILE_NAMES.items()}
    text = json.dumps(parts, separators=(",", ":"))
    (arguments.output / "lemmas.json").write_text(f"{text}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
