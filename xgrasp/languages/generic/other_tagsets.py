"""The tagsets in which other taggers annotate a language."""

from collections import Counter
from collections.abc import Iterable

from xgrasp.languages.parts import Part

UNIVERSAL = "universal"

_KNOWN_SHARE = 0.75
"""How much of a column a tagset must know to be taken as the column's."""
_UNIVERSAL_TAGS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"


class OtherTagsets(Part):
    """Recognises Universal tags, though the language has no tags of its own to turn them into."""

    names: tuple[str, ...] = (UNIVERSAL,)
    """The tagsets, the nearest to the language's own first."""

    def find(self, tags: Iterable[str]) -> str | None:
        """Return the tagset that some tags are from, if they are from any."""
        counts = Counter(tags)
        known = {
            name: sum(count * self._fit(tag, name) for tag, count in counts.items())
            for name in self.names
        }
        best = max(known, key=known.__getitem__)
        return best if known[best] >= _KNOWN_SHARE * max(1, counts.total()) else None

    def convert(self, tag: str, tagset: str, form: str, lemma: str = "", features: str = "") -> str:
        """Return the language's own tag for a word, or "" if the tagset does not tell."""
        return ""

    def split_contractions(self, tagged: str, tagset: str, separator: str) -> str:
        """Return text of `word/TAG`, with words cut in two where the language's own would be."""
        return tagged

    def _fit(self, tag: str, tagset: str) -> float:
        """Return 1 for a tag of the tagset, and 0 for any other."""
        return tag in _UNIVERSAL_TAGS.split()
