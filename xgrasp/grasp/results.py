"""What the queries about usage return: patterns, collocations, searches and word lists."""

from dataclasses import dataclass, field
from typing import NamedTuple

from xgrasp.results import Result


class Depth(NamedTuple):
    """How much of the hierarchy of patterns to work out."""

    between: int = 5
    """Patterns for each distance."""
    contexts: int = 10
    """Patterns before a match, and after it."""
    instances: int = 3
    examples: int = 2
    classes: int = 4
    """Noun classes after each pattern that has a noun."""
    collocations: int = 4
    """For each relation that a one-word query leads to."""
    main: int = 8
    """Main patterns."""

    def listing(self, top: int) -> "Depth":
        """Return the depth that lists `top` patterns; the lists below them grow too, up to 20."""
        return self._replace(
            between=top,
            contexts=top,
            instances=min(max(top, self.instances), 20),
            classes=min(max(top // 2, self.classes), 20),
            collocations=min(top, 20),
            main=max(top, self.main),
        )


FULL = Depth()
BRIEF = Depth(between=2, contexts=3, instances=2, examples=1, classes=0, collocations=0, main=0)


@dataclass(frozen=True)
class Citation(Result):
    """A sentence as it was written, with the (start, end) of what matched, in code points."""

    text: str
    spans: tuple[tuple[int, int], ...]
    document: str
    origin: dict[str, str | int] | None = None


@dataclass(frozen=True)
class Instance(Result):
    """Words that fill a pattern. Under a noun class, the count is that class's share."""

    text: str
    """With the query's words as lemmas."""
    count: int | float
    wording: str
    """As the corpus might write it: "made up of" for "make up of", "can't" for "can not"."""


@dataclass(frozen=True)
class Pattern(Result):
    """Query words as lemmas, with their context as tags. `citations` parallels `examples`."""

    pattern: str
    count: int | float
    distance: int | None
    gloss: str
    instances: tuple[Instance, ...]
    examples: tuple[str, ...]
    citations: tuple[Citation, ...]


@dataclass(frozen=True)
class ClassPattern(Pattern):
    """The share of the pattern `parent` in which one of its nouns is of one class."""

    parent: str
    clear_hits: int
    """The whole hits whose noun is clearly of the class, having at most one other."""


@dataclass(frozen=True)
class MainPattern(Result):
    """A pattern as a grammar book gives it, such as "look forward to + -ing form"."""

    pattern: str
    count: int
    share: float
    """Of all the uses."""
    instances: tuple[Instance, ...]
    examples: tuple[str, ...]
    citations: tuple[Citation, ...]


@dataclass(frozen=True)
class Distance(Result):
    """The hits whose first and last query words are so far apart."""

    distance: int
    count: int


@dataclass(frozen=True)
class Collocation(Result):
    """A word that goes with the query. `phrase` has both, in a natural order."""

    relation: str
    collocate: str
    phrase: str
    count: int
    mi: float
    log_dice: float
    log_likelihood: float
    t_score: float
    example: Citation
    collocate_first: bool
    """Whether `phrase` begins with the collocate, which it may inflect: "far better"."""
    lemmas: tuple[str, ...] = field(default=(), kw_only=True)
    """The lemmas of `phrase`, in its order."""


@dataclass(frozen=True)
class LeadingCollocation(Collocation):
    """A collocation that a one-word query leads to, with the patterns of its two words."""

    patterns: "Patterns"


@dataclass(frozen=True)
class Patterns(Result):
    """How some words are used together. `corpus` is "general" or "bitext"."""

    query: str
    lemmas: tuple[str, ...]
    corpus: str
    hits: int
    uses: int = field(default=0, kw_only=True)
    """The hits whose words belong together grammatically, of which `main` covers most."""
    main: tuple[MainPattern, ...] = field(default=(), kw_only=True)
    is_estimate: bool = field(default=False, kw_only=True)
    """Whether `uses` and the counts in `main` come from a sample."""
    distances: tuple[Distance, ...] = ()
    between: tuple[Pattern, ...] = ()
    before: tuple[Pattern, ...] = ()
    after: tuple[Pattern, ...] = ()
    collocations: tuple[LeadingCollocation, ...] = ()


@dataclass(frozen=True)
class Collocations(Result):
    """A word's collocations, best first. `other_pos` lists what else the word often is."""

    query: str
    lemma: str | None
    pos: str | None
    corpus: str
    count: int = 0
    other_pos: tuple[str, ...] = ()
    collocations: tuple[Collocation, ...] = ()


@dataclass(frozen=True)
class Contrast(Collocation):
    """A collocate of one of two words, and its count with each."""

    first_count: int
    second_count: int


@dataclass(frozen=True)
class Comparison(Result):
    """The collocates that prefer the first word, the second, or neither, best first.

    Under `both`, the measures and the example are those of the word with the weaker tie.
    """

    words: tuple[str, str]
    pos: str | None
    corpus: str
    counts: tuple[int, int]
    """How often each word is used as its part of speech."""
    first: tuple[Contrast, ...] = ()
    second: tuple[Contrast, ...] = ()
    both: tuple[Contrast, ...] = ()
    lemmas: tuple[str | None, ...] = (None, None)
    """What each word was read as, or None if the text lacks it."""
    parts_of_speech: tuple[str | None, ...] = (None, None)
    """Those of the two, which may differ, as for "good" and "well". `pos` is the first."""
    usual_parts: tuple[str | None, ...] = (None, None)
    """What each word most often is: "effect" is compared with "affect" as a verb, but a noun."""
    totals: dict[str, tuple[int, int]] = field(default_factory=dict)
    """How often each word stands in each relation, with any collocate."""
    rare: tuple[str, ...] = ()
    """The words that are too rare for the comparison to say much, as a misspelling is."""


@dataclass(frozen=True)
class Line(Result):
    """A whole sentence, cut around a match."""

    left: str
    match: str
    right: str
    document: str
    origin: dict[str, str | int] | None = None
    """Its input, line and fields. A model of format 1 has none."""


@dataclass(frozen=True)
class Phrase(Result):
    """Words that a search found, and their share of its hits."""

    text: str
    count: int | float
    share: float


@dataclass(frozen=True)
class Group(Result):
    """A search's hits in the records that have one value of a field."""

    value: str
    hits: int | float
    per_million: float
    tokens: int


@dataclass(frozen=True)
class Search(Result):
    """The commonest phrases that fit a pattern. Counts are fractional only with a noun class."""

    query: str
    corpus: str
    hits: int | float
    phrases: tuple[Phrase, ...]
    lines: tuple[Line, ...]
    by: str | None = None
    """The field whose values are the `groups`."""
    groups: tuple[Group, ...] = ()


@dataclass(frozen=True)
class Frequency(Result):
    """A word or an n-gram, and the number of documents that have it."""

    text: str
    count: int
    per_million: float
    documents: int


@dataclass(frozen=True)
class Frequencies(Result):
    """The commonest of a text's `distinct` items of `n` words. The text has `total` tokens."""

    corpus: str
    n: int
    total: int
    distinct: int
    items: tuple[Frequency, ...]


@dataclass(frozen=True)
class Keyword(Result):
    """An item that is surely 2 ** `score` times commoner in a text than in its reference."""

    text: str
    count: int
    reference_count: int
    score: float
    documents: int
    per_million: float
    reference_per_million: float


@dataclass(frozen=True)
class Keywords(Result):
    """The items most typical of a text of `total` tokens, best first."""

    corpus: str
    n: int
    total: int
    reference_total: int
    items: tuple[Keyword, ...]


def per_million(count: float, tokens: int) -> float:
    """Return a count for each million tokens, as it is reported."""
    return round(1e6 * count / max(tokens, 1), 3)


@dataclass(frozen=True)
class Concordance(Result):
    """One page of a query's hits, counted from 1."""

    query: str
    corpus: str
    hits: int
    sort: str
    page: int
    pages: int
    lines: tuple[Line, ...]
