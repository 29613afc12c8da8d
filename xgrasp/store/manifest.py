"""The manifest, which names the stages that make up each half of a model."""

from pathlib import Path
from typing import Annotated, Any

import msgspec

from xgrasp.errors import ModelError, NewerModelError
from xgrasp.store.folder import damaged

FORMAT_VERSION = 1
MANIFEST = "xgrasp-model.json"
STAGES = "stages"
DEFAULT_FOLDER = Path("xgrasp-model")

StageName = Annotated[str, msgspec.Meta(pattern=r"^[a-z-]+-[0-9a-f]+\Z")]


class Input(msgspec.Struct, frozen=True):
    """A file that a half was built from."""

    name: str
    sha256: str


class Half(msgspec.Struct, frozen=True):
    """What `align` or `index` published."""

    parts: dict[str, StageName]
    settings: dict[str, dict[str, Any]]
    inputs: list[Input]
    built_by: dict[str, str]


class Manifest(msgspec.Struct, frozen=True):
    """A model, which has no halves until its first build ends."""

    format_version: int = FORMAT_VERSION
    bitext: Half | None = None
    corpus: Half | None = None


def read_manifest(model: Path) -> Manifest:
    """Read a model's manifest, refusing a format that this version does not know."""
    path = model / MANIFEST
    if not path.is_file():
        raise ModelError(f"there is no model in {model}; build one with `xgrasp align -o {model}`")
    try:
        content = msgspec.json.decode(path.read_bytes())
        if content["format_version"] > FORMAT_VERSION:
            raise NewerModelError(
                f"{model} has model format {content['format_version']}, newer than the format "
                f"{FORMAT_VERSION} that this xgrasp reads; upgrade xgrasp"
            )
        return msgspec.convert(content, Manifest)
    except (msgspec.MsgspecError, KeyError, TypeError, ValueError, RecursionError) as error:
        raise damaged(path, "is not a manifest") from error
