"""What is listed in `data/` of a language's function words and verbs."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

Listed = tuple[str, ...]


class Words(NamedTuple):
    """A file has any of these keys, with spaces between the words of a list."""

    infinitive: str = ""
    """A pattern for how a verb's lemma ends. Without one, no word is known to be a verb."""
    verb_is_last: bool = False
    """Whether a dictionary puts the verb last, and a clause may have it at either end."""
    adjectival: str = ""
    """What an infinitive takes to become an adjective, which is then a word of its own."""
    articles: Listed = ()
    possessives: Listed = ()
    reflexives: Listed = ()
    """The first is the one that a dictionary writes."""
    reflexive_is_joined: bool = False
    """Whether it is written as the end of an infinitive: "darse"."""
    pronouns: Listed = ()
    prepositions: Listed = ()
    conjunctions: Listed = ()
    negations: Listed = ()
    auxiliaries: Listed = ()
    """Lemmas that are left out of a citation that has another verb."""
    particles: Listed = ()
    """The prefixes that come off a verb, and stand at the end of its clause."""

    @property
    def closed_classes(self) -> Listed:
        """The listed words that are their own lemmas."""
        own = self.possessives + self.reflexives + self.pronouns
        return own + self.prepositions + self.conjunctions

    def is_infinitive(self, lemma: str) -> bool:
        """Say whether a lemma ends as a verb's does."""
        return bool(self.infinitive and re.search(self.infinitive, lemma))


@cache
def words_of(code: str) -> Words:
    """Return a language's words, which are none if it has no file."""
    path = Path(__file__).with_name("data") / f"{code}.toml"
    given = tomllib.loads(path.read_text("utf-8")) if path.is_file() else {}
    lists = (key for key, default in Words._field_defaults.items() if default == ())
    given.update({key: tuple(given.get(key, "").split()) for key in lists})
    return Words(**given)
