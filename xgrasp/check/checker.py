"""Checks English texts against a model's corpora."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from operator import attrgetter

from xgrasp.check.literal import Literalness
from xgrasp.check.passage import Passage
from xgrasp.check.prepositions import Prepositions
from xgrasp.check.reference import Reference
from xgrasp.check.results import Caveat, Check, Suggestion
from xgrasp.check.style import style_of
from xgrasp.check.word_choice import WordChoice
from xgrasp.settings import Settings
from xgrasp.store.snapshot import Snapshot

ENOUGH_TOKENS = 5_000_000
"""In less English than this, most good pairs of words are missing too."""

_THOROUGHNESS = 1.0
_NOTES: dict[Caveat, str] = {
    "small-corpus": "The model has only {tokens:,} tokens of English, too few to judge most "
    "wordings, so faults will be missed; add English text with `xgrasp index`.",
    "bitext-only": "The only English is that of the parallel text, which may have the faults of "
    "translation itself; add text written in English with `xgrasp index`.",
    "no-bitext": "The model has no parallel text with English, so words that were translated too "
    "literally will mostly be missed; add some with `xgrasp align`.",
}


class Checker:
    """Finds faults of word choice and of prepositions. It remembers what it has looked up."""

    def __init__(self, snapshot: Snapshot, settings: Settings) -> None:
        snapshot.require_english()
        references = [Reference(corpus) for corpus in snapshot.corpora]
        self._text_settings = settings.changed(text={"tokens": "raw"}).text
        self._main, last = references[0], references[-1]
        literal = None if last.corpus.general else Literalness(snapshot, last)
        self._judges = Prepositions(references, literal), WordChoice(references, literal)
        tokens = sum(reference.store.token_count for reference in references)
        applies: dict[Caveat, bool] = {
            "small-corpus": tokens < ENOUGH_TOKENS,
            "bitext-only": snapshot.general is None,
            "no-bitext": literal is None,
        }
        self._caveats = tuple(caveat for caveat in applies if applies[caveat])
        self._notes = tuple(_NOTES[caveat].format(tokens=tokens) for caveat in self._caveats)

    def check(self, texts: Sequence[str], thorough: bool) -> list[Check]:
        """Check each of some texts by itself."""
        passage = Passage(texts, self._main.store.language, self._text_settings)
        style, leniency = style_of(passage, self._main), -_THOROUGHNESS * thorough
        found: list[list[Suggestion]] = [[] for _ in texts]
        for judge in self._judges:
            for owner, suggestion in judge.findings(passage, style, leniency):
                found[owner].append(suggestion)
        return [
            Check(text, tuple(_apart(suggestions)), self._caveats, self._notes)
            for text, suggestions in zip(texts, found, strict=True)
        ]


def _apart(suggestions: Iterable[Suggestion]) -> list[Suggestion]:
    """Sort suggestions, without those next to one that came before: one cure is enough."""
    kept: list[Suggestion] = []
    for suggestion in suggestions:
        at = bisect(kept, suggestion.start, key=attrgetter("start"))
        neighbours = kept[max(at - 1, 0) : at + 1]
        if all(_are_apart(suggestion, each) for each in neighbours):
            kept.insert(at, suggestion)
    return kept


def _are_apart(first: Suggestion, second: Suggestion) -> bool:
    return max(first.start - second.end, second.start - first.end) > 1
