"""Korean, which the extra `ko` cuts and lemmatizes.

Particles and endings are tokens. Their lemmas begin with a hyphen, as in a dictionary: -를, -었.
"""

from collections.abc import Iterable

from xgrasp.languages.language import Language


class Korean(Language):
    """Korean."""

    codes = ("ko",)
    negations = ("않다", "안", "못", "없다", "아니다")

    def join(self, tokens: Iterable[str]) -> str:
        """Write tokens as running text, with particles and endings joined to their word."""
        bound = self.citing.function_words
        spaced = (token if f"-{token}" in bound else f" {token}" for token in tokens)
        return super().join("".join(spaced).split())
