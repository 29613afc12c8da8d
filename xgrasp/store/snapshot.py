"""A model as it was at one moment: what the engines are given."""

from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from alignment.arrays.ragged import Array, Ragged
from xgrasp.errors import ModelError, QueryError
from xgrasp.settings import Settings, load_settings
from xgrasp.store.folder import Stage, damaged
from xgrasp.store.manifest import BITEXT, STAGES, Half, Manifest, read_manifest
from xgrasp.store.origins import Origin, Origins, Where, has_origins
from xgrasp.store.tokens import TokenStore

DEFAULT_LANGUAGE = "en"
"""The language of `index`, and of a query about usage, unless another is named."""

_BITEXT_PARTS = {"tokens", "links", "tables", "equivalents"}


def collocations_part(language: str) -> str:
    """Return the name of the part of a bitext that has one side's collocations."""
    return "collocations" if language == DEFAULT_LANGUAGE else f"collocations-{language}"


def needs_upgrade(part: str) -> ModelError:
    """Return the error for a model that was built before `part` was stored."""
    return ModelError(
        "needs-upgrade",
        "this model was built without {part}; `xgrasp upgrade -o MODEL` makes them from its "
        "stored text",
        part=part,
    )


@dataclass(frozen=True, eq=False)
class Corpus:
    """Text in one language with what was built on it: a general corpus, or a side of a bitext."""

    tokens: TokenStore
    parts: dict[str, Stage]
    general: bool

    @property
    def label(self) -> str:
        """The name by which results say where their text came from."""
        return "general" if self.general else "bitext"

    @cached_property
    def has_origins(self) -> bool:
        """Whether origins are stored."""
        return has_origins(self.parts["tokens"])

    @cached_property
    def origins(self) -> Origins:
        """The origin of each record: a document, or in a bitext an input pair."""
        if not self.has_origins:
            raise needs_upgrade("origins")
        return Origins(self.parts["tokens"] / "origins")

    def in_script(self, script: str | None) -> "Corpus":
        """Return the corpus as it is shown to a reader of one of its language's scripts."""
        if script is None:
            return self
        if script not in self._by_script:
            tokens = copy(self.tokens)
            tokens.script = script
            self._by_script[script] = replace(self, tokens=tokens)
        return self._by_script[script]

    def require_tags(self) -> "Corpus":
        """Return the corpus if its words have classes, and else say why they have none."""
        if self.tokens.lacks_tags:
            raise needs_upgrade("word classes for this language")
        if not self.tokens.language.is_analysed:
            raise QueryError(
                "not-analysed",
                "this needs word classes, and xgrasp has none for the language `{language}`",
                language=self.tokens.language.code,
            )
        return self

    def select(self, where: Where) -> Array:
        """Return whether each document meets the conditions; a segment does if one pair does."""
        selected = self.origins.select(where)
        if self.general:
            return selected
        records = self._segment_records
        return np.logical_or.reduceat(selected.take(records.values), records.offsets[:-1])

    def records(self, document: int) -> list[int]:
        """Return the records that a document stands for. A segment may have come many times."""
        return [document] if self.general else self._segment_records[document].tolist()

    def origin(self, document: int, among: Array | None = None) -> Origin | None:
        """Return a document's first origin, or None if the model has no origins.

        `among`, from `origins.select`, passes over the records that a query has left aside.
        """
        if not self.has_origins:
            return None
        records = self.records(document)
        if among is not None:
            records = [record for record in records if among[record]] or records
        return self.origins[records[0]]

    @cached_property
    def _by_script(self) -> dict[str, "Corpus"]:
        return {}

    @cached_property
    def _segment_records(self) -> Ragged:
        return self.parts["tokens"].ragged("segment_records")


