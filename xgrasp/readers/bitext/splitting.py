"""Cutting a long segment into pieces that translate each other."""

import re
from itertools import pairwise

from xgrasp.languages import Language, get_language
from xgrasp.settings import TextSettings

_CHARACTERS_WORTH_SPLITTING = 240
_MAX_SKEW = 1.45
"""How far a piece's length ratio may stray from the whole segment's."""
_SLACK = 30
"""Added to both sizes of a piece, since short sentences vary most."""

_END_TOKEN = re.compile(r"(?<= )(?:([;；])|[.!?。！？]++)[\"”’」』）]* +")
_BRACKETS = (("(", ")"), ("（", "）"), ("「", "」"), ("“", "”"))


def split_pair(source: str, target: str, settings: TextSettings) -> list[tuple[str, str]]:
    """Return a segment's pieces, or the whole segment where no cut is safe.

    Both sides must have as many clauses, or as many sentences, and each piece must have nearly the
    length ratio of the whole.
    """
    shortest_to_split = min(_CHARACTERS_WORTH_SPLITTING, 3 * settings.max_sentence_length)
    if len(source) < shortest_to_split and len(target) < shortest_to_split:
        return [(source, target)]
    src_lang, tgt_lang = get_language(settings.src_lang), get_language(settings.tgt_lang)
    for clauses in (True, False):
        sources = _pieces(source, src_lang, clauses, settings)
        if len(sources) == 1:
            break
        targets = _pieces(target, tgt_lang, clauses, settings)
        if len(sources) == len(targets) and _agree(
            list(map(src_lang.size_of, sources)),
            list(map(tgt_lang.size_of, targets)),
        ):
            return list(zip(sources, targets, strict=True))
    return [(source, target)]


def _pieces(text: str, language: Language, clauses: bool, settings: TextSettings) -> list[str]:
    if settings.tokens == "raw":
        starts = language.sentences.starts(text, clauses)
    else:
        starts = [end.end() for end in _END_TOKEN.finditer(text) if clauses or not end[1]]
    cuts, unclosed, checked = [0], [0] * len(_BRACKETS), 0
    last = len(text.rstrip())
    for start in starts:
        unclosed = [
            max(0, depth + text.count(opens, checked, start) - text.count(closes, checked, start))
            for depth, (opens, closes) in zip(unclosed, _BRACKETS, strict=True)
        ]
        checked = start
        if start < last and not any(unclosed):
            cuts.append(start)
    return [text[start:end].strip(" ") for start, end in pairwise([*cuts, len(text)])]


def _agree(sources: list[int], targets: list[int]) -> bool:
    ratio = sum(targets) / sum(sources)
    return all(
        1 / _MAX_SKEW < (target + _SLACK) / (source * ratio + _SLACK) < _MAX_SKEW
        for source, target in zip(sources, targets, strict=True)
    )
