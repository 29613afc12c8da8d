"""GRASP (Chen et al. 2011): a query's contexts, from distances down to sentences."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, islice

from xgrasp.grasp.notation import Piece, notation_of
from xgrasp.grasp.patterns.entries import EntryWriter
from xgrasp.grasp.patterns.frames import Frame, between_frame, context_frames
from xgrasp.grasp.patterns.grammar import main_patterns
from xgrasp.grasp.results import BRIEF, FULL, Depth, Distance, LeadingCollocation, Pattern, Patterns
from xgrasp.index.matcher import Placement, hit_count, words_at
from xgrasp.index.phrases import match_phrase, match_words
from xgrasp.index.sampling import evenly
from xgrasp.index.threads import mapped
from xgrasp.index.words import shown_name, usual_case
from xgrasp.settings import Settings
from xgrasp.store.snapshot import Corpus
from xgrasp.store.tokens import TokenStore

_HITS_FOR_CASE = 32
"""How many hits tell whether a query word is written with capitals."""
_FREE_ORDER = ("verb-object", "adverb-verb")
"""In other relations the reverse is another thing: "of knowledge" is not "knowledge of"."""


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
    results = []
    proximity = settings.patterns.proximity
    for corpus in corpora:
        if lemmas is None:
            names, placements = match_phrase(corpus.tokens, query, proximity)
        else:
            names, placements = list(lemmas), match_words(corpus.tokens, lemmas, proximity)
        results.append(_described(corpus, query, names, placements, settings, depth))
        if placements:
            return results[-1]
    return results[0]


def _described(
    corpus: Corpus,
    query: str,
    names: Sequence[str],
    placements: list[Placement],
    settings: Settings,
    depth: Depth,
) -> Patterns:
    names = [shown_name(corpus.tokens, name) for name in names]
    if not placements:
        return Patterns(query, tuple(names), corpus.label, hits=0)
    words = query_pieces(corpus.tokens, names, placements)
    writer = EntryWriter(corpus, settings.patterns, depth)
    before, after = context_frames(words, placements, settings.patterns.context)
    alone = len(names) == 1
    distances, between = ((), []) if alone else _between(words, placements)
    hits = hit_count(placements)
    wanted = [(before, depth.contexts), (after, depth.contexts)]
    wanted += [(frames, depth.between) for frames in between]
    found = mapped(lambda each: writer.commonest(*each), wanted, hits)
    lists = [[*chain(*found[2:])], *found[:2]]
    families = writer.families([*chain(*lists)])
    listed = [_listed(islice(families, len(each))) for each in lists]
    summary = main_patterns(corpus, words, placements, depth)
    return Patterns(
        query=query,
        lemmas=tuple(names),
        corpus=corpus.label,
        hits=hits,
        uses=summary.uses,
        main=summary.patterns,
        is_estimate=summary.is_estimate,
        distances=distances,
        between=listed[0],
        before=listed[1],
        after=listed[2],
        collocations=_leads(corpus, names[0], settings, depth.collocations) if alone else (),
    )


def query_pieces(
    store: TokenStore, names: Sequence[str], placements: list[Placement]
) -> list[Piece]:
    """Return the query's words as patterns write them, in the case that their hits have."""
    offsets, _, starts = max(placements, key=lambda placement: len(placement.starts))
    sample = evenly(starts, _HITS_FOR_CASE)
    pieces: dict[str, Piece] = {}
    for name, offset in zip(names, offsets, strict=True):
        words = words_at(store.words, sample, offset)
        pieces.setdefault(name, notation_of(store.language).word(usual_case(store, name, words)))
    return [pieces[name] for name in names]


def _between(
    words: list[Piece], placements: list[Placement]
) -> tuple[tuple[Distance, ...], list[list[Frame]]]:
    """Return the distances, commonest first, and the frames of each."""
    frames: dict[int, list[Frame]] = {}
    hits: Counter[int] = Counter()
    for placement in placements:
        frames.setdefault(placement.width - 1, []).append(between_frame(words, placement))
        hits[placement.width - 1] += len(placement.starts)
    distances = tuple(Distance(*each) for each in hits.most_common())
    return distances, [frames[each.distance] for each in distances]


def _listed(families: Iterable[list[Pattern]]) -> tuple[Pattern, ...]:
    return tuple(chain(*sorted(families, key=lambda family: -family[0].count)))


def _leads(
    corpus: Corpus, name: str, settings: Settings, top: int
) -> tuple[LeadingCollocation, ...]:
    """Return the collocations that narrow one word down to a sense, with their patterns."""
    if not top:
        return ()
    from xgrasp.grasp.collocations.sketch import leading_collocations

    leads = []
    for each in leading_collocations(corpus, name, settings.collocations, top):
        placements = match_words(corpus.tokens, each.lemmas, settings.patterns.proximity)
        if each.relation not in _FREE_ORDER:
            placements = [found for found in placements if found.offsets[0] == 0]
        patterns = _described(corpus, each.phrase, each.lemmas, placements, settings, BRIEF)
        leads.append(LeadingCollocation(**vars(each), patterns=patterns))
    return tuple(leads)
