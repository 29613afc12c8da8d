"""The commands of the HTTP API. Each calls a method of `Model`, and takes that method's options."""

import inspect
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PurePath
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, create_model

from xgrasp.api.association import MAX_SIMILAR
from xgrasp.api.info import Info
from xgrasp.api.memory import MAX_MATCHES, MAX_SENTENCE_CHARACTERS
from xgrasp.api.model import Model
from xgrasp.api.usage import MAX_LINES
from xgrasp.check.results import MAX_TEXT_CHARACTERS, Check
from xgrasp.errors import QueryError, XgraspError
from xgrasp.grasp.collocations.sketch import RELATION_TOP, SKETCH_TOP
from xgrasp.grasp.frequencies.shapes import MAX_WORDS
from xgrasp.grasp.results import (
    FULL,
    Collocations,
    Comparison,
    Concordance,
    Frequencies,
    Keywords,
    Patterns,
    Search,
)
from xgrasp.link.results import LinkedPair
from xgrasp.memory.results import Matches
from xgrasp.pmi.results import Hits
from xgrasp.results import MAX_QUERY_CHARACTERS, to_json
from xgrasp.settings import CollocationSettings
from xgrasp.thesaurus.results import Similar, Synonym
from xgrasp.translate.lookup import DEFAULT_TOP
from xgrasp.translate.results import Completions, Translations
from xgrasp.web.page.address import MOST_EXAMPLES
from xgrasp.web.page.lists import MOST_DOWNLOADED
from xgrasp.web.parameters import Parameters, listed, question, word_pair

Options = dict[str, Any]

_MOST_RESULTS = 1000
_OPTION_NAMES = {"language": "lang"}
"""The keywords whose option has another name on the command line."""


class StrictParameters(Parameters):
    """A query string in which an unknown option is an error."""

    model_config = ConfigDict(extra="forbid")


def _option(kind: Any, description: str, **limits: Any) -> Any:
    return Annotated[kind | None, Field(default=None, description=description, **limits)]


def _words(description: str) -> Any:
    return Annotated[list[str], Field(default=[], description=description)]


def _ranged(kind: Any, description: str, least: int, most: int | None = None) -> Any:
    """An option whose range the engine enforces, with an error that has its own code."""
    limits = {"minimum": least} | ({} if most is None else {"maximum": most})
    return _option(kind, description, json_schema_extra=limits)


def _query(description: str, example: str, limit: int = MAX_QUERY_CHARACTERS) -> Any:
    extra: dict[str, Any] = {"maxLength": limit}
    return Annotated[
        str, Field(description=description, examples=[example], json_schema_extra=extra)
    ]


_OPTIONS = {
    "as_translated": _option(bool, "The pairs that translate-query counts."),
    "by": _option(str, "A field, for each of whose values the hits are counted."),
    "clear_classes": _option(bool, "Of NN[CLASS], only the nouns that are clearly of the class."),
    "collocate": _option(str, "With versus: only the lines with this collocate."),
    "collocate_first": _option(bool, "With versus: whether the collocate comes first."),
    "context": _option(str, "The English sentence that the word is meant for."),
    "corpus": _option(Literal["general", "bitext"], "Which text of the language to read."),
    "every_hit": _option(bool, "A line for each hit that patterns counts."),
    "exact": _option(bool, "Match exact forms, not lemmas."),
    "examples": _option(int, "Sentences for each result.", ge=0, le=MOST_EXAMPLES),
    "forms": _option(bool, "Count words as they are written, not as lemmas."),
    "instance": _option(str, "Only this instance of the pattern q."),
    "item": _option(Literal["frequency", "keyword"], "Read q as an item of such a list."),
    "lang": _option(str, "The query's language, where its script does not tell."),
    "lexicalize": _option(bool, "Write IN(on) for IN."),
    "lines": _ranged(int, "How many concordance lines.", 0, MAX_LINES),
    "main": _option(str, "Only the uses of this main pattern of q."),
    "method": _option(str, "best, lsa, or score1 to score4."),
    "min_confidence": _option(float, "List every translation that is so likely.", ge=0, le=1),
    "min_count": _ranged(int, "Leave out rarer pairs.", 1),
    "n": _ranged(int, "Words in an item.", 1, MAX_WORDS),
    "near": _ranged(int, "The width of NEAR, in words.", 1, 1000),
    "noun_classes": _option(bool, "List NNS[PERSON] under NNS."),
    "order": _option(CollocationSettings.__annotations__["order"], "The measure to rank by."),
    "page": _ranged(int, "Which page.", 1),
    "page_size": _ranged(int, "Lines on a page.", 1, MAX_LINES),
    "pattern": _option(bool, "Read q as a wildcard pattern."),
    "patterns": _option(bool, "Add the best translations' patterns."),
    "phrase": _option(str, "Only this phrase of the search q."),
    "pos": _option(str, "noun, verb, adjective...; default: the commonest."),
    "proximity": _option(int, "How far apart words may be.", ge=1, le=20),
    "relation": _option(str, "Only one relation, such as verb-object."),
    "script": _option(str, "The script of Chinese answers: Hans or Hant."),
    "sort": _option(str, "corpus, left, right, learner or rendering."),
    "tags": _option(bool, "Write tags for the words that pos does not name."),
    "thorough": _option(bool, "Find more faults, with more false alarms."),
    "versus": _option(str, "The word that q was compared with."),
    "where": _words("Only the records with KEY=VALUE; may be repeated."),
    "top": _option(int, "How many results.", ge=1, le=_MOST_RESULTS),
}
_LIST_FIELDS = {
    "pos": _option(str, "A class or tag that an item has, or one for each word: adj noun."),
    "min_count": _ranged(int, "Leave out rarer items.", 1),
}


