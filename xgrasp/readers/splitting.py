"""Cutting a long segment into pieces that translate each other."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise

from xgrasp.readers.scripts import is_unspaced, size_of
from xgrasp.settings import TextSettings

_CHARACTERS_WORTH_SPLITTING = 240
_MAX_SKEW = 1.45
"""How far a piece's length ratio may stray from the whole segment's."""
_SLACK = 30
"""Added to both sizes of a piece, since short sentences vary most."""
_MAX_DRIFT = 0.1
"""How far apart two breaks may lie and still match, as a share of the shortest piece at them."""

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
_TOKEN = re.compile(r"\w+|[^\w\s]")
_BRACKETS = (("(", ")"), ("（", "）"), ("「", "」"), ("“", "”"))


@dataclass(frozen=True)
class _Side:
    """One side of a segment, and the offsets at which its pieces start and end."""

    text: str
    language: str
    cuts: list[int]

    @property
    def pieces(self) -> list[str]:
        return [self.text[start:end].strip(" ") for start, end in pairwise(self.cuts)]

    @property
    def sizes(self) -> list[int]:
        return [size_of(piece, self.language) for piece in self.pieces]

    def halves(self, piece: int) -> tuple[str, str]:
        """Return the text up to the end of a piece, and the rest."""
        cut = self.cuts[piece + 1]
        return self.text[:cut].strip(" "), self.text[cut:].strip(" ")


def split_pair(source: str, target: str, settings: TextSettings) -> list[tuple[str, str]]:
    """Return a segment's pieces, or the whole segment where no cut is safe.

    Both sides must have as many clauses, or as many sentences, and each piece must have nearly the
    length ratio of the whole. A segment that would be too long is cut even if its counts differ,
    where both sides break at the same place.
    """
    shortest_to_split = min(_CHARACTERS_WORTH_SPLITTING, 3 * settings.max_sentence_length)
    if len(source) < shortest_to_split and len(target) < shortest_to_split:
        return [(source, target)]
    levels: list[tuple[_Side, _Side]] = []
    for clauses in (True, False):
        first = _cut(source, settings.src_lang, clauses, settings)
        if len(first.cuts) == 2:
            break
        second = _cut(target, settings.tgt_lang, clauses, settings)
        if len(first.cuts) == len(second.cuts) and _agree(first.sizes, second.sizes):
            return list(zip(first.pieces, second.pieces, strict=True))
        levels.append((first, second))
    for first, second in reversed(levels):
        too_long = (
            max(_estimated_tokens(first), _estimated_tokens(second)) > settings.max_sentence_length
        )
        if too_long and (breaks := list(_matching_breaks(first.sizes, second.sizes))):
            _, source_piece, target_piece = min(breaks)
            halves = zip(first.halves(source_piece), second.halves(target_piece), strict=True)
            return [piece for one, two in halves for piece in split_pair(one, two, settings)]
    return [(source, target)]


def _cut(text: str, language: str, clauses: bool, settings: TextSettings) -> _Side:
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
    return _Side(text, language, [*cuts, len(text)])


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
    return text[offset] != "." or bool(_LAST_WORD.search(text, max(0, offset - 12), offset))


def _estimated_tokens(side: _Side) -> float:
    return len(side.text) / 1.5 if is_unspaced(side.language) else len(_TOKEN.findall(side.text))


def _agree(sources: list[int], targets: list[int]) -> bool:
    ratio = sum(targets) / sum(sources)
    return all(
        1 / _MAX_SKEW < (target + _SLACK) / (source * ratio + _SLACK) < _MAX_SKEW
        for source, target in zip(sources, targets, strict=True)
    )


def _matching_breaks(sources: list[int], targets: list[int]) -> Iterator[tuple[float, int, int]]:
    """Yield (drift, i, j) where the sides break together, after their pieces `i` and `j`."""
    total = sum(targets)
    ratio = total / sum(sources)
    scaled = [size * ratio for size in sources]
    source_ends, target_ends = list(accumulate(scaled)), list(accumulate(targets))
    i = j = 0
    while i < len(scaled) - 1 and j < len(targets) - 1:
        gap = source_ends[i] - target_ends[j]
        drift = abs(gap) / min(*scaled[i : i + 2], *targets[j : j + 2])
        # A cut near an end gains little, and would make the recursion deep.
        if drift <= _MAX_DRIFT and 0.1 < target_ends[j] / total < 0.9:
            yield drift, i, j
        i, j = (i + 1, j) if gap < 0 else (i, j + 1)
