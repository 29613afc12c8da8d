"""Tatoeba's weekly exports, joined into sentence pairs."""

import os
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from xgrasp.errors import DataError
from xgrasp.fetch.client import Client, NotFoundError
from xgrasp.fetch.varieties import bare
from xgrasp.languages.codes import three_letter_code
from xgrasp.readers.files.opening import single_file

NAME = "Tatoeba"
ADDRESS = "https://downloads.tatoeba.org/exports/"
LICENCE = (
    "CC BY 2.0 FR (some sentences are CC0). Name the authors if you pass sentences on: "
    "tatoeba.org shows each one's under its number."
)

_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_ESCAPED = {"0": "", "N": "", "n": " ", "r": " ", "t": " "}


def address() -> str:
    """Return the folder of the exports."""
    return (os.environ.get("XGRASP_TATOEBA_URL") or ADDRESS).rstrip("/")


def write_corpus(client: Client, languages: tuple[str, ...], path: Path) -> None:
    """Write one language's sentences, or two languages' pairs with their attribution."""
    codes = list(map(three_letter_code, languages))
    for tag, code in zip(languages, codes, strict=True):
        if tag != bare(tag):
            client.progress.notice(
                f"Tatoeba has no {tag} as such. Taking {code}, of all varieties."
            )
    with tempfile.TemporaryDirectory(prefix="xgrasp-") as scratch:
        exports = _Exports(client, Path(scratch))
        lines: Iterator[str]
        if len(codes) == 1:
            lines = (text for _, text in exports.sentences(codes[0]))
        else:
            lines = _pair_lines(exports, *codes)
        with path.open("w", encoding="utf-8", newline="\n") as file:
            file.writelines(f"{line}\n" for line in lines)
    if not path.stat().st_size:
        raise DataError(
            "no-tatoeba-sentences",
            "Tatoeba has no sentences for {languages}",
            languages="-".join(codes),
        )


class _Exports:
    """The files of each language."""

    def __init__(self, client: Client, scratch: Path) -> None:
        self._client = client
        self._scratch = scratch

    def sentences(self, code: str) -> Iterator[tuple[str, str]]:
        for row in self._rows(code, f"{code}_sentences.tsv.bz2", 3):
            text = _ESCAPE.sub(lambda escape: _ESCAPED.get(escape[1], escape[1]), row[2])
            if text := re.sub(r"[\t\r\n]", " ", text).strip():
                yield row[0], text

    def links(self, source: str, target: str) -> list[list[str]]:
        try:
            return list(self._rows(source, f"{source}-{target}_links.tsv.bz2", 2))
        except NotFoundError:
            return [row[::-1] for row in self._rows(target, f"{target}-{source}_links.tsv.bz2", 2)]

    def _rows(self, code: str, name: str, columns: int) -> Iterator[list[str]]:
        """Read a MySQL dump, which has no quoting and escapes a line end with a backslash."""
        url, path = f"{address()}/per_language/{code}/{name}", self._scratch / name
        try:
            self._client.download(url, path)
        except NotFoundError as error:
            raise NotFoundError(
                "no-tatoeba-export",
                "Tatoeba has no {name}; it names languages in three letters, such as deu",
                name=name,
            ) from error
        record = ""
        for line in single_file(path, url, "utf-8").lines():
            record += line
            if (len(line) - len(line.rstrip("\\"))) % 2:
                record += "\n"
                continue
            row, record = record.split("\t", columns - 1), ""
            if len(row) == columns and row[0].isdecimal():
                yield row
            elif line:
                raise DataError(
                    "not-a-tatoeba-export", "{url} is not a Tatoeba export; try later", url=url
                )


def _pair_lines(exports: _Exports, source: str, target: str) -> Iterator[str]:
    links = exports.links(source, target)
    linked = {number for link in links for number in link}
    sources, targets = (
        {number: text for number, text in exports.sentences(code) if number in linked}
        for code in (source, target)
    )
    for first, second in links:
        # Sentences are filtered on export, and links are not.
        if first in sources and second in targets:
            credit = f"CC-BY 2.0 (France) Attribution: tatoeba.org #{first} & #{second}"
            yield f"{sources[first]}\t{targets[second]}\t{credit}"
