"""Measure `translate-query` on everyday collocations, for a bitext of English and another language.

python benchmarks/languages.py MODEL... [--part dev] [--from-english] [--all] [--cpu]
"""

import argparse
import csv
import statistics
import time
from pathlib import Path

from measuring import cpu_seconds

import xgrasp
from xgrasp.store.snapshot import Snapshot

DATA = Path(__file__).parent / "data"
LEAST_USES = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", type=Path, nargs="+")
    parser.add_argument("--part", choices=("dev", "test"), default="test")
    parser.add_argument("--from-english", action="store_true", help="ask the English queries")
    parser.add_argument("--all", action="store_true", help="list every query, judged or not")
    parser.add_argument("--cpu", action="store_true", help="use CPU time, on a busy machine")
    arguments = parser.parse_args()
    for path in arguments.models:
        measure(path, arguments)


def measure(path: Path, arguments: argparse.Namespace) -> None:
    """Print the share of first answers that are right. One that is not judged counts as wrong."""
    clock = cpu_seconds if arguments.cpu else time.perf_counter
    model, text = xgrasp.open(path), Snapshot(path).require_bitext().settings.text
    [other] = {text.src_lang, text.tgt_lang} - {"en"}
    asked = "en" if arguments.from_english else other
    judged = {
        (row["query"], row["answer"]): row["right"] == "yes"
        for row in rows("everyday-judgments.tsv")
    }
    verdicts, times = [], []
    for row in rows("everyday-collocations.tsv"):
        if (row["language"], row["part"]) != (asked, arguments.part):
            continue
        start = clock()
        result = model.translate_query(row["query"], language=asked)
        times.append(1000 * (clock() - start))
        answers = [each.text for each in result.translations] or [""]
        verdict = judged.get((row["query"], answers[0]))
        is_counted = result.occurrences >= LEAST_USES and not result.corrected
        verdicts += [verdict] * is_counted
        if arguments.all or (is_counted and verdict is None):
            print(row["query"], result.occurrences, " | ".join(answers), sep="\t")
    print(
        f"{asked} with {other}-en: {verdicts.count(True)} of {len(verdicts)} first right, "
        f"{verdicts.count(None)} not judged; {len(times) - len(verdicts)} more have too few uses; "
        f"median {statistics.median(times):.1f} ms"
    )


def rows(name: str) -> list[dict[str, str]]:
    with (DATA / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


if __name__ == "__main__":
    main()
