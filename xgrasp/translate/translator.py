"""`translate-query`: chooses a direction, tries what else may help, and says what it did."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from xgrasp.errors import QueryError
from xgrasp.index.nearest.results import Match
from xgrasp.settings import Settings
from xgrasp.store.origins import Where
from xgrasp.store.snapshot import Snapshot
from xgrasp.translate.direction import Direction
from xgrasp.translate.fallbacks import corrections, regional_lookup
from xgrasp.translate.find.characters import GAP
from xgrasp.translate.find.inflected import lacks_lemmas
from xgrasp.translate.lookup import Lookup
from xgrasp.translate.present.counting import distinct
from xgrasp.translate.present.presenting import Presenter
from xgrasp.translate.rank.usage import for_a_typical_fault, pair_in, rivals_of
from xgrasp.translate.results import FAIRLY_LIKELY, Entry, Part, Translations

MAX_GAPS = 5

_PART_TRANSLATIONS = 3
_SENTENCE_SIZE = 18
_MATCHES = 3, 0.6
"""How many matches a sentence gets, and their least similarity."""


class Request(NamedTuple):
    """A query and its options; see `Model.translate_query`."""

    query: str
    settings: Settings
    top: int
    examples: int
    patterns: bool
    context: str | None
    language: str | None
    where: Where | None
    min_confidence: float | None
    script: str = ""


class Translator:
    """Answers queries in either language of a bitext."""

    def __init__(self, snapshot: Snapshot) -> None:
        bitext = snapshot.require_bitext()
        self._directions = [Direction(snapshot, side) for side in (bitext.source, bitext.target)]

    def directions(self, query: str, language: str | None = None) -> list[Direction]:
        """Return the directions in which a query may be meant, the likelier first."""
        codes = [each.source.language.code for each in self._directions]
        if language is not None and language not in codes:
            raise QueryError(
                "other-language",
                "the model's languages are {source} and {target}, not {language}",
                source=codes[0],
                target=codes[1],
                language=language,
            )
        if language is not None:
            return [self._directions[codes.index(language)]]
        unspaced = [each for each in self._directions if each.characters]
        own = [each for each in unspaced if each.source.language.recognition.has_letters(query)]
        return own or [each for each in self._directions if not each.characters] + unspaced

    def translate(self, request: Request) -> Translations:
        """Return a query's translations."""
        if len(GAP.findall(request.query)) > MAX_GAPS:
            raise QueryError("many-gaps", "the query has more than {limit} gaps", limit=MAX_GAPS)
        directions = self.directions(request.query, request.language)
        is_fitted = request.settings.translation.method == "fitted"
        if request.where and not is_fitted:
            raise QueryError(
                "tables-are-whole",
                "the phrase tables count the whole bitext; leave out --where or --config paper",
            )
        if request.where:
            directions = [each.restricted(request.where) for each in directions]
        lookup = _likeliest_lookup(directions, request)
        result = Translations(request.query, "", "")
        if is_fitted and (regional := regional_lookup(lookup)):
            lookup, result = regional, replace(result, second_try=regional.as_in_bitext())
        if is_fitted:
            guesses, corrected = corrections(directions, lookup)
            result = replace(
                result, did_you_mean=guesses, corrected=corrected.query if corrected else None
            )
            lookup = corrected or lookup
        direction, found = lookup.direction, lookup.found
        presenter = Presenter(lookup, request.settings, request.top, request.script)
        dictionary = direction.dictionaries.outward if is_fitted else None
        entries = direction.dictionaries.entries(found.text)
        result = replace(
            result,
            language=direction.source.language.code,
            target_language=direction.target.language.code,
            occurrences=found.total,
            sampled=is_fitted and found.scale > 1,
            usage_checked=bool(direction.general),
            instead=self._instead(lookup),
            entries=tuple(Entry(dictionary.name, *each) for each in entries) if dictionary else (),
            translations=presenter.translations(request.examples, request.patterns),
            frames=presenter.frames(),
            parts=_parts(lookup, request) if is_fitted and not lookup.is_answered else (),
            matches=_matches(direction, request.query) if is_fitted and not found.total else (),
        )
        return replace(result, notes=tuple(_notes(result, lookup, is_fitted)))

    def _instead(self, lookup: Lookup) -> tuple[str, ...]:
        """Return what native text says for a query that would be flagged as a translation."""
        back, pieces = self._directions[not lookup.direction.is_reversed], lookup.found.pieces
        if not (back.general and len(pieces) == 2 and not lookup.listings):
            return ()
        if usual := for_a_typical_fault(back, *pieces):
            return usual
        pair = next(filter(None, map(pair_in, back.text.wordings(pieces))), None)
        if not (pair and lookup.ranked and rivals_of(back, pair, lookup.ranked[0].citation.lemmas)):
            return ()
        # The counts alone flag many right phrases, so the model judges it, as a translation.
        again = Lookup(back, lookup.ranked[0].citation.text, lookup.proximity)
        better = tuple(each.citation.text for each in again.ranked if not each.usage)
        is_flagged = any(it.usage and pair_in(it.citation.words) == pair for it in again.candidates)
        return better if is_flagged else ()


