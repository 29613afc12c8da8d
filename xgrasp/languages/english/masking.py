"""Where English is cut otherwise than Moses would cut it."""

import re

from xgrasp.languages.generic.masking import ANY_LANGUAGE, BETWEEN_PIECES, Rule

RULES: tuple[Rule, ...] = (
    *ANY_LANGUAGE,
    (re.compile(r"n't(?![^\W_])"), " nxt"),
    (re.compile(r"N'T(?![^\W_])"), " nxt"),
    (re.compile(r"'((?i:s|re|ve|ll|d|m))(?![^\W_])"), r" x\1"),
    (re.compile(r"'(?<=[^\W\d_]')(?=[^\W\d_])"), "x"),  # o'clock
    (re.compile(r"'(?<=\d')"), " ' "),  # Moses would leave 3'end whole
    (re.compile(r"not(?<=\b[Cc]annot)\b"), " not"),
    (re.compile(r"&(?<=[A-Z]&)(?=[A-Z])"), "X"),  # R&D
    (re.compile(r"\.(?<=[a-z]{2}\.)(?=[A-Z][a-z])"), ". "),  # a space that was left out
    (re.compile(r"(\.[^\W_]{3,}+)\.(?![\w.])"), r"\1 ."),  # example.com.
    # A letter before the last full stop is a word, as in "So do I."
    (re.compile(rf"\.(?<=(?<![\w.])[A-Z]\.)(?=[\"')\]]*+(?:{BETWEEN_PIECES}|$))"), " ."),
)
