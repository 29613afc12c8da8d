"""Write the table of noun classes in xgrasp/languages/english/data from WordNet 3.0.

apt-get install wordnet-base
python scripts/make_noun_classes.py /usr/share/wordnet
"""

from collections import defaultdict
from pathlib import Path

import click
import numpy as np
from wordnet_files import read_rows, read_synsets

from xgrasp.languages.english.usage import NOUN_TABLE
from xgrasp.store.strings import pack_strings
from xgrasp.store.writing import save

FIRST_NOUN_FILE = 3
USUAL_SENSES = 2


@click.command()
@click.argument("wordnet", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(wordnet: Path) -> None:
    """Read data.noun and index.noun in the folder WORDNET."""
    common: dict[str, int] = defaultdict(int)
    proper: dict[str, int] = defaultdict(int)
    bits = {}
    for synset in read_synsets(wordnet, "noun"):
        bits[synset.offset] = 1 << (synset.lexicographer_file - FIRST_NOUN_FILE)
        for word in synset.words:
            if "_" not in word:
                table = common if word.islower() else proper
                table[word.lower()] |= bits[synset.offset]
    # Only common nouns are classified, so "stone" is no person for the sake of Oliver Stone.
    classes = proper | common
    nouns = sorted(classes)
    packed = pack_strings(nouns)
    save(NOUN_TABLE, nouns=packed, classes=np.array([classes[noun] for noun in nouns], np.uint32))
    senses = {row[0]: row[-int(row[2]) :] for row in read_rows(wordnet / "index.noun")}
    usual = [sum({bits[each] for each in senses[noun][:USUAL_SENSES]}) for noun in nouns]
    save(NOUN_TABLE, usual_classes=np.array(usual, np.uint32))
    lines = (wordnet / "data.noun").read_text(encoding="utf-8").splitlines()
    notice = [" ".join(line.split()[1:]) for line in lines if line.startswith(" ")]
    (NOUN_TABLE / "WORDNET-LICENSE").write_text("\n".join(notice) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
