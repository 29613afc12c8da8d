"""Finds where Chinese sentences end."""

import re
from collections.abc import Iterator

from xgrasp.languages.generic import sentences
from xgrasp.languages.scripts import HAN

_GOES_ON = r"""[^\s"')】\]，、,.!?]"""
# Much Chinese is typed with ASCII marks, which also stand in numbers and Latin names.
_END = re.compile(
    rf"[。！？.!?](?:(?<=[。！？])|(?<=[{HAN}].)|(?<=[{HAN}] .))"
    rf"(?:[。！？!?”’」』）]| [”’」』）]|[\"')](?=\s))*+\s*+(?={_GOES_ON})(?<!\.(?=[A-Za-z0-9]))"
)


class Sentences(sentences.Sentences):
    """Ends a sentence at a mark and the quotes that close after it.

    >>> from xgrasp.languages import get_language
    >>> get_language("zh").sentences.split("他说：“涨了3.5%。”好!走吧.")
    ['他说：“涨了3.5%。”', '好!', '走吧.']
    """

    _end = _END
    _clause_end = re.compile(rf"[；;][”’」』）]*+ *+(?={_GOES_ON})")

    def _starts(self, paragraph: str, has_capitals: bool) -> Iterator[int]:
        return (end.end() for end in self._end.finditer(paragraph))
