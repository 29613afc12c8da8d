"""Hides markup, code and addresses, so that the prose around them is read as it is displayed."""

import re

CODE = "0"
"""What stands for code or an address."""

_BLOCKS = "p|div|br|li|ul|ol|h[1-6]|td|th|tr|table|blockquote|title|section"
# No pattern looks further than a line or a fixed length for a mark that may never close.
_HIDDEN = re.compile(
    rf"""
    (?P<block> ^[ \t]*+(?P<fence>```|~~~)[^`\n]*+$ (?s:.*?) (?:^[ \t]*+(?P=fence)|\Z)
        | <(?P<element>(?i:pre|script|style))\b[^<>]*+> (?s:.*?) (?:</(?P=element)>|\Z)
        | <!-- (?s:.*?) (?:-->|\Z)
        | </?(?i:{_BLOCKS})\b[^<>]*+> )
    | (?P<code> ``[^\n]{{1,200}}?`` | (?<!`)`[^`\n]++`
        | <(?:code|kbd|samp)\b[^<>]*+>[^\n]{{0,500}}?</(?:code|kbd|samp)>
        | <?(?:https?://|ftp://|www\.)[^\s<>]*[^\s<>.,;:!?)\]"']>?
        | (?<![\w.+-])[\w.+-]++@[\w-]++(?:\.[\w-]++)++
        | (?<![^\s(])(?:[~.]{{0,2}}/|[A-Z]:\\|--(?=[a-z]))[\w./\\-]*\w
        | \b[^\W_]++(?:(?:_[^\W_]++)++|(?:\.\w++){{0,5}}\(\)) )
    | </?[A-Za-z][\w:-]*+(?:\s[^<>]*+)?/?> | &nbsp;
    | !?\[(?=[^][\n]*+\][(\[]) | \](?:\([^()\n]*+\)|\[[^][\n]*+\])
    | \\(?:emph|text[a-z]{{2}}|underline)(?=\{{) | [{{}}]
    | \*++ | ~~ | \b_++ | (?<!_)_++\b | ^(?:\#++|>++)(?=\ )
    """,
    re.VERBOSE | re.MULTILINE,
)


def prose_of(text: str) -> str:
    """Return a text of the same length, with spaces for markup and a number for code.

    A number keeps the sentence whole, and no gap beside this one is judged.

    >>> prose_of("Run `a of b` in **bold**.")
    'Run 0        in   bold  .'
    """
    return _HIDDEN.sub(_stand_in, text)


def _stand_in(found: re.Match[str]) -> str:
    return ("\n\n" if found["block"] else CODE if found["code"] else "").ljust(len(found[0]))
