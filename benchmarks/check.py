"""Measure `xgrasp check` on correct English, miscollocations and learners' essays, or time it.

    python benchmarks/check.py MODEL ../shared/data [--held-out] [--thorough] [--show]
    python benchmarks/check.py MODEL ../shared/data --speed

Every sentence is checked by itself. `--speed` also runs with an earlier release on PYTHONPATH.
"""

import argparse
import csv
import lzma
import re
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from functools import partial
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING

import xgrasp
from xgrasp.api.model import Model
from xgrasp.check.results import Check, Suggestion

if TYPE_CHECKING:
    from xgrasp.check.checker import Checker

DATA = Path(__file__).parent / "data"
_PREPOSITIONS = (
    "about across after against among around as at before between by during for from in into like "
    "of off on onto over since than through to toward towards under until upon with within without"
)
PREPOSITIONS = frozenset(_PREPOSITIONS.split())
TEST_SETS = "miscollocations-test", "miscollocations-fresh", "prepositions-fresh"
LONG_TAIL = ", as one of the older teachers in our town told the class some time ago."

Place = tuple[int, int]
CheckAll = Callable[[list[str]], list[Check]]


def described(check: Check, suggestion: Suggestion) -> str:
    """Return a suggestion in its context."""
    before, after = check.text[: suggestion.start], check.text[suggestion.end :]
    change = f"[{suggestion.found} > {'|'.join(suggestion.replacements)}]"
    return f"  {before[-40:]}{change}{after[:30]}   {suggestion.reason}"