def _info(model: Model) -> Info:
    """A visitor may learn the model's name, but not where it is."""
    info = model.info()
    return replace(info, path=PurePath(info.path).name)


def _take_query(options: Options) -> tuple[object, ...]:
    return (options.pop("q"),) if "q" in options else ()


def _take_pair(options: Options) -> tuple[object, ...]:
    return word_pair(options.pop("q"), options.pop("second", None))


def _take_question(options: Options) -> tuple[object, ...]:
    choices = options.pop("choices")
    choices = listed(choices[0]) if len(choices) == 1 else choices
    return question(options.pop("q"), options.pop("choice") + choices)


@dataclass(frozen=True)
class Command:
    """A method of `Model`, as a route."""

    method: Callable[..., object]
    result: type
    summary: str
    fields: Mapping[str, Any] = field(default_factory=dict)
    """Its arguments, and any option that means something else than in other commands."""
    take_arguments: Callable[[Options], tuple[object, ...]] = _take_query
    section: str = ""
    """That of the settings which has its options' defaults."""
    defaults: Mapping[str, object] = field(default_factory=dict)
    """Those that neither the method's signature nor the settings show."""

    @cached_property
    def keywords(self) -> dict[str, str]:
        """The method's keyword for each option. Only those that are described here are served.

        So a visitor can neither open another folder nor choose how much memory the server uses.
        """
        names = inspect.getfullargspec(inspect.unwrap(self.method)).kwonlyargs
        options = {_OPTION_NAMES.get(name, name): name for name in names}
        return {each: options[each] for each in options if each in _OPTIONS or each in self.fields}

    @cached_property
    def parameters(self) -> type[Parameters]:
        """The model that checks its query string."""
        options = {name: _OPTIONS[name] for name in self.keywords if name not in self.fields}
        fields = {**self.fields, **options}
        return create_model(f"{self.result.__name__}Query", __base__=StrictParameters, **fields)


