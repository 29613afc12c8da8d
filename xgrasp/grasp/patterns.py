"""GRASP (Chen et al. 2011): a query's contexts, from distances down to sentences."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from xgrasp.grasp.entries import EntryWriter
from xgrasp.grasp.frames import Frame, between_frame, context_frames
from xgrasp.grasp.notation import word_piece
from xgrasp.grasp.results import BRIEF, FULL, Depth, Distance, LeadingCollocation, Pattern, Patterns
from xgrasp.index.matcher import Placement, any_order, hit_count
from xgrasp.index.words import headwords, query_words, usual_case, word_slots
from xgrasp.settings import Settings
from xgrasp.store.snapshot import Corpus
from xgrasp.store.tokens import TokenStore


def find_patterns(
    corpora: Sequence[Corpus],
    query: str,
    settings: Settings,
    depth: Depth = FULL,
    *,
    lemmas: Sequence[str] | None = None,
) -> Patterns:
    """Return the patterns in the first of `corpora` that has hits.

    The words are those of `query`, in any form and order, unless their `lemmas` are given.
    """
    empty = []
    proximity = settings.patterns.proximity
    for corpus in corpora:
        store = corpus.tokens
        names = headwords(store, query_words(store, query), proximity) if lemmas is None else lemmas
        placements = match_words(store, names, proximity)
        found = Patterns(query, tuple(names), corpus.label, hit_count(placements))
        if placements:
            return _described(found, corpus, placements, settings, depth)
        empty.append(found)
    return empty[0]


def match_words(store: TokenStore, names: Sequence[str], proximity: int) -> list[Placement]:
    """Return the hits of some headwords, in any order."""
    return any_order(store, word_slots(store, names), proximity) if names else []


def _described(
    found: Patterns, corpus: Corpus, placements: list[Placement], settings: Settings, depth: Depth
) -> Patterns:
    words = [word_piece(usual_case(corpus.tokens, name)) for name in found.lemmas]
    writer = EntryWriter(corpus, settings.patterns, depth)
    before, after = context_frames(words, placements, settings.patterns.context)
    found = replace(
        found,
        before=_listed(writer.families(before, depth.contexts)),
        after=_listed(writer.families(after, depth.contexts)),
    )
    if len(words) == 1:
        return replace(found, collocations=_leads(corpus, found.lemmas[0], settings, depth))
    frames: dict[int, list[Frame]] = {}
    hits: Counter[int] = Counter()
    for placement in placements:
        frames.setdefault(placement.width - 1, []).append(between_frame(words, placement))
        hits[placement.width - 1] += len(placement.starts)
    distances = tuple(Distance(*each) for each in hits.most_common())
    families = [
        family
        for each in distances
        for family in writer.families(frames[each.distance], depth.between)
    ]
    return replace(found, distances=distances, between=_listed(families))


def _listed(families: Iterable[list[Pattern]]) -> tuple[Pattern, ...]:
    ordered = sorted(families, key=lambda family: -family[0].count)
    return tuple([pattern for family in ordered for pattern in family])


def _leads(
    corpus: Corpus, name: str, settings: Settings, depth: Depth
) -> tuple[LeadingCollocation, ...]:
    """Return the collocations that narrow one word down to a sense, with their patterns."""
    if not depth.collocations:
        return ()
    from xgrasp.grasp.collocations import leading_collocations

    leads = []
    for each in leading_collocations(corpus, name, settings.collocations, depth.collocations):
        lemmas = [name, each.collocate]
        patterns = find_patterns([corpus], each.phrase, settings, BRIEF, lemmas=lemmas)
        leads.append(LeadingCollocation(**vars(each), patterns=patterns))
    return tuple(leads)
