"""Write the table of noun classes in xgrasp/grasp/data from WordNet 3.0.

apt-get install wordnet-base
python scripts/make_noun_classes.py /usr/share/wordnet
"""

from collections import defaultdict
from pathlib import Path

import click
import numpy as np

from xgrasp.grasp.noun_classes import TABLE
from xgrasp.store.strings import pack_strings
from xgrasp.store.writing import save

FIRST_NOUN_FILE = 3


@click.command()
@click.argument("wordnet", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(wordnet: Path) -> None:
    """Read data.noun in the folder WORDNET."""
    notice: list[str] = []
    common: dict[str, int] = defaultdict(int)
    proper: dict[str, int] = defaultdict(int)
    for line in (wordnet / "data.noun").read_text(encoding="utf-8").splitlines():
        fields = line.split()
        if line.startswith(" "):
            notice.append(" ".join(fields[1:]))
            continue
        for word in fields[4 : 4 + 2 * int(fields[3], 16) : 2]:
            if "_" not in word:
                table = common if word.islower() else proper
                table[word.lower()] |= 1 << (int(fields[1]) - FIRST_NOUN_FILE)
    # Only common nouns are classified, so "stone" is no person for the sake of Oliver Stone.
    classes = proper | common
    nouns = sorted(classes)
    packed = pack_strings(nouns)
    save(TABLE, nouns=packed, classes=np.array([classes[noun] for noun in nouns], np.uint32))
    (TABLE / "WORDNET-LICENSE").write_text("\n".join(notice) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
