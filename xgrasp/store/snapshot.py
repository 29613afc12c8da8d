"""A model as it was at one moment: what the engines are given."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from alignment.arrays.ragged import Ragged
from xgrasp.errors import ModelError
from xgrasp.settings import Settings, load_settings
from xgrasp.store.folder import Stage, damaged
from xgrasp.store.manifest import STAGES, Half, Manifest, read_manifest
from xgrasp.store.tokens import TokenStore

_REQUIRED_PARTS = {
    "bitext": {"tokens", "links", "tables", "equivalents"},
    "corpus": {"tokens", "collocations"},
}


@dataclass(frozen=True, eq=False)
class Corpus:
    """English text with what was built on it: the general corpus, or a bitext's English side."""

    tokens: TokenStore
    parts: dict[str, Stage]
    general: bool

    @property
    def label(self) -> str:
        """The name by which results say where their English came from."""
        return "general" if self.general else "bitext"


class Bitext:
    """The bilingual half. Sentence `i` of `source` and of `target` make segment `i`.

    A segment is an input pair or a piece of a long one, and is stored once however often it came.
    """

    def __init__(self, parts: dict[str, Stage], settings: Settings) -> None:
        self.parts = parts
        self.settings = settings
        self.source = TokenStore(parts["tokens"] / "source", settings.text.src_lang)
        self.target = TokenStore(parts["tokens"] / "target", settings.text.tgt_lang)

    def __reduce__(self) -> tuple[type, tuple[dict[str, Stage], Settings]]:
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
    def english(self) -> Corpus | None:
        """The English side, if there is one."""
        sides = (side for side in (self.target, self.source) if side.language.code == "en")
        return next((Corpus(side, self.parts, general=False) for side in sides), None)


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
        self.bitext: Bitext | None = None
        self.general: Corpus | None = None
        if manifest.bitext:
            parts = self._parts("bitext", manifest.bitext)
            self.bitext = Bitext(parts, load_settings(manifest.bitext.settings))
        if manifest.corpus:
            parts = self._parts("corpus", manifest.corpus)
            self.general = Corpus(TokenStore(parts["tokens"], "en"), parts, general=True)
        if not (self.bitext or self.general):
            raise ModelError(f"there is no model in {self.path}: its first build has not finished")

    def _parts(self, name: str, half: Half) -> dict[str, Stage]:
        if not _REQUIRED_PARTS[name] <= half.parts.keys():
            raise damaged(self.path, f"lacks a part of its {name}")
        return {part: Stage(self.path / STAGES / stage) for part, stage in half.parts.items()}

    @property
    def corpora(self) -> list[Corpus]:
        """The English text that there is: the general corpus first, then the bitext's."""
        return [corpus for corpus in (self.general, self.bitext and self.bitext.english) if corpus]

    def require_bitext(self) -> Bitext:
        """Return the bilingual half, or say how to get one."""
        if self.bitext is None:
            raise ModelError(f"{self.path} has no parallel text; add some with `xgrasp align`")
        return self.bitext

    def require_english(self) -> Corpus:
        """Return the corpus that English queries search, or say how to get one."""
        if not self.corpora:
            raise ModelError(
                f"this needs English text, and {self.path} has none; add some with `xgrasp index`"
            )
        return self.corpora[0]
