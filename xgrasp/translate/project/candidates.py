"""Gathers a query's candidates from the links, the tables, the dictionaries and its own words."""

from dataclasses import dataclass, field

import numpy as np

from alignment.phrases.significance import significance
from xgrasp.index.counting import largest
from xgrasp.translate.cite.citation import (
    Citation,
    Use,
    by_word_order,
    cite,
    cite_as_given,
    head_of,
    skeleton,
)
from xgrasp.translate.cite.inflected import DictionaryForms
from xgrasp.translate.cite.reading import Reader, bounds
from xgrasp.translate.cite.text import GAP, Wording
from xgrasp.translate.direction import Direction
from xgrasp.translate.find.characters import likeliest_words
from xgrasp.translate.find.inflected import is_inflected
from xgrasp.translate.find.occurrences import INSIDE, Occurrences, fill_a_clause, spread
from xgrasp.translate.project.composition import compositions
from xgrasp.translate.project.dictionaries import GLOSSARY, Listed
from xgrasp.translate.project.locating import Locator
from xgrasp.translate.project.spans import (
    NO_USES,
    Uses,
    joined,
    pooled_spans,
    recurring_frames,
    recurring_runs,
)
from xgrasp.translate.project.tables import TableRow, Tables
from xgrasp.translate.project.windows import Windows
from xgrasp.translate.results import Usage
from xgrasp.translate.roles import ARTICLE

_POOLS, _RUNS, _FRAMES = 9, 2, 6
_USES_TO_READ, _WORDINGS_TO_READ = 30, 6
_TABLE_ROWS, _NEW_TABLE_ROWS, _ALL_TABLE_ROWS = 16, 4, 30
_DICTIONARY_SENSES = 8
_COMPOSED = 5
_OTHER_ORDER_SHARE = 0.1
_ENOUGH_TO_COMPOSE_NOTHING = 10


@dataclass(eq=False)
class Candidate:
    """A translation that is in the running, and where it came from."""

    citation: Citation
    uses: Uses = NO_USES
    listings: list[Listed] = field(default_factory=list)
    table_row: TableRow | None = None
    usage: Usage | None = None
    replaces: "tuple[Candidate, float] | None" = None
    """The translationese that native text says this for, and its share of the alternatives."""
    confidence: float = 0.0

    @property
    def is_composed(self) -> bool:
        """Whether it is put together from words, and nothing else gives it."""
        return not (len(self.uses.rows) or self.listings)