COMMANDS = {
    "translate-query": Command(
        Model.translate_query,
        Translations,
        "Translate a word or phrase, with patterns and examples.",
        {"q": _query("In either language; a gap is … or *.", "扮演角色")},
        section="patterns",
        defaults={"top": DEFAULT_TOP, "context": ""},
    ),
    "patterns": Command(
        Model.patterns,
        Patterns,
        "Show how English words are used together.",
        {
            "q": _query("Words in any form and order.", "play role"),
            "context": _ranged(int, "Tokens before and after a match.", 1, 4),
        },
        section="patterns",
        defaults={
            "top": f"{FULL.between} for each distance, {FULL.contexts} for each side",
            "examples": FULL.examples,
        },
    ),
    "collocations": Command(
        Model.collocations,
        Collocations,
        "Show the words that go with a word.",
        {"q": _query("One word.", "role")},
        section="collocations",
        defaults={"top": f"{SKETCH_TOP} for each relation, or {RELATION_TOP} of one"},
    ),
    "search": Command(
        Model.search,
        Search,
        "Count the phrases that fit a pattern.",
        {"q": _query("A wildcard pattern.", "play a adj. role")},
        section="patterns",
    ),
    "concordance": Command(
        Model.concordance,
        Concordance,
        "List a query's hits, a page at a time.",
        {
            "q": _query("Words in either language, or a wildcard pattern.", "play role"),
            "lines": _option(int, "In place of page_size; 0 for all.", ge=0, le=MOST_DOWNLOADED),
            "rendering": _option(str, "Only the lines that are translated so."),
        },
        section="patterns",
    ),
    "match": Command(
        Model.match,
        Matches,
        "Find the stored pairs that are nearest to a sentence.",
        {
            "q": _query(
                "A sentence in either language.",
                "他在会上扮演了重要角色。",
                MAX_SENTENCE_CHARACTERS,
            ),
            "top": _ranged(int, "How many results.", 1, MAX_MATCHES),
            "min_similarity": _ranged(float, "The least.", 0, 1),
        },
    ),
    "link": Command(
        Model.link,
        LinkedPair,
        "Align and score a new pair.",
        {
            "q": _query("The source text.", "他扮演了重要的角色。"),
            "target": _query("Its translation.", "He played an important role."),
            "pretokenized": _option(bool, "Keep the space-separated tokens."),
        },
        lambda options: (options.pop("q"), options.pop("target")),
    ),
    "compare": Command(
        Model.compare,
        Comparison,
        "Show the collocates that prefer one word, the other, or both.",
        {
            "q": _query("The first word, or both.", "strong powerful"),
            "second": _option(str, "The second word."),
        },
        _take_pair,
        defaults={"top": f"{SKETCH_TOP} for each relation"},
    ),
    "frequencies": Command(
        Model.frequencies, Frequencies, "List the commonest words or n-grams.", _LIST_FIELDS
    ),
    "keywords": Command(
        Model.keywords, Keywords, "List what is typical of a part of the text.", _LIST_FIELDS
    ),
    "synonym": Command(
        Model.synonym,
        Synonym,
        "Choose the closest synonym of a word.",
        {
            "q": _query("The word, or it and its choices.", "big large small"),
            "choice": _words("One choice; may be repeated."),
            "choices": _words("The choices, between tabs, commas or spaces."),
            "explain": _option(bool, "The evidence is always included.", exclude=True),
        },
        _take_question,
        section="association",
    ),
    "similar": Command(
        Model.similar,
        Similar,
        "List the words most like a word.",
        {"q": _query("One word.", "important"), "top": _ranged(int, "How many.", 1, MAX_SIMILAR)},
    ),
    "hits": Command(
        Model.hits,
        Hits,
        "Count the documents that satisfy an expression.",
        {"q": _query("Words, AND, OR, NOT and NEAR.", "play NEAR role")},
        section="association",
    ),
    "check": Command(
        Model.check,
        Check,
        "Find unlikely word pairs and prepositions in English text.",
        {"q": _query("The text.", "We learn knowledge.", MAX_TEXT_CHARACTERS)},
    ),
    "complete": Command(
        Model.complete,
        Completions,
        "Complete the beginning of a query.",
        {"q": _query("What has been typed.", "扮演")},
    ),
    "info": Command(_info, Info, "Describe the model."),
}


def answer(name: str, given: Options, model: Model) -> str:
    """Return a command's result as `--json` prints it."""
    command = COMMANDS[name]
    options = {command.keywords.get(option, option): value for option, value in given.items()}
    arguments = command.take_arguments(options)
    if command.result is Concordance and options.get("lines") == 0:
        _refuse_many(command.method(model, *arguments, **options | {"lines": 1}))
    return to_json(command.method(model, *arguments, **options))


def warm_up(model: Model) -> None:
    """Answer the examples of the commands that the page's own examples do not use."""
    for name in ("translate-query", "complete", "hits"):
        with suppress(XgraspError):
            example = (COMMANDS[name].parameters.model_fields["q"].examples or [""])[0]
            answer(name, {"q": example}, model)


def _refuse_many(found: Any) -> None:
    if found.hits > MOST_DOWNLOADED:
        raise QueryError(
            "many-lines",
            "there are over {limit:,} lines; ask for them with page and page_size",
            limit=MOST_DOWNLOADED,
        )
