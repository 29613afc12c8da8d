"""Measure `translate-query` on a dictionary's phrases, in both directions.

python benchmarks/dictionary_phrases.py MODEL phrases.zh-en.tsv [--most N] [--fitted]

Only the phrases that are never fitted on are asked, unless `--fitted` is given.
"""

import argparse
import re
import statistics
import time
import zlib
from collections import defaultdict
from pathlib import Path

import xgrasp
from xgrasp.store.snapshot import Snapshot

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
    parser.add_argument("--fitted", action="store_true")
    parser.add_argument("--most", type=int, help="ask only so many in each direction")
    parser.add_argument("--min-confidence", type=float)
    arguments = parser.parse_args()
    model = xgrasp.open(arguments.model)
    options = {"examples": 0, "patterns": False, "min_confidence": arguments.min_confidence}
    phrases = read_phrases(arguments.phrases)
    asked = [each for each in phrases if is_unseen(each) != arguments.fitted][: arguments.most]

    lists, times = [], []
    for query in asked:
        start = time.process_time()
        lists.append(model.translate_query(query, **options).translations)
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
        found = model.translate_query(english, top=3, **options).translations
        backwards.append(any(each.text in glosses[english] for each in found))
    print(f"English to Chinese, one of three  {statistics.mean(backwards):.1%}")

    listed = [each for found in lists for each in found if " " in each.text]
    plain = [
        each.text
        for each in listed
        if not (each.dictionary or re.search(r"…|one's|oneself|^be ", each.text))
    ]
    report_absent(model, "occur nowhere as written", plain, quoted=True)
    report_absent(model, "not found by `search`", [each.text for each in listed if each.count])


def report_absent(
    model: xgrasp.Model, title: str, phrases: list[str], quoted: bool = False
) -> None:
    """Print the share of some phrases that neither the general corpus nor the bitext has."""

    corpora = ["bitext", "general"] if Snapshot(model.path).generals.get("en") else ["bitext"]

    def is_found(phrase: str) -> bool:
        pattern = f'"{phrase}"' if quoted else phrase
        return any(model.search(pattern, corpus=each).hits for each in corpora)

    absent = [each for each in phrases if not is_found(each)]
    print(f"{title:34}{len(absent)} of {len(phrases)}:", "; ".join(absent[:20]))


if __name__ == "__main__":
    main()
