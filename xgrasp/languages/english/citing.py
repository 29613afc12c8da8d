"""How a dictionary writes an English phrase: "keep one's promise"."""

import re

from xgrasp.languages.generic import citing

_POSSESSIVES = ("my", "your", "his", "her", "its", "our", "their", "'s")
_BRITISH_LETTERS = re.compile(r"(?<=...o)u(?=r)|(?<=...[iy])[sz](?=e|ing|ation)")
_PLURAL = re.compile(r"(?<=..[^s])(?:ie|e)?s$|(?<=..)[ey]$")
_WORD = re.compile(r"[\w'&]+")
_FULL_FORMS = {"n't": "not", "ca": "can", "wo": "will", "'ll": "will", "'ve": "have"}


class Citing(citing.Citing):
    """English function words and slots."""

    articles = ("a", "an", "the")
    reflexives = (
        *("myself", "yourself", "himself", "herself", "itself"),
        *("oneself", "ourselves", "yourselves", "themselves"),
    )
    particles = ("apart", "aside", "away", "back", "down", "forth", "forward", "off", "out", "up")
    helping_verbs = ("have", "do")
    function_words = ("that", "if", "whether")
    possessive_slot = "one's"
    reflexive_slot = "oneself"
    fillers = ("one's", "someone's", "somebody's", "sb's", "sb", "sth")
    light_words = (
        *articles,
        *_POSSESSIVES,
        *("be", "one's", "to", "of", "in", "on", "for", "with", "at"),
    )
    preferences = {"a": 1.4, "the": 0.5}  # noqa: RUF012

    def identity(self, text: str) -> str:
        """Leave out articles, slots, a plural, British letters and the space in a compound.

        >>> key = Citing(None).identity
        >>> key("the health-care programs") == key("healthcare program")
        True
        >>> key("back up") == key("backup")
        False
        """
        words = _WORD.findall(text.lower())
        unsaid = (*self.articles, *self.fillers, "be")
        words = [_BRITISH_LETTERS.sub("", word) for word in words if word not in unsaid] or words
        key = (" " if words and words[-1] in self.particles else "").join(words)
        return _PLURAL.sub("", key) or text

    def standing_alone(self, form: str) -> str:
        """Write a clitic out."""
        return _FULL_FORMS.get(form, form)
