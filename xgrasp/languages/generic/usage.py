"""What patterns and examples need to know of a language beyond its tags."""

from collections.abc import Mapping
from pathlib import Path
from typing import ClassVar

from xgrasp.languages.parts import Part


class Usage(Part):
    """Knows no dictionary conventions and no noun classes."""

    owners: ClassVar[tuple[str, ...]] = ()
    """What a dictionary writes for any possessive."""
    activities: ClassVar[tuple[str, ...]] = ()
    """A verb and a placeholder that stand for any verb after other words: "stop doing sth"."""
    stand_ins: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """Words that a dictionary writes for any one of some others."""
    articles: ClassVar[tuple[str, ...]] = ()
    """A dictionary gives one of these with a noun, where text may have any determiner."""
    vague_words: ClassVar[tuple[str, ...]] = ()
    """Real words that a dictionary may also write as placeholders, or put before a verb."""
    capitalized: ClassVar[tuple[str, ...]] = ()
    """Words other than names that are shown with a capital, however small the corpus."""

    noun_classes: ClassVar[Mapping[str, str]] = {}
    """Each class's name and gloss. Models store bit i for class i, so there are 32 at most."""
    noun_table: ClassVar[Path | None] = None
    """A folder of the sorted `nouns`, with the `classes` and `usual_classes` of each as bits."""

    distracting_tags: ClassVar[Mapping[int, tuple[str, ...]]] = {}
    """Tags of signs that make a sentence a worse example, by what each token costs."""
