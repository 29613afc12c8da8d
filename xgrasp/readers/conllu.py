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

    @property
    def new_document(self) -> str | None:
        """The name, which may be empty, of the document that starts here; else None."""
        for comment in self.comments:
            if found := _NEW_DOCUMENT.fullmatch(comment):
                return (found[1] or "").strip()
        return None

    def comment(self, key: str) -> str | None:
        """Return the value of the comment `# key = value`."""
        for comment in self.comments:
            name, equals, value = comment[1:].partition("=")
            if equals and name.strip() == key:
                return value.strip()
        return None

    def located(self) -> tuple[str, list[int]]:
        """Return the sentence's text and each word's offset in it.

        The text is `# text` if that has just these tokens, and otherwise follows `SpaceAfter`.
        """
        tokens = list(self._written_tokens())
        text = self.comment("text") or ""
        if "".join(text.split()) != "".join("".join(token.form for token, _ in tokens).split()):
            text = ""
        if not text or any(" " in token.form for token, _ in tokens):
            spaced = (token.form + " " * ("SpaceAfter=No" not in token.misc) for token, _ in tokens)
            text = "".join(spaced).rstrip()
        starts, end = [], 0
        for token, words in tokens:
            start = max(text.find(token.form, end), end)
            end = min(start + len(token.form), len(text))
            for word in words:
                starts.append(min(start, end))
                start += len(word.form)
        return text, starts

    def __str__(self) -> str:
        return "".join(f"{line}\n" for line in [*self.comments, *map("\t".join, self.rows), ""])

    def _written_tokens(self) -> Iterator[tuple[Row, list[Row]]]:
        """Yield each token as it was written, with the words that it stands for."""
        multiword: Row | None = None
        parts: list[Row] = []
        for row in self.rows:
            if "-" in row.id and not parts:
                multiword = row
            elif row.is_word and multiword is None:
                yield row, [row]
            elif row.is_word and multiword is not None:
                parts.append(row)
                if int(row.id) >= int(multiword.id.partition("-")[2]):
                    yield multiword, parts
                    multiword, parts = None, []
        if multiword is not None and parts:
            yield multiword, parts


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
        if sentence.rows and (not line or starts_anew or line.startswith("# sent_id")):
            yield sentence
            sentence = Sentence()
        if line.startswith("#"):
            sentence.comments.append(line)
        elif line:
            sentence.rows.append(_row(line, name, number))
    if sentence.rows:
        yield sentence


def _row(line: str, name: str, number: int) -> Row:
    columns = line.split("\t")
    if not 2 <= len(columns) <= len(Row._fields) or not _ID.fullmatch(columns[0]):
        raise DataError(
            f"{name}, line {number}: CoNLL-U has ten columns, separated by tabs, "
            "of which the first is the word's number"
        )
    return Row(*columns)
