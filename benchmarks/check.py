"""Measure `xgrasp check` on miscollocations, learner prepositions, edited English, and speed.

    python benchmarks/check.py MODEL ../shared/data [--held-out] [--show]

Every sentence is checked by itself. Edited sentences that the model's bitext has are left out.
"""

import argparse
import csv
import random
import re
import time
from collections import Counter, defaultdict
from difflib import SequenceMatcher
from pathlib import Path

import xgrasp
from xgrasp.api.model import Model
from xgrasp.check.results import Check, Suggestion
from xgrasp.readers.corpus.conllu import parse_conllu
from xgrasp.readers.files.opening import read_lines
from xgrasp.store.snapshot import Snapshot

DATA = Path(__file__).parent / "data"
_PREPOSITIONS = (
    "about across after against among around as at before between by during for from in into like "
    "of off on onto over since than through to toward towards under until upon with within without"
)
PREPOSITIONS = frozenset(_PREPOSITIONS.split())
EDITED_GENRES = "academic bio essay fiction interview letter news speech textbook voyage whow"
NEWS_SENTENCES = 3000
LONG_TAIL = ", as one of the older teachers in our town told the class some time ago."

Place = tuple[int, int]


def described(check: Check, suggestion: Suggestion) -> str:
    """Return a suggestion in its context."""
    before, after = check.text[: suggestion.start], check.text[suggestion.end :]
    change = f"[{suggestion.found} > {'|'.join(suggestion.replacements)}]"
    return f"  {before[-40:]}{change}{after[:30]}   {suggestion.reason}"


def miscollocations(model: Model, name: str, tail: str, show: bool, thorough: bool) -> None:
    """Print how often a right replacement is among the first three."""
    with (DATA / f"miscollocations-{name}.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    texts = [re.sub(r"[][]", "", row["sentence"])[:-1] + tail for row in rows]
    right = first = 0
    for row, check in zip(rows, model.check_all(texts, thorough=thorough), strict=True):
        place, acceptable = row["sentence"].index("["), row["acceptable"].split("|")
        here = [each for each in check.suggestions if each.start <= place < each.end]
        offered = [re.sub("^an? ", "", words) for each in here for words in each.replacements[:3]]
        fits = [words in acceptable for words in offered]
        right, first = right + any(fits), first + any(fits[:1])
        if show and not any(fits):
            print(f"  {row['sentence']} {offered}")
    length = "short" if tail == "." else "lengthened"
    print(
        f"miscollocations, {name}, {length}: {right / len(rows):.1%} in the first three, "
        f"{first / len(rows):.1%} first, of {len(rows)}"
    )


def wrong_prepositions(source: Path, texts: list[str]) -> dict[Place, list[str]]:
    """Return what correctors put for prepositions, in changes of at most two words."""
    corrections = defaultdict(list)
    for path in sorted(source.parent.glob(f"{source.stem}.ref?")):
        for number, (text, line) in enumerate(zip(texts, read_lines(path), strict=True)):
            old, new = text.lower().split(), line.lower().split()
            starts = [word.start() for word in re.finditer(r"\S+", text)]
            for change, *edges in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
                removed, added = range(*edges[:2]), new[edges[2] : edges[3]]
                wrong = [index for index in removed if old[index] in PREPOSITIONS]
                right = [word for word in added if word in PREPOSITIONS]
                is_small = change == "replace" and max(len(removed), len(added)) <= 2
                if is_small and len(wrong) == len(right) == 1 and old[wrong[0]] != right[0]:
                    corrections[number, starts[wrong[0]]].append(right[0])
    return corrections


def prepositions(model: Model, source: Path, show: bool, thorough: bool) -> None:
    """Print the precision and recall of first replacements, against any of the correctors."""
    texts = list(read_lines(source))
    corrections, offered, right = wrong_prepositions(source, texts), 0, set()
    for number, check in enumerate(model.check_all(texts, thorough=thorough)):
        for suggestion in check.suggestions:
            place = number, suggestion.start
            offered += suggestion.kind == "wrong-preposition"
            if suggestion.replacements[0].lower() in corrections.get(place, ()):
                right.add(place)
            if show:
                print(described(check, suggestion), corrections.get(place, ""))
    agreed = {place for place, words in corrections.items() if len(words) > 1}
    print(
        f"prepositions: {len(right)} of {offered} replacements right "
        f"({len(right) / max(offered, 1):.1%}); found {len(right) / len(corrections):.1%} of "
        f"{len(corrections)} that a corrector changed, {len(right & agreed) / len(agreed):.1%} of "
        f"{len(agreed)} that two did"
    )


def edited_texts(model: Path, data: Path, held_out: bool) -> dict[str, list[str]]:
    """Return sentences of news, and of GUM's edited genres."""
    bitext = Snapshot(model).bitext
    english = bitext.english.tokens.texts.tolist() if bitext and bitext.english else []
    known = {text[:40] for text in english}
    lines = read_lines(data / "bitext" / "news.en-de.tsv.xz")
    news = [
        text
        for text in dict.fromkeys(line.split("\t")[0] for line in lines)
        if text[:40] not in known
    ]
    random.Random(0).shuffle(news)
    gum, genre = [], ""
    for sentence in parse_conllu(read_lines(data / "annotated" / "gum-dev.conllu.xz"), "GUM"):
        genre = (sentence.comment("newdoc id") or f"_{genre}").split("_")[1]
        if genre in EDITED_GENRES.split():
            gum.append(sentence.comment("text"))
    return {"news": news[-NEWS_SENTENCES:] if held_out else news[:NEWS_SENTENCES], "GUM": gum}


def false_alarms(model: Model, name: str, texts: list[str], show: bool, thorough: bool) -> None:
    """Print the suggestions in 1,000 words, and the speed."""
    started = time.process_time()
    checks = list(model.check_all(texts, thorough=thorough))
    seconds, words = time.process_time() - started, sum(len(text.split()) for text in texts)
    found = [(check, each) for check in checks for each in check.suggestions]
    if show:
        print(*(described(*each) for each in found), sep="\n")
    kinds = dict(Counter(each.kind for _, each in found).most_common())
    print(
        f"{name}: {1000 * len(found) / words:.2f} suggestions in 1,000 of {words:,} words {kinds}"
    )
    print(f"{name}: {words / seconds:,.0f} words a second of processor time")


def main() -> None:
    """Print every measure."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("data", type=Path)
    parser.add_argument("--held-out", action="store_true", help="Use what is never tuned on.")
    parser.add_argument("--show", action="store_true", help="List misses and suggestions.")
    parser.add_argument("--thorough", action="store_true")
    arguments = parser.parse_args()
    options = arguments.show, arguments.thorough
    model = xgrasp.open(arguments.model)
    model.check("This loads the tagger.")
    # First, so that the speed is that of words which have not been looked up before.
    for name, texts in reversed(
        edited_texts(arguments.model, arguments.data, arguments.held_out).items()
    ):
        false_alarms(model, name, texts, *options)
    name = "test" if arguments.held_out else "dev"
    miscollocations(model, name, ".", *options)
    miscollocations(model, name, LONG_TAIL, False, arguments.thorough)
    prepositions(model, arguments.data / "learner" / f"jfleg-{name}.src", *options)


if __name__ == "__main__":
    main()
