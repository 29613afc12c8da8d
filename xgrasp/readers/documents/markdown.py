"""Markdown without its code, front matter and templates."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt

from xgrasp.errors import DataError
from xgrasp.readers.documents.paragraphs import Paragraph
from xgrasp.readers.documents.web_pages import html_paragraphs
from xgrasp.readers.files.opening import InputFile

MAX_CHARACTERS = 4_000_000
MAX_MARKS = 500_000
"""Of line ends and signs of markup, and of the tags that they make. The parser holds them all."""

_FRONT_MATTER = re.compile(r"(---|\+\+\+) *\n(?=[\w#\[-]+[^\n]*[:=]).*?\n\1 *$", re.S | re.M)
# What site generators add to Markdown, and CommonMark would take for text.
_EXTENSIONS = re.compile(
    r"""
    \{\{[<%][^{}]{0,500}\}\} | \{%[^{}]{0,500}%\}  # Hugo's and Jekyll's tags
    | \{[#:.][^{}\n]{0,200}\} | \{/\*[^{}\n]{0,200}\}  # A heading's id
    | \[\[[^\][\n]{1,200}\]\]\ *$
    | \[\^[^\][\s]{1,50}\]:?  # A footnote's mark
    | \[![A-Z]{3,9}\] | ^\ *(?::::+|!!!\ )\ ?[\w-]*  # The kind of a box
    | ^import\ [^\n]{1,200}\ from\ ['"].*$ | ^<[A-Z]\w*+\s[^<>]{0,2000}+>  # MDX
    | ^\$\$[^$]{1,2000}\$\$  # A formula
    """,
    re.VERBOSE | re.MULTILINE,
)
# CommonMark leaves these as they are where a script has no spaces around them.
_UNPARSED_EMPHASIS = re.compile(r"\*\*(\S[^*]{0,200})\*\*")


def markdown_paragraphs(file: InputFile) -> Iterator[Paragraph]:
    """Yield the paragraphs, each with its line."""
    text = file.whole_text(MAX_CHARACTERS)
    if found := _FRONT_MATTER.match(text):
        text = _line_ends(found) + text[found.end() :]
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])

    def check(marks: int) -> bool:
        if marks > MAX_MARKS:
            raise DataError(
                "much-markup",
                "{file} passes the limit of {limit:,} lines and tags; cut it into parts",
                file=file.name,
                limit=MAX_MARKS,
            )
        return False

    check(sum(map(text.count, "\n|*_[<`~&\\")))
    # A table's short rows are filled up with cells, so few marks may make many tags.
    parser.block.ruler.before("table", "limit", lambda state, *_: check(len(state.tokens)))
    tokens = parser.parse(_EXTENSIONS.sub(_line_ends, text))
    for token in tokens:
        if token.map and token.nesting == 1:
            token.attrSet("data-xgrasp-line", token.map[0] + 1)
    page = _UNPARSED_EMPHASIS.sub(r"\1", parser.renderer.render(tokens, parser.options, {}))
    return html_paragraphs(file.name, [page], is_page=False)


def _line_ends(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")
