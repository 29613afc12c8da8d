"""Measure `translate-query` on a dictionary's phrases, in both directions.

python benchmarks/dictionary_phrases.py MODEL phrases.zh-en.tsv [--text ENGLISH.txt] [--fitted]

Only the phrases that are never fitted on are asked, unless `--fitted` is given. `--text` is the
model's English, corpus and bitext, in lower case.
"""

import argparse
import mmap
import re
import statistics
import time
import zlib
from collections import defaultdict
from pathlib import Path

import xgrasp

UNSEEN_ONE_IN = 5
DETERMINERS = "a an the my your his her its our their one's sb's someone's somebody's be"
SMALL_WORDS = frozenset(f"{DETERMINERS} to of in on for with at".split())


def is_unseen(chinese: str) -> bool:
    """Say whether a phrase is kept out of all fitting."""
    return zlib.crc32(chinese.encode()) % UNSEEN_ONE_IN == 0


def read_phrases(path: Path) -> dict[str, list[str]]:
    """Return each Chinese phrase's English."""
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
    return {row[0]: row[1].split("|") for row in rows if row[0] != "query"}


def inverted(phrases: dict[str, list[str]]) -> dict[str, list[str]]:
    """Return each English phrase's Chinese."""
    glosses = defaultdict(list)
    for chinese, wordings in phrases.items():
        for english in wordings:
            glosses[english].append(chinese)
    return glosses


def essence(text: str, ignored: frozenset[str] = SMALL_WORDS) -> str:
    """Return English without case, hyphens, small words and a final -s, -es or -e."""
    words = re.findall(r"[\w']+", text.lower().replace("’", "'"))
    kept = [word for word in words if word not in ignored] or words
    return " ".join(re.sub(r"('s|es|s|e)$", "", word) for word in kept)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("phrases", type=Path)
    parser.add_argument("--text", type=Path)
    parser.add_argument("--fitted", action="store_true")
    parser.add_argument("--most", type=int, help="ask only so many in each direction")
    arguments = parser.parse_args()
    model = xgrasp.open(arguments.model)
    phrases = read_phrases(arguments.phrases)
    asked = [each for each in phrases if is_unseen(each) != arguments.fitted][: arguments.most]

    lists, times = [], []
    for query in asked:
        start = time.process_time()
        lists.append(model.translate_query(query, examples=0, patterns=False).translations)
        times.append(1000 * (time.process_time() - start))
    rights = [
        [essence(each.text) in map(essence, phrases[query]) for each in found]
        for query, found in zip(asked, lists, strict=True)
    ]
    print(f"{len(asked)} phrases, median {statistics.median(times):.1f} ms of CPU time")
    print(f"answered                          {statistics.mean(map(bool, lists)):.1%}")
    print(f"entries a list                    {statistics.mean(map(len, lists)):.2f}")
    print(f"first is the dictionary's         {statistics.mean(any(r[:1]) for r in rights):.1%}")
    print(f"one of five is                    {statistics.mean(map(any, rights)):.1%}")

    glosses, backwards = inverted(phrases), []
    for english in (phrases[each][0] for each in asked):
        found = model.translate_query(english, top=3, examples=0, patterns=False).translations
        backwards.append(any(each.text in glosses[english] for each in found))
    print(f"English to Chinese, one of three  {statistics.mean(backwards):.1%}")

    if arguments.text:
        listed = [
            each.text.lower()
            for found in lists
            for each in found
            if " " in each.text
            and not re.search(r"…|one's|oneself|^be ", each.text)
            and not getattr(each, "dictionary", False)
        ][:: max(len(asked) // 300, 1)]
        with arguments.text.open("rb") as file:
            text = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            absent = [each for each in listed if text.find(each.encode()) < 0]
        print(f"occur nowhere, of {len(listed):<5}           {len(absent) / len(listed):.1%}")
        print("such as:", "; ".join(absent[:30]))


if __name__ == "__main__":
    main()
