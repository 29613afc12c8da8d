"""The layout of a vertical file, which has a token a line: CWB, Sketch Engine, GENIA."""

import html
import re
from dataclasses import dataclass

from xgrasp.errors import DataError, UsageError
from xgrasp.readers.tagsets import KNOWN_SHARE, find_tagset

DOCUMENT_ELEMENTS = ("text", "doc", "document", "article")
BREAKING_ELEMENTS = (*DOCUMENT_ELEMENTS, "s", "p", "head", "div", "u", "item", "sentence")

_ROLES = {"word": "word", "form": "word", "tag": "tag", "pos": "tag"}
_ROLES |= {"lemma": "lemma", "lempos": "lemma", "chunk": "chunk"}
_SAMPLED_LINES = 2000
_MARKUP = re.compile(r"<[A-Za-z/?!][^\t]*>")
_CHUNK = re.compile(r"O|[BI]-[A-Z]{2,5}")
_LEMPOS = re.compile(r".+-[a-z]")
_ATTRIBUTE = re.compile(r"""\s([\w:]{1,20})\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)""")
_NAME_ATTRIBUTES = ("id", "xml:id", "title", "name", "file", "filename", "url")
_ENTITY = re.compile(r"&#?\w{1,8};")
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_NO_LEMMA = {"_", "-", "--", "<unknown>", "&lt;unknown&gt;", "@card@", "@ord@", "[number]", "[url]"}


@dataclass(frozen=True)
class Layout:
    """What a file's columns hold, counted from 0, and what its markup tells."""

    word: int
    tag: int | None
    lemma: int | None
    chunk: int | None
    tagset: str
    lempos: bool
    """Whether lemmas end in a part of speech, as in `play-v`."""
    sentence_marks: str
    """What ends a sentence: "element", "blank" line or "punctuation"."""
    has_glue: bool
    """Whether `<g/>` marks the places that had no space."""

    def lemma_in(self, cell: str) -> str:
        """Return the lemma in a cell, or "" if it holds a stand-in for none."""
        lemma = cell[:-2] if self.lempos and _LEMPOS.fullmatch(cell) else cell
        if lemma in _NO_LEMMA:
            return ""
        return lemma if lemma.isalnum() else unescaped(lemma.partition("|")[0])


def looks_like_vertical(head: str) -> bool:
    """Say whether the start of a file has tokens a line, with tags or in `<s>` elements."""
    if "\t" not in head and "<s" not in head:
        return False
    lines = _sample(head)
    rows = _rows(lines)
    if 10 * sum(" " in row[0] for row in rows) > len(rows):
        return False
    return _tag_column(_columns(rows)) is not None or "</s>" in lines


def names_roles(names: str | None) -> bool:
    """Say whether `--columns` describes a vertical file."""
    return any(_ROLES.get(name.strip().lower()) == "word" for name in (names or "").split(","))


def find_layout(head: str, names: str | None, file: str) -> Layout:
    """Return the layout of the file that starts with `head`; `names` is `--columns`."""
    lines = _sample(head)
    columns = _columns(_rows(lines))
    roles = _named_roles(names, len(columns), file) if names else _found_roles(columns, file)
    cells = {role: columns[index] if columns else () for role, index in roles.items()}
    tagset, known = find_tagset(cells.get("tag", ()))
    if cells.get("tag") and known < 0.5:
        raise _unknown_tags(file)
    lemmas = cells.get("lemma", ())
    return Layout(
        roles["word"],
        roles.get("tag"),
        roles.get("lemma"),
        roles.get("chunk"),
        tagset,
        lempos=2 * sum(bool(_LEMPOS.fullmatch(lemma)) for lemma in lemmas) > len(lemmas),
        sentence_marks=_sentence_marks(lines),
        has_glue="<g/>" in lines or "<g />" in lines,
    )


def document_name(markup: str) -> str:
    """Return the name that a start tag gives its document, which may be empty."""
    attributes = {key.lower(): value.strip("\"'") for key, value in _ATTRIBUTE.findall(markup)}
    return unescaped(next((attributes[key] for key in _NAME_ATTRIBUTES if attributes.get(key)), ""))


