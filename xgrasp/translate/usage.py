"""How often native English has a translation, beside how often it might be expected to.

A bitext's English is often translationese, so its counts only say what to expect. A pair of words
is scarce when the general corpus has far fewer than that, and hardly more than chance would give.
A pair that the corpus had no occasion to use is not. `corrections` passes the verdict.
"""

from collections.abc import Sequence
from typing import NamedTuple

from xgrasp.grasp.patterns import match_words
from xgrasp.index.matcher import hit_count
from xgrasp.store.collocations import FIRST, SECOND, CollocationTable
from xgrasp.store.snapshot import Corpus
from xgrasp.translate.citation import Citation
from xgrasp.translate.results import Usage
from xgrasp.translate.roles import ADJECTIVE, ADVERB, NOUN, PARTICIPLE, PREPOSITION, VERB

_RELATIONS = {
    (VERB, NOUN): "verb-object",
    (NOUN, VERB): "subject-verb",
    (ADJECTIVE, NOUN): "adjective-noun",
    (NOUN, NOUN): "noun-noun",
    (ADVERB, VERB): "adverb-verb",
    (ADVERB, ADJECTIVE): "adverb-adjective",
}
_LEAST_EXPECTED = 5.0
_SHARE_OF_EXPECTED = 0.3
_TIMES_CHANCE = 6.0
_PROXIMITY = 3


class Pair(NamedTuple):
    """Two lemmas in one of the collocation table's relations."""

    relation: str
    first: str
    second: str


class Attestation(NamedTuple):
    """How often the English corpora have a translation."""

    usage: Usage
    pair: Pair | None = None
    in_bitext: int = 0
    in_general: int | None = None
    expected: float = 0.0
    """What `in_general` would be if the two words were as closely tied there as in the bitext."""
    is_scarce: bool = False


UNCHECKED = Attestation("unchecked")


class _Counts(NamedTuple):
    observed: int
    second_total: int
    by_chance: float


def attest(citation: Citation, english: Corpus, general: Corpus | None) -> Attestation:
    """Look a translation of two related words up in the collocation tables."""
    pair = _related_pair(citation)
    if pair is None:
        return UNCHECKED
    translated = _look_up(english, pair)
    if general is None:
        return Attestation("unchecked", pair, translated.observed)
    observed, second_total, by_chance = _look_up(general, pair)
    expected = occasions = by_chance
    if translated.observed:
        # One use in the bitext is the translation itself, and shows no tie.
        expected = by_chance * max((translated.observed - 1) / translated.by_chance, 1)
        # A corpus that lacks the first word altogether still had its occasions to use the pair.
        occasions = second_total * translated.observed / translated.second_total
    is_scarce = max(expected, 0 if observed else occasions) >= _LEAST_EXPECTED and observed <= min(
        _SHARE_OF_EXPECTED * expected, _TIMES_CHANCE * by_chance
    )
    usage: Usage = "attested" if observed else "unknown"
    return Attestation(usage, pair, translated.observed, observed, expected, is_scarce)


def attest_by_hits(lemmas: Sequence[str], general: Corpus, hits: int | None = None) -> Attestation:
    """Judge any other translation, by whether the general corpus has its words together."""
    if hits is None and len(lemmas) == 1:
        hits = general.tokens.lemma_count(lemmas[0])
    elif hits is None:
        hits = hit_count(match_words(general.tokens, lemmas, _PROXIMITY))
    return Attestation("attested" if hits else "unknown", in_general=hits)


def _related_pair(citation: Citation) -> Pair | None:
    words = citation.heads
    if len(words) != 2 or any(word.role == PREPOSITION for word in citation.words[:-1]):
        return None
    roles = [VERB if word.role == PARTICIPLE else word.role for word in words]
    if roles == [VERB, ADVERB]:
        words, roles = words[::-1], roles[::-1]
    relation = _RELATIONS.get((roles[0], roles[1]))
    # The tables have no relation for a participle and its noun.
    if relation is None or (roles[1] == NOUN and words[0].tag in ("VBG", "VBN")):
        return None
    return Pair(relation, words[0].lemma, words[1].lemma)


def _look_up(corpus: Corpus, pair: Pair) -> _Counts:
    first, second = (corpus.tokens.lemma_id(lemma) for lemma in pair[1:])
    table, relation = CollocationTable(corpus.parts["collocations"]), pair.relation
    second_total = table.totals(relation, SECOND, second).item()
    by_chance = table.totals(relation, FIRST, first).item() * second_total
    observed = table.count(relation, first, second) if by_chance else 0
    return _Counts(observed, second_total, by_chance / max(table.total(relation), 1))
