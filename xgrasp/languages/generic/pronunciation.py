"""How a text is read aloud. Most scripts show that themselves."""

from xgrasp.languages.parts import Part


class Pronunciation(Part):
    """Gives no readings."""

    has_readings = False

    def readings(self, text: str) -> list[tuple[str, str | None]]:
        """Cut a text into pieces, each with its reading if it needs one."""
        return [(text, None)]
