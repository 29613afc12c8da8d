"""The layout of a vertical file, which has a token a line: CWB, Sketch Engine, GENIA."""

import html
import re
from dataclasses import dataclass

from xgrasp.errors import DataError, UsageError
from xgrasp.languages.english.other_tagsets import KNOWN_SHARE, find_tagset

DOCUMENT_ELEMENTS = ("text", "doc", "document", "article")
BREAKING_ELEMENTS = (*DOCUMENT_ELEMENTS, "s", "p", "head", "div", "u", "item", "sentence")

_ROLES = {"word": "word", "form": "word", "tag": "tag", "pos": "tag"}
_ROLES |= {"lemma": "lemma", "lempos": "lemma", "chunk": "chunk"}
_LINES_TO_TELL, _SAMPLED_LINES = 300, 2000
_MOST_SPACES = 10
_QUOTED = re.compile(r'"\w+"\t"')
_MARKUP = re.compile(r"<[A-Za-z/?!][^\t]*>")
_LABEL = re.compile(r"O|[BI]-\w+")
_NUMBER = re.compile(r"\d+")
_LEMPOS = re.compile(r".+-[a-z]")
_ATTRIBUTE = re.compile(r"""\s([\w:]{1,20})\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)""")
_NAME_ATTRIBUTES = ("id", "xml:id", "title", "name", "file", "filename", "url")
_ENTITY = re.compile(r"&#?\w{1,8};")
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_NO_LEMMA = {"_", "-", "--", "<unknown>", "&lt;unknown&gt;", "@card@", "@ord@", "[number]", "[url]"}


@dataclass(frozen=True)
class Layout:
    """What a file's columns hold, counted from 0, and what its markup tells."""

    separator: str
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
    has_header: bool

    def lemma_in(self, cell: str) -> str:
        """Return the lemma in a cell, or "" if it holds a stand-in for none."""
        lemma = cell[:-2] if self.lempos and _LEMPOS.fullmatch(cell) else cell
        if lemma in _NO_LEMMA:
            return ""
        return lemma if lemma.isalnum() else unescaped(lemma.partition("|")[0])


def looks_like_vertical(head: str) -> bool:
    """Say whether the start of a file has tokens a line, with tags or in `<s>` elements."""
    lines = _sample(head, _LINES_TO_TELL)
    rows = _rows(lines, "\t")
    in_sentences = "</s>" in lines and 10 * sum(" " in row[0] for row in rows) <= len(rows)
    return in_sentences or _separator(lines) is not None


def names_roles(names: str | None) -> bool:
    """Say whether `--columns` describes a vertical file."""
    return any(_ROLES.get(name.strip().lower()) == "word" for name in (names or "").split(","))


def find_layout(head: str, names: str | None, file: str) -> Layout:
    """Return the layout of the file that starts with `head`; `names` is `--columns`."""
    lines = _sample(head, _SAMPLED_LINES)
    separator = _separator(lines[:_LINES_TO_TELL]) or "\t"
    if separator in ",;" or _QUOTED.match(lines[0]):
        raise DataError(f"{file} has tagged words as CSV; save it with tabs and without quoting")
    columns = _columns(_rows(lines, separator))
    roles = _named_roles(names, len(columns), file) if names else _found_roles(columns, file)
    cells = {role: columns[index] if columns else () for role, index in roles.items()}
    tagset, known = find_tagset(cells.get("tag", ()))
    if cells.get("tag") and known < 0.5:
        raise _unknown_tags(file)
    lemmas = cells.get("lemma", ())
    return Layout(
        separator,
        roles["word"],
        roles.get("tag"),
        roles.get("lemma"),
        roles.get("chunk"),
        tagset,
        lempos=2 * sum(bool(_LEMPOS.fullmatch(lemma)) for lemma in lemmas) > len(lemmas),
        sentence_marks=_sentence_marks(lines),
        has_glue="<g/>" in lines or "<g />" in lines,
        has_header=_is_header(head),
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


def _sample(head: str, count: int) -> list[str]:
    lines = re.split("\r\n?|\n", head.strip(), maxsplit=count)[_is_header(head) : count]
    return [line.strip() for line in lines] or [""]


def _is_header(head: str) -> bool:
    """Say whether the first line names the columns, as in `word tag lemma`."""
    names = re.split("[\r\n]", head, maxsplit=1)[0].lower().split()
    roles = {_ROLES.get(name) for name in names}
    return "word" in roles and len(roles) > 1 and None not in roles


def _rows(lines: list[str], separator: str) -> list[list[str]]:
    return [line.split(separator) for line in lines if line and not _MARKUP.fullmatch(line)]


def _separator(lines: list[str]) -> str | None:
    """Return the character that parts the lines into single words and their tags, if any does."""
    is_prose = 2 * sum(line.count(" ") > _MOST_SPACES for line in lines) > sum(map(bool, lines))
    for separator in "\t" if is_prose else "\t ,;":
        rows = [[cell.strip('"') for cell in row] for row in _rows(lines, separator)]
        columns = _columns(rows)
        if len(columns) < 2 or 10 * sum(" " in cell for cell in columns[0]) > len(columns[0]):
            continue
        # Short sentences are parted by spaces too, but seldom all into as many words.
        irregular = sum(len(row) != len(columns) for row in rows)
        is_regular = len(rows) > 2 and 10 * irregular < len(rows)
        tag = _tag_column(columns) if separator == "\t" or is_regular else None
        if tag is not None and (separator == "\t" or len(set(columns[tag])) > 2):
            return separator
    return None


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
    tag = _tag_column(columns)
    plain = [index for index, cells in enumerate(columns) if index != tag and _has_words(cells)]
    roles = {"word": min(plain, default=0)} | ({} if tag is None else {"tag": tag})
    others = [index for index in range(len(columns)) if index not in roles.values()]
    likeness = {index: _likeness(columns[roles["word"]], columns[index]) for index in others}
    if any(likeness.values()):
        word, lemma = roles["word"], max(likeness, key=likeness.__getitem__)
        if _likeness(columns[lemma], columns[word]) > likeness[lemma]:
            word, lemma = lemma, word
        roles |= {"word": word, "lemma": lemma}
    for index in others:
        if {"B-NP", "I-NP"} & set(columns[index]) and all(
            map(_LABEL.fullmatch, columns[index][:-1])
        ):
            roles.setdefault("chunk", index)
    if tag is None and len(roles) < len(columns):
        raise _unknown_tags(file)
    return roles


def _has_words(cells: tuple[str, ...]) -> bool:
    return not (all(map(_LABEL.fullmatch, cells)) or all(map(_NUMBER.fullmatch, cells)))


def _tag_column(columns: list[tuple[str, ...]]) -> int | None:
    """Return the column of tags; of several, the one nearest to Penn's."""
    if len(columns) < 2:
        return None
    found = {index: find_tagset(cells) for index, cells in enumerate(columns)}
    usable = [
        index
        for index, (_, known) in found.items()
        if known >= KNOWN_SHARE and any(cell[:2].isupper() for cell in columns[index])
    ]
    order = ("penn", "claws7", "claws5", "universal")
    return min(usable, key=lambda index: (not index, order.index(found[index][0])), default=None)


def _likeness(words: tuple[str, ...], cells: tuple[str, ...]) -> int:
    """Score a column as lemmas: they start as their words do, and are often shorter."""
    pairs = [
        (word.lower(), cell.lower())
        for word, cell in zip(words, cells, strict=True)
        if word[:1].isalpha() and cell != "<unknown>"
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
