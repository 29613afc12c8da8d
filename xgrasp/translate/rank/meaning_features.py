"""Whether each candidate means what the query does, by the bitext and the dictionary."""

import math
import re
from collections.abc import Sequence

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.equivalents import frequencies, lemmas_at
from xgrasp.languages import Language
from xgrasp.store.sorted_keys import is_among
from xgrasp.translate.cite.citation import skeleton
from xgrasp.translate.direction import Direction
from xgrasp.translate.find.occurrences import Occurrences
from xgrasp.translate.project.candidates import Candidate
from xgrasp.translate.project.dictionaries import GLOSSARY
from xgrasp.translate.rank.features import Features, as_columns, mean_of

_MOST_PIECES = _MOST_BACK_TRANSLATIONS = 8
_FAINTEST_TIE = 0.003


def meaning_features(
    direction: Direction, found: Occurrences, candidates: Sequence[Candidate]
) -> Features:
    """Describe each candidate."""
    own, other = direction.source.language, direction.target.language
    dictionaries, pieces = direction.dictionaries, list(found.pieces[:_MOST_PIECES]) or [""]
    names = list({word.lemma: 0 for each in candidates for word in each.citation.words})
    # A word is also explained by the query as one token, or by a character of it.
    characters = list(found.text[:_MOST_PIECES]) if direction.characters else []
    ties = _ties(direction, [*pieces, found.text, *characters], names)
    to_any = dict(zip(names, ties.max(axis=0).tolist(), strict=True))
    ties = np.maximum(ties[: len(pieces)], ties[len(pieces)])
    to_pieces = dict(zip(names, ties.T.tolist(), strict=True))
    has_dictionary = bool(dictionaries.outward or dictionaries.inward)
    senses = [
        _units(other, [each.text for each in dictionaries.translations(part)])
        for part in (characters if len(pieces) == 1 else pieces)
        if part != found.text and has_dictionary
    ]
    listed = {word.lemma for each in candidates if each.listings for word in each.citation.content}
    # "unhappy" is linked to the 快乐 of 不快乐, and so looks like a translation of it.
    opposites = {prefix + name for prefix in other.citing.negating_prefixes for name in names}
    asked = _units(own, found.pieces)

    def likeness(texts: list[str]) -> float:
        units = _units(own, texts)
        return 2 * len(units & asked) / max(len(units) + len(asked), 1)

    def describe(candidate: Candidate, elsewhere: list[list[str]]) -> dict[str, float]:
        citation, listings = candidate.citation, candidate.listings
        lemmas = [word.lemma for word in citation.content]
        covered = list(
            map(max, zip(*(to_pieces[word.lemma] for word in citation.said), strict=True))
        )
        explained = list(map(to_any.__getitem__, lemmas))
        order = [each.index(max(each)) for each in map(to_pieces.__getitem__, lemmas) if any(each)]
        units = _units(other, [*lemmas, *(word.text for word in citation.content)])
        back = [
            each for each in dictionaries.back_translations(citation.text) if each != found.text
        ]
        round_trips = list(map(likeness, elsewhere))
        return {
            "query_words_tied": mean_of(covered),
            "least_tied_query_word": min(covered),
            "own_words_tied": mean_of(explained),
            "least_tied_own_word": min(explained),
            "first_word_tied": to_any[citation.said[0].lemma],
            "last_word_tied": to_any[citation.said[-1].lemma],
            "in_query_order": order == sorted(order),
            "repeats_a_piece": len(order) - len(set(order)),
            "query_words_glossed": mean_of([not units.isdisjoint(each) for each in senses]),
            "own_words_glossed": mean_of(
                [any(it in each for each in senses) for it in units if senses]
            ),
            "back_translations": math.log1p(len(back)) if has_dictionary else -1,
            "back_likeness": max([-1, *(likeness([it]) for it in back[:_MOST_BACK_TRANSLATIONS])]),
            "round_trip": mean_of(round_trips),
            "best_round_trip": max(round_trips, default=-1),
            "in_dictionary": bool(listings),
            "sense": listings[0].rank if listings else 0,
            "marked_sense": bool(listings) and listings[0].is_marked,
            "in_glossary": bool(listings) and listings[0].source == GLOSSARY,
            "dictionary_words": len(listed.intersection(lemmas)) / len(lemmas),
            "negates_a_rival": not (listings or opposites.isdisjoint(lemmas)),
        }

    return as_columns(map(describe, candidates, _sources_elsewhere(direction, found, candidates)))


def _ties(direction: Direction, sources: list[str], targets: list[str]) -> Array:
    """Return the strength of each pair's tie. A single link is the use itself, and shows little."""
    lexicon = direction.lexicon
    rows, columns = lexicon.side.lemma_ids(sources), lexicon.other.lemma_ids(targets)
    counts = lexicon.link_counts(*np.broadcast_arrays(rows[:, None], columns))
    uses = np.outer(frequencies(lexicon.side, rows), frequencies(lexicon.other, columns))
    strengths = np.maximum(counts - 0.8, 0) / np.sqrt(np.maximum(uses, 1))
    return np.asarray(np.log1p(strengths / _FAINTEST_TIE))


def _sources_elsewhere(
    direction: Direction, found: Occurrences, candidates: Sequence[Candidate]
) -> list[list[list[str]]]:
    """Return the lemmas that each candidate is linked to in some pairs that lack the query."""
    spans = [
        (index, *span)
        for index, each in enumerate(candidates)
        for span in direction.text.sightings(skeleton(each.citation.words)).spans[::3]
    ]
    table = np.array(spans, np.int64).reshape(-1, 3)
    segments = direction.target.sentence_of(table[:, 1])
    is_other = ~is_among(found.all_segments, segments)
    (owners, firsts, lasts), links = (
        table[is_other].T,
        direction.lexicon.links_of(segments[is_other]),
    )
    is_own = (links.other >= firsts.take(links.rows)) & (links.other <= lasts.take(links.rows))
    lemmas = direction.source.lemmas.take(lemmas_at(direction.source, links.own[is_own]))
    linked: list[list[str]] = [[] for _ in owners]
    for row, lemma in zip(links.rows[is_own].tolist(), lemmas, strict=True):
        linked[row].append(lemma)
    sources: list[list[list[str]]] = [[] for _ in candidates]
    for owner, each in zip(owners.tolist(), linked, strict=True):
        sources[owner].append(each)
    return sources


def _units(language: Language, texts: Sequence[str]) -> set[str]:
    """Return the words of some texts, or their characters in a language that has no spaces."""
    return set(re.findall(r"\w+" if language.is_spaced else r"\w", " ".join(texts).lower()))
