"""The Check view: a text or a file, and what its writer made of each suggestion."""

from dataclasses import dataclass
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from xgrasp.api.model import Model
from xgrasp.api.writing import read_text
from xgrasp.check.results import Check, Suggestion
from xgrasp.errors import DataError, QueryError
from xgrasp.web.page.address import Address
from xgrasp.web.page.scope import Scope


class Upload(NamedTuple):
    """A file that was posted."""

    name: str
    content: bytes

    def text(self) -> str:
        """Return its text, whatever its encoding, or its paragraphs if it is a document."""
        with TemporaryDirectory(prefix="xgrasp-") as folder:
            suffix = PurePath(self.name).suffix
            path = Path(folder, "file" + suffix * (suffix[1:].isalnum() and len(suffix) < 9))
            path.write_bytes(self.content)
            try:
                text = read_text(path).strip()
            except DataError as error:
                raise QueryError(
                    "unreadable-upload",
                    "{file} cannot be read as text: {cause}",
                    file=self.name,
                    cause=str(error).replace(str(path), self.name),
                ) from error
        if not text:
            raise QueryError("empty-upload", "{file} has no text", file=self.name)
        return text


@dataclass(frozen=True)
class Checked:
    """A check, with each suggestion's chosen replacement counted from 1, or 0 if it is refused."""

    found: Check
    picks: tuple[int, ...]

    @property
    def choices(self) -> list[tuple[Suggestion, int, str]]:
        """Each suggestion, its pick, and the wording that this gives."""
        return [
            (each, pick, (each.found, *each.replacements)[pick])
            for each, pick in zip(self.found.suggestions, self.picks, strict=True)
        ]

    @property
    def mended(self) -> str:
        """The text with the chosen replacements."""
        pieces: list[str] = []
        text, done = self.found.text, 0
        for suggestion, _, wording in self.choices:
            pieces += text[done : suggestion.start], wording
            done = suggestion.end
        return "".join(pieces) + text[done:]


def check(model: Model, address: Address, scope: Scope) -> Checked:
    """Check a text. Until the writer says otherwise, a suggestion is taken and a doubt is not."""
    found = model.check(address.q, thorough=address.thorough, where=scope.where)
    picks = (
        min(max(address.picks.get(number, int(not each.doubt)), 0), len(each.replacements))
        for number, each in enumerate(found.suggestions, 1)
    )
    return Checked(found, tuple(picks))
