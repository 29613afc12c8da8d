"""The lines of a vertical file, each distinct one interpreted once."""

import re
from dataclasses import dataclass, field

from xgrasp.languages import Language
from xgrasp.languages.escapes import BRACKETS
from xgrasp.readers.cleaning.lines import without_entities
from xgrasp.readers.corpus.documents import Start, name_among
from xgrasp.readers.corpus.tagged import Word
from xgrasp.readers.corpus.vertical.inline import LINE_END, cells_of
from xgrasp.readers.corpus.vertical.layout import LEMPOS, TEXT_MARK, Layout

# What a line is or does, as bits. A MARK starts a document or is left out; a QUOTE may open or
# close; an UNSPACED token has no space on either side.
TOKEN, BREAK, MARK, JOINS_PREVIOUS, JOINS_NEXT, FULL_STOP, QUOTE, UNSPACED = (
    1 << bit for bit in range(8)
)

_DOCUMENT_ELEMENTS = ("text", "doc", "document", "article")
_BREAKING_ELEMENTS = (*_DOCUMENT_ELEMENTS, "s", "p", "h", "head", "div", "u", "item", "sentence")
_ELEMENT = re.compile(r"<(/?)([\w:.-]*)")
_ATTRIBUTE = re.compile(r"""\s([\w:.-]{1,60})\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)""")
_NAME_ATTRIBUTES = ("id", "xml:id", "title", "name", "file", "filename", "url")
_TREEBANK_MARKS = BRACKETS | {"``": "“", "''": "”"}
_NO_LEMMA = {"_", "-", "--", "<unknown>", "&lt;unknown&gt;", "@card@", "@ord@", "[number]", "[url]"}
# COCA's paragraph marks, withheld words, speakers and placeholders, and the end mark of COHA.
_COCA_BREAK = re.compile(r"<[ph]>|#|@|@[!(].*|@(?:qwx)?[0-9]+|q!")


@dataclass
class Entries:
    """What the distinct lines say."""

    flags: list[int] = field(default_factory=list)
    words: list[Word] = field(default_factory=list)
    """Those of the lines that are flagged `TOKEN`, as are `chunks`."""
    chunks: list[str] = field(default_factory=list)
    marks: dict[int, Start] = field(default_factory=dict)


def interpret(lines: list[str], layout: Layout, language: Language) -> Entries:
    """Interpret what `cut_columns` gave, in which markup ends with a line end."""
    # An absent column is read from the padding.
    roles = (layout.word, layout.tag, layout.lemma, layout.chunk)
    word_at, tag_at, lemma_at, chunk_at = (-1 if at is None else at for at in roles)
    padding = [""] * (max(word_at, tag_at, lemma_at, chunk_at) + 1)
    ids, convert = language.tagset.ids, language.other_tagsets.convert
    separator, width, is_spaced = layout.separator, layout.inline_width, language.is_spaced
    entries = Entries()
    for number, line in enumerate(lines):
        cells = (cells_of(line, separator, width) if width else line.split(separator)) + padding
        form = _unescaped(cells[word_at])
        if not (form.isalnum() and separator in line) and (
            other := _other_line(line, form, layout)
        ):
            entries.flags.append(other[0])
            if other[1]:
                entries.marks[number] = other[1]
            continue
        lemma, given = _lemma_in(cells[lemma_at], layout), cells[tag_at].strip()
        tag = convert(given, layout.tagset, form, lemma) if layout.tagset else ""
        is_plain = is_spaced and form.isalnum()
        entries.flags.append(
            TOKEN if is_plain else _token_flags(form, given, tag, layout, language)
        )
        entries.words.append((form, lemma, ids[tag]))
        entries.chunks.append(cells[chunk_at].strip())
    return entries


def _other_line(line: str, form: str, layout: Layout) -> tuple[int, Start | None] | None:
    """Return the flags and the mark of a line that is not a token; None if it is one."""
    if line.endswith("\n"):
        return _markup(line, layout)
    if layout.has_text_marks and (mark := TEXT_MARK.fullmatch(form)):
        return BREAK | MARK, Start(mark[1], fields={"id": mark[1]})
    if layout.has_text_marks and _COCA_BREAK.fullmatch(form):
        return BREAK, None
    is_bare = layout.separator not in line
    if layout.inline_width and is_bare and not line.strip("[]=^"):
        return 0, None
    # Among lines with columns, words without any are a title or a comment.
    if form and not (is_bare and " " in form and layout.tag is not None):
        return None
    flags = BREAK * (layout.sentence_marks != "element")
    if line.startswith("#") or not line.strip():
        return flags, None
    return flags | MARK, Start(fault="not_a_token")


def _markup(line: str, layout: Layout) -> tuple[int, Start | None]:
    if layout.inline_width and line.startswith(LINE_END):
        return BREAK * (layout.sentence_marks != "element" and not layout.is_wrapped), None
    element = _ELEMENT.match(line)
    is_end, name = (element[1], element[2].lower()) if element else ("", "")
    if name in _DOCUMENT_ELEMENTS and not is_end:
        values = ((key, _unescaped(_unquoted(value))) for key, value in _ATTRIBUTE.findall(line))
        fields = {key: value for key, value in values if value}
        return BREAK | MARK, Start(
            name_among(fields, _NAME_ATTRIBUTES), fields=fields, element=name
        )
    return JOINS_NEXT if name == "g" else BREAK * (name in _BREAKING_ELEMENTS), None


def _token_flags(form: str, given: str, tag: str, layout: Layout, language: Language) -> int:
    """Where no `<g/>` tells, tokens are spaced as the language is written."""
    spelling = language.spelling
    flags = TOKEN | UNSPACED * (not language.is_spaced and not form.isascii())
    flags |= FULL_STOP * (layout.sentence_marks == "punctuation" and form in spelling.full_stops)
    if layout.has_glue:
        return flags
    if form == '"' and given not in ("``", "''"):
        return flags | QUOTE
    flags |= JOINS_PREVIOUS * spelling.joins_previous(form, tag)
    return flags | JOINS_NEXT * spelling.joins_next(form, tag)


def _lemma_in(cell: str, layout: Layout) -> str:
    """Return the lemma in a cell, or "" if it holds a stand-in for none."""
    lemma = cell[:-2] if layout.lempos and LEMPOS.fullmatch(cell) else cell
    if lemma in _NO_LEMMA:
        return ""
    return lemma if lemma.isalnum() else _unescaped(lemma.partition("|")[0])


def _unquoted(value: str) -> str:
    return value[1:-1] if value[0] in "\"'" and value[-1] == value[0] else value


def _unescaped(cell: str) -> str:
    """Return a token without XML's entities and the Penn Treebank's brackets and quotes."""
    cell = without_entities(cell)
    return _TREEBANK_MARKS.get(cell, cell).strip()