def unescaped(cell: str) -> str:
    """Return a token without XML's entities and the Penn Treebank's names for brackets."""
    if "&" in cell:
        cell = _ENTITY.sub(lambda entity: html.unescape(entity[0]), cell)
    return _BRACKETS.get(cell, cell).strip()


def _sample(head: str) -> list[str]:
    lines = re.split("\r\n?|\n", head.strip(), maxsplit=_SAMPLED_LINES)[:_SAMPLED_LINES]
    return [line.strip() for line in lines]


def _rows(lines: list[str]) -> list[list[str]]:
    return [line.split("\t") for line in lines if line and not _MARKUP.fullmatch(line)]


def _columns(rows: list[list[str]]) -> list[tuple[str, ...]]:
    """Return the columns that most rows have."""
    width = sorted(map(len, rows))[len(rows) // 2] if rows else 0
    return list(zip(*(row[:width] for row in rows if len(row) >= width), strict=True))


def _sentence_marks(lines: list[str]) -> str:
    if "</s>" in lines or "</sentence>" in lines:
        return "element"
    # Blank lines that part only paragraphs leave sentence ends within them.
    ends = sum(line.partition("\t")[0] in (".", "!", "?") for line in lines)
    return "blank" if "" in lines and 2 * lines.count("") >= ends else "punctuation"


def _named_roles(names: str, width: int, file: str) -> dict[str, int]:
    listed = [name.strip().lower() for name in names.split(",")]
    roles = {_ROLES[name]: index for index, name in enumerate(listed) if name in _ROLES}
    if "word" not in roles or not set(listed) <= {*_ROLES, "-", "_", ""}:
        raise UsageError(
            "--columns names a vertical file's columns in order, as word, tag, lemma, chunk, "
            f"or - for one to pass over, and must have word; not {names}"
        )
    if 0 < width <= max(roles.values()):
        raise DataError(f"{file} has {width} columns, fewer than --columns {names} names")
    return roles


def _found_roles(columns: list[tuple[str, ...]], file: str) -> dict[str, int]:
    numbered = len(columns) > 2 and all(cell.isdigit() for cell in columns[0])
    roles = {"word": int(numbered)}
    others = range(roles["word"] + 1, len(columns))
    if (tag := _tag_column(columns)) is not None:
        roles["tag"] = tag
    likeness = {
        index: _likeness(columns[roles["word"]], columns[index]) for index in others if index != tag
    }
    if any(likeness.values()):
        roles["lemma"] = max(likeness, key=likeness.__getitem__)
    for index in others:
        if {"B-NP", "I-NP"} & set(columns[index]) and all(
            map(_CHUNK.fullmatch, columns[index][:-1])
        ):
            roles.setdefault("chunk", index)
    if tag is None and len(roles) < len(columns):
        raise _unknown_tags(file)
    return roles


def _tag_column(columns: list[tuple[str, ...]]) -> int | None:
    """Return the column of tags; of several, the one nearest to Penn's."""
    found = {index: find_tagset(columns[index]) for index in range(1, len(columns))}
    usable = [index for index, (_, known) in found.items() if known >= KNOWN_SHARE]
    order = ("penn", "claws7", "claws5", "universal")
    return min(usable, key=lambda index: order.index(found[index][0]), default=None)


def _likeness(words: tuple[str, ...], cells: tuple[str, ...]) -> int:
    """Score a column as lemmas: they start as their words do, and are often shorter."""
    pairs = [
        (word.lower(), cell.lower())
        for word, cell in zip(words, cells, strict=True)
        if word[:1].isalpha()
    ]
    alike = [(word, cell) for word, cell in pairs if word[:2] == cell[:2]]
    if 4 * len(alike) < len(pairs):
        return 0
    return len(alike) + 2 * sum(len(cell) < len(word) or cell[-2:-1] == "-" for word, cell in alike)


def _unknown_tags(file: str) -> DataError:
    return DataError(
        f"{file} has no column of Penn, TreeTagger, CLAWS or Universal tags; name the columns, "
        "as in --columns word,tag,lemma, or have it tagged anew with --columns word"
    )
