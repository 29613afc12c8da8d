"""Japanese, which the extra `ja` cuts and lemmatizes."""

from xgrasp.languages.language import Language


class Japanese(Language):
    """Japanese."""

    codes = ("ja",)
    is_spaced = False
    negations = ("ない", "無い", "ぬ", "ず")
