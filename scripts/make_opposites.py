"""Print WordNet's opposites: on each line two groups of words, with "|" between them.

python scripts/make_opposites.py /usr/share/wordnet > xgrasp/languages/english/data/opposites.txt
"""

from pathlib import Path

import click
from make_synonym_questions import ANTONYM, FILES, SIMILAR, PartOfSpeech

USUAL_SENSES = 3


def group(part: PartOfSpeech, sense: str) -> set[str]:
    """Return the words that often have a sense, or one that WordNet sets around it."""
    return {
        word
        for each in [sense, *part.step([sense], SIMILAR)]
        for word in part.synsets[each].words
        if each in part.senses.get(word, ())[: None if each == sense else USUAL_SENSES]
    }


@click.command()
@click.argument("wordnet", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(wordnet: Path) -> None:
    """Read the database in the folder WORDNET."""
    lines = set()
    for name in FILES:
        part = PartOfSpeech(wordnet, name)
        for sense in part.synsets:
            for opposed in part.step([sense], ANTONYM):
                one, other = group(part, sense), group(part, opposed)
                sides = sorted(" ".join(sorted(side)) for side in (one - other, other - one))
                if all(sides):
                    lines.add(" | ".join(sides))
    click.echo("\n".join(sorted(lines)))


if __name__ == "__main__":
    main()
