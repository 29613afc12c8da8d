"""What it takes to write a phrase as a dictionary would, in a language of which little is known."""

from typing import ClassVar

from xgrasp.languages.parts import Part


class Citing(Part):
    """Has no function words: the commonest words of a text are taken for them."""

    reads_tags: ClassVar[bool] = False
    """Whether its tags and chunks shape a citation, as they must where words take endings."""
    particles: ClassVar[tuple[str, ...]] = ()
    """Words that change the meaning of a verb, however they are tagged: "up", "back"."""
    helping_verbs: ClassVar[tuple[str, ...]] = ()
    """Lemmas that are auxiliaries before another verb, and otherwise verbs of their own."""
    function_words: ClassVar[tuple[str, ...]] = ()
    """Words that only serve the grammar, whatever their tag."""
    markers: ClassVar[tuple[str, ...]] = ()
    """Words that a phrase may have or lack, and that may be joined to the word before them."""
    enclitics: ClassVar[tuple[str, ...]] = ()
    """Words that lean on the word before them, and so cannot open a phrase."""
    negating_prefixes: ClassVar[tuple[str, ...]] = ()
    """Letters that may turn a word into its opposite."""
    light_words: ClassVar[tuple[str, ...]] = ()
    """Words that are left aside when a translation is compared with a list of right ones."""
    preferences: ClassVar[dict[str, float]] = {}
    """How much rather a dictionary would print a phrase with one of these lemmas than without."""
    frame_words: ClassVar[dict[str, tuple[str, ...]]] = {}
    """The "coverb", "placing coverb", "object marker" and "localizer" words before a verb."""

    def identity(self, text: str) -> str:
        """Return a key that is shared by the spellings of one translation."""
        return " ".join(self.language.fold(text).replace("-", " ").replace("…", " ").split())

    def standing_alone(self, form: str) -> str:
        """Return the form that a word has when nothing stands before it."""
        return form

    def agreeing(self, article: str, following: str) -> str:
        """Return the form that an article has before a word."""
        return article
