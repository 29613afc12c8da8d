"""The full language tags that files declare, such as zh-TW."""

import re
from functools import lru_cache

from xgrasp.languages.codes import language_code

SCRIPTS = "han[st]|latn|cyrl"
# Any two letters will not do in a name, as `split` calls its shards aa, ab and so on.
REGIONS = "cn|tw|hk|mo|sg|us|gb|au|nz|in|br|pt|es|mx|419|de|at|ch|fr|it|nl|ru|jp|kr"

_DECLARED = re.compile(r"[^-_]+(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|\d{3}))?\b")
_IN_NAME = re.compile(
    rf"(?<![a-z])(?=(([a-z]{{2,3}})(?:[-_](?:{SCRIPTS}))?(?:[-_](?:{REGIONS}))?)(?![a-z\d]))"
)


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
