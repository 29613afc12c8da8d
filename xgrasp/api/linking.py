"""Aligning new pairs with a built model."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, overload

from xgrasp.api.base import ModelBase
from xgrasp.build.runtime.progress import Progress
from xgrasp.errors import QueryError
from xgrasp.results import check_range

if TYPE_CHECKING:
    from xgrasp.export.output import Output
    from xgrasp.link.linker import Linker
    from xgrasp.link.results import LinkedPair


class Linking(ModelBase):
    """The methods behind `xgrasp link`. The first call takes a few seconds to read the model."""

    @overload
    def link(self, source: str, target: str, *, pretokenized: bool = ...) -> "LinkedPair": ...
    @overload
    def link(
        self, source: Iterable[tuple[str, str]], *, pretokenized: bool = ...
    ) -> "list[LinkedPair]": ...
    def link(
        self,
        source: str | Iterable[tuple[str, str]],
        target: str | None = None,
        *,
        pretokenized: bool = False,
    ) -> "LinkedPair | list[LinkedPair]":
        """Return the tokens, links and score of a source and its target, or of a list of pairs.

        `pretokenized` keeps the space-separated tokens, as a model built that way always does.
        """
        from xgrasp.link.linker import MAX_TOKENS
        from xgrasp.link.reading import in_batches

        if not isinstance(source, str):
            batches = in_batches(map(checked_pair, source))
            return [
                each for batch in batches for each in self._linker.link(batch, pretokenized).pairs()
            ]
        found = self._linker.link([checked_pair((source, target))], pretokenized)
        if len(found.too_long):
            raise QueryError(
                "long-pair", "a side has over {limit:,} tokens; link it in parts", limit=MAX_TOKENS
            )
        return next(found.pairs())

    def link_file(
        self,
        path: str | Path,
        output: "Output" = None,
        *,
        as_json: bool = False,
        pretokenized: bool = False,
        min_score: float = 0,
        format: str | None = None,
        encoding: str | None = None,
        columns: str | None = None,
        progress: Progress | None = None,
    ) -> None:
        """Write a line of `i-j` links, or of JSON, for each pair of a bitext or of `-`.

        A pair that scores under `min_score` has a blank line of links, and no line of JSON.
        """
        from xgrasp.export.output import Destination
        from xgrasp.export.protection import check_not_same
        from xgrasp.export.strings import write_lines
        from xgrasp.link.reading import read_batches
        from xgrasp.readers.bitext.pairs import ReadOptions
        from xgrasp.results import to_json

        check_range("min_score", min_score, 0, 1)
        text = self._snapshot.require_bitext().settings.text
        notice = (progress or Progress()).notice
        tokens = "pretokenized" if pretokenized and text.tokens == "raw" else text.tokens
        options = ReadOptions(text.src_lang, text.tgt_lang, format, encoding, columns, tokens)
        formats = ("moses", "jsonl")
        destination = Destination(output, self._snapshot, "jsonl" if as_json else None, formats)
        check_not_same(destination.file, path)
        done = 0
        with destination.opened() as file:
            for batch in read_batches(path, options, notice):
                found = self._linker.link(batch, pretokenized)
                if destination.format == "jsonl":
                    kept = (each for each in found.pairs() if each.score >= min_score)
                    file.write("".join(f"{to_json(each)}\n" for each in kept).encode())
                else:
                    write_lines(found.lines(min_score), file)
                file.flush()
                if not done and found.is_foreign:
                    notice(
                        "The model lacks most of these words. Check the languages, and that the "
                        "text is cut into tokens if the model's was given so."
                    )
                for number in found.too_long.tolist():
                    notice(f"Pair {done + number + 1:,} is too long to link; split it.")
                done += len(batch)

    @cached_property
    def _linker(self) -> "Linker":
        from xgrasp.link.linker import Linker

        return Linker(self._snapshot.require_bitext())


def checked_pair(pair: object) -> tuple[str, str]:
    """Return a caller's pair of texts, refusing anything else."""
    match pair:
        case (str(), str()):
            source, target = (text.encode(errors="replace").decode() for text in pair)
            return source, target
    raise QueryError("not-a-pair", "a pair is two texts: a source and its target")
