"""A recipe's mix of OPUS corpora: choosing them, and writing the part of each that is taken."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import msgspec

from xgrasp.errors import DataError
from xgrasp.fetch import opus
from xgrasp.fetch.client import Client
from xgrasp.fetch.varieties import bare
from xgrasp.languages.codes import language_code
from xgrasp.readers.files.opening import input_files, single_file
from xgrasp.resources import shipped

_LEAST_SHARE = 0.03
"""No further corpus is downloaded for less than this share of a half."""
_WORDS_PER_TOKEN = 0.86
"""OPUS counts punctuation too."""
_LINES_PER_DOCUMENT = 20
"""OPUS's text files do not mark documents, and association needs stretches about one subject."""


class Ingredient(msgspec.Struct, frozen=True):
    """A corpus that a recipe may take."""

    name: str
    register: str
    share: float


class HalfRecipe(msgspec.Struct, frozen=True):
    """The text of one half. Sizes are in pairs, or for one language in words."""

    size: int
    per_minute: int
    corpora: list[Ingredient]


class Recipe(msgspec.Struct, frozen=True):
    """See `configs/recipes/quickstart.toml`."""

    parallel: HalfRecipe
    english: HalfRecipe
    licences: dict[str, str]
    varieties: dict[str, str]
    queries: dict[str, str]


def read_recipe() -> Recipe:
    """Return the shipped recipe."""
    text = (shipped("configs") / "recipes" / "quickstart.toml").read_text("utf-8")
    return msgspec.convert(tomllib.loads(text), Recipe)


@dataclass(frozen=True)
class Portion:
    """A corpus that was chosen."""

    ingredient: Ingredient
    languages: tuple[str, ...]
    path: Path
    """Where its download is kept."""
    offer: opus.Offer | None
    """None if OPUS no longer lists what was downloaded before."""
    expected: int
    """How much of it will be taken, by the catalogue; 0 if that does not say."""

    @property
    def bytes_to_download(self) -> int:
        """As far as the catalogue says."""
        return 0 if self.path.is_file() or not self.offer else self.offer.bytes or 0


def choose(
    client: Client, recipe: HalfRecipe, size: int, languages: tuple[str, ...], folder: Path
) -> list[Portion]:
    """Return the corpora that make up `size`, of those that OPUS lists or `folder` has."""
    paths = {each: folder / opus.file_name(each.name, languages) for each in recipe.corpora}
    try:
        listed = opus.offers(client, languages)
        # Another variety of the language is better than no text of that kind.
        if (any_variety := tuple(map(bare, languages))) != languages:
            listed += opus.offers(client, any_variety)
    except DataError as error:
        if not any(path.is_file() for path in paths.values()):
            raise
        client.progress.notice(f"Using only what was downloaded before: {error}.")
        listed = []
    chosen, wanted = [], size
    for ingredient, path in paths.items():
        offer = next((each for each in listed if each.name == ingredient.name), None)
        if (offer or path.is_file()) and wanted > _LEAST_SHARE * size:
            expected = min(_size_of(offer), round(ingredient.share * size), wanted)
            chosen.append(Portion(ingredient, languages, path, offer, expected))
            wanted -= expected
    return chosen


def _size_of(offer: opus.Offer | None) -> int:
    if offer is None:
        return 0
    if len(offer.languages) == 2:
        return offer.pairs or 0
    return round((offer.tokens or 0) * _WORDS_PER_TOKEN)


def write_portion(portion: Portion, most: int, path: Path) -> int:
    """Write a download's first pairs or words as JSON Lines with fields; return how many."""
    fields = {"corpus": portion.ingredient.name, "register": portion.ingredient.register}
    records = _pairs(portion) if len(portion.languages) == 2 else _documents(portion)
    taken = 0
    with path.open("wb") as file:
        for record, size in records:
            file.write(msgspec.json.encode(record | fields) + b"\n")
            if (taken := taken + size) >= most:
                break
    return taken


def _pairs(portion: Portion) -> Iterator[tuple[dict[str, str], int]]:
    """Read a zip whose two text files end in their languages, as `TED2020.en-zh_cn.zh_cn` does."""
    members = {
        language_code(file.suffix[1:]): file for file in input_files(portion.path, encoding="utf-8")
    }
    try:
        sides = [members[bare(tag)].lines() for tag in portion.languages]
        for source, target in zip(*sides, strict=True):
            yield {"source": source, "target": target}, 1
    except (KeyError, ValueError) as error:
        raise DataError(
            "not-a-moses-zip",
            "{file} does not hold two files with the same number of lines",
            file=str(portion.path),
        ) from error


def _documents(portion: Portion) -> Iterator[tuple[dict[str, str], int]]:
    lines = single_file(portion.path, encoding="utf-8").lines()
    while some := list(islice(lines, _LINES_PER_DOCUMENT)):
        text = "\n\n".join(some)
        yield {"text": text}, len(text.split())
