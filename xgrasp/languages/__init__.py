"""All that differs from one language to another, with a folder for each."""

from xgrasp.languages.language import Language


def get_language(code: str) -> Language:
    """Return the language that has a code."""
    return Language(code)
