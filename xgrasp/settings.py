"""Settings: their types and limits. `configs/default.toml` has their defaults and meanings."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from xgrasp.errors import UsageError
from xgrasp.resources import shipped

Layer = Mapping[str, Mapping[str, Any]]
"""Some settings, by section and key. A value of None leaves the setting as it was."""

Count = Annotated[int, Meta(ge=0, le=10**9)]
Positive = Annotated[int, Meta(ge=1, le=10**9)]


class Section(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A table of a settings file."""


class TextSettings(Section, frozen=True):
    src_lang: str
    tgt_lang: str
    tokens: Literal["raw", "pretokenized", "verbatim"]
    max_sentence_length: Annotated[int, Meta(ge=1, le=1023)]
    max_length_ratio: Annotated[float, Meta(ge=1)]
    annotator: Annotated[str, Meta(pattern=r"^(builtin|spacy:.+)$")]


class AlignmentSettings(Section, frozen=True):
    symmetrize: Literal[
        "intersection", "union", "grow-diag", "grow-diag-final", "grow-diag-final-and"
    ]
    builtin_dictionary: bool
    warm_start_rounds: Annotated[int, Meta(ge=0, le=100)]
    min_confidence: Annotated[float, Meta(ge=0, le=1)]
    revise: bool
    samplers: Annotated[int, Meta(ge=1, le=64)]
    effort: Annotated[float, Meta(gt=0, le=1000)]


class PhraseSettings(Section, frozen=True):
    max_phrase_length: Annotated[int, Meta(ge=1, le=20)]
    prune: Literal["a+e", "a-e", "none"] | Annotated[float, Meta(ge=0, le=1e9)]
    top: Count
    smoothing: Literal["none", "good-turing", "kneser-ney"]
    skip_phrases: bool
    max_skip_piece: Annotated[int, Meta(ge=1, le=3)]


class TranslationSettings(Section, frozen=True):
    method: Literal["fitted", "tables"]


class PatternSettings(Section, frozen=True):
    proximity: Annotated[int, Meta(ge=1, le=20)]
    context: Annotated[int, Meta(ge=1, le=4)]
    lexicalize: bool
    noun_classes: bool


class CollocationSettings(Section, frozen=True):
    order: Literal["log_dice", "mi", "log_likelihood", "t_score"]
    min_count: Positive
    min_mi: Annotated[float, Meta(ge=-1000, le=1000)]


class AssociationSettings(Section, frozen=True):
    vectors: bool
    near: Annotated[int, Meta(ge=1, le=1000)]
    exact: bool
    method: Literal["score1", "score2", "score3", "score4", "lsa", "best"]


class Settings(Section, frozen=True):
    """All settings, checked."""

    text: TextSettings
    alignment: AlignmentSettings
    phrases: PhraseSettings
    translation: TranslationSettings
    patterns: PatternSettings
    collocations: CollocationSettings
    association: AssociationSettings

    def as_dict(self) -> dict[str, dict[str, Any]]:
        """Return the settings as they are written in a file."""
        sections: dict[str, dict[str, Any]] = msgspec.to_builtins(self)
        return sections

    def changed(self, **sections: Mapping[str, Any]) -> "Settings":
        """Return a checked copy, as in `settings.changed(patterns={"proximity": 3})`."""
        return _combine(self.as_dict(), sections)


def read_config(config: str | Path | None) -> Layer:
    """Read a TOML file, or the shipped config of that name."""
    if config is None:
        return {}
    named = {path.stem: path for path in shipped("configs").glob("*.toml")}
    path = named.get(str(config), Path(config))
    if not path.is_file():
        names = ", ".join(sorted(named))
        raise UsageError(
            "no-config",
            "the config {config} is neither a file nor one of {names}",
            config=str(config),
            names=names,
        )
    try:
        layer = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise UsageError(
            "not-toml", "{file} is not TOML in UTF-8: {cause}", file=str(path), cause=str(error)
        ) from error
    for name, section in layer.items():
        if not isinstance(section, dict):
            raise UsageError(
                "key-outside-section",
                "{file}: the key `{key}` is unknown outside a [section]",
                file=str(path),
                key=name,
            )
    return layer


def load_settings(*layers: Layer) -> Settings:
    """Return the defaults with each layer laid over them in turn."""
    return _combine(_defaults(), *layers)


@cache
def _defaults() -> Layer:
    return read_config("default")


def _combine(*layers: Layer) -> Settings:
    merged: dict[str, dict[str, Any]] = {}
    for layer in layers:
        for name, section in layer.items():
            given = {key: value for key, value in section.items() if value is not None}
            merged.setdefault(name, {}).update(given)
    try:
        return msgspec.convert(merged, Settings)
    except msgspec.ValidationError as error:
        cause = str(error).replace("`$.", "`")
        raise UsageError("bad-setting", "bad setting: {cause}", cause=cause) from error
