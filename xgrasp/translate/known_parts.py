"""Answers a query that has no translation by its parts, in the senses that they have there.

`scripts/train_parts.py` fits the weights, which say how likely a part's translation is to suit.
"""

import math
from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path

import msgspec

from xgrasp.index.counting import largest
from xgrasp.translate.find.characters import GAP, folded, likeliest_words, pieces_of
from xgrasp.translate.lookup import Lookup
from xgrasp.translate.project.candidates import Candidate
from xgrasp.translate.rank.features import Features, as_columns
from xgrasp.translate.rank.model import weighed
from xgrasp.translate.roles import PARTICLE

WEIGHTS_FILE = Path(__file__).parent / "rank" / "part_weights.json"

_MOST_WORDS, _LONGEST_PART = 20, 6
_LEAST_FREEDOM = 0.1
_LENGTH_POWER = 1.5
"""Above 1, so that one long part is worth more than its halves if it is as surely translated."""
_SENSES, _LEAST_CONFIDENCE = 5, 0.45
_LEAST_LOG_ODDS = 0.4


def known_parts(whole: Lookup) -> list[Lookup]:
    """Return the parts' lookups, each `ranked` by what suits the query, if anything does."""
    parts = cut_into_parts(whole)
    for part in parts:
        candidates, features = senses(whole, part)
        odds = weighed(features, _weights())
        order = largest(odds, len(odds)).tolist()
        part.ranked = [candidates[index] for index in order if odds[index] >= _LEAST_LOG_ODDS]
    return [each for each in parts if each.ranked]


def senses(whole: Lookup, part: Lookup) -> tuple[list[Candidate], Features]:
    """Return a part's likelier translations, and the evidence that each suits the whole query."""
    candidates = part.listed(_LEAST_CONFIDENCE)[:_SENSES] or part.ranked[:_SENSES]
    language, guesses = whole.direction.source.language, whole.listed(0)
    size = language.size_of(part.query)

    def describe(candidate: Candidate) -> dict[str, float]:
        lemmas = {word.lemma for word in candidate.citation.content}
        # A guess at the whole may be too unsure to show, and still know the sense of a word.
        agreeing = [it.confidence for it in guesses if lemmas.issubset(it.citation.lemmas)]
        confidence = min(max(candidate.confidence, 0.01), 0.99)
        return {
            "bias": 1,
            "log_odds": math.log(confidence / (1 - confidence)),
            "share": math.log((len(candidate.uses.rows) + 0.5) / (len(part.found) + 1)),
            "part_uses": math.log1p(part.found.total),
            "part_senses": math.log1p(len(part.listings)),
            "in_dictionary": bool(candidate.listings),
            "is_one_character": len(part.query) == 1,
            "is_spaced": language.is_spaced,
            "words": math.log(len(part.hits.pieces)),
            "share_of_query": size / language.size_of(whole.query),
            "query_size": math.log(language.size_of(whole.query)),
            "is_in_a_guess": bool(agreeing),
            "guess_confidence": math.sqrt(max(agreeing, default=0)),
            "is_not_in_sentences": math.log1p(whole.found.total) * (not agreeing),
        }

    return candidates, as_columns(map(describe, candidates))


def cut_into_parts(lookup: Lookup) -> list[Lookup]:
    """Cut a query into the longest runs of words that have a sure translation."""
    store, words = lookup.direction.source, _words(lookup)[:_MOST_WORDS]
    language, parts = store.language, {}
    leans = [not word.isalnum() or word in language.citing.function_words for word in words]
    # A lone character beside an unknown one is likely to be half of an unknown word.
    is_unknown = [len(word) == 1 and not store.lemma_count(language.fold(word)) for word in words]
    for first, word in enumerate(words):
        is_half = len(word) == 1 and any(is_unknown[max(first - 1, 0) : first + 2])
        for stop in range(first + 1 + is_half, min(first + _LONGEST_PART, len(words)) + 1):
            if not (leans[first] or leans[stop - 1]):
                part = lookup.another(language.join(words[first:stop]))
                is_known = part.hits.together or part.listings
                if is_known and part.hits.text != lookup.hits.text:
                    parts[first, stop] = part
                elif not is_known and len(words[stop - 1]) > 1:
                    break  # After a lone character, a dictionary's word may still be completed.
    # Ranking is slow, so a part is taken to be sure until the best cut has it.
    sureness: dict[tuple[int, int], float] = {}
    while True:
        best: list[tuple[float, list[tuple[int, int]]]] = [(0.0, [])]
        for end in range(1, len(words) + 1):
            ways = [best[-1]]
            for span in (each for each in parts if each[1] == end and sureness.get(each, 1)):
                worth = sureness.get(span, 1) * len(parts[span].query) ** _LENGTH_POWER
                ways.append((best[span[0]][0] + worth, [*best[span[0]][1], span]))
            best.append(max(ways))
        if not (new := [span for span in best[-1][1] if span not in sureness]):
            cut = {parts[span].hits.text: parts[span] for span in best[-1][1]}.values()
            return [each for each in cut if each.ranked[0].citation.content[0].role >= PARTICLE]
        for span in new:
            part, longer = parts[span], [(span[0] - 1, span[1]), (span[0], span[1] + 1)]
            # Words that mostly go on as they do in the query have been cut off from their phrase.
            bound = max((parts[each].hits.together for each in longer if each in parts), default=0)
            freedom = max(1 - bound / (part.hits.together + 1), _LEAST_FREEDOM)
            sureness[span] = part.ranked[0].confidence * freedom if part.is_answered else 0


def _words(lookup: Lookup) -> list[str]:
    store = lookup.direction.source
    if not lookup.direction.characters:
        return GAP.sub(" ", lookup.query).split()
    typed = "".join(pieces_of(lookup.query))
    edges = [0, *accumulate(map(len, likeliest_words(store, folded(store, typed))))]
    return [typed[start:stop] for start, stop in pairwise(edges)]


@cache
def _weights() -> dict[str, float]:
    return msgspec.json.decode(WEIGHTS_FILE.read_bytes(), type=dict[str, float])
