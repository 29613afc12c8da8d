"""WordNet's noun classes (supersenses), over which a noun's count is spread evenly."""

from pathlib import Path

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.store.folder import Folder
from xgrasp.store.strings import Vocabulary

# In the order of WordNet's lexicographer files 03 to 28. Models store bit i for class i.
NOUN_CLASSES = {
    "TOPS": "general concept",
    "ACT": "action",
    "ANIMAL": "animal",
    "ARTIFACT": "made object",
    "ATTRIBUTE": "quality",
    "BODY": "body part",
    "COGNITION": "thought",
    "COMMUNICATION": "message",
    "EVENT": "event",
    "FEELING": "feeling",
    "FOOD": "food",
    "GROUP": "group",
    "LOCATION": "place",
    "MOTIVE": "motive",
    "OBJECT": "natural object",
    "PERSON": "person",
    "PHENOMENON": "phenomenon",
    "PLANT": "plant",
    "POSSESSION": "possession",
    "PROCESS": "process",
    "QUANTITY": "quantity",
    "RELATION": "relation",
    "SHAPE": "shape",
    "STATE": "state",
    "SUBSTANCE": "substance",
    "TIME": "time",
}
CLASS_NAMES = tuple(NOUN_CLASSES)
TABLE = Path(__file__).with_name("data")

_BITS = np.arange(len(CLASS_NAMES), dtype=np.uint32)
_SHARES = np.append(0, 1 / (_BITS + 1))
"""What each class gets of a noun that has 0, 1, 2, ... classes."""


def wordnet_nouns() -> tuple[Vocabulary, Array]:
    """Return WordNet's one-word nouns, and the classes of each as bits."""
    folder = Folder(TABLE)
    return Vocabulary(folder.ragged("nouns")), folder["classes"]


def class_totals(classes: Array, counts: Array) -> Array:
    """Return what each class gets, when nouns with these bits are seen `counts` times."""
    shares = counts / np.maximum(np.bitwise_count(classes), 1)
    totals: Array = (shares[:, None] * (classes[:, None] >> _BITS & 1)).sum(axis=0)
    return totals


def class_shares(classes: Array, noun_class: int) -> Array:
    """Return the share of each noun's count that goes to one class."""
    shares: Array = _SHARES.take(np.bitwise_count(classes) * (classes >> noun_class & 1))
    return shares
