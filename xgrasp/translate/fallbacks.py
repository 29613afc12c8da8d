"""What is tried for a query that has no translation: other words for it, slips, and its parts."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, islice, pairwise

from xgrasp.translate.direction import Direction
from xgrasp.translate.find.characters import GAP, folded, likeliest_words, pieces_of
from xgrasp.translate.lookup import Lookup

_FEW_USES = 3
_TIMES_AS_COMMON = 20
_MOST_GUESSES, _SUGGESTIONS = 24, 3
_LEAST_SHARE = 0.1
"""A guess that is much rarer than the best one is not suggested."""
_LEAST_SIZE_TO_CORRECT = 7
"""A shorter query is too like too many others for a guess to be answered unasked."""
_MOST_WORDS, _MOST_PARTS, _LONGEST_PART = 30, 8, 6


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
    is_rare = lookup.hits.total < _FEW_USES and not (lookup.listings or lookup.direction.characters)
    if lookup.is_answered and not is_rare:
        return (), None
    guesses: list[tuple[int, Lookup]] = []
    for direction in directions:
        slips = direction.source.language.slips
        for guess in islice(
            dict.fromkeys(slips.guesses(lookup.query, direction.source)), _MOST_GUESSES
        ):
            other = Lookup(direction, guess, lookup.proximity, lookup.context)
            count = other.hits.together + bool(other.listings)
            if count > _TIMES_AS_COMMON * lookup.hits.total:
                guesses.append((count, other))
    guesses.sort(key=lambda each: -each[0])
    best = [each for count, each in guesses[:_SUGGESTIONS] if count >= _LEAST_SHARE * guesses[0][0]]
    is_long = lookup.direction.source.language.size_of(lookup.query) >= _LEAST_SIZE_TO_CORRECT
    is_sure = is_long and not lookup.is_answered and best and best[0].is_answered
    return tuple(each.query for each in best), best[0] if is_sure else None


def known_parts(lookup: Lookup) -> Iterator[Lookup]:
    """Yield, from left to right and as typed, the longest runs of words that have a translation."""
    store, words = lookup.direction.source, _words(lookup)[:_MOST_WORDS]
    language, first, seen = store.language, 0, {lookup.hits.text}
    is_small = [not word.isalnum() or word in language.citing.function_words for word in words]
    # A lone character beside an unknown one is likely to be half of an unknown word.
    is_unknown = [len(word) == 1 and not store.lemma_count(language.fold(word)) for word in words]
    while first < len(words) and len(seen) <= _MOST_PARTS:
        for stop in range(min(first + _LONGEST_PART, len(words)), first, -1):
            is_half = stop == first + 1 and any(is_unknown[max(first - 1, 0) : stop + 1])
            if is_small[first] or is_small[stop - 1] or (is_half and len(words[first]) == 1):
                continue
            part = lookup.another(language.join(words[first:stop]))
            if (
                part.hits.text not in seen
                and (part.hits.together or part.listings)
                and part.is_answered
            ):
                seen.add(part.hits.text)
                yield part
                first = stop - 1
                break
        first += 1


def _words(lookup: Lookup) -> list[str]:
    store = lookup.direction.source
    if not lookup.direction.characters:
        return GAP.sub(" ", lookup.query).split()
    typed = "".join(pieces_of(lookup.query))
    edges = [0, *accumulate(map(len, likeliest_words(store, folded(store, typed))))]
    return [typed[start:stop] for start, stop in pairwise(edges)]
