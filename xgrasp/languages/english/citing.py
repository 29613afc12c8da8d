"""How a dictionary writes an English phrase: "keep one's promise"."""

import re

from xgrasp.languages.generic import citing

_POSSESSIVES = ("my", "your", "his", "her", "its", "our", "their", "'s")
_QUANTIFIERS = ("every", "any", "some")
_BRITISH_LETTERS = re.compile(
    r"(?<=...o)u(?=r)|(?<=...[iy])[sz](?=e|ing|ation)|(?<=....l)l|(?<=.)a(?=e..)|(?<=dg)e(?=ment)"
)
_PLURAL = re.compile(r"(?<=[^s])s$")
_VOWEL_SOUND = re.compile(
    r"(?i:(?!uni[^mnd]|u[bcfgklmrstv][aeiou]|eu|on[ec]e?\b)[aeiou]|hour|hono|hones|heir)"
    r"|[FHLMNRSX][A-Z]{1,2}\b"
)
_WORD = re.compile(r"[\w'&]+")
_FULL_FORMS = {"n't": "not", "ca": "can", "wo": "will", "'ll": "will", "'ve": "have"}


class Citing(citing.Citing):
    """English function words and slots."""

    reads_tags = True
    particles = ("apart", "aside", "away", "back", "down", "forth", "forward", "off", "out", "up")
    helping_verbs = ("have", "do")
    function_words = ("that", "if", "whether")
    negating_prefixes = ("un", "in", "im", "il", "ir", "non", "dis")
    enclitics = ("'s", "'")
    light_words = (
        *("a", "an", "the"),
        *_POSSESSIVES,
        *("be", "one's", "to", "of", "in", "on", "for", "with", "at"),
    )
    preferences = {"a": 1.4, "the": 0.3, "one's": 0.55}  # noqa: RUF012

    def identity(self, text: str) -> str:
        """Leave out articles, slots, a plural, British letters and the space in a compound.

        >>> from xgrasp.languages import get_language
        >>> key = get_language("en").citing.identity
        >>> key("the health-care programs") == key("healthcare program")
        True
        >>> key("fulfil a judgement") == key("fulfill a judgment")
        True
        >>> key("back up") == key("backup")
        False
        """
        words = _WORD.findall(text.lower())
        usage = self.language.usage
        unsaid = (*usage.articles, *usage.owners, *self.language.placeholders, "be")
        words = [_BRITISH_LETTERS.sub("", word) for word in words if word not in unsaid] or words
        key = (" " if {*self.particles, *_QUANTIFIERS}.intersection(words) else "").join(words)
        return (_PLURAL.sub("", key) if len(words) > 1 else key) or text

    def standing_alone(self, form: str) -> str:
        """Write a clitic out."""
        return _FULL_FORMS.get(form, form)

    def agreeing(self, article: str, following: str) -> str:
        """Write "an" for "a" before a vowel."""
        return "an" if article == "a" and _VOWEL_SOUND.match(following) else article
