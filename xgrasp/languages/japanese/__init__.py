"""Japanese, which has no cutter yet and must come pretokenized."""

from xgrasp.languages.language import Language


class Japanese(Language):
    """Japanese."""

    codes = ("ja",)
    is_spaced = False
