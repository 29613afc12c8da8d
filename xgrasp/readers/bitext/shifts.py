"""Noticing that the two sides of a line-parallel input are out of step.

Where a source line is longer than the one before, or is a question, so nearly always is its
translation. That costs next to nothing to follow, and points to any stretch where it stops holding.
Only then does the sentence aligner look at the words, so odd lengths alone never refuse an input.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.errors import DataError
from xgrasp.readers.bitext.pairs import Pair, ReadOptions
from xgrasp.sentences.running_text import RunningText

_TRAITS_AT_ONCE = 1 << 16
_ASKING, _QUESTION_ODDS = "?？؟", 0.5
"""Questions show a shift in a file that is sorted by length, too."""
_LEAST_SUSPICION = 4.0
"""The log odds from which a stretch is looked at."""
_LEAST_SHARE, _NEAR_END = 0.05, 30
"""A short slip that rights itself is noise, of which any corpus that was mined has some."""
_LINES_BEFORE, _LINES_ALIGNED = 100, 1000
_SURE, _LEAST_MOVED = 0.8, 6


class ShiftError(DataError):
    """An input's lines are not beside their translations."""


def in_step(
    pairs: Iterable[Pair], read: Callable[[], Iterable[Pair]], name: str, options: ReadOptions
) -> Iterator[Pair]:
    """Yield `pairs`, and then raise `ShiftError` if they were shifted. `read` gives them again."""
    odds, traits = [], list[int]()
    for pair in pairs:
        if (source := pair.source) and (target := pair.target):
            traits += len(source), len(target), source[-1] in _ASKING, target[-1] in _ASKING
            if len(traits) == _TRAITS_AT_ONCE:
                odds.append(_odds_of_shift(traits))
                traits.clear()
        yield pair
    odds.append(_odds_of_shift(traits))
    for start in _suspected(np.concatenate(odds)):
        first = max(start - _LINES_BEFORE, 0)
        filled = (pair for pair in read() if pair.source and pair.target)
        if moved := _first_moved(list(islice(filled, first, first + _LINES_ALIGNED)), options):
            raise ShiftError(
                "shifted",
                "{file}: the two sides are out of step from line {line} on (the translation of "
                "line {source_line} is on line {target_line}); mend that, or use --documents to "
                "have the sentences aligned",
                file=name,
                line=moved[0].line,
                source_line=moved[1].line,
                target_line=moved[2].line,
            )


def _odds_of_shift(traits: list[int]) -> Array:
    """Return what each pair adds to the log odds that it is no translation."""
    columns = np.array(traits, np.float32).reshape(-1, 4).T
    columns[:2] = np.log(columns[:2] + 2)
    source, target, *asking = np.diff(columns, prepend=columns[:, :1])
    # How often two translations' lengths change the same way. Unrelated ones do half the time.
    agreeing = 0.5 + 0.43 * np.tanh(5 * np.minimum(np.abs(source), np.abs(target)))
    odds = np.log(0.5 / np.where(source * target > 0, agreeing, 1 - agreeing))
    # Subtitles may have question marks in one language only.
    questions = columns[2:].sum(axis=1)
    if 2 * questions.min() >= questions.max():
        odds += _QUESTION_ODDS * np.where(asking[0] == asking[1], -2 * np.abs(asking[0]), 1)
    return np.asarray(odds, np.float16)


def _suspected(odds: Array) -> list[int]:
    """Return where the likeliest shifted stretch starts, and the likeliest that reaches the end."""
    if not len(odds):
        return []
    start, stop, total = _best_run(odds)
    is_long = total > _LEAST_SUSPICION and stop - start >= _LEAST_SHARE * len(odds)
    tails = np.cumsum(odds[::-1], dtype=np.float32)
    tail = len(odds) - 1 - int(tails.argmax())
    starts = [start] if is_long else []
    if tails.max() > _LEAST_SUSPICION and not (is_long and tail == start):
        starts.append(tail)
    return starts


def _best_run(values: Array) -> tuple[int, int, float]:
    """Return the start, the stop and the sum of the run with the highest sum."""
    totals = np.zeros(len(values) + 1, np.float32)
    np.cumsum(values, dtype=np.float32, out=totals[1:])
    stop = int((totals - np.minimum.accumulate(totals)).argmax())
    start = int(totals[: stop + 1].argmin())
    return start, stop, float(totals[stop] - totals[start])


def _first_moved(pairs: list[Pair], options: ReadOptions) -> tuple[Pair, Pair, Pair] | None:
    """Return the first pair of a shifted run, and two pairs that hold halves of one translation."""
    from xgrasp.sentences.align import align_running_texts

    sides = [pair.source for pair in pairs], [pair.target for pair in pairs]
    source, target = map(RunningText, options.sides, sides)
    groups, scores = align_running_texts(source, target, None, options.builtin_dictionary)
    rows, columns = groups.source_starts, groups.target_starts
    is_single = (groups.heights == 1) & (groups.widths == 1)
    is_moved = is_single & (rows != columns) & (scores > _SURE)
    is_in_place = is_single & (rows == columns)
    start, stop, total = _best_run(is_moved - 2.0 * is_in_place)
    if total < _LEAST_MOVED:
        return None
    moved = start + int(is_moved[start:].argmax())
    if groups.source_stops[stop - 1] - rows[moved] < _LEAST_SHARE * len(pairs) and (
        groups.source_stops[stop - 1] < len(pairs) - _NEAR_END
    ):
        return None
    line = int(rows[:moved][is_in_place[:moved]].max(initial=-1)) + 1
    return pairs[line], pairs[rows[moved]], pairs[columns[moved]]
