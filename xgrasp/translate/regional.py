"""Taiwan and mainland words for one thing: 軟體 and 软件.

OpenCC's converters for this load 50,000 other phrases, which takes as long as a whole cold query.
So its two short lists of regional words are read by themselves.
"""

import subprocess
from functools import cache

from xgrasp.text.folding import converter, fold, opencc_folder


def regional_wordings(query: str) -> list[str]:
    """Return a query in mainland and in Taiwan vocabulary, where that changes more than script."""
    mainland = converter("tw2s").convert(_reworded(query, "TWPhrasesRev"))
    taiwan = _reworded(query, "TWPhrases")
    return [wording for wording in (mainland, taiwan) if fold(wording) != fold(query)]


def _reworded(text: str, list_name: str) -> str:
    """Replace the longest listed words, from left to right."""
    folded = fold(text)
    characters = set(folded)
    # Folding the whole list would slow a cold query down.
    near = (entry for entry in _word_list(list_name) if not characters.isdisjoint(entry[0]))
    words = {fold(word): equivalent for word, equivalent in near}
    longest = max(map(len, words), default=0)
    pieces, start = [], 0
    while start < len(text):
        stops = range(min(start + longest, len(text)), start, -1)
        stop = next((each for each in stops if folded[start:each] in words), start + 1)
        pieces.append(words.get(folded[start:stop], text[start]))
        start = stop
    return "".join(pieces)


@cache
def _word_list(name: str) -> list[tuple[str, str]]:
    """Return Simplified words with their usual equivalents. Only OpenCC's tool reads its lists."""
    folder = opencc_folder()
    source = folder / "share" / "opencc" / f"{name}.ocd2"
    options = ["-i", str(source), "-f", "ocd2", "-o", "/dev/stdout", "-t", "text"]
    text = subprocess.check_output([folder / "bin" / "opencc_dict", *options], encoding="utf-8")
    words, equivalents = zip(*(line.split("\t") for line in text.splitlines()), strict=True)
    simplified = converter("tw2s").convert("\n".join(words)).splitlines()
    return list(zip(simplified, (each.split()[0] for each in equivalents), strict=True))
