"""How likely a phrase is to be a whole term. `scripts/train_terms.py` fits the weights."""

import json
from collections.abc import Sequence
from functools import cache
from itertools import combinations
from pathlib import Path

import numpy as np

from alignment.arrays.ragged import Array, Ragged
from xgrasp.index.equivalents import frequencies, split_keys
from xgrasp.store.snapshot import Bitext
from xgrasp.store.tokens import TokenStore
from xgrasp.terms.candidates import Shapes, TermCandidate
from xgrasp.terms.contexts import contexts_of
from xgrasp.translate import roles

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

Features = dict[str, Array]

_RARELY = 0.1
_PIECE_SHARE = 0.95
_SHORT = 3
"""The size of one Chinese character, or of a word as short."""


def termhood(features: Features) -> Array:
    """Return the probability that each candidate is a term."""
    logits = sum(weight * features[name] for name, weight in _weights().items())
    return np.asarray(1 / (1 + np.exp(-np.asarray(logits))))


def describe(
    bitext: Bitext, shapes: tuple[Shapes, Shapes], candidates: Sequence[TermCandidate]
) -> tuple[Array, Features]:
    """Return each candidate's count and its features.

    A phrase that hardly occurs but as a piece of one longer phrase has the count 0.
    """
    source, target = shapes[0].store, shapes[1].store
    phrases = [each.source for each in candidates]
    counts, before, after = contexts_of(source, shapes[0].opens, phrases)
    uses = np.maximum(counts, 1)
    words, targets = (
        Ragged.from_rows(phrases),
        Ragged.from_rows([each.target for each in candidates]),
    )
    firsts, lasts = words.values[words.offsets[:-1]], words.values[words.offsets[1:] - 1]
    is_phrase = words.lengths > 1
    extracted, as_nouns, agreement = np.array([each[2:] for each in candidates]).T
    sizes = np.array(list(map(source.language.size_of, source.lemmas.tolist())))
    has_joiner = [
        np.logical_or.reduceat(
            _by_lemma(side.store, side.opens)[own.values] < _RARELY, own.offsets[:-1]
        )
        for side, own in zip(shapes, (words, targets), strict=True)
    ]
    modifiers = targets.values[targets.offsets[:-1]]
    is_adjective = _by_lemma(target, shapes[1].roles == roles.ADJECTIVE)
    is_modified = (targets.lengths > 1) * is_adjective[modifiers]
    features: Features = {
        "bias": np.ones(len(uses)),
        "count": np.log(np.minimum(uses, 1000)),
        "one_word": ~is_phrase,
        "length": np.log(words.lengths),
        "very_short": ~is_phrase & (sizes[firsts] <= _SHORT),
        "joiner": has_joiner[0],
        "target_joiner": has_joiner[1],
        "target_length": np.log(targets.lengths),
        "agreement": agreement,
        "extracted": np.minimum(extracted / uses, 1),
        "as_nouns": np.sqrt(np.minimum(as_nouns / uses, 1)),
        "common_modifier": is_modified * np.log(frequencies(target, modifiers) / extracted),
        "modified": is_modified,
        **_rivals(candidates),
    }
    classes = _linked_classes(bitext, shapes)
    for name, edge, lemmas in (("first", before, firsts), ("last", after, lasts)):
        features |= {
            f"{name}_free": np.sqrt(edge.free / uses),
            f"{name}_bound": (edge.commonest / (uses + 1)) ** 2,
            f"{name}_always_bound": (edge.commonest / (uses + 1)) ** 8,
            f"{name}_variety": np.log1p(edge.variety) / np.log(uses + 1),
            f"{name}_cohesion": is_phrase * np.log(uses / frequencies(source, lemmas)),
            f"{name}_short": is_phrase & (sizes[lemmas] <= _SHORT),
            **{f"{name}_{kind}": is_phrase * shares[lemmas] for kind, shares in classes.items()},
        }
    features |= {f"word_{kind}": ~is_phrase * shares[firsts] for kind, shares in classes.items()}
    inner = 1 - classes["noun"] - classes["adjective"]
    features["least_nominal"] = is_phrase * np.maximum.reduceat(
        inner[words.values], words.offsets[:-1]
    )
    is_piece = np.maximum(before.commonest, after.commonest) > _PIECE_SHARE * counts
    return counts * ~is_piece, features


def _rivals(candidates: Sequence[TermCandidate]) -> Features:
    """Say how far a shorter or a longer phrase agrees better with the same translation."""
    numbers = {each.source: number for number, each in enumerate(candidates)}
    shorter, longer = np.zeros((2, len(candidates)))
    for number, (source, target, *_, agreement) in enumerate(candidates):
        for at, end in combinations(range(len(source) + 1), 2):
            part = numbers.get(source[at:end], number)
            if part != number and candidates[part].target == target:
                share = agreement / (agreement + candidates[part].agreement)
                shorter[number] = max(shorter[number], 1 - share)
                longer[part] = max(longer[part], share)
    return {"spare_words": shorter**2, "missing_words": longer**2}


def _linked_classes(bitext: Bitext, shapes: tuple[Shapes, Shapes]) -> dict[str, Array]:
    """Return how often each source lemma is a noun, an adjective or a verb.

    Without tags of its own, it is taken for what it is linked to, and with none at all for a noun.
    """
    kinds = {"noun": roles.NOUN, "adjective": roles.ADJECTIVE, "verb": roles.VERB}
    side = shapes[0] if shapes[0].has_tags else shapes[1]
    if not side.has_tags:
        is_noun = {name: shapes[0].opens & (role == roles.NOUN) for name, role in kinds.items()}
        return {name: _by_lemma(shapes[0].store, each) for name, each in is_noun.items()}
    shares = {name: _by_lemma(side.store, side.roles == role) for name, role in kinds.items()}
    if side is shapes[0]:
        return shares
    stage, own, size = bitext.parts["equivalents"], shapes[0].side, len(shapes[0].store.lemmas)
    (lemmas, others), counts = split_keys(stage[f"{own}/keys"]), stage[f"{own}/counts"]
    totals = np.maximum(np.bincount(lemmas, counts, size), 1)
    return {
        name: np.bincount(lemmas, counts * each[others], size) / totals
        for name, each in shares.items()
    }


def _by_lemma(store: TokenStore, is_chosen: Array) -> Array:
    """Return the share of each lemma's tokens that are some chosen words."""
    chosen = np.bincount(store.word_lemmas, store.word_counts * is_chosen, len(store.lemmas))
    return np.asarray(chosen / np.maximum(store.postings.lengths, 1))


@cache
def _weights() -> dict[str, float]:
    return dict(json.loads(WEIGHTS_FILE.read_bytes()))
