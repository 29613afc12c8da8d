"""Lays a bitext out as the arrays that phrase extraction reads."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from alignment.arrays.blocks import runs
from alignment.arrays.ragged import Array
from alignment.arrays.signposts import sentences_at, signposts_of
from alignment.phrases.lexicon import NULL, WordProbabilities, word_pair_keys
from alignment.phrases.places import AlignedText, Side, reach_of
from alignment.phrases.skip import contiguous_shapes, skip_shapes
from alignment.phrases.sources import Grammar, Listed, list_sources
from xgrasp.budget import costs
from xgrasp.build.tokens.postings import write_postings
from xgrasp.build.word_filter import is_word
from xgrasp.index.counting import tally
from xgrasp.languages.tagset import PARTS_OF_SPEECH
from xgrasp.store.folder import Folder, release_pages
from xgrasp.store.phrases import Kind, table_tokens
from xgrasp.store.snapshot import Bitext
from xgrasp.store.strings import Vocabulary
from xgrasp.store.tokens import SIDES, TokenStore
from xgrasp.store.writing import ArrayWriter, save

_POSITIONS_AT_ONCE = 1 << 20


@dataclass(frozen=True)
class Reader:
    """The mapped arrays from which one kind of pair is extracted and scored."""

    text: AlignedText
    grammar: Grammar
    lexicon: WordProbabilities
    signposts: Array
    """Of the source."""

    def sources(self, positions: Array, seconds: range) -> Listed:
        """Return the source phrases at some positions, if their second symbol is in range."""
        starts = positions.astype(np.int64)
        sentences = sentences_at(self.text.source.offsets, self.signposts, starts)
        return list_sources(self.text.source.symbols, self.grammar, starts, sentences, seconds)

    def loaded(self) -> "Reader":
        """Return a reader with the text copied into memory, in place of its mapped pages.

        Phrases lie all over the text. NumPy gives large arrays huge pages where the system has
        them, and finding a place is then much quicker than among a mapped file's small pages.
        """
        source, target, *links = self.text
        content = _loaded(self.grammar.targets) if self.grammar.gapped else None
        source, target = Side(*map(_loaded, source)), Side(*map(_loaded, target))
        return replace(
            self,
            text=AlignedText(source, target, *map(_loaded, links)),
            grammar=self.grammar._replace(targets=target.symbols if content is None else content),
        )


@dataclass(frozen=True)
class TableText:
    """A bitext, and the folders of its arrays and its lexicon. It travels to workers as paths."""

    bitext: Bitext
    path: Path
    lexicon: Path

    @property
    def stores(self) -> tuple[TokenStore, TokenStore]:
        """The source and the target."""
        return self.bitext.source, self.bitext.target

    @property
    def vocabularies(self) -> list[Vocabulary]:
        """The table tokens of the source and of the target."""
        return [table_tokens(store, self.bitext.settings)[0] for store in self.stores]

    @property
    def null_aliases(self) -> Array:
        """Each side's token `NULL`, which Moses takes for the null word."""
        return np.array([vocabulary.find("NULL") or NULL for vocabulary in self.vocabularies])

    @property
    def blocks(self) -> list[range]:
        """The segments, a moderate number at a time."""
        return runs(self.bitext.source.sentence_offsets, _POSITIONS_AT_ONCE)

    def size(self, kind: Kind) -> int:
        """Return the most bytes that are mapped while one kind of table is made."""
        source, target = (len(store.words) for store in self.stores)
        symbols = source + (2 if kind == "skip" else 1) * target
        reach = 2 * self.reach_type.itemsize * (source + target)
        links = costs.TABLE_LINKS.of(len(self.bitext.links.values))
        return (
            costs.TABLE_SYMBOLS.of(symbols)
            + reach
            + links
            + costs.TABLE_SEGMENTS.of(len(self.bitext))
        )

    @cached_property
    def reach_type(self) -> np.dtype[Any]:
        """The least type that has room for the length of every sentence."""
        longest = max(np.diff(store.sentence_offsets).max() for store in self.stores)
        return np.min_scalar_type(longest)

    def folder(self, name: str) -> Folder:
        """Return what `write_arrays` wrote, once all of it has been written."""
        return self._arrays / name

    def release(self) -> None:
        """Stop what was read so far from counting as this process's memory."""
        for folder in (self._arrays, *self.bitext.parts.values()):
            folder.release()

    def targets(self, kind: Kind) -> Folder:
        """Map the symbols that one kind of target phrase is made of, and their postings."""
        return self.folder("content" if kind == "skip" else "target")

    def aligned(self) -> AlignedText:
        """Map the text of table tokens."""
        source, target = (
            Side(folder["symbols"], store.sentence_offsets, folder["reach"])
            for folder, store in zip(map(self.folder, SIDES), self.stores, strict=True)
        )
        return AlignedText(source, target, self.bitext.links.values, self.bitext.links.offsets)

    def grammar(self, kind: Kind) -> Grammar:
        """Return the rules of one kind of table."""
        settings, gapped = self.bitext.settings.phrases, kind == "skip"
        limit = settings.max_phrase_length
        shapes = skip_shapes(limit, settings.max_skip_piece) if gapped else contiguous_shapes(limit)
        words = self.folder("source")["is_word"]
        return Grammar(shapes, limit, gapped, words, self.targets(kind)["symbols"])

    def reader(self, kind: Kind) -> Reader:
        """Map all that the first pass reads, once the lexicon is written."""
        lexicon = WordProbabilities(
            *(self._lexicon_arrays[name] for name in WordProbabilities._fields)
        )
        return Reader(
            self.aligned(), self.grammar(kind), lexicon, self.folder("source")["signposts"]
        )

    @cached_property
    def _arrays(self) -> Folder:
        return Folder(self.path)

    @cached_property
    def _lexicon_arrays(self) -> Folder:
        return Folder(self.lexicon)


