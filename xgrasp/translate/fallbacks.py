"""What is tried for a query that has no translation: another region's words, and slips."""

from collections.abc import Sequence
from itertools import islice

from xgrasp.translate.direction import Direction
from xgrasp.translate.find.characters import pieces_of
from xgrasp.translate.lookup import Lookup
from xgrasp.translate.results import SURE_ENOUGH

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
    # Letters that spell a dictionary's word in pinyin are hardly a slip for an English word.
    spelled = [it for it in guesses if it[1].direction is not lookup.direction and it[1].listings]
    guesses = sorted(spelled or guesses, key=lambda each: -each[0])
    best = [each for count, each in guesses[:_SUGGESTIONS] if count >= _LEAST_SHARE * guesses[0][0]]
    is_long = lookup.direction.source.language.size_of(lookup.query) >= _LEAST_SIZE_TO_CORRECT
    is_spelled_out = best and best[0].direction is not lookup.direction
    is_far_commoner = best and guesses[0][0] > _FAR_COMMONER * lookup.hits.total
    is_needed = not lookup.is_answered or (is_far_commoner and not has_sure_answer)
    is_known = best and (guesses[0][0] >= _FEW_USES or best[0].listings)
    is_sure = best and (is_spelled_out or (is_long and is_needed and is_known))
    return tuple(each.query for each in best), best[0] if is_sure and best[0].is_answered else None
