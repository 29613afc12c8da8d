"""Finds where Japanese sentences end."""

import re

from xgrasp.languages.chinese import sentences


class Sentences(sentences.Sentences):
    """Ends a sentence as Chinese does, unless the particle と or って quotes it."""

    _end = re.compile(
        rf"{sentences.Sentences._end.pattern}(?!(?:(?<=[」』])|(?<=[」』] ))(?:と|って))"
    )