def _likeliest_lookup(directions: list[Direction], request: Request) -> Lookup:
    """Search the side that has the query more often. Unspaced text may quote the other's words."""
    lookups: list[Lookup] = []
    for direction in directions:
        if not (direction.characters and any(each.hits or each.listings for each in lookups)):
            options = request.settings.patterns.proximity, request.context, request.min_confidence
            lookups.append(Lookup(direction, request.query, *options))

    def evidence(each: Lookup) -> tuple[int, bool, bool]:
        has_letters = each.direction.source.language.recognition.has_letters(request.query)
        return each.hits.total, bool(each.listings), has_letters

    return max(lookups, key=evidence)


def _matches(direction: Direction, query: str) -> tuple[Match, ...]:
    if direction.source.language.size_of(query) < _SENTENCE_SIZE:
        return ()
    from xgrasp.index.nearest.memory import Memory

    side = replace(direction.translated, tokens=direction.source)
    return Memory(direction.bitext, side, direction.characters).nearest(query, *_MATCHES)


def _parts(lookup: Lookup, request: Request) -> tuple[Part, ...]:
    from xgrasp.translate.known_parts import known_parts

    parts = []
    for part in known_parts(lookup):
        presenter = Presenter(part, request.settings, _PART_TRANSLATIONS, request.script)
        parts.append(Part(part.query, presenter.translations(min(request.examples, 1), False)))
    return tuple(parts)


def _notes(result: Translations, lookup: Lookup, is_fitted: bool) -> Iterator[str]:
    translations, is_analysed = result.translations, lookup.direction.target.language.is_analysed
    for store in (lookup.direction.source, lookup.direction.target):
        if lacks_lemmas(store):
            yield f"The model lacks lemmas for {store.language.code}: `xgrasp upgrade` adds them."
    if result.second_try:
        yield f"Second try: {result.second_try} is the query in another region's vocabulary."
    if result.corrected:
        yield f"Nothing sure was found for the query, so these are for {result.corrected}."
    if result.instead:
        yield f"Avoid this phrase: native text seldom has it. It says {', '.join(result.instead)}."
    if result.sampled:
        yield f"Translations are counted in a sample of {len(lookup.found):,} sentence pairs."
    if not result.occurrences and (translations or result.parts):
        yield "The bitext does not have the whole query."
    if any(each.is_doubtful and each.usage != "unattested" for each in translations):
        yield "A doubtful translation may well be wrong: read its examples before you use it."
    if translations and lookup.min_confidence is None and is_fitted:
        longer = distinct(lookup.listed(FAIRLY_LIKELY), len(lookup.found))
        if any(each not in lookup.ranked and not each.usage for each, _ in longer):
            option = f"--min-confidence {FAIRLY_LIKELY}"
            yield f"Less certain translations are left out: {option} lists them."
    if any(each.composed for each in translations):
        yield "A composed translation was put together from its words, and found in other text."
    if any(each.count and not (each.significant or each.dictionary) for each in translations):
        yield "A weak translation fails the significance test: it may be there by chance."
    if any(each.usage == "unattested" for each in translations):
        yield "Avoid an unattested translation: native text has its words, but seldom together."
    if translations and not (is_analysed or lookup.direction.source.language.is_analysed):
        yield "These languages have no patterns and no usage check."
    if translations and is_analysed and not result.usage_checked:
        command = f"xgrasp index --lang {result.target_language}"
        yield f"Usage was not checked: `{command}` adds a corpus of native text."
