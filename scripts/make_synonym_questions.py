"""Print synonym questions made from WordNet 3.0, in the form that `xgrasp eval synonyms` reads.

apt-get install wordnet-base
python scripts/make_synonym_questions.py /usr/share/wordnet --part test > questions.tsv
"""

import random
import zlib
from pathlib import Path

import click
from wordnet_files import read_counts, read_rows, read_synsets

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
        close = self._step(self.senses[problem])
        antonyms = self._step([first], ANTONYM)
        too_close = {*self._words([*self.senses[problem], *close])} - {*self._words(antonyms)}
        # Adjectives around one head are near-synonyms, so they are no fair distractors.
        heads = self._step([first], SIMILAR)
        too_close.update(self._words(self._step(heads)))
        related = self._words([*antonyms, *self._step(self._step([first]))])
        related = [word for word in related if word not in too_close]
        others = chance.sample(related, min(1, len(related)))
        while len(others) < DISTRACTORS:
            if (word := chance.choice(self.attested)) not in {*too_close, *others, problem}:
                others.append(word)
        return [chance.choice(answers), *others]

    def _step(self, offsets: list[str], only: str | None = None) -> list[str]:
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


@click.command()
@click.argument("wordnet", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--part", type=click.Choice(["dev", "test"]), default="dev", show_default=True)
@click.option("--count", default=250, show_default=True, help="Questions a part of speech.")
def main(wordnet: Path, part: str, count: int) -> None:
    """Read the database in the folder WORDNET. No synset gives questions to both parts.

    Every word occurs in WordNet's sense-tagged texts, many of them only once.
    """
    chance = random.Random(0)
    click.echo("problem\tanswer\tothers")
    for name in FILES:
        words = PartOfSpeech(wordnet, name)
        lines = []
        for problem in words.attested:
            is_test = zlib.crc32(words.senses[problem][0].encode()) % 2 == 1
            if is_test == (part == "test") and (choices := words.question(problem, chance)):
                lines.append(f"{problem}\t{choices[0]}\t{'|'.join(choices[1:])}")
        click.echo("\n".join(chance.sample(lines, min(count, len(lines)))))


if __name__ == "__main__":
    main()
