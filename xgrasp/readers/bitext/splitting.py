"""Cutting a long segment into pieces that translate each other."""

import re
from collections.abc import Iterator
from itertools import pairwise

from xgrasp.languages.scripts import is_unspaced, size_of
from xgrasp.settings import TextSettings

_CHARACTERS_WORTH_SPLITTING = 240
_MAX_SKEW = 1.45
"""How far a piece's length ratio may stray from the whole segment's."""
_SLACK = 30
"""Added to both sizes of a piece, since short sentences vary most."""

_ABBREVIATIONS = (
    "adj adm adv approx apr art assn asst aug ave bart bldg blvd brig bros bzw capt chap cmdr col "
    "comdr con corp cpl dec dept drs ens etc feb fig gen gov hon hosp inc insp jan jul jun ltd maj "
    "mar messrs mlle mme mrs msgr nos nov oct ord para pfc prof pvt rep reps res rev sec sen sens "
    "sep sept sfc sgt supt surg usw vol"
).replace(" ", "|")
_UNSPACED_END = re.compile(r"[。！？；][。！？]*+[”’」』）]*+ *+(?![\"')】\]，、])")
_SPACED_END = re.compile(r"[.!?;][\"”’]? +")
_SENTENCE_START = re.compile(r"[\"“‘]?([^\W\d_])|\(?\d{1,2}[.)]")
# Not an initial, an abbreviation or the number of a list item.
_LAST_WORD = re.compile(
    rf"(?:(?<![\w.])(?!(?i:{_ABBREVIATIONS})$)[^\W\d_]{{3,}}|\)|[a-z] \d+(?:-\d+)?)$"
)
_LAST_WORD_CHARACTERS = 12
_BRACKETS = (("(", ")"), ("（", "）"), ("「", "」"), ("“", "”"))


def split_pair(source: str, target: str, settings: TextSettings) -> list[tuple[str, str]]:
    """Return a segment's pieces, or the whole segment where no cut is safe.

    Both sides must have as many clauses, or as many sentences, and each piece must have nearly the
    length ratio of the whole.
    """
    shortest_to_split = min(_CHARACTERS_WORTH_SPLITTING, 3 * settings.max_sentence_length)
    if len(source) < shortest_to_split and len(target) < shortest_to_split:
        return [(source, target)]
    for clauses in (True, False):
        sources = _pieces(source, settings.src_lang, clauses, settings)
        if len(sources) == 1:
            break
        targets = _pieces(target, settings.tgt_lang, clauses, settings)
        if len(sources) == len(targets) and _agree(
            [size_of(piece, settings.src_lang) for piece in sources],
            [size_of(piece, settings.tgt_lang) for piece in targets],
        ):
            return list(zip(sources, targets, strict=True))
    return [(source, target)]


def _pieces(text: str, language: str, clauses: bool, settings: TextSettings) -> list[str]:
    cuts, unclosed, checked = [0], [0] * len(_BRACKETS), 0
    last = len(text.rstrip())
    for mark, end in _ends(text, language, pretokenized=settings.tokens != "raw"):
        unclosed = [
            max(0, depth + text.count(opening, checked, end) - text.count(closing, checked, end))
            for depth, (opening, closing) in zip(unclosed, _BRACKETS, strict=True)
        ]
        checked = end
        if end < last and not any(unclosed) and (clauses or mark not in ";；"):
            cuts.append(end)
    return [text[start:end].strip(" ") for start, end in pairwise([*cuts, len(text)])]


def _ends(text: str, language: str, pretokenized: bool) -> Iterator[tuple[str, int]]:
    """Yield each mark that ends a sentence or clause, and where the next one starts."""
    unspaced = is_unspaced(language)
    for match in (_UNSPACED_END if unspaced else _SPACED_END).finditer(text):
        (start, end), mark = match.span(), match[0][0]
        if pretokenized:
            is_end = text[start - 1 : start] == text[end - 1] == " "
        elif unspaced or mark == ";":
            is_end = True
        else:
            is_end = _starts_sentence(text, end) and _ends_word(text, start)
        if is_end:
            yield mark, end


def _starts_sentence(text: str, offset: int) -> bool:
    """Say whether a capital letter or the number of a list item stands at an offset."""
    start = _SENTENCE_START.match(text, offset)
    return start is not None and not (start[1] or "").islower()


def _ends_word(text: str, offset: int) -> bool:
    start = max(0, offset - _LAST_WORD_CHARACTERS)
    return text[offset] != "." or bool(_LAST_WORD.search(text, start, offset))


def _agree(sources: list[int], targets: list[int]) -> bool:
    ratio = sum(targets) / sum(sources)
    return all(
        1 / _MAX_SKEW < (target + _SLACK) / (source * ratio + _SLACK) < _MAX_SKEW
        for source, target in zip(sources, targets, strict=True)
    )
