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
from xgrasp.translate.roles import NOUN, PARTICLE, PREPOSITION, VERB, reads_tags

_MOST_PIECES = 8
_FAINTEST_TIE = 0.003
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
        self._familiar = dict(zip(names, np.log(shares).tolist(), strict=True))
        self._size = max(source.language.size_of(found.text), 1)
        roles = direction.source_roles.take(source.words.take(found.tokens[:1]))
        self._own = {
            "query_uses": math.log1p(found.total),
            "query_size": self._size,
            "query_words": len(found.pieces),
            "query_characters": sum(len(each) == 1 for each in found.pieces),
            "query_has_slot": GAP.text in found.text,
            "query_spans_clauses": found.spans_clauses,
            "query_is_cut_for_dictionary": direction.dictionaries.headword(found.text)
            != found.text,
            "query_has_grammar": bool((roles < PARTICLE).any()),
            "query_senses": sum(bool(each.listings) for each in candidates),
            "query_opens_with_verb": self._share_of(sources.item(0), VERB),
            "query_opens_with_preposition": self._share_of(sources.item(0), PREPOSITION),
            "query_ends_with_noun": self._share_of(sources.item(len(pieces) - 1), NOUN),
            "answer_is_tagged": reads_tags(direction.target),
            "has_general": bool(direction.general),
        }
        # "unhappy" is linked to the 快乐 of 不快乐, and so looks like a translation of it.
        prefixes = target.language.citing.negating_prefixes
        self._opposites = {prefix + name for prefix in prefixes for name in names}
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
        row, listings, general = candidate.table_row, candidate.listings, direction.general
        sizes = general.tokens.token_count / direction.target.token_count if general else 1
        expected = max(citation.in_bitext, count) * sizes
        return self._own | {
            "query_words_tied": sum(to_pieces) / len(to_pieces),
            "least_tied_query_word": min(to_pieces),
            "own_words_tied": sum(to_words) / len(to_words),
            "least_tied_own_word": min(to_words),
            "first_word_tied": self._to_any[said[0].lemma],
            "last_word_tied": self._to_any[said[-1].lemma],
            "rarest_word": min(map(self._familiar.__getitem__, lemmas)),
            "backward": math.log((count + 0.5) / (max(citation.in_bitext, count) + 2)),
            "elsewhere_in_bitext": math.log1p(max(citation.in_bitext - count, 0)),
            "in_general": math.log1p(citation.in_general),
            "nativeness": math.log((citation.in_general + 1) / (expected + 1)) if general else 0,
            "as_cited": math.log1p(citation.as_cited),
            "share_as_cited": citation.as_cited / (citation.in_bitext + citation.in_general + 0.1),
            "participles": citation.participles,
            "length": math.log(direction.target.language.size_of(citation.text) / self._size),
            "words": len(said),
            "more_words": len(lemmas) - len(found.pieces),
            "function_words": sum(word.role < PARTICLE for word in said) / len(said),
            "first_role": said[0].role,
            "last_role": said[-1].role,
            "role_before_last": said[-2].role if len(said) > 1 else -1,
            "verb": head_of(words) is not None,
            "opens_with_participle": words[0].inflection in ("gerund", "participle"),
            "has_capital": citation.text != citation.text.lower(),
            "slots": words.count(GAP),
            "is_headword": bool(direction.dictionaries.reading(citation.text)),
            "in_table": math.log1p(row.sentence_counts[0]) if row else 0,
            "table_probability": row.forward if row else 0,
            "in_dictionary": bool(listings),
            "sense": listings[0].rank if listings else -1,
            "marked_sense": bool(listings) and listings[0].is_marked,
            "in_glossary": bool(listings) and listings[0].source == GLOSSARY,
            "dictionary_words": len(self._glossed.intersection(lemmas)) / len(lemmas),
            "negates_a_rival": not (listings or self._opposites.isdisjoint(lemmas)),
            "composed": candidate.composed,
            "share_of_replacements": candidate.replaces[1] if candidate.replaces else 0,
            "unattested": candidate.usage == "unattested",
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
