"""What a candidate's own words say of it, and what the texts, tables and dictionaries do."""

import math
from collections.abc import Sequence

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.equivalents import frequencies
from xgrasp.translate.cite.citation import head_of
from xgrasp.translate.cite.text import GAP
from xgrasp.translate.direction import Direction
from xgrasp.translate.find.occurrences import Occurrences
from xgrasp.translate.project.candidates import Candidate
from xgrasp.translate.project.dictionaries import GLOSSARY
from xgrasp.translate.rank.link_features import Features
from xgrasp.translate.roles import ADJECTIVE, ADVERB, NOUN, PARTICLE, PREPOSITION, VERB, reads_tags

_MOST_PIECES = 8
_FAINTEST_TIE = 0.003
_FAMILIAR_SHARE = 1e-4
_TRANSLATIONS_FOR_CLASS = 6


def word_features(
    direction: Direction, found: Occurrences, candidates: Sequence[Candidate]
) -> Features:
    """Describe each candidate."""
    query = _Query(direction, found, candidates)
    described = [query.describe(each) for each in candidates]
    columns = np.array([list(each.values()) for each in described], np.float64).T
    return dict(zip(described[0], columns, strict=True))


class _Query:
    """What is worked out once for all of a query's candidates."""

    def __init__(
        self, direction: Direction, found: Occurrences, candidates: Sequence[Candidate]
    ) -> None:
        self._direction, self._found = direction, found
        source, target = direction.lexicon.side, direction.lexicon.other
        pieces = list(found.pieces[:_MOST_PIECES]) or [""]
        names = list({word.lemma: 0 for each in candidates for word in each.citation.words})
        # A word is also explained by the query as one token, or by a character of it.
        others = [found.text, *found.text[:_MOST_PIECES]] if direction.characters else []
        sources, targets = source.lemma_ids([*pieces, *others]), target.lemma_ids(names)
        ties = _ties(direction, sources, targets)
        if direction.characters:
            ties[: len(pieces)] = np.maximum(ties[: len(pieces)], ties[len(pieces)])
        ties = np.log(ties + _FAINTEST_TIE) - math.log(_FAINTEST_TIE)
        self._to_pieces = dict(zip(names, ties[: len(pieces)].T.tolist(), strict=True))
        self._to_any = dict(zip(names, ties.max(axis=0).tolist(), strict=True))
        shares = (frequencies(target, targets) + 1) / (target.token_count + 1)
        familiar = np.log(np.minimum(shares / _FAMILIAR_SHARE, 1))
        self._familiar = dict(zip(names, familiar.tolist(), strict=True))
        self._size = max(source.language.size_of(found.text), 1)
        self._opens_with_verb = self._share_of(sources.item(0), VERB)
        self._opens_with_preposition = self._share_of(sources.item(0), PREPOSITION)
        self._ends_with_noun = self._share_of(sources.item(len(pieces) - 1), NOUN)
        roles = direction.source_roles.take(source.words.take(found.tokens[:1]))
        self._has_function_word = bool((roles == PREPOSITION).any())
        self._glossed = {
            word.lemma for each in candidates if each.listings for word in each.citation.content
        }

    def describe(self, candidate: Candidate) -> dict[str, float]:
        direction, found, citation = self._direction, self._found, candidate.citation
        words, lemmas = citation.words, [word.lemma for word in citation.content]
        said = [word for word in words if not word.is_optional] or words
        to_pieces = list(
            map(max, zip(*(self._to_pieces[word.lemma] for word in said), strict=True))
        )
        to_words = list(map(self._to_any.__getitem__, lemmas))
        count = len(candidate.uses.rows) * found.scale
        ratio = math.log(direction.target.language.size_of(citation.text) / self._size)
        is_phrase, is_verb = len(said) > 1, head_of(words) is not None
        has_slot, row, listings = GAP.text in found.text, candidate.table_row, candidate.listings
        first, last = said[0].role, said[-1].role
        familiar = min(map(self._familiar.__getitem__, lemmas))
        is_composed = candidate.composed and not candidate.replaces
        shape = {
            "query_words_tied": sum(to_pieces) / len(to_pieces),
            "least_tied_query_word": min(to_pieces),
            "own_words_tied": sum(to_words) / len(to_words),
            "least_tied_own_word": min(to_words),
            "familiar": familiar,
            "backward": math.log((count + 0.5) / (max(citation.in_bitext, count) + 2)),
            "phrase_in_bitext": is_phrase * math.log1p(max(citation.in_bitext - count, 0)),
            "phrase_in_general": is_phrase * math.log1p(citation.in_general),
            "not_in_general": bool(direction.general)
            * (not citation.in_general)
            * math.log(2 + count),
            "shorter": max(-ratio, 0),
            "longer": max(ratio, 0),
            "fewer_words": min(max(len(found.pieces) - len(lemmas), 0), 2),
            "more_words": min(max(len(lemmas) - len(found.pieces), 0), 3),
            "one_word": not is_phrase,
            "only_function_words": all(word.role < PARTICLE for word in words),
            "verb": is_verb,
            "verb_for_verb": is_verb * self._opens_with_verb,
            "noun_for_noun": (last == NOUN) * self._ends_with_noun,
            "verb_after_noun": any(word.role == NOUN for word in said) and last == VERB,
            "ends_in_modifier": is_phrase and last in (ADJECTIVE, ADVERB) and not is_verb,
            "opens_with_preposition": is_phrase and first == PREPOSITION,
            "preposition_for_preposition": (PREPOSITION in (first, last))
            * self._opens_with_preposition,
            "opens_with_function_word": is_phrase and first < PREPOSITION,
            "noun_and_preposition": is_phrase and last == PREPOSITION and said[-2].role == NOUN,
            "ends_in_preposition": is_phrase and last == PREPOSITION,
            "ends_in_function_word": is_phrase and last < PREPOSITION,
            "preposition_for_slot": has_slot and last == PREPOSITION,
            "slot_for_slot": GAP in words and has_slot,
            "slot_for_none": GAP in words and not has_slot,
            "slot_for_function_word": GAP in words and self._has_function_word,
            "is_headword": bool(direction.dictionaries.reading(citation.text)),
            "untagged_phrase": is_phrase and not reads_tags(direction.target),
            "untagged_longer": ratio * (not reads_tags(direction.target)),
        }
        # A dictionary's wording is whole and apt, however it looks.
        return (dict.fromkeys(shape, 0.0) if listings else shape) | {
            "bias": 1,
            "in_table": math.log1p(row.sentence_counts[0]) if row else 0,
            "table_probability": math.sqrt(row.forward) if row else 0,
            "in_dictionary": bool(listings),
            "later_sense": math.log1p(listings[0].rank) if listings else 0,
            "marked_sense": bool(listings) and listings[0].is_marked,
            "only_in_dictionary": bool(listings) * (not count) * math.log1p(found.total),
            "dictionary_explains": bool(listings) * max(len(said) - 2, 0) ** 0.5,
            "dictionary_familiar": bool(listings) * familiar,
            "dictionary_tied": bool(listings) * min(to_words),
            "dictionary_phrase": bool(listings) and is_phrase,
            "in_glossary": bool(listings) and listings[0].source == GLOSSARY,
            "dictionary_words": len(self._glossed.intersection(lemmas)) / len(lemmas),
            "composed": is_composed,
            "composed_beside_uses": is_composed * math.log1p(found.total),
            "composed_of_characters": is_composed * sum(len(each) == 1 for each in found.pieces),
            "share_of_replacements": math.log(candidate.replaces[1]) if candidate.replaces else 0,
            "replaces_translationese": candidate.replaces is not None,
            "unattested": (candidate.usage == "unattested") * math.log1p(count),
        }

    def _share_of(self, lemma: int, role: int) -> float:
        """Return how often a word of the query is translated by one of some role."""
        direction = self._direction
        if not (lemma and reads_tags(direction.target)):
            return 0.0
        found = direction.lexicon.equivalents(lemma, _TRANSLATIONS_FOR_CLASS)
        words = direction.target.lemma_words
        roles = direction.text.roles.take(words.values.take(words.offsets.take(found.lemmas)))
        return float(found.counts[roles == role].sum() / max(found.counts.sum(), 1))


def _ties(direction: Direction, sources: Array, targets: Array) -> Array:
    """Return the strength of each pair's tie. A single link is the use itself, and shows little."""
    lexicon = direction.lexicon
    counts = lexicon.link_counts(*np.broadcast_arrays(sources[:, None], targets))
    uses = np.outer(frequencies(lexicon.side, sources), frequencies(lexicon.other, targets))
    return np.asarray(np.maximum(counts - 0.8, 0) / np.sqrt(np.maximum(uses, 1)))
