"""What the stored tags and arcs say of each use of a candidate."""

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.remembering import per_store
from xgrasp.languages.arcs import LABELS
from xgrasp.languages.tagset import WordClass
from xgrasp.store.tokens import TokenStore
from xgrasp.translate.project.windows import Dependencies
from xgrasp.translate.rank.features import Features

_CLASSES: tuple[WordClass, ...] = (
    *("conjunction", "genitive", "preposition", "modal", "pronoun", "possessive", "determiner"),
    *("measure", "number", "particle", "adverb", "adjective", "verb", "noun", "name"),
)
_LABELS = {
    "modifier": np.isin(LABELS, ("amod", "compound")),
    "object": np.isin(LABELS, ("obj", "ccomp", "xcomp")),
    "marker": np.isin(LABELS, ("case", "mark", "compound:prt", "fixed", "cc")),
}


def word_classes(name: str, store: TokenStore, starts: Array, ends: Array) -> Features:
    """Describe the classes of the words at both ends of each use, and of those beyond."""
    around = np.stack([starts - 1, starts, ends, ends + 1])
    before, first, last, after = _class_table(store).take(store.word_tags[store.words[around]])
    noun, verb = _CLASSES.index("noun") + 1, _CLASSES.index("verb") + 1
    return {
        f"{name}_first_class": first,
        f"{name}_last_class": last,
        f"{name}_first_is_verb": first == verb,
        f"{name}_last_is_noun": last == noun,
        f"{name}_after_noun": before == noun,
        f"{name}_before_noun": after == noun,
    }


@per_store
def _class_table(store: TokenStore) -> Array:
    """Return each tag's place in `_CLASSES`, from 1."""
    mask = store.language.tagset.mask
    return np.asarray(np.argmax([mask(), *map(mask, _CLASSES)], axis=0))


def dependencies(store: TokenStore, positions: Array, span: Array, kept: Array) -> Features:
    """Describe how each use hangs together, and what hangs on it from outside."""
    arcs = Dependencies(store, positions)
    is_root, hangs = arcs.roots(span), arcs.hanging_on(kept) & ~kept
    found = {"roots": is_root.sum(axis=1)}
    for name, is_label in _LABELS.items():
        is_it = is_label.take(arcs.labels)
        found |= {f"is_{name}": (is_root & is_it).any(1), f"lacks_{name}": (hangs & is_it).any(1)}
    return found
