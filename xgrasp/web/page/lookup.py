"""The main view: all that a model has on a word or phrase, in either language."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from xgrasp.api.model import Model
from xgrasp.errors import ModelError, QueryError
from xgrasp.grasp.results import ClassPattern, Collocations, Pattern, Patterns
from xgrasp.languages import get_language
from xgrasp.languages.tagset import PARTS_OF_SPEECH
from xgrasp.store.manifest import BITEXT
from xgrasp.store.snapshot import DEFAULT_LANGUAGE
from xgrasp.thesaurus.results import SimilarWord
from xgrasp.translate.results import Translation, Translations
from xgrasp.web.page.address import Address
from xgrasp.web.page.scope import Scope, scope_of

_TRANSLATIONS = 8
_PATTERNS = 6
_INSTANCES = 4
_LEAST_IN_CLASS = 2
_SIMILAR_WORDS = 10


class Usage(NamedTuple):
    """The patterns of some words, with only the rows that are shown and downloaded."""

    words: str
    patterns: Patterns
    scope: Scope


class Sketch(NamedTuple):
    """What goes with one word, and the words like it."""

    found: Collocations
    similar: tuple[SimilarWord, ...]
    scope: Scope


@dataclass(frozen=True)
class Lookup:
    """A query's translations, its sketch, and its own patterns or the chosen translation's."""

    words: str
    """The query, or what was looked up in its place."""
    language: str
    translations: Translations | None
    chosen: Translation | None
    bitext: Scope
    asks_source: bool
    """Whether the query is in the bitext's source language."""
    sides: dict[str, str]
    """By language, the words whose patterns can be shown."""
    usage: Usage | None
    sketch: Sketch | None

    @property
    def is_answer(self) -> bool:
        """Whether there is anything to show."""
        found = self.translations
        extras = found and (found.parts or found.entries or found.matches)
        return bool(self.chosen or self.usage or extras)

    @property
    def scopes(self) -> list[Scope]:
        """The texts that were read."""
        return [self.bitext] * bool(self.translations) + [
            each.scope for each in (self.usage, self.sketch) if each
        ]

    def is_to_avoid(self, language: str) -> bool:
        """Say whether the words of one side are a wording that the page warns against."""
        if language == self.language:
            return bool(self.translations and self.translations.instead)
        return bool(self.chosen and self.chosen.usage == "unattested")


def look_up(model: Model, address: Address, scope: Scope) -> Lookup:
    """Ask whichever halves the model has."""
    words, language, source = address.q, scope.language, model.settings.text.src_lang
    bitext = scope_of(model.info(), address, source, BITEXT)
    translations = chosen = None
    if bitext.corpus:
        translations = model.translate_query(
            words,
            top=_TRANSLATIONS,
            proximity=address.proximity,
            examples=address.examples,
            patterns=False,
            where=bitext.where,
        )
        chosen, language = _chosen(translations, address.t), translations.language
    own = None
    if translations and translations.corrected:
        # The general corpus may well know a word that the bitext lacks.
        own = _usage(model, address, language, words, words)
        words = words if own else translations.corrected
    sides = {language: (words, words)}
    if translations and chosen:
        sides[translations.target_language] = chosen.text, chosen.lemmas
    sides = {code: each for code, each in sides.items() if get_language(code).is_analysed}
    usage = None
    for code in sorted(sides, key=lambda code: (code != address.usage, code != DEFAULT_LANGUAGE)):
        usage = own if own and code == language else _usage(model, address, code, *sides[code])
        if usage:
            break
    sketch = _sketch(model, address, language, words, usage) if language in sides else None
    shown = {code: each[0] for code, each in sides.items()}
    asks_source = language == source
    return Lookup(words, language, translations, chosen, bitext, asks_source, shown, usage, sketch)


def _chosen(translations: Translations, text: str | None) -> Translation | None:
    """Return the translation that was asked for, else the first: a rebuild may have dropped it."""
    listed = translations.translations
    return next((each for each in listed if each.text == text), listed[0] if listed else None)


def _scopes(model: Model, address: Address, language: str) -> list[Scope]:
    """Return the language's text and then, unless the reader chose that one, its other text."""
    first = scope_of(model.info(), address, language)
    others = () if address.corpus or first.where else first.others
    return [first] * bool(first.corpus) + [
        scope_of(model.info(), address, language, corpus) for corpus in others
    ]


def _usage(model: Model, address: Address, language: str, words: str, query: str) -> Usage | None:
    for scope in _scopes(model, address, language):
        try:
            found = model.patterns(
                query,
                top=_PATTERNS,
                examples=1,
                proximity=address.proximity,
                collocations=False,
                **scope.options,
            )
        except ModelError as error:
            if error.code != "needs-upgrade":
                raise
            continue
        if found.hits:
            lists = (_shown(each) for each in (found.between, found.before, found.after))
            found = replace(found, between=next(lists), before=next(lists), after=next(lists))
            main = (replace(each, instances=each.instances[:_INSTANCES]) for each in found.main)
            return Usage(words, replace(found, main=tuple(main)), scope)
    return None


def _shown(patterns: tuple[Pattern, ...]) -> tuple[Pattern, ...]:
    """A noun class is listed with the whole number of its clear lines, and not with its share."""
    return tuple(
        replace(each, count=each.clear_hits, instances=(), examples=(), citations=())
        if isinstance(each, ClassPattern)
        else replace(each, instances=each.instances[:_INSTANCES])
        for each in patterns
        if not isinstance(each, ClassPattern) or each.clear_hits >= _LEAST_IN_CLASS
    )


def _sketch(
    model: Model, address: Address, language: str, word: str, usage: Usage | None
) -> Sketch | None:
    is_own = usage is not None and usage.scope.language == language
    for scope in [usage.scope] if usage and is_own else _scopes(model, address, language):
        try:
            found = model.collocations(word, pos=address.pos, **scope.options)
        except (QueryError, ModelError) as error:
            if error.code not in ("one-word", "needs-upgrade"):
                raise
            continue
        if found.lemma and found.count:
            return Sketch(found, _similar(model, found, language), scope)
    return None


def _similar(model: Model, found: Collocations, language: str) -> tuple[SimilarWord, ...]:
    if found.lemma is None or found.pos not in PARTS_OF_SPEECH:
        return ()
    similar = model.similar(found.lemma, pos=found.pos, top=_SIMILAR_WORDS, lang=language)
    return tuple(similar.similar)