class Bitext:
    """The bilingual half. Sentence `i` of `source` and of `target` make segment `i`.

    A segment is an input pair or a piece of a long one, and is stored once however often it came.
    """

    def __init__(self, parts: dict[str, Stage], settings: Settings) -> None:
        self.parts = parts
        self.settings = settings
        self.source = TokenStore(parts["tokens"] / "source", settings.text.src_lang)
        self.target = TokenStore(parts["tokens"] / "target", settings.text.tgt_lang)

    def __reduce__(self) -> tuple[Any, ...]:
        return Bitext, (self.parts, self.settings)

    def __len__(self) -> int:
        return self.source.sentence_count

    @cached_property
    def links(self) -> Ragged:
        """Each segment's links."""
        return self.parts["links"].ragged("links")

    @cached_property
    def segments(self) -> Ragged:
        """The segments of each input pair, in order; none if the pair was left out."""
        return self.parts["tokens"].ragged("segments")

    @cached_property
    def sides(self) -> tuple[Corpus, Corpus]:
        """The source and the target. They share their origins."""
        return self._as_corpus(self.source), self._as_corpus(self.target)

    def _as_corpus(self, side: TokenStore) -> Corpus:
        """Give a side its own collocations. Of two in one language, only the target has any."""
        parts = {name: each for name, each in self.parts.items() if name != "collocations"}
        name = collocations_part(side.language.code)
        is_counted = side is self.target or side.language.code != self.target.language.code
        if is_counted and name in self.parts:
            parts["collocations"] = self.parts[name]
        return Corpus(side, parts, False)

    def side(self, language: str) -> Corpus | None:
        """Return the side that is in a language; the target if both are."""
        sides = reversed(self.sides)
        return next((side for side in sides if side.tokens.language.code == language), None)

    @property
    def english(self) -> Corpus | None:
        """The English side, if there is one."""
        return self.side(DEFAULT_LANGUAGE)


class Snapshot:
    """An opened model. A later rebuild does not change what it answers."""

    def __init__(self, path: Path) -> None:
        self.path = path
        manifest = read_manifest(path)
        while True:
            try:
                self._open(manifest)
                return
            except ModelError:
                # A rebuild may have deleted the stages between reading the manifest and them.
                previous, manifest = manifest, read_manifest(path)
                if manifest == previous:
                    raise

    def _open(self, manifest: Manifest) -> None:
        self.manifest = manifest
        if not manifest.halves:
            raise ModelError(
                "blank-model",
                "there is no model in {model}: it has no inputs, or its first build has not ended",
                model=str(self.path),
            )
        self.bitext: Bitext | None = None
        if half := manifest.bitext:
            self.bitext = Bitext(open_parts(self.path, BITEXT, half), load_settings(half.settings))
        self.generals: dict[str, Corpus] = {}
        """The general corpus of each language."""
        for language, half in manifest.corpora.items():
            parts = open_parts(self.path, language, half)
            store = TokenStore(parts["tokens"], language, half.renamed)
            self.generals[language] = Corpus(store, parts, general=True)

    def present_manifest(self) -> Manifest | None:
        """Return the manifest that its folder has now, or None if none can be read."""
        try:
            return read_manifest(self.path)
        except ModelError:
            return None

    @property
    def all_corpora(self) -> list[Corpus]:
        """The text in every language: the general corpora, then the bitext's target and source."""
        return [*self.generals.values(), *(reversed(self.bitext.sides) if self.bitext else ())]

    def corpora_in(self, language: str) -> list[Corpus]:
        """Return the text in a language: its general corpus first, then the bitext's side."""
        found = (self.generals.get(language), self.bitext and self.bitext.side(language))
        return [corpus for corpus in found if corpus]

    def language_of(self, query: str) -> str:
        """Return the language of a query about usage, going by its script and the model's text."""
        languages = [corpus.tokens.language for corpus in self.all_corpora]
        for language in languages:
            if language.recognition.has_own_script and language.recognition.has_letters(query):
                return language.code
        codes = [language.code for language in languages]
        return codes[0] if len(set(codes)) == 1 else DEFAULT_LANGUAGE

    @property
    def corpora(self) -> list[Corpus]:
        """The English text that there is."""
        return self.corpora_in(DEFAULT_LANGUAGE)

    def require_bitext(self) -> Bitext:
        """Return the bilingual half, or say how to get one."""
        if self.bitext is None:
            raise ModelError(
                "no-bitext", "the model has no parallel text; add some with `xgrasp align`"
            )
        return self.bitext

    def require_english(self) -> Corpus:
        """Return the corpus that English queries search, or say how to get one."""
        if not self.corpora:
            raise ModelError(
                "no-english",
                "this needs English text, and the model has none; add some with `xgrasp index`",
            )
        return self.corpora[0]


def open_parts(model: Path, key: str, half: Half) -> dict[str, Stage]:
    """Open the stages of the half that has a key."""
    if not (_BITEXT_PARTS if key == BITEXT else {"tokens"}) <= half.parts.keys():
        raise damaged(model, "lacks a part of its " + (key if key == BITEXT else "corpus"))
    stages = {name: Stage(model / STAGES / name) for name in set(half.parts.values())}
    return {part: stages[name] for part, name in half.parts.items()}
