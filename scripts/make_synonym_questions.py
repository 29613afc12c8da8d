"""Print synonym questions made from WordNet 3.0, in the form that `xgrasp eval synonyms` reads.

apt-get install wordnet-base
python scripts/make_synonym_questions.py /usr/share/wordnet --part test > questions.tsv
"""

import random
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import click

FILES = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
SENSE_TYPES = {"noun": "1", "verb": "2", "adj": "35", "adv": "4"}
SIMILAR = "&"
SHARED_START = 4


class Synset(NamedTuple):
    words: list[str]
    links: list[tuple[str, str]]
    """The symbol and the target of each pointer within the part of speech."""


class PartOfSpeech:
    """WordNet's single, lower-case words of one part of speech."""

    def __init__(self, wordnet: Path, name: str) -> None:
        self.synsets = dict(
            _synset(fields, FILES[name]) for fields in _records(wordnet / f"data.{name}")
        )
        self.senses = {
            fields[0]: fields[-int(fields[2]) :]
            for fields in _records(wordnet / f"index.{name}")
            if fields[0].isalpha()
        }
        self.counts: Counter[str] = Counter()
        for key, _, count in _records(wordnet / "cntlist.rev"):
            word, sense = key.split("%")
            if sense[0] in SENSE_TYPES[name] and word in self.senses:
                self.counts[word] += int(count)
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
        antonyms = [target for symbol, target in self.synsets[first].links if symbol == "!"]
        too_close = {*self._words([*self.senses[problem], *close])} - {*self._words(antonyms)}
        # Adjectives around one head are near-synonyms, so they are no fair distractors.
        heads = [target for symbol, target in self.synsets[first].links if symbol == SIMILAR]
        too_close.update(self._words(self._step(heads)))
        related = self._words([*antonyms, *self._step(self._step([first]))])
        related = [word for word in related if word not in too_close]
        others = chance.sample(related, min(1, len(related)))
        while len(others) < 3:
            if (word := chance.choice(self.attested)) not in {*too_close, *others, problem}:
                others.append(word)
        return [chance.choice(answers), *others]

    def _step(self, offsets: list[str]) -> list[str]:
        return [target for offset in offsets for _, target in self.synsets[offset].links]

    def _words(self, offsets: list[str]) -> list[str]:
        words = {word for offset in offsets for word in self.synsets[offset].words}
        return sorted(word for word in words if word in self.counts)


def _records(path: Path) -> Iterator[list[str]]:
    for line in path.read_text(encoding="utf-8").splitlines():
        if not line.startswith(" "):
            yield line.partition("|")[0].split()


def _synset(fields: list[str], letter: str) -> tuple[str, Synset]:
    end = 4 + 2 * int(fields[3], 16)
    words = [word.partition("(")[0] for word in fields[4:end:2]]
    pointers = [fields[at : at + 3] for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4)]
    links = [(symbol, target) for symbol, target, part in pointers if part == letter]
    return fields[0], Synset(words, links)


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