def write_arrays(text: TableText, name: str, memory: int) -> None:
    """Write "source", "target", or "content", which is the target as skip-phrases see it."""
    if name == "content":
        _write_symbols(text.path / name, text.bitext.target, _content(text.bitext.target), memory)
        return
    column = SIDES.index(name)
    vocabulary, word_symbols = table_tokens(text.stores[column], text.bitext.settings)
    _write_symbols(text.path / name, text.stores[column], word_symbols, memory)
    signposts = signposts_of(text.stores[column].sentence_offsets)
    save(text.path / name, is_word=is_word(vocabulary), signposts=signposts)
    _write_reach(text, column)


def count_word_pairs(text: TableText, segments: range) -> tuple[Array, Array]:
    """Return the distinct `word_pair_keys` of some segments, and their counts."""
    return tally(word_pair_keys(text.aligned(), segments, text.null_aliases))


def _loaded(mapped: Array) -> Array:
    copy = mapped.copy()
    copy.flags.writeable = False  # As it was, so that the same compiled kernels serve.
    release_pages(mapped)
    return copy


def _content(store: TokenStore) -> Array:
    """Return each content word's lemma, else 0. Without tags, all but punctuation is content."""
    is_content = is_word(store.lemmas)[store.word_lemmas]
    language = store.language
    if language.morphology.is_untagged:
        # With its function words and endings still in it, a phrase of lemmas could not be read.
        return np.asarray(store.word_spellings * is_content)
    if language.is_analysed and language.citing.reads_tags:
        tags = language.tagset.mask(*PARTS_OF_SPEECH, "name", "particle", "number", "foreign")
        is_content &= tags[store.word_tags]
        is_content &= ~np.isin(store.word_lemmas, store.lemma_ids(language.copulas))
    return np.asarray(store.word_lemmas * is_content)


def _write_symbols(folder: Path, store: TokenStore, word_symbols: Array, memory: int) -> None:
    with ArrayWriter(folder, "symbols", np.int32) as symbols:
        for start in range(0, len(store.words), _POSITIONS_AT_ONCE):
            symbols.append(word_symbols.take(store.words[start : start + _POSITIONS_AT_ONCE]))
            release_pages(store.words)
    counts = np.bincount(word_symbols, store.word_counts * (word_symbols != 0)).astype(np.int64)
    write_postings(folder, Folder(folder)["symbols"], np.arange(len(counts)), counts, memory)


def _write_reach(text: TableText, column: int) -> None:
    folder, links = text.path / SIDES[column], text.bitext.links
    with ArrayWriter(folder, "reach", text.reach_type, (2,)) as reach:
        reach.append(np.zeros((1, 2)))  # The boundary before the first sentence.
        for block in text.blocks:
            offsets = text.stores[column].sentence_offsets[block.start : block.stop + 1]
            block_links = links.slice(block.start, block.stop)
            reach.append(reach_of(block_links, offsets, column, text.reach_type))
