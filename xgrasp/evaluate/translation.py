"""Measures translations against a file of queries and their acceptable answers."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from xgrasp.errors import DataError
from xgrasp.languages import Language, get_language
from xgrasp.readers.files.opening import single_file
from xgrasp.readers.tables.rows import read_rows
from xgrasp.results import Result
from xgrasp.translate.results import Translation, Translations


class Question(NamedTuple):
    """A query, and the answers that count as right."""

    query: str
    acceptable: list[str]


@dataclass(frozen=True)
class Miss(Result):
    """A query whose first translation is not an acceptable one."""

    query: str
    translations: tuple[str, ...]
    acceptable: tuple[str, ...]


@dataclass(frozen=True)
class TranslationScores(Result):
    """Shares of all the queries, and what they were measured under."""

    queries: int
    answered: float
    first_right: float
    first_three_right: float
    misses: tuple[Miss, ...]
    general_corpus: bool
    """Whether one checked the translations, which takes a corpus in their language."""
    settings: dict[str, dict[str, object]]


def read_questions(path: Path) -> list[Question]:
    """Read rows of a query and its answers, separated by `|`. A header is optional."""
    questions: list[Question] = []
    for line, cells in read_rows(single_file(path, str(path))):
        if len(cells) < 2 or not (cells[0].strip() and cells[1].strip()):
            if any(map(str.strip, cells)):
                raise DataError(
                    "bad-query-row",
                    "{file}, line {line}: expected a query, a tab and its translations",
                    file=str(path),
                    line=line,
                )
        elif questions or cells[0].strip().lower() != "query":
            questions.append(Question(cells[0].strip(), cells[1].split("|")))
    if not questions:
        raise DataError("no-queries", "{file} has no queries", file=str(path))
    return questions


def is_right(translation: Translation, acceptable: Iterable[str], language: Language) -> bool:
    """Compare lemmas, leaving out articles, possessives, "be" and the commonest prepositions."""
    return _essence(translation.lemmas, language) in [_essence(one, language) for one in acceptable]


def evaluate(
    questions: Sequence[Question],
    translate: Callable[[str], Translations],
    settings: dict[str, dict[str, object]],
) -> TranslationScores:
    """Ask each question."""
    answered = first = first_three = 0
    misses, general_corpus = [], False
    for query, acceptable in questions:
        found = translate(query)
        best, language = found.translations[:3], get_language(found.target_language)
        right = [is_right(each, acceptable, language) for each in best]
        general_corpus |= found.usage_checked
        answered += bool(best)
        first += any(right[:1])
        first_three += any(right)
        if not any(right[:1]):
            misses.append(Miss(query, tuple(each.text for each in best), tuple(acceptable)))
    answered_share, first_share, three_share = (
        round(count / len(questions), 4) for count in (answered, first, first_three)
    )
    return TranslationScores(
        len(questions),
        answered_share,
        first_share,
        three_share,
        tuple(misses),
        general_corpus,
        settings,
    )


def _essence(lemmas: str, language: Language) -> str:
    words = language.fold(lemmas).split()
    return language.join(
        [word for word in words if word not in language.citing.light_words] or words
    )
