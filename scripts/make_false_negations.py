"""Print the English words that only look like negations, such as "improve" and "invaluable".

python scripts/make_false_negations.py /usr/share/wordnet \
    > xgrasp/languages/english/data/false_negations.txt
"""

import re
from collections import defaultdict
from pathlib import Path

import click
from wordnet_files import read_glosses, read_synsets

from xgrasp.languages.english.semantics import stems_by_form

FILES = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
NEGATIVE = re.compile(
    r"\b(not?|never|cannot|without|lack\w*|absen\w+|wrong\w*|incorrect\w*|improper\w*|bad\w*|fail\w*"
    r"|refus\w+|depriv\w+|devoid|impossible|incapable|unable|inability|oppos\w+|un(?!der|i)\w{4,})\b"
)
OPENING = 5
"""A negation's definition has a negative among so many words."""
FREE_PREFIX = re.compile("un|non|anti")
"""These negate almost any adjective, adverb or verb. The others mostly came with a Latin word."""


@click.command()
@click.argument("wordnet", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(wordnet: Path) -> None:
    """Read the database in the folder WORDNET."""
    senses, links, glosses = defaultdict(set), defaultdict(set), {}
    for name, letter in FILES.items():
        glosses |= {(letter, at): text for at, text in read_glosses(wordnet, name).items()}
        for synset in read_synsets(wordnet, name):
            for word in synset.words:
                senses[word.lower()].add((letter, synset.offset))
            for symbol, target, part in synset.pointers:
                links[(letter, synset.offset), symbol].add((part, target))

    def step(found: set[tuple[str, str]], symbols: str) -> set[tuple[str, str]]:
        return {target for each in found for symbol in symbols for target in links[each, symbol]}

    def negates(word: str, stem: str) -> bool:
        own, other = senses[word], senses[stem]
        # An adverb or a noun is opposed through the adjective that it is derived from.
        if step(own | step(own, "&\\+"), "!") & (other | step(other, "&\\+")):
            return True
        parts = {part for part, _ in own} & {part for part, _ in other}
        if not parts or own & (other | step(other, "&")):
            return False
        if FREE_PREFIX.match(word) and parts != {"n"}:
            return True
        return 2 * sum(
            bool(NEGATIVE.search(" ".join(glosses[each].split()[:OPENING]))) for each in own
        ) > len(own)

    for word in sorted(filter(str.isalpha, senses)):
        stems = [stem for stem in stems_by_form(word) if stem in senses]
        if stems and not any(negates(word, stem) for stem in stems):
            click.echo(word)


if __name__ == "__main__":
    main()
