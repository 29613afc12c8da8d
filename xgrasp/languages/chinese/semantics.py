"""What the shape and the company of a Chinese word tell of its meaning."""

from xgrasp.languages.generic import semantics


class Semantics(semantics.Semantics):
    """Knows the negating prefixes, and the words that set two others against each other."""

    joiners = {"或": 1.0, "还是": 1.0, "或者": 1.0, "比": 1.0, "与": 0.5, "和": 0.5}  # noqa: RUF012
    untranslated = "[A-Za-z]+"

    def negations(self, text: str) -> list[str]:
        """Return 不合法 and 非法 for 合法, and 无效 for 有效."""
        stems = {text, text[1:] or text}
        return [prefix + stem for prefix in "不无非未没" for stem in stems if prefix + stem != text]
