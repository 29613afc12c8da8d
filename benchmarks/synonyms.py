"""Accuracy of every method of `synonym`, and the times of `hits`, `synonym` and `similar`.

python scripts/make_synonym_questions.py /usr/share/wordnet --part test > wordnet.tsv
python scripts/make_synonym_questions.py /usr/share/wordnet --part test --opposites > opposites.tsv
python benchmarks/synonyms.py MODEL benchmarks/data/synonyms.tsv wordnet.tsv opposites.tsv
"""

import statistics
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import click
from measuring import cold_ratio, milliseconds

import xgrasp
from xgrasp.api.model import Model
from xgrasp.evaluate.results import QuestionsScore
from xgrasp.evaluate.synonyms import Item, read_items
from xgrasp.readers.files.opening import single_file

METHODS = ("score1", "score2", "score3", "score4", "lsa", "best")
TIMED_QUESTIONS = 80
COLD_COMMANDS = (
    ("hits", '(levied NEAR imposed) AND NOT ((levied OR imposed) NEAR "not")'),
    ("synonym", "levied", "imposed", "believed", "requested", "correlated"),
    ("similar", "abundant"),
)


@click.command()
@click.argument("folder")
@click.argument("golds", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--quick", is_flag=True, help="Only the method `best`.")
def main(folder: str, golds: tuple[Path, ...], quick: bool) -> None:
    """Measure the model in FOLDER, which has vectors, on files of questions or ratings."""
    model = xgrasp.open(folder)
    for gold in golds:
        items = read_items(single_file(gold))
        has_context = [bool(item.context) for item in items]
        methods = [method for method in METHODS if method != "score4" or all(has_context)]
        click.echo(f"{gold.name} ({len(items):,})")
        for method in ["best"] if quick else methods:
            click.echo(
                f"  {method:8}{_result(model, gold, method):>7}{_times(model, items, method)}"
            )
        if any(has_context):
            click.echo(f"  {'best':8}{_result(model, gold, 'best', False):>7}  without the context")
    words = [item.problem for item in read_items(single_file(golds[0]))[:TIMED_QUESTIONS]]
    click.echo(f"similar{_warm(partial(model.similar, word) for word in words)}")
    for command in COLD_COMMANDS:
        ratio = cold_ratio(time.perf_counter, [*command, "-m", folder])
        click.echo(f"cold {command[0]}: {ratio:.1f}x importing numpy and click")


def _result(model: Model, gold: Path, method: str, use_context: bool = True) -> str:
    score = model.evaluate_synonyms(gold, method=method, use_context=use_context)
    if isinstance(score, QuestionsScore):
        return f"{score.accuracy:.1%}"
    return f"{score.spearman or 0:.3f}"


def _times(model: Model, items: list[Item], method: str) -> str:
    sample = items[:: max(1, len(items) // TIMED_QUESTIONS)]
    return _warm(
        partial(model.synonym, item.problem, item.choices, method=method, context=item.context)
        for item in sample
    )


def _warm(queries: Iterable[Callable[[], object]]) -> str:
    times = [milliseconds(time.perf_counter, query, repeats=1) for query in queries]
    slow = sorted(times)[len(times) * 9 // 10]
    return f"  median {statistics.median(times):.1f} ms, 90% within {slow:.1f} ms"


if __name__ == "__main__":
    main()