class Candidates:
    """Candidates by their identity, so that the spellings of one wording are one candidate."""

    def __init__(self, direction: Direction, found: Occurrences, windows: Windows) -> None:
        self._direction, self._found, self._windows = direction, found, windows
        self._texts = direction.text, direction.native_text
        self._identity = direction.target.language.citing.identity
        self._by_identity: dict[str, Candidate] = {}
        self._forms = DictionaryForms(direction, found, windows)
        roles = direction.source_roles.take(direction.source.words.take(found.tokens[:1]))
        self._locator = Locator(direction.text, windows)
        self.reader = Reader(direction.text, windows, roles)

    def all(self) -> list[Candidate]:
        """Return what has been gathered."""
        return list(self._by_identity.values())

    def add_pools(self) -> None:
        """Add what the links give."""
        is_clause = fill_a_clause(self._direction, self._found.tokens)
        pools = pooled_spans(self._windows, self._found.kinds, _POOLS)
        if GAP.text in self._found.text:
            pools += recurring_frames(self._windows, self._direction.lexicon.other, _FRAMES)
        for uses in pools + recurring_runs(self._windows, is_clause, _RUNS):
            self._add_uses(uses)

    def add_table_rows(self) -> None:
        """Give the tables' evidence to the candidates, and add their commonest other wordings."""
        direction, found = self._direction, self._found
        if direction.is_reversed:
            return
        by_lemmas = {_key(each.citation): each for each in reversed(self.all())}
        rows = Tables(direction.bitext).rows(found.tokens[found.kinds != INSIDE], _TABLE_ROWS)
        for rank, row in enumerate(sorted(rows, key=lambda row: -row.exclusiveness)):
            citation = Citation("", tuple(map(direction.text.word, row.target)), 0, 0)
            candidate = by_lemmas.get(_key(citation))
            is_new = candidate is None and rank < _NEW_TABLE_ROWS
            if is_new and len((uses := self._locator.uses(_scattered(citation, row))).rows):
                candidate = self._add_uses(uses)
            if candidate and not candidate.table_row:
                candidate.table_row = row

    def table_answers(self) -> list[tuple[Candidate, int, float]]:
        """Return the tables' own translations, most significant first, with count and score."""
        direction, found, tables = self._direction, self._found, Tables(self._direction.bitext)
        if not direction.is_reversed:
            rows = tables.rows(found.tokens[found.kinds != INSIDE], _ALL_TABLE_ROWS)
        else:
            # Only source phrases can be looked up, so those that the links lead to are tried.
            pools = pooled_spans(self._windows, found.kinds, _ALL_TABLE_ROWS) if len(found) else []
            spans = (
                spread(*(self._windows.positions[each.rows, edge] for edge in bounds(each.kept)))
                for each in pools
            )
            asked = set(direction.source.word_lemmas[direction.source.words[found.tokens]].flat)
            rows = [
                row._replace(target=row.source)
                for span in spans
                for row in tables.rows(span, _ALL_TABLE_ROWS)
                if {
                    direction.source.word_lemmas[word]
                    for word in row.target
                    if direction.source_roles[word] != ARTICLE
                }
                == asked
            ]
        counts = np.array([row.sentence_counts for row in rows]).reshape(-1, 3).T
        scores = significance(counts[0], counts[1], counts[2], len(direction.bitext))
        answers: dict[str, tuple[Candidate, int, float]] = {}
        for index in largest(scores, len(rows)).tolist():
            row, words = rows[index], tuple(map(direction.text.word, rows[index].target))
            if row.kind == "skip" and not direction.is_reversed:
                words = tuple(word._replace(text=word.lemma) for word in words)
            text = direction.text.written(words)
            citation = cite_as_given(text, " ".join(word.text for word in words), *self._texts)
            uses = self._locator.uses(_scattered(citation, row))
            candidate = Candidate(citation, uses, confidence=row.forward)
            answers.setdefault(text, (candidate, row.sentence_counts[0], scores.item(index)))
        return list(answers.values())

    def add_listings(self, listings: list[Listed]) -> None:
        """Add what the dictionaries give. Their wording mostly goes before the bitext's."""
        for index, listed in enumerate(listings):
            known = self._by_identity.get(self._identity(listed.text))
            if known and (known.listings or _is_as_good(known.citation, listed)):
                known.listings.append(listed)
            elif known or index < _DICTIONARY_SENSES:
                citation = cite_as_given(listed.text, self._cut(listed.text), *self._texts)
                candidate = self.add(citation)
                candidate.citation = citation
                candidate.listings.append(listed)

    def add_compositions(self) -> None:
        """Add word-for-word translations that text bears out, unless the query is common."""
        if self._found.total < _ENOUGH_TO_COMPOSE_NOTHING:
            known = {skeleton(each.citation.words) for each in self.all()}
            found = compositions(self._direction, self._found.pieces, 2 * _COMPOSED)
            for words in [each for each in found if skeleton(each) not in known][:_COMPOSED]:
                use = Use(words, 1)
                self.add(self._forms.mended(cite([use], *self._texts), NO_USES, [use]))

    def add(self, citation: Citation, linked: Uses = NO_USES) -> Candidate:
        """Add a wording with all its uses, of which the links have shown some."""
        identity = self._identity(citation.text)
        if not (candidate := self._by_identity.get(identity)):
            candidate = self._by_identity[identity] = Candidate(citation)
        candidate.uses = joined([candidate.uses, linked, self._locator.uses(citation.words)])
        return candidate

    def _add_uses(self, uses: Uses) -> Candidate:
        """Add the usual wording of some uses, and another order of its words if that is common."""
        read = uses.take(largest(np.round(uses.weights, 1), _USES_TO_READ))
        wordings = self.reader.read(read, _WORDINGS_TO_READ)
        usual, *others = by_word_order(wordings, *self._texts)
        whole = [use for other in others[:1] for use in other if GAP not in use.words]
        citation = self._forms.mended(cite(usual, *self._texts), read, wordings)
        is_common = sum(use.count for use in whole) > _OTHER_ORDER_SHARE * len(read.rows)
        if is_common and not is_inflected(self._direction.target):
            other = self._forms.mended(cite(whole, *self._texts), read, whole)
            # "waste time" and "a waste of time" each take their own.
            is_others = np.isin(uses.rows, self._locator.uses(other.words).rows)
            self.add(other, uses.take(is_others))
            uses = uses.take(~is_others)
        return self.add(citation, uses)

    def _cut(self, phrase: str) -> str:
        target = self._direction.target
        if target.language.is_spaced or target.lemma_count(folded := target.language.fold(phrase)):
            return phrase
        return " ".join(likeliest_words(target, folded))


def _is_as_good(citation: Citation, listed: Listed) -> bool:
    """Text knows the article of a verb's object, which the built-in dictionary may leave out."""
    is_verb_phrase = (
        len(citation.words) > max(2, len(listed.text.split())) and head_of(citation.words) == 0
    )
    is_whole = is_verb_phrase and GAP not in citation.words and listed.source != GLOSSARY
    return is_whole or citation.text == listed.text


def _scattered(citation: Citation, row: TableRow) -> Wording:
    """A skip-phrase does not say where its gap is, so it may be anywhere."""
    gapped = tuple(each for word in citation.words for each in (GAP, word))[1:]
    return gapped if row.kind == "skip" else citation.words


def _key(citation: Citation) -> frozenset[str]:
    """Return the lemmas that a pool would have kept: skip-phrases have no function words."""
    lemmas = citation.lemmas
    return frozenset([lemmas[0], lemmas[-1], *(word.lemma for word in citation.content)])
