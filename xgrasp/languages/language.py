"""The one object through which the rest of xgrasp knows a language."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from xgrasp.languages.parts import Loaded
from xgrasp.languages.tagset import Tagset

if TYPE_CHECKING:
    from xgrasp.languages.generic.analysis import Analysis
    from xgrasp.languages.generic.checking import Checking
    from xgrasp.languages.generic.citing import Citing
    from xgrasp.languages.generic.dictionary import Dictionary
    from xgrasp.languages.generic.grammar import Grammar
    from xgrasp.languages.generic.morphology import Morphology
    from xgrasp.languages.generic.other_tagsets import OtherTagsets
    from xgrasp.languages.generic.pronunciation import Pronunciation
    from xgrasp.languages.generic.query import Query
    from xgrasp.languages.generic.recognition import Recognition
    from xgrasp.languages.generic.semantics import Semantics
    from xgrasp.languages.generic.sentences import Sentences
    from xgrasp.languages.generic.slips import Slips
    from xgrasp.languages.generic.spelling import Spelling
    from xgrasp.languages.generic.terminology import Terminology
    from xgrasp.languages.generic.usage import Usage


class Language:
    """A language, named by its ISO 639 code. Get one from `get_language`.

    This class has the defaults. A folder's `__init__.py` subclasses it and names what differs,
    and a file in the folder replaces the `Part` of the same name.
    """

    codes: ClassVar[tuple[str, ...]] = ()
    """The codes that a subclass serves."""
    is_spaced: ClassVar[bool] = True
    """Whether it is written with spaces between its words."""
    is_found_by_characters: ClassVar[bool] = False
    """Whether its text gets a character index, which finds a query however the text was cut."""
    attached: ClassVar[str] = r"[,;:.!?](?: |$)"
    """A pattern for the tokens that are written without a space before them."""
    tagset: ClassVar[Tagset] = Tagset({}, {})

    auxiliaries: ClassVar[tuple[str, ...]] = ()
    """Lemmas that are tagged like content words, but mostly serve the grammar."""
    copulas: ClassVar[tuple[str, ...]] = ()
    """Lemmas of the verbs that only link a subject to what is said of it."""
    negations: ClassVar[tuple[str, ...]] = ()
    """Lemmas that negate."""
    placeholders: ClassVar[tuple[str, ...]] = ()
    """What a learner's dictionary writes for "somebody" and "something"."""

    recognition: Loaded["Recognition"] = Loaded()
    """Tells its text from that of other languages."""
    sentences: Loaded["Sentences"] = Loaded()
    """Finds where its sentences end."""
    analysis: Loaded["Analysis"] = Loaded()
    """Cuts and annotates its text, in a build."""
    query: Loaded["Query"] = Loaded()
    """Cuts a query as its text was cut, and imports only NumPy."""
    morphology: Loaded["Morphology"] = Loaded()
    """Goes from forms to lemmas and back."""
    semantics: Loaded["Semantics"] = Loaded()
    """Knows how its words are negated and derived."""
    grammar: Loaded["Grammar"] = Loaded()
    """Finds the arcs between its tokens."""
    spelling: Loaded["Spelling"] = Loaded()
    """Knows its words, and how other people's tools write them."""
    other_tagsets: Loaded["OtherTagsets"] = Loaded()
    """Turns the tags of other people's corpora into its own."""
    citing: Loaded["Citing"] = Loaded()
    """Writes a phrase as a dictionary would."""
    dictionary: Loaded["Dictionary"] = Loaded()
    """Translates words without a bitext."""
    pronunciation: Loaded["Pronunciation"] = Loaded()
    """Says how its text is read, where the script does not."""
    slips: Loaded["Slips"] = Loaded()
    """Knows how its queries are mistyped."""
    usage: Loaded["Usage"] = Loaded()
    """Knows its dictionaries' placeholders and its noun classes."""
    checking: Loaded["Checking"] = Loaded()
    """What `check` knows of it."""
    terminology: Loaded["Terminology"] = Loaded()
    """Where its terms begin and end."""

    def __init__(self, code: str) -> None:
        self.code = code

    def __repr__(self) -> str:
        return f"get_language({self.code!r})"

    def __reduce__(self) -> tuple[Callable[[str], "Language"], tuple[str]]:
        from xgrasp.languages import get_language

        return get_language, (self.code,)

    @property
    def is_analysed(self) -> bool:
        """Whether its words have tags, which patterns and collocations need."""
        return len(self.tagset.names) > 1

    def fold(self, text: str) -> str:
        """Return the key under which a text is looked up. It is never shown."""
        return text.lower()

    def join(self, tokens: Iterable[str]) -> str:
        """Write tokens as running text."""
        if not self.is_spaced:
            return "".join(tokens)
        return self._needless_spaces.sub("", " ".join(tokens))

    @cached_property
    def _needless_spaces(self) -> re.Pattern[str]:
        # A gap mark keeps its space, as in "take … 's advice".
        return re.compile(rf" (?={self.attached})(?<![…~] )")

    def size_of(self, text: str) -> int:
        """Return a length that compares across languages: a wide character says three letters."""
        return len(text) if self.is_spaced else len(text.encode(errors="replace"))
