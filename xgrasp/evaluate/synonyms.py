"""Files of synonym questions or of similarity ratings, and how well a method does on them."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from xgrasp.errors import DataError, QueryError
from xgrasp.evaluate.results import QuestionsScore, RatingsScore
from xgrasp.readers.files.opening import InputFile
from xgrasp.readers.tables.rows import read_rows
from xgrasp.readers.tables.table import Row
from xgrasp.thesaurus.results import Synonym

Ask = Callable[[str, Sequence[str], str | None], Synonym]

_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)")
_CHOICE_COLUMNS = ("other", "choice", "distractor", "option")


class Item(NamedTuple):
    """A question, whose first choice is the right one, or a rated pair with one choice."""

    line: int
    problem: str
    choices: list[str]
    context: str | None = None
    rating: float | None = None


def evaluate(
    file: InputFile, ask: Ask, settings: dict[str, object]
) -> QuestionsScore | RatingsScore:
    """Put each of a file's items to `ask`, which takes a problem, choices and a context."""
    items = read_items(file)
    results = []
    for item in items:
        try:
            results.append(ask(item.problem, item.choices, item.context))
        except QueryError as error:
            raise DataError(
                "bad-question",
                "{file}, line {line}: {reason}",
                file=file.name,
                line=item.line,
                reason=str(error),
            ) from error
    pairs = list(zip(items, results, strict=True))
    method = results[0].method
    if ratings := [item.rating for item in items if item.rating is not None]:
        scores = [result.scores[item.choices[0]] for item, result in pairs]
        scored = sum(map(bool, scores))
        return RatingsScore(len(items), scored, _spearman(ratings, scores), method, settings)
    answered = sum(result.answer is not None for result in results)
    correct = sum(result.answer == item.choices[0] for item, result in pairs)
    return QuestionsScore(len(items), answered, correct, correct / len(items), method, settings)


def read_items(file: InputFile) -> list[Item]:
    """Read questions or ratings. A file whose last row has a number after two words is ratings."""
    rows = list(read_rows(file))
    header = [cell.lower() for cell in rows[0][1]] if rows else []
    if "problem" in header and "answer" in header:
        items = [_question(file, row, header) for row in rows[1:]]
    elif rows and _rating(rows[-1][1]) is not None:
        items = [_rated_pair(file, row) for row in rows[_rating(header) is None :]]
    else:
        items = [
            _question(file, row, ["problem", "answer", *["other"] * len(row[1])]) for row in rows
        ]
    if not items:
        raise DataError("no-questions", "{file} has no questions or ratings", file=file.name)
    return items


def _question(file: InputFile, row: Row, header: list[str]) -> Item:
    line, cells = row
    columns = list(zip(header, cells, strict=False))
    named = dict(columns)
    listed = "|".join(cell for name, cell in columns if name.startswith(_CHOICE_COLUMNS))
    answer = named.get("answer", "")
    others = [other for other in map(str.strip, listed.split("|")) if other not in ("", answer)]
    if not (named.get("problem") and answer and others):
        raise DataError(
            "not-a-question",
            "{file}, line {line}: expected a problem, its answer and other choices",
            file=file.name,
            line=line,
        )
    return Item(line, named["problem"], [answer, *others], named.get("context"))


def _rated_pair(file: InputFile, row: Row) -> Item:
    line, cells = row
    if (rating := _rating(cells)) is None:
        raise DataError(
            "not-a-rating",
            "{file}, line {line}: expected two words and a number",
            file=file.name,
            line=line,
        )
    return Item(line, cells[0], [cells[1]], rating=rating)


def _rating(cells: list[str]) -> float | None:
    return next((float(cell) for cell in cells[2:] if _NUMBER.fullmatch(cell)), None)


def _spearman(ratings: list[float], scores: list[float]) -> float | None:
    from scipy.stats import spearmanr

    if len(set(ratings)) < 2 or len(set(scores)) < 2:
        return None
    return float(spearmanr(ratings, scores).statistic)
