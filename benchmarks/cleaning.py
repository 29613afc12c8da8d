"""Measures how line-end hyphens are mended, and what cleaning changes in clean text.

    python benchmarks/cleaning.py hyphens ../shared/data/english/*.xz    # needs pyphen
    python benchmarks/cleaning.py changes ../shared/data/english/*.xz

`hyphens` sets documents in lines of 60 characters with TeX's hyphenation patterns, and compares
each mended word with the original. `changes` lists the words that cleaning changes, beyond
resolving entities and dropping invisible characters.
"""

import argparse
import json
import random
import re
from collections import Counter
from difflib import SequenceMatcher
from itertools import accumulate, islice

from xgrasp.languages import get_language
from xgrasp.readers.cleaning.documents import clean_document
from xgrasp.readers.cleaning.lines import clean, without_entities
from xgrasp.readers.files.opening import read_lines

WIDTH = 60
ENGLISH = get_language("en")


def typeset(paragraph, hyphenator, broken):
    """Yield a paragraph's lines, and add the number and the kind of each word that is broken."""
    line = ""
    for number, word in paragraph:
        room = WIDTH - len(line) - 1
        if len(word) <= room:
            line = f"{line} {word}".lstrip()
            continue
        hard = [found.end() for found in re.finditer(r"(?<=[a-zA-Z])-(?=[a-zA-Z])", word)]
        letters = re.fullmatch(r"([A-Za-z]+)\W*", word)
        soft = hyphenator.positions(letters[1]) if letters else []
        if cut := max((place for place in hard or soft if place < room), default=0):
            broken.append((number, "own hyphen" if hard else "added hyphen"))
            line, word = f"{line} {word[:cut]}{'' if hard else '-'}", word[cut:]
        yield line
        line = word
    yield line


def starts_of(words):
    """Return where each word starts, in the text without spaces and hyphens."""
    return list(accumulate((len(word.replace("-", "")) for word in words), initial=0))[:-1]


def hyphens(documents):
    import pyphen

    hyphenator = pyphen.Pyphen(lang="en_US", left=2, right=3)
    results, errors = Counter(), []
    for text in documents:
        words, lines, broken = [], [], []
        for paragraph in clean_document(text, ENGLISH).split("\n"):
            numbered = list(enumerate(paragraph.split(), len(words)))
            words += paragraph.split()
            lines += [*typeset(numbered, hyphenator, broken), ""]
        mended = clean_document("\n".join(lines), ENGLISH).split()
        given, places = dict(zip(starts_of(mended), mended, strict=True)), starts_of(words)
        for number, kind in broken:
            word = given.get(places[number])
            results[kind, word == words[number]] += 1
            if word != words[number]:
                errors.append(f"{words[number]} as {word}")
    for kind in ("added hyphen", "own hyphen"):
        total = results[kind, True] + results[kind, False]
        print(f"{kind}: {results[kind, True] / total:.2%} of {total:,} right")
    print(f"all: {1 - len(errors) / results.total():.2%} of {results.total():,} right")
    print("; ".join(random.Random(0).sample(errors, min(50, len(errors)))))


def changes(documents):
    words, changed = 0, []
    for text in documents:
        before, after = without_entities(text).split(), clean_document(text, ENGLISH).split()
        words += len(before)
        if before == after:
            continue
        before = [word if word.isprintable() else clean(word) for word in before]
        for kind, a, b, c, d in SequenceMatcher(None, before, after).get_opcodes():
            if kind != "equal" and any(before[a:b]):
                changed.append(f"{' '.join(before[a:b])[:60]} -> {' '.join(after[c:d])[:60]}")
    print(f"{len(changed):,} places in {words:,} words")
    print("\n".join(random.Random(0).sample(changed, min(80, len(changed)))))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("measure", choices=["hyphens", "changes"])
    parser.add_argument("files", nargs="+", help="JSON Lines with `text`")
    parser.add_argument("--skip", type=int, default=0, help="documents to skip in each file")
    parser.add_argument("--documents", type=int, help="documents to take from each file")
    options = parser.parse_args()
    {"hyphens": hyphens, "changes": changes}[options.measure](
        json.loads(line)["text"]
        for file in options.files
        for line in islice(islice(read_lines(file), options.skip, None), options.documents)
    )