def marked_faults(name: str) -> Iterator[tuple[str, int, list[str]]]:
    """Yield each sentence of a test set, where its fault starts, and what would mend it."""
    with (DATA / f"{name}.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            acceptable = row["acceptable"].removeprefix("-").split("|")
            yield re.sub(r"[][]", "", row["sentence"]), row["sentence"].index("["), acceptable


def are_listed(checker: "Checker", name: str) -> list[bool]:
    """Say of each fault whether the list of typical ones has it with any word of its sentence."""
    from xgrasp.check.passage import sentences_of
    from xgrasp.languages.typical_faults import listed_faults

    sections = listed_faults(checker.language.checking.typical_faults).values()
    found = []
    for text, start, _ in marked_faults(name):
        (passage,) = checker.passages(list(sentences_of(checker.language, [text])))
        places = passage.words.nonzero()[0]
        wrong = "".join(passage.lemma(at) for at in places if passage.token(at).start == start)
        wrong *= not text[start].isspace() and (wrong in PREPOSITIONS or "prep" not in name)
        words = *passage.lemmas, *passage.forms
        found.append(any((wrong, word) in listed for listed in sections for word in words))
    return found


def mended(check_all: CheckAll, name: str, tail: str, is_listed: list[bool], show: bool) -> None:
    """Print how often a right replacement is among the first three."""
    rows = list(marked_faults(name))
    is_right, first, wrong = [], 0, 0
    checks = check_all([text[:-1] + tail for text, _, _ in rows])
    for (text, place, acceptable), check in zip(rows, checks, strict=True):
        here = [
            each
            for each in check.suggestions
            if each.start <= place < max(each.end, each.start + 1)
        ]
        offered = [re.sub("^an? ", "", w).strip() for each in here for w in each.replacements[:3]]
        fits = [words.lower() in map(str.lower, acceptable) for words in offered]
        is_right.append(any(fits))
        first += any(fits[:1])
        wrong += bool(fits) and not any(fits)
        if show and not any(fits):
            print(f"  {text[:place]}*{text[place:]} {offered}")
    length = "short" if tail == "." else "lengthened"
    listed, known = sum(is_listed), sum(compress(is_right, is_listed))
    print(
        f"{name}, {length}: {sum(is_right) / len(rows):.1%} in the first three, "
        f"{first / len(rows):.1%} first, {wrong} mended wrongly, of {len(rows)}; "
        f"{known} of {listed} listed, {sum(is_right) - known} of {len(rows) - listed} others"
    )


def corrections_of(source: Path, texts: list[str]) -> tuple[Counter[Place], dict[Place, list[str]]]:
    """Return how many correctors changed each word, and what they put for prepositions.

    A preposition counts only in a change of at most two words.
    """
    changed, prepositions = Counter[Place](), defaultdict(list)
    for path in sorted(source.parent.glob(f"{source.stem}.ref?")):
        lines = path.read_text(encoding="utf-8").splitlines()
        for number, (text, line) in enumerate(zip(texts, lines, strict=True)):
            old, new = text.lower().split(), line.lower().split()
            starts = [word.start() for word in re.finditer(r"\S+", text)]
            for change, *edges in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
                removed, added = range(*edges[:2]), new[edges[2] : edges[3]]
                changed.update((number, starts[index]) for index in removed if change != "equal")
                wrong = [index for index in removed if old[index] in PREPOSITIONS]
                right = [word for word in added if word in PREPOSITIONS]
                is_small = change == "replace" and max(len(removed), len(added)) <= 2
                if is_small and len(wrong) == len(right) == 1 and old[wrong[0]] != right[0]:
                    prepositions[number, starts[wrong[0]]].append(right[0])
    return changed, prepositions


def essays(check_all: CheckAll, source: Path, show: bool) -> None:
    """Print how the suggestions for learners' sentences agree with their four correctors."""
    texts = source.read_text(encoding="utf-8").splitlines()
    changed, corrections = corrections_of(source, texts)
    kinds, right, words = Counter[str](), set(), []
    for number, check in enumerate(check_all(texts)):
        for each in check.suggestions:
            # The span of an adjective may begin with its article.
            place = number, each.start + each.found.rstrip().rfind(" ") + 1
            kinds[each.kind] += 1
            if each.replacements[0].lower() in corrections.get(place, ()):
                right.add(place)
            if each.kind in ("verb", "adjective"):
                words.append(changed[place])
            if show:
                print(described(check, each), changed[place], corrections.get(place, ""))
    print(
        f"essays: {dict(kinds)}\nverbs and adjectives: {sum(map(bool, words))} of {len(words)} at "
        f"a word that a corrector changed; {sum(words) / max(4 * len(words), 1):.1%} for one "
        "corrector, on average"
    )
    offered = kinds["wrong-preposition"]
    agreed = {place for place, put in corrections.items() if len(put) > 1}
    print(
        f"prepositions: {len(right)} of {offered} replacements right "
        f"({len(right) / max(offered, 1):.1%}); found {len(right) / len(corrections):.1%} of "
        f"{len(corrections)} that a corrector changed, {len(right & agreed) / len(agreed):.1%} of "
        f"{len(agreed)} that two did"
    )


def false_alarms(check_all: CheckAll, name: str, texts: list[str], show: bool) -> None:
    """Print the suggestions in 1,000 words."""
    checks = check_all(texts)
    found = [(check, each) for check in checks for each in check.suggestions]
    if show:
        print(*(described(*each) for each in found), sep="\n")
    kinds = dict(Counter(each.kind for _, each in found).most_common())
    words = sum(len(text.split()) for text in texts)
    print(f"{name}: {1000 * len(found) / words:.2f} alarms in 1,000 of {words:,} words {kinds}")


def speed(model: Model, data: Path) -> None:
    """Print the speed on words that have not been looked up before."""
    model.check("This loads the tagger.")
    with lzma.open(data / "bitext" / "news.en-de.tsv.xz", "rt", encoding="utf-8") as file:
        news = [line.split("\t")[0] for line in file][::20]
    drafts = (data / "learner" / "jfleg-dev.src").read_text(encoding="utf-8").splitlines()
    for name, texts, size in ("essays, five sentences at a time", drafts, 5), ("news", news, 5000):
        started = time.process_time()
        for first in range(0, len(texts), size):
            list(model.check_all(texts[first : first + size]))
        seconds, words = time.process_time() - started, sum(len(text.split()) for text in texts)
        print(f"{name}: {words / seconds:,.0f} words a second of processor time")


def main() -> None:
    """Print every measure."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("data", type=Path)
    parser.add_argument("--held-out", action="store_true", help="Use what is never tuned on.")
    parser.add_argument("--show", action="store_true", help="List misses and suggestions.")
    parser.add_argument("--thorough", action="store_true")
    parser.add_argument("--speed", action="store_true")
    arguments = parser.parse_args()
    if arguments.speed:
        return speed(xgrasp.open(arguments.model), arguments.data)
    from correct_texts import correct_texts

    from xgrasp.check.checker import Checker
    from xgrasp.settings import load_settings
    from xgrasp.store.snapshot import Snapshot

    checker = Checker(Snapshot(arguments.model), load_settings({}))
    check_all, show = partial(checker.check, thorough=arguments.thorough), arguments.show
    part = "test" if arguments.held_out else "dev"
    for name, texts in correct_texts(arguments.model, arguments.data, part).items():
        false_alarms(check_all, name, texts, show)
    essays(check_all, arguments.data / "learner" / f"jfleg-{part}.src", show)
    for is_blind in False, True:
        print("With each fault's own entry struck from the list:" if is_blind else "As shipped:")
        for each in checker.confusions.values():
            each.is_blind = is_blind
        for name in TEST_SETS if arguments.held_out else ["miscollocations-dev"]:
            is_listed = are_listed(checker, name)
            mended(check_all, name, ".", is_listed, show and not is_blind)
            mended(check_all, name, LONG_TAIL, is_listed, False)
    return None


if __name__ == "__main__":
    main()
