"""English."""

from xgrasp.languages.english.tagset import PENN
from xgrasp.languages.language import Language


class English(Language):
    """English, with the tags of the Penn Treebank."""

    codes = ("en",)
    attached = rf"n't\b|'(?:s|re|ve|ll|d|m)\b|(?<=s )'(?: |$)|{Language.attached}"
    tagset = PENN
    auxiliaries = ("be", "have", "do", "not")
    copulas = ("be",)
    negations = ("not", "no", "never", "without", "nor", "neither", "nothing")
    placeholders = ("sb", "sth")
