"""What is tried for a query that has no translation: other words for it, slips, and its parts."""

from collections.abc import Sequence
from itertools import accumulate, islice, pairwise

from xgrasp.translate.direction import Direction
from xgrasp.translate.find.characters import GAP, folded, likeliest_words, pieces_of
from xgrasp.translate.lookup import Lookup
from xgrasp.translate.results import SURE_ENOUGH
from xgrasp.translate.roles import PARTICLE

_FEW_USES = 3
_RARE = 30
"""A query with more uses is taken to be meant."""
_TIMES_AS_COMMON, _FAR_COMMONER = 5, 20
"""How much commoner a guess must be to be suggested, and to replace a doubtful answer."""
_MOST_GUESSES, _SUGGESTIONS = 24, 3
_LEAST_SHARE = 0.1
"""A guess that is much rarer than the best one is not suggested."""
_LEAST_SIZE_TO_CORRECT = 7
"""A shorter query is too like too many others for a guess to be answered unasked."""
_MOST_WORDS, _LONGEST_PART = 20, 6
_LENGTH_POWER = 1.5
"""Above 1, so that one long part is worth more than its halves if it is as surely translated."""


def regional_lookup(lookup: Lookup) -> Lookup | None:
    """Look for another region's wording, if the query itself has little to go by."""
    if lookup.hits.total >= _FEW_USES and any(len(each.uses.rows) > 1 for each in lookup.ranked):
        return None
    slips = lookup.direction.source.language.slips
    for wording in slips.regional_wordings("…".join(pieces_of(lookup.query))):
        other = lookup.another(wording)
        if other.hits.total > _FEW_USES * lookup.hits.total and other.is_answered:
            return other
    return None


def corrections(
    directions: Sequence[Direction], lookup: Lookup
) -> tuple[tuple[str, ...], Lookup | None]:
    """Return what a query may be a slip for, and the first one's lookup if it is a safe guess."""
    is_rare = lookup.hits.total < _RARE and not lookup.listings
    has_sure_answer = lookup.is_answered and lookup.ranked[0].confidence >= SURE_ENOUGH
    if lookup.is_answered and (not is_rare or (has_sure_answer and lookup.direction.characters)):
        return (), None
    guesses: list[tuple[int, Lookup]] = []
    for direction in directions:
        slips = direction.source.language.slips
        for guess in islice(
            dict.fromkeys(slips.guesses(lookup.query, direction.source)), _MOST_GUESSES
        ):
            other = lookup.another(guess, direction)
            count = other.hits.together if direction.characters else other.hits.total
            count += bool(other.listings)
            if count > _TIMES_AS_COMMON * lookup.hits.total:
                guesses.append((count, other))
    guesses.sort(key=lambda each: -each[0])
    best = [each for count, each in guesses[:_SUGGESTIONS] if count >= _LEAST_SHARE * guesses[0][0]]
    is_long = lookup.direction.source.language.size_of(lookup.query) >= _LEAST_SIZE_TO_CORRECT
    is_spelled_out = best and best[0].direction is not lookup.direction
    is_far_commoner = best and guesses[0][0] > _FAR_COMMONER * lookup.hits.total
    is_needed = not lookup.is_answered or (is_far_commoner and not has_sure_answer)
    is_sure = best and (is_spelled_out or (is_long and is_needed))
    return tuple(each.query for each in best), best[0] if is_sure and best[0].is_answered else None


def known_parts(lookup: Lookup) -> list[Lookup]:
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
            freedom = max(1 - bound / (part.hits.together + 1), _LEAST_SHARE)
            sureness[span] = part.ranked[0].confidence * freedom if part.is_answered else 0


def _words(lookup: Lookup) -> list[str]:
    store = lookup.direction.source
    if not lookup.direction.characters:
        return GAP.sub(" ", lookup.query).split()
    typed = "".join(pieces_of(lookup.query))
    edges = [0, *accumulate(map(len, likeliest_words(store, folded(store, typed))))]
    return [typed[start:stop] for start, stop in pairwise(edges)]
