"""`translate-query`: chooses a direction, tries what else may help, and says what it did."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from xgrasp.errors import QueryError
from xgrasp.settings import Settings
from xgrasp.store.snapshot import Snapshot
from xgrasp.translate.candidates import Candidate
from xgrasp.translate.chinese import GAP, as_in_bitext, has_chinese, known_parts, pieces_of
from xgrasp.translate.direction import Direction
from xgrasp.translate.lookup import Lookup
from xgrasp.translate.presenting import Presenter
from xgrasp.translate.ranking import select
from xgrasp.translate.results import Part, Translations
from xgrasp.translate.senses import fit_to_sentence, synonym_groups

MAX_GAPS = 5

_MOST_PARTS = 8
_PART_TRANSLATIONS = 3


class Request(NamedTuple):
    """A query and its options; see `Model.translate_query`."""

    query: str
    settings: Settings
    top: int
    examples: int
    patterns: bool
    context: str | None
    language: str | None


class Translator:
    """Answers queries in either language of a bitext."""

    def __init__(self, snapshot: Snapshot) -> None:
        bitext = snapshot.require_bitext()
        self._snapshot = snapshot
        self._directions = [Direction(snapshot, side) for side in (bitext.source, bitext.target)]

    def directions(self, query: str, language: str | None = None) -> list[Direction]:
        """Return the directions in which a query may be meant, the likelier first."""
        if language is not None:
            named = [each for each in self._directions if each.source.language.code == language]
            if not named:
                languages = " and ".join(each.source.language.code for each in self._directions)
                raise QueryError(f"the model's languages are {languages}, not {language}")
            return named[:1]
        chinese = [each for each in self._directions if each.characters]
        others = [each for each in self._directions if not each.characters]
        return chinese if chinese and has_chinese(query) else others + chinese

    def translate(self, request: Request) -> Translations:
        """Return a query's translations."""
        if len(GAP.findall(request.query)) > MAX_GAPS:
            raise QueryError(f"the query has more than {MAX_GAPS} gaps")
        lookup = self._likeliest_lookup(request)
        other_wording = _second_try(lookup, request)
        lookup = other_wording or lookup
        direction, found = lookup.direction, lookup.found
        chosen = _chosen(lookup, request)
        groups = synonym_groups(direction, chosen)
        presenter = Presenter(lookup, chosen, request.settings)
        result = Translations(
            query=request.query,
            language=direction.source.language.code,
            target_language=direction.target.language.code,
            occurrences=lookup.total,
            sampled=found.scale > 1,
            usage_checked=bool(direction.english and self._snapshot.general),
            second_try=as_in_bitext(direction, found, lookup.query) if other_wording else None,
            translations=presenter.translations(request.examples, request.patterns, groups),
            frames=presenter.frames(),
            parts=() if any(each.count for each in chosen) else _parts(lookup, request),
        )
        return replace(result, notes=tuple(_notes(result, len(found))))

    def _likeliest_lookup(self, request: Request) -> Lookup:
        """Search the side that has the query more often. Chinese text may quote English words."""
        lookups: list[Lookup] = []
        for direction in self.directions(request.query, request.language):
            if not (direction.characters and any(len(each.found) for each in lookups)):
                lookups.append(_look_up(direction, request.query, request))
        return max(lookups, key=lambda each: each.found.total)


def _look_up(direction: Direction, query: str, request: Request) -> Lookup:
    return Lookup(direction, query, request.settings.patterns.proximity, request.top)


def _chosen(lookup: Lookup, request: Request) -> list[Candidate]:
    if not request.context:
        return select(lookup.candidates, request.top)
    worthy = select(lookup.candidates, len(lookup.candidates))
    fit_to_sentence(lookup.direction, worthy, request.context)
    return sorted(worthy, key=lambda each: -each.score)[: request.top]


def _second_try(lookup: Lookup, request: Request) -> Lookup | None:
    """Look for the other region's wording, if the query itself has nothing to go by."""
    is_common = lookup.found.scale > 1
    if is_common or not lookup.direction.characters:
        return None
    if any(each.significant for each in lookup.candidates):
        return None
    from xgrasp.translate.regional import regional_wordings

    for wording in regional_wordings("…".join(pieces_of(lookup.query))):
        other = _look_up(lookup.direction, wording, request)
        if other.found.total > lookup.found.total and any(
            each.significant or (each.count and not lookup.evidence) for each in other.candidates
        ):
            return other
    return None


def _parts(lookup: Lookup, request: Request) -> tuple[Part, ...]:
    direction = lookup.direction
    if direction.characters:
        queries = known_parts(direction, direction.characters, lookup.query)
    else:
        queries = iter(lookup.found.pieces if len(lookup.found.pieces) > 1 else ())
    parts = []
    for query in dict.fromkeys(islice(queries, _MOST_PARTS)):
        part = _look_up(direction, query, request)
        chosen = select([each for each in part.candidates if each.count], _PART_TRANSLATIONS)
        if chosen:
            presenter = Presenter(part, chosen, request.settings)
            groups = synonym_groups(direction, chosen)
            translations = presenter.translations(min(request.examples, 1), False, groups)
            parts.append(Part(query, translations))
    return tuple(parts)


def _notes(result: Translations, sample_size: int) -> Iterator[str]:
    translations = result.translations
    if result.second_try:
        yield f"Second try: {result.second_try} is the query in Taiwan or mainland vocabulary."
    if result.sampled:
        yield f"Counts are estimated from a sample of {sample_size:,} sentence pairs."
    if not result.occurrences and (translations or result.parts):
        yield "The bitext does not have the whole query."
    if any(each.composed for each in translations):
        yield "A composed translation was put together from its words, and found in English text."
    if any(not (each.significant or each.composed) for each in translations):
        yield "A weak translation fails the significance test: it may be there by chance."
    if any(each.usage == "unattested" for each in translations):
        yield "Avoid an unattested translation: native English has its words, but seldom together."
    if translations and "en" not in (result.language, result.target_language):
        yield "Patterns and the usage check are only for translations into English."
    if translations and result.target_language == "en" and not result.usage_checked:
        yield "Usage was not checked: `xgrasp index` adds a corpus of native English."
