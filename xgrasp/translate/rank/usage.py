"""Tells translationese, and finds what native text says in its place.

A bitext's counts only say what to expect. A pair of words is scarce when the general corpus has far
fewer than that, and hardly more than chance would give, which is once at least. It is unattested if
that corpus also has a near-synonymous pair many times as often: "acquire knowledge" for "learn
knowledge". For one of learners' typical faults, the rivals are known, and only have to be commoner.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from xgrasp.index.counting import largest
from xgrasp.languages.typical_faults import ALWAYS, Entry, listed_faults
from xgrasp.store.collocations import FIRST, RELATIONS, SECOND, CollocationTable
from xgrasp.store.particles import ParticleTable, Uses
from xgrasp.store.snapshot import Corpus
from xgrasp.translate.cite.citation import Citation, Use, cite
from xgrasp.translate.cite.text import GAP, Word, Wording
from xgrasp.translate.direction import Direction
from xgrasp.translate.roles import ADJECTIVE, ADVERB, NOUN, VERB

# A compound of nouns is mostly a term, which general text may well lack.
_CHECKED = ("verb-object", "adjective-noun", "adverb-verb", "adverb-adjective")
_ROLES = {"verb": VERB, "noun": NOUN, "adjective": ADJECTIVE, "adverb": ADVERB}
_RELATION_OF_ROLES = {tuple(map(_ROLES.get, RELATIONS[each])): each for each in _CHECKED}
_LEAST_EXPECTED = 5.0
_SHARE_OF_EXPECTED = 0.3
_TIMES_CHANCE = 6.0
_STOCK = 0.13
"""The least strength of the tie between a word and a stock translation of it."""
_COLLOCATES = 25
_LEAST_SIMILARITY, _PRECEDENT_SIMILARITY = 0.02, 0.07
_RIVAL_FACTOR = 7
_RIVALS = 3


class Pair(NamedTuple):
    """Two lemmas in one of the collocation table's relations."""

    relation: str
    first: str
    second: str


class _Counts(NamedTuple):
    observed: int
    second_total: int
    by_chance: float

    @property
    def tie(self) -> float:
        return math.log((self.observed + 0.5) / (self.by_chance + 0.5))


_NO_COUNTS = _Counts(0, 0, 0)


def pair_in(words: Wording) -> Pair | None:
    """Return a phrase as a related pair, if it is two such words and no more."""
    said = [word for word in words if not word.is_optional and word.lemma.isalpha()]
    relation = _RELATION_OF_ROLES.get(tuple(word.role for word in said))
    # The tables have no relation for a participle and its noun.
    if relation is None or said[0].is_participle:
        return None
    return Pair(relation, said[0].lemma, said[1].lemma)


def rivals_of(direction: Direction, pair: Pair, pieces: Sequence[str]) -> dict[Pair, float]:
    """Return the pairs that native text has in place of an unattested one, each with its share.

    `pieces` are the words that it translates, if any.
    """
    general = direction.general
    if general is None or "collocations" not in general.parts:
        return {}
    if remedies := remedies_for(direction, pair):
        usual = {each: _plain_count(general, each) for each in remedies}
        if max(usual.values()) >= _RIVAL_FACTOR * max(_look_up(general, pair).observed, 0.5):
            return {each: count / sum(usual.values()) for each, count in usual.items() if count}
    observed = _count_if_scarce(general, direction.translated, pair)
    if observed is None or (observed > 1 and not _is_word_for_word(direction, pair, pieces)):
        return {}
    relation, first, second = pair
    table, head = CollocationTable(general.parts["collocations"]), general.tokens.lemma_id(second)
    collocates, counts = table.collocates(relation, SECOND, head)
    dice = counts / (
        table.totals(relation, FIRST, collocates) + table.totals(relation, SECOND, head)
    )
    found = []
    for row in largest(dice, _COLLOCATES).tolist():
        other, count = general.tokens.lemmas[collocates.item(row)], counts.item(row)
        if count > observed and (alike := direction.similarity(first, other)) >= _LEAST_SIMILARITY:
            found.append((alike * dice.item(row), count, pair._replace(first=other)))
    found = sorted(found, reverse=True)[:_RIVALS]
    if not any(count >= _RIVAL_FACTOR * max(observed, 1) for _, count, _ in found):
        return {}
    return {rival: weight / sum(each[0] for each in found) for weight, _, rival in found}


