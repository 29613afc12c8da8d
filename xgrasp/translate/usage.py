"""Whether native English has a translation: "acquire knowledge", but not "learn knowledge".

A bitext's English is often translationese, so its counts only say what to expect. A pair of words
is unattested when the general corpus has both words often enough to expect the pair, and yet has
it hardly more than by chance. A pair that the corpus had no occasion to use is not held against.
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
_LEAST_SHARE_OF_EXPECTED = 0.2
_TIMES_CHANCE = 3.0
_PROXIMITY = 3


class Attestation(NamedTuple):
    """How often the English corpora have a translation."""

    usage: Usage
    relation: str | None = None
    in_bitext: int = 0
    in_general: int | None = None
    expected: float = 0.0
    """What `in_general` would be if the two words were as closely tied there as in the bitext."""


UNCHECKED = Attestation("unchecked")


class _Pair(NamedTuple):
    observed: int
    by_chance: float


def attest(citation: Citation, english: Corpus, general: Corpus | None) -> Attestation:
    """Look a translation of two related words up in the collocation tables."""
    related = _related_pair(citation)
    if related is None:
        return UNCHECKED
    in_bitext = _look_up(english, *related)
    if general is None:
        return Attestation("unchecked", related[0], in_bitext.observed)
    observed, by_chance = _look_up(general, *related)
    tie = in_bitext.observed / in_bitext.by_chance if in_bitext.observed else 0.0
    expected = by_chance * max(tie, 1)
    usage: Usage = "attested" if observed else "unknown"
    is_scarce = expected >= _LEAST_EXPECTED and observed <= _LEAST_SHARE_OF_EXPECTED * expected
    if is_scarce and observed <= _TIMES_CHANCE * by_chance:
        usage = "unattested"
    return Attestation(usage, related[0], in_bitext.observed, observed, expected)


def attest_by_hits(lemmas: Sequence[str], general: Corpus, hits: int | None) -> Attestation:
    """Judge any other translation, by whether the general corpus has its words together."""
    if hits is None and len(lemmas) == 1:
        hits = len(general.tokens.postings[general.tokens.lemmas.find(lemmas[0]) or 0])
    elif hits is None:
        hits = hit_count(match_words(general.tokens, lemmas, _PROXIMITY))
    return Attestation("attested" if hits else "unknown", in_general=hits)


def _related_pair(citation: Citation) -> tuple[str, str, str] | None:
    """Return the relation of a translation's two words, and their lemmas in its order."""
    words = citation.heads
    if len(words) != 2 or any(word.role == PREPOSITION for word in citation.words[:-1]):
        return None
    roles = [VERB if word.role == PARTICIPLE else word.role for word in words]
    if roles == [VERB, ADVERB]:
        words, roles = words[::-1], roles[::-1]
    relation = _RELATIONS.get((roles[0], roles[1]))
    if roles[0] == ADJECTIVE and words[0].tag.startswith("VB"):
        return None  # The tables have no relation for a participle and its noun.
    return (relation, words[0].lemma, words[1].lemma) if relation else None


def _look_up(corpus: Corpus, relation: str, first_lemma: str, second_lemma: str) -> _Pair:
    first, second = map(corpus.tokens.lemmas.find, (first_lemma, second_lemma))
    if not (first and second):
        return _Pair(0, 0.0)
    table = CollocationTable(corpus.parts["collocations"])
    totals = (
        table.totals(relation, FIRST, first).item() * table.totals(relation, SECOND, second).item()
    )
    return _Pair(table.count(relation, first, second), totals / max(table.total(relation), 1))
