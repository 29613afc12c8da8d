"""Time every feature, reader and exporter, and list the worst gaps to their targets first.

    python benchmarks/corners.py [MODEL...] [--quick] [--cpu] [--only TEXT] [--filtered]

The built-in sample is always timed too. Each interface gets queries of its own, drawn at random
from the model's common, middle and rare words. Files are made of the first model's sentences.
"""

import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import click
from corner_figures import Plan, Row
from corner_files import ALIGNED_PAIRS, FILE_COLUMNS, time_inputs, time_model_commands
from corner_queries import QUERY_COLUMNS, time_queries
from measuring import cpu_seconds

import xgrasp
from xgrasp.api.sample import sample_model
from xgrasp.store.snapshot import Snapshot

QUERY_LEGEND = """Queries, in ms. First Python: its first query, then the later ones, and by band.
HTTP and pages are by the wall clock. cold: the command over `python -c "import numpy, click"`."""
FILE_LEGEND = """Files. Seconds are of a cold command; rates are on one core.
`align` and `tokenize` read {pairs:,} pairs; other inputs have up to {sentences:,} sentences."""

_COLUMN_WIDTH = 10


def show_table(legend: str, columns: Sequence[str], rows: Sequence[tuple[str, Row]]) -> None:
    """Print each model's rows, the worst gap first."""
    if not rows:
        return
    model_width = max(len(model) for model, _ in rows)
    feature_width = max(len(row.feature) for _, row in rows)

    def show(gap: str, model: str, feature: str, cells: Sequence[object]) -> None:
        figures = "".join(f"{cell!s:>{_COLUMN_WIDTH}}" for cell in cells)
        click.echo(f"{gap:>5}  {model:{model_width}}  {feature:{feature_width}}{figures}".rstrip())

    click.echo(f"{legend}\n")
    show("gap", "", "", [f"{column} " for column in columns])
    for model, row in sorted(rows, key=lambda each: -each[1].gap):
        cells = [row.figures.get(column, "") for column in columns]
        show(f"{row.gap:.2f}" if row.gap else "", model, row.feature, cells)
    click.echo()


def show_misses(rows: Sequence[tuple[str, Row]]) -> None:
    """Name each figure that misses, with its target."""
    misses = [
        f"  {model}, {row.feature}, {column}: {figure} against {figure.target:,g}"
        for model, row in rows
        for column, figure in row.figures.items()
        if figure.gap > 1
    ]
    click.echo(f"gap: a row's worst figure over its target. Misses, marked with !: {len(misses)}")
    click.echo("\n".join(misses))


@click.command(help=__doc__)
@click.argument("models", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--quick", is_flag=True, help="Fewer queries, and no exports of large models.")
@click.option("--cpu", is_flag=True, help="Use CPU time, on a busy machine.")
@click.option("--only", default="", metavar="TEXT", help="Such as synonym, read, index or export.")
@click.option("--filtered", is_flag=True, help="Ask each query of its text's largest input.")
@click.option("--python", is_flag=True, help="Time only queries, and only through Python.")
def main(
    models: tuple[Path, ...], quick: bool, cpu: bool, only: str, filtered: bool, python: bool
) -> None:
    plan = Plan(cpu_seconds if cpu else time.perf_counter, only, filtered, python)
    plan = plan.quick() if quick else plan
    named = [*((path.name, path) for path in models), ("sample", sample_model(xgrasp.Progress()))]
    queries = [(name, row) for name, path in named for row in time_queries(path, plan)]
    show_table(QUERY_LEGEND, QUERY_COLUMNS, queries)

    if python:
        return show_misses(queries)

    files = []
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for name, path in named:
            files += [(name, row) for row in time_model_commands(Snapshot(path), plan, folder)]
        name, path = named[0]
        files += [(name, row) for row in time_inputs(Snapshot(path), plan, folder)]
    legend = FILE_LEGEND.format(pairs=ALIGNED_PAIRS, sentences=plan.sentences)
    show_table(legend, FILE_COLUMNS, files)
    return show_misses(queries + files)


if __name__ == "__main__":
    main()
