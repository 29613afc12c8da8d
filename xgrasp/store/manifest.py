"""The manifest, which names the inputs and the stages of each half of a model."""

from pathlib import Path
from typing import Annotated, Any

import msgspec

from xgrasp.errors import ModelError, NewerModelError
from xgrasp.store import format1
from xgrasp.store.folder import damaged

FORMAT_VERSION = 2
MANIFEST = "xgrasp-model.json"
STAGES = "stages"
LOCK = ".xgrasp.lock"
DEFAULT_FOLDER = Path("xgrasp-model")
BITEXT = "bitext"
"""The key of the bilingual half. A general corpus has its language's code as its key."""

StageName = Annotated[str, msgspec.Meta(pattern=r"^[a-z-]+-[0-9a-f]+\Z")]


class File(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """A file that was read, as it can be recognised later without keeping its path."""

    name: str
    sha256: str
    size: int | None = None
    locations: tuple[str, ...] = ()
    """Digests of its path; see `store.naming.locations`."""
    old_name: str | None = None
    """What the stages of a format-1 half call it, until the half is upgraded."""


class Input(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """What is added, replaced and removed as one: a file, or files that are read together."""

    name: str
    files: tuple[File, ...]
    records: int | None = None
    """How many of its documents or pairs are in the model, if that is known."""
    fields: dict[str, str] = {}
    """What `--set` gave to each of its records."""
    languages: tuple[str, ...] = ()
    """The full tags of its source and target language, such as zh-TW and en-GB."""
    reading: dict[str, str] = {}
    """The options that it was read with, such as `--columns`."""
    folder: tuple[str, ...] = ()
    """The locations of the folder or archive that it was found in."""
    beside: tuple[File, ...] = ()
    """The archive that it was in, and its file of links."""
    merged: bool = False
    """Whether it stands for files, folders or archives whose records format 1 kept as one."""


class Half(msgspec.Struct, frozen=True, omit_defaults=True):
    """What `align` or `index` published."""

    parts: dict[str, StageName]
    settings: dict[str, dict[str, Any]]
    inputs: list[Input]
    built_by: dict[str, str]
    dictionary: File | None = None

    @property
    def files(self) -> list[File]:
        """Every file that it was built from."""
        files = [file for each in self.inputs for file in (*each.files, *each.beside)]
        return files + ([self.dictionary] if self.dictionary else [])

    @property
    def renamed(self) -> dict[str, str]:
        """The name to show for each one that the stages of a format-1 half have."""
        return {file.old_name: file.name for file in self.files if file.old_name}


class Manifest(msgspec.Struct, frozen=True):
    """A model, which has no halves until its first build ends."""

    format_version: int = FORMAT_VERSION
    bitext: Half | None = None
    corpora: dict[str, Half] = {}
    """The general corpus of each language."""

    @property
    def halves(self) -> dict[str, Half]:
        """Every half, by its key."""
        return ({BITEXT: self.bitext} if self.bitext else {}) | self.corpora

    def with_half(self, key: str, half: Half | None) -> "Manifest":
        """Return a copy in the present format, with one half replaced or, if None, taken out."""
        halves = {name: each for name, each in (self.halves | {key: half}).items() if each}
        return Manifest(bitext=halves.pop(BITEXT, None), corpora=halves)


class _Version(msgspec.Struct):
    format_version: int


def read_manifest(model: Path) -> Manifest:
    """Read a model's manifest, refusing a format that this version does not know."""
    path = model / MANIFEST
    if model.is_file():
        raise ModelError(
            "file-for-model",
            "{model} is a file, and a model is a folder; `xgrasp align {model} -o DIR` builds one",
            model=str(model),
        )
    if not path.is_file():
        raise ModelError(
            "no-model",
            "there is no model in {model}; build one with `xgrasp align -o {model}`",
            model=str(model),
        )
    try:
        content = path.read_bytes()
        version = msgspec.json.decode(content, type=_Version).format_version
        if version > FORMAT_VERSION:
            raise NewerModelError(
                "newer-model",
                "{model} has model format {found}, newer than the format {known} that this xgrasp "
                "reads; upgrade xgrasp",
                model=str(model),
                found=version,
                known=FORMAT_VERSION,
            )
        if version == 1:
            converted = format1.converted_manifest(msgspec.json.decode(content))
            return msgspec.convert(converted, Manifest)
        return msgspec.json.decode(content, type=Manifest)
    except (msgspec.MsgspecError, KeyError, TypeError, ValueError, RecursionError) as error:
        raise damaged(path, "is not a manifest") from error
