"""The cost model: how much resident memory each kind of work takes.

Every cost is a straight line in one count, and includes mapped pages and the heap that allocators
keep. A stage asks either what its work needs (`Cost.of`) or how much of it fits (`Cost.fitting`).
`benchmarks/scale.py` measures the peaks that these figures have to cover.
"""

from typing import NamedTuple

MB = 1 << 20


class Cost(NamedTuple):
    """Bytes for each item, beside a fixed amount."""

    per_item: int
    fixed: int = 0

    def of(self, items: int) -> int:
        """Return the bytes that so many items take."""
        return self.fixed + self.per_item * items

    def fitting(self, room: int) -> int:
        """Return how many items fit in `room` bytes."""
        return (room - self.fixed) // self.per_item


PROGRAMS = {"bitext": 410 * MB, "corpus": 380 * MB, "export": 220 * MB}
"""A process with its libraries and kernels, but no data."""

# Reading and cutting text
BITEXT_CHARACTERS = Cost(120)
BITEXT_PAIRS = Cost(120)
"""Finding the duplicates among all pairs."""
RAW_CORPUS_BYTES = Cost(32)
ANNOTATED_CORPUS_BYTES = Cost(4)
DISTINCT_WORDS = Cost(200)
"""The most that any stage holds for a store's word table."""
MERGED_WORDS = Cost(600)
"""The words of the shards that are being merged."""
FIELD_VALUES = Cost(48)
"""Sorting the values of fields, beside their own bytes."""
LEMMA_BYTES = Cost(48)
"""Indexing lemmas by their characters."""

# Linking. Half of the room is for the shards and half for the table of word pairs, so the costs of
# both are doubled.
LINKED_LEMMAS = Cost(250)
LINK_CELLS = Cost(16)
"""A cell is a source token with a target token of the same pair."""
BATCH_CELLS = Cost(96)
"""The warm start's scratch, for the longest source with the longest target."""
SUMMED_WORD_PAIRS = Cost(80)
"""In the one process that adds them up."""
MAPPED_WORD_PAIRS = Cost(32)
"""In each job."""

# Phrase tables: first the text that is mapped throughout, and then the work on a batch of phrases.
TABLE_TOKENS = Cost(19)
"""An estimate from before there are links: the mapped text, and the commonest phrase's work."""
TABLE_SYMBOLS = Cost(4)
TABLE_LINKS = Cost(8)
TABLE_SEGMENTS = Cost(28)
LISTED_POSITIONS = Cost(24)
COUNTED_SOURCES = Cost(80)
COUNTED_PAIRS = Cost(130)
KEPT_PAIRS = Cost(70)
"""What a counted pair leaves behind until its part is written."""
SCORED_PAIRS = Cost(150)
"""On top of the other two, when no pair can be pruned before it is scored."""
WANTED_TARGETS = Cost(130)
TARGET_POSITIONS = Cost(32)

# Collocations and vectors
COLLOCATION_TOKENS = Cost(128)
COLLOCATION_WORDS = Cost(40, fixed=96 * MB)
"""The word table that each job maps, and its smallest shard."""
VECTOR_TOKENS = Cost(88)
VECTOR_AXES = Cost(1280 << 10, fixed=80 * MB)

# Word lists
COUNTED_GRAMS = Cost(20)
"""For each token: its key, and room for a share that is larger than the others."""
LISTED_ITEMS = Cost(1000)

# Exports
EXPORT_FORMS = Cost(100)
"""Spelled for each table, escaped, and ranked."""
EXPORT_ROWS = Cost(4000)