def remedies_for(direction: Direction, pair: Pair | None) -> list[Pair]:
    """Return the right pairs for one that is among learners' typical faults."""
    path = direction.target.language.checking.typical_faults
    if not (pair and path and direction.general):
        return []
    rights, grade = listed_faults(path).get(pair.relation, {}).get(pair[1:], Entry())
    return [pair._replace(first=each) for each in rights if grade == ALWAYS]


def for_a_typical_fault(direction: Direction, first: str, second: str) -> tuple[str, ...]:
    """Return what native text says in place of two lemmas, if they are a typical fault."""
    pairs = (Pair(relation, first, second) for relation in _CHECKED)
    fault = next((each for each in pairs if remedies_for(direction, each)), None)
    rivals = rivals_of(direction, fault, ()) if fault else {}
    cited = (cite_pair(direction, each) for each in sorted(rivals, key=lambda it: -rivals[it]))
    return tuple(each.text for each in cited if each)


def pair_features(direction: Direction, words: Wording) -> dict[str, float]:
    """Say how firmly native text ties a pair's words, and how that compares with the bitext."""
    general, pair, native, own = direction.general, pair_in(words), _NO_COUNTS, _NO_COUNTS
    if pair and general and "collocations" in general.parts:
        native, own = _look_up(general, pair), _look_up(direction.translated, pair)
    return {
        "typical_fault": bool(remedies_for(direction, pair)),
        "native_pairs": math.log1p(native.observed),
        "native_pairs_by_chance": math.log1p(native.by_chance),
        "native_tie": native.tie,
        "tie_only_in_bitext": own.tie - native.tie,
    }


def cite_pair(direction: Direction, pair: Pair) -> Citation | None:
    """Read a pair's article and number off the text, if that has its words side by side."""
    first, second = (
        Word(lemma, lemma, _ROLES[part], "base verb" if part == "verb" else None)
        for lemma, part in zip(pair[1:], RELATIONS[pair.relation], strict=True)
    )
    citation = cite([Use((first, GAP, second), 1)], direction.text, direction.native_text)
    is_seen = citation.in_bitext or citation.in_general
    return citation if is_seen and GAP not in citation.words else None


def is_precedent(direction: Direction, pair: Pair, usual: Pair) -> bool:
    """Say whether a pair's first word goes with a like noun: "bear responsibility", "liability"."""
    is_parallel = usual != pair == usual._replace(second=pair.second)
    return is_parallel and direction.similarity(pair.second, usual.second) >= _PRECEDENT_SIMILARITY


def _count_if_scarce(general: Corpus, translated: Corpus, pair: Pair) -> int | None:
    native, own = _look_up(general, pair), _look_up(translated, pair)
    expected = occasions = native.by_chance
    if own.observed:
        # One use in the bitext is the translation itself, and shows no tie.
        expected = native.by_chance * max((own.observed - 1) / own.by_chance, 1)
        # A corpus that lacks the first word altogether still had its occasions to use the pair.
        occasions = native.second_total * own.observed / own.second_total
    most = min(_SHARE_OF_EXPECTED * expected, _TIMES_CHANCE * native.by_chance)
    had_occasion = max(expected, 0 if native.observed else occasions) >= _LEAST_EXPECTED
    is_scarce = had_occasion and native.by_chance >= 1 and native.observed <= most
    return native.observed if is_scarce else None


def _is_word_for_word(direction: Direction, pair: Pair, pieces: Sequence[str]) -> bool:
    """Say whether a pair begins with a stock translation, as "kill time" does not."""
    sources = direction.source.lemma_ids(pieces)
    first = direction.target.lemma_ids([pair.first]).repeat(len(sources))
    return bool(direction.lexicon.strengths(sources, first).max(initial=0) >= _STOCK)


def _plain_count(corpus: Corpus, pair: Pair) -> int:
    """Return 0 for a pair that mostly has a particle, which it does not name: "turn", "light"."""
    table = ParticleTable(corpus.parts["collocations"])
    uses = Uses(*corpus.tokens.lemma_ids([*pair[1:], ""])[:, None])
    plain: int = table.counts(pair.relation, uses).item()
    return plain * (2 * plain > _look_up(corpus, pair).observed)


def _look_up(corpus: Corpus, pair: Pair) -> _Counts:
    first, second = (corpus.tokens.lemma_id(lemma) for lemma in pair[1:])
    table, relation = CollocationTable(corpus.parts["collocations"]), pair.relation
    second_total = table.totals(relation, SECOND, second).item()
    by_chance = table.totals(relation, FIRST, first).item() * second_total
    observed = table.count(relation, first, second) if by_chance else 0
    return _Counts(observed, second_total, by_chance / max(table.total(relation), 1))
