"""The commands of the HTTP API: the options that each takes, and the method that answers it."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import ConfigDict, Field

from xgrasp.api.info import Info
from xgrasp.api.model import Model
from xgrasp.assist.results import Check
from xgrasp.grasp.results import Collocations, Comparison, Concordance, Patterns, Search
from xgrasp.pmi.results import Hits, Similar, Synonym
from xgrasp.results import to_json
from xgrasp.translate.results import Completions, Translations
from xgrasp.web.parameters import Parameters, listed, question, word_pair

Top = Annotated[int | None, Field(ge=1, le=1000, description="How many results.")]
Examples = Annotated[int | None, Field(ge=0, le=30, description="Sentences for each result.")]
Proximity = Annotated[int | None, Field(ge=1, le=20, description="How far apart words may be.")]
Language = Annotated[str | None, Field(description="The query's language; detected by default.")]
Pos = Annotated[str | None, Field(description="noun, verb, adjective...; default: the commonest.")]
Relation = Annotated[str | None, Field(description="Only one relation, such as verb-object.")]
Near = Annotated[int | None, Field(description="The width of NEAR, in words.")]
Exact = Annotated[bool | None, Field(description="Match exact forms, not lemmas.")]
Corpus = Annotated[
    Literal["general", "bitext"] | None, Field(description="The English text to read.")
]


class Command(Parameters):
    """A call of one of `Model`'s methods. Options that are not given keep the method's defaults."""

    model_config = ConfigDict(extra="forbid")

    called: ClassVar[str]
    result: ClassVar[type]

    def answer(self, model: Model) -> str:
        """Return the result as `--json` prints it."""
        options = self.model_dump(exclude_none=True)
        if "lang" in options:
            options["language"] = options.pop("lang")
        arguments = self._take_arguments(options)
        return to_json(getattr(model, self.called)(*arguments, **options))

    def _take_arguments(self, options: dict[str, Any]) -> tuple[object, ...]:
        return (options.pop("q"),) if "q" in options else ()


class TranslateQuery(Command):
    """Translate a word or phrase, with patterns and examples."""

    called, result = "translate_query", Translations

    q: str = Field(description="In either language; a gap is … or *.", examples=["扮演角色"])
    top: Top = None
    proximity: Proximity = None
    examples: Examples = None
    context: str | None = Field(None, description="The English sentence that it is wanted for.")
    lang: Language = None
    patterns: bool | None = Field(None, description="Add the best translations' patterns.")


class PatternsQuery(Command):
    """Show how English words are used together."""

    called, result = "patterns", Patterns

    q: str = Field(description="Words in any form and order.", examples=["play role"])
    top: Top = None
    proximity: Proximity = None
    examples: Examples = None
    context: int | None = Field(None, description="Tokens before and after a match.")
    lexicalize: bool | None = Field(None, description="Write IN(on) for IN.")
    noun_classes: bool | None = Field(None, description="List NNS[PERSON] under NNS.")
    corpus: Corpus = None


class CollocationsQuery(Command):
    """Show the words that go with a word."""

    called, result = "collocations", Collocations

    q: str = Field(description="One word.", examples=["role"])
    pos: Pos = None
    relation: Relation = None
    top: Top = None
    order: Literal["log_dice", "mi", "log_likelihood", "t_score"] | None = Field(
        None, description="The measure to rank by."
    )
    min_count: int | None = Field(None, description="Leave out rarer pairs.")
    corpus: Corpus = None


class SearchQuery(Command):
    """Count the phrases that fit a pattern."""

    called, result = "search", Search

    q: str = Field(description="A wildcard pattern.", examples=["play a adj. role"])
    top: Top = None
    lines: int | None = Field(None, description="How many concordance lines.")
    proximity: Proximity = None
    corpus: Corpus = None


class ConcordanceQuery(Command):
    """List a query's hits, a page at a time."""

    called, result = "concordance", Concordance

    q: str = Field(description="Words in any form and order.", examples=["play role"])
    pattern: bool | None = Field(None, description="Read q as a wildcard pattern.")
    instance: str | None = Field(None, description="Only this instance of the pattern q.")
    sort: str | None = Field(None, description="corpus, left, right or learner.")
    page: int | None = Field(None, description="Counted from 1.")
    page_size: int | None = Field(None, description="Lines on a page.")
    proximity: Proximity = None
    corpus: Corpus = None


class CompareQuery(Command):
    """Show the collocates that prefer one word, the other, or both."""

    called, result = "compare", Comparison

    q: str = Field(description="The first word, or both.", examples=["strong powerful"])
    second: str | None = Field(None, description="The second word.")
    pos: Pos = None
    relation: Relation = None
    top: Top = None
    corpus: Corpus = None

    def _take_arguments(self, options: dict[str, Any]) -> tuple[object, ...]:
        return word_pair(options.pop("q"), options.pop("second", None))


class SynonymQuery(Command):
    """Choose the closest synonym of a word."""

    called, result = "synonym", Synonym

    q: str = Field(description="The word, or it and its choices.", examples=["big large small"])
    choice: list[str] = Field([], description="One choice; may be repeated.")
    choices: list[str] = Field([], description="The choices, between tabs, commas or spaces.")
    method: str | None = Field(None, description="best, lsa, or score1 to score4.")
    context: str | None = Field(None, description="A sentence that the word stands in.")
    near: Near = None
    exact: Exact = None
    explain: bool = Field(True, exclude=True, description="The evidence is always included.")

    def _take_arguments(self, options: dict[str, Any]) -> tuple[object, ...]:
        choices = options.pop("choices")
        choices = listed(choices[0]) if len(choices) == 1 else choices
        return question(options.pop("q"), options.pop("choice") + choices)


class SimilarQuery(Command):
    """List the words most like a word."""

    called, result = "similar", Similar

    q: str = Field(description="One word.", examples=["important"])
    pos: Pos = None
    top: Top = None


class HitsQuery(Command):
    """Count the documents that satisfy an expression."""

    called, result = "hits", Hits

    q: str = Field(description="Words, AND, OR, NOT and NEAR.", examples=["play NEAR role"])
    near: Near = None
    exact: Exact = None


class CheckQuery(Command):
    """Find unlikely word pairs and prepositions in English text."""

    called, result = "check", Check

    q: str = Field(description="The text.", examples=["We learn knowledge."])
    thorough: bool | None = Field(None, description="Find more faults, with more false alarms.")


class CompleteQuery(Command):
    """Complete the beginning of a query."""

    called, result = "complete", Completions

    q: str = Field(description="What has been typed.", examples=["扮演"])
    top: Top = None
    lang: Language = None


class InfoQuery(Command):
    """Describe the model."""

    called, result = "info", Info


COMMANDS: dict[str, type[Command]] = {
    "translate-query": TranslateQuery,
    "patterns": PatternsQuery,
    "collocations": CollocationsQuery,
    "search": SearchQuery,
    "concordance": ConcordanceQuery,
    "compare": CompareQuery,
    "synonym": SynonymQuery,
    "similar": SimilarQuery,
    "hits": HitsQuery,
    "check": CheckQuery,
    "complete": CompleteQuery,
    "info": InfoQuery,
}
