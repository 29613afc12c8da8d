"""Correct English that a model does not hold, divided for fitting, tuning and testing `check`."""

import re
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from xgrasp.readers.corpus.conllu import read_conllu
from xgrasp.readers.files.opening import read_lines
from xgrasp.store.snapshot import Snapshot

EDITED_GENRES = "academic bio essay fiction interview letter news speech textbook voyage whow"
PARTS = "train", "train", "train", "dev", "test"

_KEY_LETTERS = 30
_NO_LETTER = re.compile("[^a-z]+")


def correct_texts(model: Path, data: Path, part: str) -> dict[str, list[str]]:
    """Return the sentences of each register that are in one of `PARTS`.

    A sentence would be evidence for itself, so it is left out if one of the model's bitext begins
    or ends alike. The general corpora in `data` have none of these texts.
    """
    bitext = Snapshot(model).bitext
    english = bitext.english.tokens.texts.tolist() if bitext and bitext.english else []
    known = {key for text in english for key in _keys(text)}

    def chosen(texts: Iterable[str], is_divided: bool = True) -> list[str]:
        ordered = sorted((zlib.crc32(_keys(text)[0].encode()), text) for text in set(texts))
        return [
            text
            for number, text in ordered
            if known.isdisjoint(_keys(text))
            and (not is_divided or PARTS[number % len(PARTS)] == part)
        ]

    def column(name: str, index: int) -> Iterator[str]:
        return (line.split("\t")[index] for line in read_lines(data / "bitext" / name))

    texts = {
        "short": chosen(column("general.ja-en.tsv.xz", 1)),
        "news": chosen(column("news.en-de.tsv.xz", 0)),
    }
    if part == "train":
        books = (read_lines(path) for path in sorted(data.glob("documents/*.en.txt")))
        texts["books"] = chosen((line for book in books for line in book), False)
        texts["web"] = chosen((text for _, text in _treebank(data, "ewt-train")), False)
    if part == "test":
        gum = _treebank(data, "gum-dev")
        texts["GUM"] = chosen(
            (text for genre, text in gum if genre in EDITED_GENRES.split()), False
        )
    # The English of other bitexts, without what the first two also have.
    used = [*column("general.ja-en.tsv.xz", 1), *column("news.en-de.tsv.xz", 0)]
    known.update(key for text in used for key in _keys(text))
    texts["from Spanish"] = chosen(column("general.es-en.tsv.xz", 1))
    texts["from Korean"] = chosen(column("general.ko-en.tsv.xz", 1))
    return texts


def _keys(text: str) -> tuple[str, str]:
    letters = _NO_LETTER.sub("", text.lower())
    return letters[:_KEY_LETTERS], letters[-_KEY_LETTERS:]


def _treebank(data: Path, name: str) -> Iterator[tuple[str, str]]:
    """Yield each sentence after its genre, which GUM has in its documents' names."""
    genre = ""
    for sentence in read_conllu(data / "annotated" / f"{name}.conllu.xz"):
        genre = f"{sentence.comment('newdoc id') or f'_{genre}'}_".split("_")[1]
        yield genre, sentence.comment("text")
