"""The languages that files and their names declare, with full tags such as zh-TW."""

import re
from functools import lru_cache
from pathlib import PurePath

from xgrasp.languages.codes import is_known_language, language_code

SCRIPTS = "han[st]|latn|cyrl"
# Any two letters will not do in a name, as `split` calls its shards aa, ab and so on.
REGIONS = "cn|tw|hk|mo|sg|us|gb|au|nz|in|br|pt|es|mx|419|de|at|ch|fr|it|nl|ru|jp|kr"

_DECLARED = re.compile(r"[^-_]+(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|\d{3}))?\b")
_IN_NAME = re.compile(
    rf"(?<![a-z])(?=(([a-z]{{2,3}})(?:[-_](?:{SCRIPTS}))?(?:[-_](?:{REGIONS}))?)(?![a-z\d]))"
)
_PAIR_IN_NAME = re.compile(r"(?<![^._])([a-z]{2})-([a-z]{2})(?![^._])")
_WORD = re.compile(r"[^\W\d_]+")


@lru_cache(maxsize=256)
def declared_tag(tag: str, language: str) -> str:
    """Return a tag in its standard spelling, or "" if it is not one of `language`.

    >>> declared_tag("ZH_hant_tw", "zh"), declared_tag("EN-01", "en"), declared_tag("fr", "en")
    ('zh-Hant-TW', 'en', '')
    """
    found = _DECLARED.match(tag.strip().lower())
    if found is None or language_code(tag) != language:
        return ""
    script, region = found.groups("")
    return "-".join(filter(None, (language, script.title(), region.upper())))


def tag_in_name(name: str, language: str, other: str) -> str:
    """Return the last tag of a language, with a script or region, in a file's or column's name."""
    tags = [declared_tag(found[1], language) for found in _IN_NAME.finditer(name.lower())]
    # "en-de" names two languages, and not the English of Germany.
    bare = ("", language, f"{language}-{other.upper()}")
    return next((tag for tag in reversed(tags) if tag not in bare), "")


def tags_in_names(source: str, target: str, languages: tuple[str, str]) -> tuple[str, str]:
    """Return the `tag_in_name` of a source file and of its twin."""
    return tag_in_name(source, *languages), tag_in_name(target, *languages[::-1])


def completed(
    source: str | None, target: str | None, usual: tuple[str, str], named: tuple[str, str] | None
) -> tuple[str, str]:
    """Fill in the languages that were not given, from those of the files' names or the usual ones.

    The usual two keep their order, whichever file comes first.

    >>> usual = "zh", "en"
    >>> completed("en", None, usual, None), completed(None, None, usual, ("en", "zh"))
    (('en', 'zh'), ('zh', 'en'))
    """
    first, second = named if named and set(named) != set(usual) else usual
    if source == second or target == first:
        first, second = second, first
    return source or first, target or second


def pair_in_name(path: PurePath) -> tuple[str, str] | None:
    """Return the two languages that a bitext is named for.

    >>> pair_in_name(PurePath("news.en-de.tsv")), pair_in_name(PurePath("django.pt-BR.po"))
    (('en', 'de'), None)
    """
    found = _PAIR_IN_NAME.search(path.name)
    return _two_languages(found[1], found[2]) if found else None


def pair_in_twin_names(first: PurePath, second: PurePath) -> tuple[str, str] | None:
    """Return the languages of two files whose paths differ in nothing else.

    >>> pair_in_twin_names(PurePath("news.de-en.de.gz"), PurePath("news.de-en.en.gz"))
    ('de', 'en')
    """
    words = [_WORD.findall(str(path)) for path in (first, second)]
    differing = [pair for pair in zip(*words, strict=False) if pair[0] != pair[1]]
    return _two_languages(*differing[0]) if len(differing) == 1 else None


def _two_languages(first: str, second: str) -> tuple[str, str] | None:
    codes = language_code(first), language_code(second)
    return codes if codes[0] != codes[1] and all(map(is_known_language, codes)) else None
