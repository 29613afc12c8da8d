"""The main view: all that a model has on a word or phrase, in either language."""

from dataclasses import dataclass
from functools import partial

from xgrasp.api.model import Model
from xgrasp.grasp.results import Collocations, Patterns
from xgrasp.languages.tagset import PARTS_OF_SPEECH
from xgrasp.store.snapshot import DEFAULT_LANGUAGE
from xgrasp.thesaurus.results import SimilarWord
from xgrasp.translate.results import Translation, Translations
from xgrasp.web.page.address import Address

_TRANSLATIONS = 8
_PATTERNS = 6
_SIMILAR_WORDS = 10


@dataclass(frozen=True)
class Lookup:
    """A query's translations, and its usage or, if its language has no tags, the chosen one's."""

    translations: Translations | None
    chosen: Translation | None
    asks_source: bool
    """Whether the query is in the bitext's source language."""
    words: str
    """Whose usage is shown: the query, its correction, or the chosen translation."""
    patterns: Patterns | None
    sketch: Collocations | None
    similar: tuple[SimilarWord, ...]

    @property
    def is_answer(self) -> bool:
        """Whether there is anything to show."""
        found = self.translations
        return bool(self.chosen or self.patterns or (found and (found.parts or found.entries)))


def shows_usage(language: str) -> bool:
    """Say whether the main view shows a language's patterns. It has glosses for one set of tags."""
    return language == DEFAULT_LANGUAGE


def look_up(model: Model, address: Address) -> Lookup:
    """Ask whichever halves the model has."""
    info = model.info()
    translations = chosen = patterns = sketch = None
    if "bitext" in info.inputs:
        translations = model.translate_query(
            address.q,
            top=_TRANSLATIONS,
            proximity=address.proximity,
            examples=address.examples,
            patterns=False,
        )
        chosen = _chosen(translations, address.t)
    is_analysed = translations is None or shows_usage(translations.language)
    words = address.q
    if is_analysed:
        patterns = _patterns(model, words, address)
        if not patterns and translations and translations.corrected:
            words = translations.corrected
            patterns = _patterns(model, words, address)
    elif chosen and translations and shows_usage(translations.target_language):
        words, patterns = chosen.text, _patterns(model, chosen.lemmas, address)
    similar: tuple[SimilarWord, ...] = ()
    if is_analysed and patterns and len(patterns.lemmas) == len(words.split()) == 1:
        sketch = model.collocations(words, pos=address.pos, corpus=patterns.corpus)
        similar = _similar(model, sketch)
    asks_source = bool(translations and translations.language == model.settings.text.src_lang)
    return Lookup(translations, chosen, asks_source, words, patterns, sketch, similar)


def _chosen(translations: Translations, text: str | None) -> Translation | None:
    """Return the translation that was asked for, else the first: a rebuild may have dropped it."""
    listed = translations.translations
    return next((each for each in listed if each.text == text), listed[0] if listed else None)


def _patterns(model: Model, words: str, address: Address) -> Patterns | None:
    """Return the patterns of the general corpus, else those of the bitext."""
    ask = partial(model.patterns, words, proximity=address.proximity, top=_PATTERNS, examples=1)
    found = ask(corpus=address.corpus)
    if not found.hits and found.corpus == "general" and _has_analysed_bitext(model):
        found = ask(corpus="bitext")
    return found if found.hits else None


def _has_analysed_bitext(model: Model) -> bool:
    languages = model.settings.text.src_lang, model.settings.text.tgt_lang
    return "bitext" in model.info().inputs and any(map(shows_usage, languages))


def _similar(model: Model, sketch: Collocations) -> tuple[SimilarWord, ...]:
    if sketch.lemma is None or sketch.pos not in PARTS_OF_SPEECH:
        return ()
    return tuple(model.similar(sketch.lemma, pos=sketch.pos, top=_SIMILAR_WORDS).similar)
