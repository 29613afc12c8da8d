"""Lays a bitext out as the arrays that phrase extraction reads, and counts its lexicon."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from alignment.extract import Grammar
from alignment.lexicon import NULL, Lexicon, make_lexicon, word_pair_keys
from alignment.phrases import AlignedText, Side, reach_of
from alignment.ragged import Array
from alignment.skip import contiguous_shapes, skip_shapes
from xgrasp.build.postings import write_postings
from xgrasp.build.word_pairs import added, is_word
from xgrasp.store.folder import Folder
from xgrasp.store.phrases import Kind, table_tokens
from xgrasp.store.snapshot import Bitext
from xgrasp.store.tokens import TokenStore
from xgrasp.store.writing import ArrayWriter, save
from xgrasp.text import tagset

SIDES = ("source", "target")

_SEGMENTS_AT_ONCE = 100_000
_CONTENT_TAGS = tagset.tag_mask(
    *tagset.NOUNS, *tagset.NAMES, *tagset.VERBS, *tagset.ADJECTIVES, *tagset.ADVERBS,
    "RP", "CD", "FW",
)  # fmt: skip
_AUXILIARY_LEMMA = "be"


@dataclass(frozen=True)
class TableText:
    """A bitext, and the scratch folder that has its arrays. It travels to workers as paths."""

    bitext: Bitext
    path: Path

    def aligned(self) -> AlignedText:
        """Map the text of table tokens."""
        source, target = (
            Side(folder["symbols"], store.sentence_offsets, folder["reach"])
            for folder, store in zip(map(self.folder, SIDES), self.stores, strict=True)
        )
        return AlignedText(source, target, self.bitext.links.values, self.bitext.links.offsets)

    @property
    def stores(self) -> tuple[TokenStore, TokenStore]:
        """The source and the target."""
        return self.bitext.source, self.bitext.target

    def folder(self, name: str) -> Folder:
        """Map a side, or "content", which is the target as skip-phrases see it."""
        return Folder(self.path / name)

    def targets(self, kind: Kind) -> Folder:
        """Map the symbols that one kind of target phrase is made of, and their postings."""
        return self.folder("content" if kind == "skip" else "target")

    def grammar(self, kind: Kind) -> Grammar:
        """Return the rules of one kind of table."""
        settings, gapped = self.bitext.settings.phrases, kind == "skip"
        limit = settings.max_phrase_length
        shapes = skip_shapes(limit, settings.max_skip_piece) if gapped else contiguous_shapes(limit)
        words = self.folder("source")["is_word"]
        return Grammar(shapes, limit, gapped, words, self.targets(kind)["symbols"])


def write_side(text: TableText, column: int, memory: int) -> None:
    """Write the source's (0) or the target's (1) arrays."""
    store, folder, links = text.stores[column], text.path / SIDES[column], text.bitext.links
    vocabulary, word_symbols = table_tokens(store, text.bitext.settings)
    _write_symbols(folder, store, word_symbols, memory)
    save(folder, is_word=is_word(vocabulary))
    with (
        ArrayWriter(folder, "reach", np.uint16, (2,)) as reach,
        ArrayWriter(folder, "sentences", np.int32) as sentences,
    ):
        reach.append(np.zeros((1, 2)))
        sentences.append(np.zeros(1))
        for block in _blocks(len(links)):
            offsets = store.sentence_offsets[block.start : block.stop + 1]
            reach.append(reach_of(links.slice(block.start, block.stop), offsets, column))
            sentences.append(np.repeat(np.array(block, np.int32), np.diff(offsets)))


def write_content(text: TableText, memory: int) -> None:
    """Write the target's content lemmas: by tag in English, and elsewhere all but punctuation."""
    store = text.bitext.target
    is_content = is_word(store.lemmas)[store.word_lemmas]
    if store.language == "en":
        is_content &= _CONTENT_TAGS[store.word_tags]
        is_content &= store.word_lemmas != store.lemmas.find(_AUXILIARY_LEMMA)
    _write_symbols(text.path / "content", store, store.word_lemmas * is_content, memory)


def write_lexicon(text: TableText, folder: Path) -> None:
    """Count the links between table tokens, once both sides are written."""
    source, target = (table_tokens(store, text.bitext.settings)[0] for store in text.stores)
    aliases = np.array([side.find("NULL") or NULL for side in (source, target)])
    aligned = text.aligned()
    keys, counts = np.arange(0), np.arange(0)
    for block in _blocks(len(text.bitext)):
        more = np.unique(word_pair_keys(aligned, block, aliases), return_counts=True)
        keys, counts = added(keys, counts, *more)
    save(folder, **make_lexicon(keys, counts, len(source), aliases)._asdict())


def read_lexicon(folder: Folder) -> Lexicon:
    """Map what `write_lexicon` wrote."""
    return Lexicon(*(folder[name] for name in Lexicon._fields))


def _write_symbols(folder: Path, store: TokenStore, word_symbols: Array, memory: int) -> None:
    with ArrayWriter(folder, "symbols", np.int32) as symbols:
        for words in np.array_split(store.words, 1 + len(store.words) // (1 << 22)):
            symbols.append(word_symbols[words])
    counts = np.bincount(word_symbols, store.word_counts * (word_symbols != 0)).astype(np.int64)
    write_postings(folder, Folder(folder)["symbols"], np.arange(len(counts)), counts, memory)


def _blocks(count: int) -> list[range]:
    return [range(count)[at : at + _SEGMENTS_AT_ONCE] for at in range(0, count, _SEGMENTS_AT_ONCE)]
