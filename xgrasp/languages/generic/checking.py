"""What the checker needs to know of a language, beyond its tags and relations."""

from pathlib import Path

from xgrasp.languages.parts import Part


class Checking(Part):
    """A language that cannot be checked."""

    prepositions: tuple[str, ...] = ()
    """The twelve commonest, which are the ones that are judged."""
    conjunctions: tuple[str, ...] = ()
    """Those of them that also open clauses, and so are too often misread to be judged."""
    question_words: tuple[str, ...] = ()
    """Words that open an object though they are no noun phrase: "depends on how we do it"."""
    weights: Path | None = None
    """What `scripts/train_checker.py` fitted."""
    gap_guesses: Path | None = None
    """What `scripts/train_gap_guesses.py` fitted."""
    typical_faults: Path | None = None
    """Learners' wrong words and prepositions, as `typical_faults.py` reads them."""
    quantities: tuple[str, ...] = ()
    """Nouns that a verb reaches through to its real object: "make a lot of mistakes"."""
    articles: tuple[str, ...] = ()
    """The forms of an article that depends on the sound of the next word."""
