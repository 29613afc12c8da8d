"""The key under which Chinese is looked up: one script, one width, one case.

Each character is folded on its own, so a query and the sentence that holds it always agree, and an
offset means the same in both texts. The key merges some distinct characters and is never shown.
"""

import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

_FIRST_IDEOGRAPH = "\u3400"
_WIDTH_VARIANTS = ("<wide>", "<narrow>", "<small>", "<vertical>", "<noBreak>")

# What OpenCC converts only inside listed words, or not at all.
_VARIANTS = dict(
    zip(
        "著妳牠藉瞭覆祇姪唸砲甦瞇暱揹摀薰谘馀钜迳",
        "着你它借了复只侄念炮苏眯昵背捂熏咨余巨径",
        strict=True,
    )
)

# The Taiwan and Hong Kong profiles would move these, but they are everyday Simplified characters.
_SIMPLIFIED = "么"


class _Folded(dict[int, str]):
    """A table for `str.translate` that fills itself."""

    def __missing__(self, code: int) -> str:
        character, seen = chr(code), set()
        while character not in seen:
            seen.add(character)
            character = _fold_once(character)
        self[code] = character
        return character


_TABLE = _Folded()


def fold(text: str) -> str:
    """Return a text's lookup key, which has the same length.

    >>> fold("扮演著ＡＩ的角色") == fold("扮演着ai的角色")
    True
    """
    return text.translate(_TABLE)


def _fold_once(character: str) -> str:
    if unicodedata.decomposition(character).startswith(_WIDTH_VARIANTS):
        folded = unicodedata.normalize("NFKC", character)
    elif character in _VARIANTS:
        folded = _VARIANTS[character]
    elif _is_ideograph(character) and character not in _SIMPLIFIED:
        folded = converter("hk2s").convert(converter("tw2s").convert(character))
    else:
        folded = character.lower()
    return folded if len(folded) == 1 else character


def _is_ideograph(character: str) -> bool:
    return character >= _FIRST_IDEOGRAPH and unicodedata.category(character) == "Lo"


@cache
def converter(profile: str) -> Any:
    """Return OpenCC's converter for a profile such as `tw2s`."""
    import opencc

    # By full path: a file of the same name in the working directory would win over a bare name.
    return opencc.OpenCC(_opencc_file(f"{profile}.json"))


@cache
def list_converter(names: tuple[str, ...]) -> Any:
    """Return a converter that has only some of OpenCC's word lists, of which earlier ones win."""
    import tempfile

    import opencc

    lists = [{"type": "ocd2", "file": _opencc_file(f"{name}.ocd2")} for name in names]
    group = {"type": "group", "match_policy": "short_circuit", "dicts": lists}
    profile = {"name": "xgrasp", "conversion_chain": [{"dict": group}]}
    # OpenCC takes a profile only as a file, which must say where the lists are installed.
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "profile.json")
        path.write_bytes(msgspec.json.encode(profile))
        return opencc.OpenCC(str(path))


def _opencc_file(name: str) -> str:
    import opencc

    return str(Path(opencc.__file__).parent / "clib" / "share" / "opencc" / name)
