"""How a text is read aloud. Most scripts show that themselves."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from xgrasp.languages.language import Language


class Pronunciation:
    """Gives no readings."""

    has_readings = False

    def __init__(self, language: "Language") -> None:
        self.language = language

    def readings(self, text: str) -> list[tuple[str, str | None]]:
        """Cut a text into pieces, each with its reading if it needs one."""
        return [(text, None)]
