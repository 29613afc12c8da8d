"""Print synonym questions made from WordNet 3.0, in the form that `xgrasp eval synonyms` reads.

apt-get install wordnet-base
python scripts/make_synonym_questions.py /usr/share/wordnet --part test > questions.tsv
"""

import random
import re
import zlib
from collections.abc import Iterator
from pathlib import Path

import click
from wordnet_files import read_counts, read_glosses, read_rows, read_synsets

from xgrasp.evaluate.synonyms import Item

FILES = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
SIMILAR, ANTONYM = "&", "!"
SHARED_START = 4
"""An answer that starts with so many of the problem's letters would give itself away."""
DISTRACTORS = 3


class PartOfSpeech:
    """WordNet's single, lower-case words of one part of speech."""

    def __init__(self, wordnet: Path, name: str) -> None:
        self.letter = FILES[name]
        self.synsets = {synset.offset: synset for synset in read_synsets(wordnet, name)}
        self.glosses = read_glosses(wordnet, name)
        self.senses = {
            fields[0]: fields[-int(fields[2]) :]
            for fields in read_rows(wordnet / f"index.{name}")
            if fields[0].isalpha()
        }
        self.counts = {
            word: count for word, count in read_counts(wordnet, name).items() if word in self.senses
        }
        self.attested = sorted(self.counts)

    def question(self, problem: str, chance: random.Random) -> list[str] | None:
        """Return a synonym in the word's first sense, a related word and two unrelated ones."""
        first = self.senses[problem][0]
        answers = [
            word
            for word in self._words([first])
            if first in self.senses[word][:2] and word[:SHARED_START] != problem[:SHARED_START]
        ]
        if not answers:
            return None
        close = self.step(self.senses[problem])
        antonyms = self.step([first], ANTONYM)
        too_close = {*self._words([*self.senses[problem], *close])} - {*self._words(antonyms)}
        # Adjectives around one head are near-synonyms, so they are no fair distractors.
        heads = self.step([first], SIMILAR)
        too_close.update(self._words(self.step(heads)))
        related = self._words([*antonyms, *self.step(self.step([first]))])
        related = [word for word in related if word not in too_close]
        others = chance.sample(related, min(1, len(related)))
        while len(others) < DISTRACTORS:
            if (word := chance.choice(self.attested)) not in {*too_close, *others, problem}:
                others.append(word)
        return [chance.choice(answers), *others]

    def question_with_opposites(self, problem: str, chance: random.Random) -> list[str] | None:
        """Return a synonym, two opposites if there are two, another word, and any example."""
        for sense in self.senses[problem][: min(2, self.counts[problem] - 1)]:
            alike = [sense, *self.step([sense], SIMILAR)]
            heads = [sense] if self.step([sense], ANTONYM) else alike
            answers = self._commonest([sense], problem) or self._commonest(alike, problem)
            opposed = self.step(heads, ANTONYM)
            opposites = self._commonest(opposed, "")[:1]
            opposites += self._commonest([*opposed, *self.step(opposed, SIMILAR)], "")
            examples = re.findall(
                rf'"([^"]*\b{problem}(?:e?[sd]|ing)?\b[^"]*)"', self.glosses[sense]
            )
            if answers and opposites:
                others = [*list(dict.fromkeys(opposites))[:2], chance.choice(self.attested)]
                if {problem, answers[0]}.isdisjoint(others):
                    return [answers[0], *others, max(examples, key=len, default="")]
        return None

    def _commonest(self, offsets: list[str], unlike: str) -> list[str]:
        """Return the words that mostly have one of some senses, commonest first."""
        words = [
            word
            for word in self._words(offsets)
            if {*offsets} & {*self.senses[word][:2]}
            and word[:SHARED_START] != unlike[:SHARED_START]
        ]
        return sorted(words, key=lambda word: -self.counts[word])

    def step(self, offsets: list[str], only: str | None = None) -> list[str]:
        """Follow all pointers within the part of speech, or those with one symbol."""
        return [
            target
            for offset in offsets
            for symbol, target, letter in self.synsets[offset].pointers
            if letter == self.letter and only in (None, symbol)
        ]

    def _words(self, offsets: list[str]) -> list[str]:
        words = {word for offset in offsets for word in self.synsets[offset].words}
        return sorted(word for word in words if word in self.counts)


def is_test(sense: str) -> bool:
    """Say whether a synset's questions are kept from all fitting."""
    return zlib.crc32(sense.encode()) % 2 == 1


def questions(wordnet: Path, part: str, count: int, opposites: bool) -> Iterator[Item]:
    """Yield up to `count` questions for each part of speech."""
    chance = random.Random(0)
    for name in FILES:
        words = PartOfSpeech(wordnet, name)
        ask = words.question_with_opposites if opposites else words.question
        found = []
        for problem in words.attested:
            is_wanted = is_test(words.senses[problem][0]) == (part == "test")
            if is_wanted and (choices := ask(problem, chance)):
                context = choices.pop() if opposites else None
                found.append(Item(0, problem, choices, context))
        yield from chance.sample(found, min(count, len(found)))


@click.command()
@click.argument("wordnet", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--part", type=click.Choice(["dev", "test"]), default="dev", show_default=True)
@click.option("--count", default=250, show_default=True, help="Questions a part of speech.")
@click.option("--opposites", is_flag=True, help="With opposites as wrong choices, and a sentence.")
def main(wordnet: Path, part: str, count: int, opposites: bool) -> None:
    """Read the database in the folder WORDNET. No word is the problem in both parts.

    Every word occurs in WordNet's sense-tagged texts, many of them only once.
    """
    click.echo("problem\tanswer\tothers\tcontext")
    for item in questions(wordnet, part, count, opposites):
        answer, *others = item.choices
        click.echo(f"{item.problem}\t{answer}\t{'|'.join(others)}\t{item.context or ''}")


if __name__ == "__main__":
    main()
