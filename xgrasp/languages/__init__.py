"""All that differs from one language to another, with a folder for each."""

from functools import cache
from importlib import import_module
from pathlib import Path

from xgrasp.languages.codes import language_code
from xgrasp.languages.language import Language

__all__ = ["Language", "get_language", "without_tags"]


@cache
def get_language(code: str) -> Language:
    """Return the language that has a code or a name. One with no folder gets the defaults.

    >>> get_language("zh-TW").join(["扮演", "角色"]), get_language("de").join(["Rolle", "spielen"])
    ('扮演角色', 'Rolle spielen')
    """
    bare = language_code(code)
    return _classes().get(bare, Language)(bare) if bare == code else get_language(bare)


@cache
def without_tags(language: Language) -> Language:
    """Return a language as it is for text that was stored before it had tags."""
    plain = type(language)(language.code)
    vars(plain)["tagset"] = Language.tagset
    return plain


@cache
def _classes() -> dict[str, type[Language]]:
    """Return the class that serves each code. Each is in its folder's `__init__.py`."""
    for file in sorted(Path(__file__).parent.glob("*/__init__.py")):
        import_module(f"{__name__}.{file.parent.name}")
    return {code: each for each in Language.__subclasses__() for code in each.codes}
