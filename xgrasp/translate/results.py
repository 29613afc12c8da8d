"""What `translate-query` returns."""

from dataclasses import dataclass
from typing import Literal

from xgrasp.grasp.results import Patterns
from xgrasp.index.marks import Span as Span
from xgrasp.index.nearest.results import Match
from xgrasp.results import Result
from xgrasp.store.origins import Origin

SURE_ENOUGH, FAIRLY_LIKELY = 0.7, 0.6

Usage = Literal["attested", "unattested", "unknown", "unchecked"]


@dataclass(frozen=True)
class Counted(Result):
    """Some words as the bitext has them, and how often."""

    text: str
    count: int


@dataclass(frozen=True)
class Example(Result):
    """A sentence pair as it was written. Source and target are the bitext's, whatever was asked."""

    source: str
    target: str
    source_marks: tuple[Span, ...]
    target_marks: tuple[Span, ...]
    source_tokens: tuple[Span, ...]
    target_tokens: tuple[Span, ...]
    links: tuple[tuple[int, int], ...]
    """Indices into `source_tokens` and `target_tokens`."""
    origin: Origin | None
    """Where the pair came from; None in a model of format 1."""


@dataclass(frozen=True)
class BilingualFrame(Result):
    """A recurring Chinese frame, and the English pattern that it is translated by."""

    chinese: str
    english: str
    count: int
    example: Example


@dataclass(frozen=True)
class Translation(Result):
    """One translation in its citation form, standing for all its inflections."""

    text: str
    lemmas: str
    count: int
    """The sentence pairs in which the query is translated so; 0 if the bitext has none."""
    probability: float
    """Its share of the pairs that have the query."""
    confidence: float
    """The probability that it is right and natural, which orders the list and ends it."""
    significance: float
    """-ln p by Fisher's exact test."""
    significant: bool
    kind: Literal["contiguous", "skip"]
    """Whether the query's words mostly stand together in those pairs."""
    composed: bool
    """Whether it was put together from the translations of the query's words."""
    dictionary: bool
    """Whether the built-in dictionary or the user's gives it."""
    dictionaries: tuple[str, ...]
    """Which do: "glossary" is the user's."""
    reading: str | None
    """How it is pronounced, if the dictionary says."""
    usage: Usage
    """What the general corpus says of it: "unknown" if too little, "unchecked" if there is none."""
    general_count: int | None
    group: int
    """Near-synonyms share a number."""
    variants: tuple[Counted, ...]
    examples: tuple[Example, ...]
    patterns: Patterns | None

    @property
    def is_doubtful(self) -> bool:
        """Whether it is wrong too often for a learner to use it unchecked."""
        return self.confidence < SURE_ENOUGH


@dataclass(frozen=True)
class Entry(Result):
    """The built-in dictionary's whole entry for a query."""

    dictionary: str
    spellings: tuple[str, ...]
    reading: str
    definitions: tuple[str, ...]


@dataclass(frozen=True)
class Part(Result):
    """A piece of a query that the bitext does have."""

    query: str
    translations: tuple[Translation, ...]


@dataclass(frozen=True)
class Translations(Result):
    """A query's translations, best first. `notes` has, in words, all that qualifies them."""

    query: str
    language: str
    target_language: str
    occurrences: int = 0
    sampled: bool = False
    """Whether the translations' counts are estimates from a sample. `occurrences` is exact."""
    usage_checked: bool = False
    second_try: str | None = None
    """The Taiwan or mainland wording that was looked up in place of the query."""
    did_you_mean: tuple[str, ...] = ()
    corrected: str | None = None
    """The first of `did_you_mean`, if that was looked up in place of the query."""
    instead: tuple[str, ...] = ()
    """What native text says in place of a query that is itself translationese."""
    entries: tuple[Entry, ...] = ()
    translations: tuple[Translation, ...] = ()
    frames: tuple[BilingualFrame, ...] = ()
    parts: tuple[Part, ...] = ()
    matches: tuple[Match, ...] = ()
    """For a sentence that the bitext lacks, the stored pairs that are nearly the same."""
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Completions(Result):
    """Queries that begin with what was typed, commonest first."""

    query: str
    completions: tuple[Counted, ...]
