"""CoNLL-U, the format of Universal Dependencies."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from xgrasp.errors import DataError

_ID = re.compile(r"[0-9]{1,9}(?:[-.][0-9]{1,9})?")
_ROW = re.compile(rf"^{_ID.pattern}(?:\t[^\t\n]*){{9}}$", re.MULTILINE)
_NEW_DOCUMENT = re.compile(r"#\s*newdoc(?:[ _]id)?\s*(?:=(.*))?")


class Row(NamedTuple):
    """A line of ten columns: a word (`3`), a multiword token (`3-4`) or an empty node (`3.1`)."""

    id: str
    form: str
    lemma: str = "_"
    upos: str = "_"
    xpos: str = "_"
    feats: str = "_"
    head: str = "_"
    deprel: str = "_"
    deps: str = "_"
    misc: str = "_"

    @property
    def is_word(self) -> bool:
        """Whether this is neither a multiword token nor an empty node."""
        return self.id.isdigit()


@dataclass
class Sentence:
    """A sentence with all its lines, so that it can be written again."""

    comments: list[str] = field(default_factory=list)
    """Whole lines, with their `#`."""
    rows: list[Row] = field(default_factory=list)

    @property
    def words(self) -> list[Row]:
        """The rows that are words."""
        return [row for row in self.rows if row.is_word]

    def comment(self, key: str) -> str | None:
        """Return the value of the comment `# key = value`."""
        values = (comment_value(comment, key) for comment in self.comments)
        return next((value for value in values if value is not None), None)

    def __str__(self) -> str:
        return "".join(f"{line}\n" for line in [*self.comments, *map("\t".join, self.rows), ""])


def comment_value(comment: str, key: str) -> str | None:
    """Return the value if a comment is `# key = value`."""
    name, equals, value = comment[1:].partition("=")
    return value.strip() if equals and name.strip() == key else None


def new_document(comment: str) -> str | None:
    """Return the name, which may be empty, if a comment starts a document."""
    found = _NEW_DOCUMENT.fullmatch(comment)
    return (found[1] or "").strip() if found else None


def ends_sentence(line: str) -> bool:
    """Say whether a stripped line ends the sentence above it, even if its blank line was lost."""
    return not line or line.startswith("# sent_id")


def looks_like_conllu(head: str) -> bool:
    """Say whether the start of a file has a line of CoNLL-U."""
    return _ROW.search(head) is not None


def parse_conllu(lines: Iterable[str], name: str, first_line: int = 1) -> Iterator[Sentence]:
    """Yield the sentences in the lines of the file `name`."""
    sentence = Sentence()
    for number, raw in enumerate(lines, first_line):
        line = raw.strip()
        # Word 1 also starts a sentence, so that a lost blank line joins nothing.
        starts_anew = line.startswith(("1\t", "1-")) and any(row.is_word for row in sentence.rows)
        if sentence.rows and (starts_anew or ends_sentence(line)):
            yield sentence
            sentence = Sentence()
        if line.startswith("#"):
            sentence.comments.append(line)
        elif line:
            sentence.rows.append(parse_row(line, name, number))
    if sentence.rows:
        yield sentence


def parse_row(line: str, name: str, number: int) -> Row:
    """Return the columns of the line `number` of the file `name`."""
    columns = line.split("\t")
    if not 2 <= len(columns) <= len(Row._fields) or not _ID.fullmatch(columns[0]):
        raise DataError(
            f"{name}, line {number}: CoNLL-U has ten columns, separated by tabs, "
            "of which the first is the word's number"
        )
    return Row(*columns)
