"""`xgrasp quickstart`."""

import sys
from typing import TYPE_CHECKING, Any

import click

from xgrasp.cli.shared.options import built_folder_option, jobs_option, json_option, memory_option
from xgrasp.cli.shared.printing import notice, say, say_json
from xgrasp.cli.shared.progress import build_progress
from xgrasp.results import to_dict
from xgrasp.system import quoted

if TYPE_CHECKING:
    from xgrasp.api.quickstart import Quickstarted, QuickstartPlan

_ROW = "  {:<13}{:<9}{:>11} {:>8}  {}"


@click.command()
@click.option("--src-lang", default="zh", show_default=True, metavar="CODE", help="Your language.")
@built_folder_option
@click.option("--pairs", type=click.IntRange(1), help="Of parallel text  [default: a million]")
@click.option("--words", type=click.IntRange(1), help="Of English  [default: 50 million]")
@click.option("--dry-run", is_flag=True, help="Only show the corpora, sizes, time and licences.")
@click.option("-y", "--yes", is_flag=True, help="On a terminal, do not ask before downloading.")
@click.option("--force", is_flag=True, help="Replace a model of other text.")
@jobs_option
@memory_option
@json_option
def quickstart(dry_run: bool, yes: bool, as_json: bool, **options: Any) -> None:
    """Download public text, and build a model of it.

    Run it again to resume, or to add a corpus that could not be downloaded.
    """
    from xgrasp.api.quickstart import quickstart as run

    with build_progress() as progress:

        def announce(plan: "QuickstartPlan") -> None:
            with progress.paused():
                notice(_described(plan))
                if dry_run:
                    if as_json:
                        say_json(plan)
                    raise click.exceptions.Exit
                if sys.stdin.isatty() and sys.stderr.isatty() and not yes:
                    click.confirm("Go on?", default=True, abort=True, err=True)

        done = run(**options, announce=announce, progress=progress)
    info = done.model.info()
    notice(
        f"\nBuilt {done.model.path} in {done.seconds:.0f} s, of {info.pairs:,} pairs and "
        f"{info.tokens:,} English tokens."
    )
    if done.missing:
        notice(f"It lacks {', '.join(done.missing)}. The same command tries again.")
    if as_json:
        say_json(to_dict(info) | {"seconds": done.seconds, "missing": done.missing})
    else:
        _suggest(done, options["output"])


def _described(plan: "QuickstartPlan") -> str:
    from xgrasp.api.quickstart import MEGABITS_PER_SECOND

    lines = []
    for title, unit, corpora in (
        ("Parallel text", "pairs", plan.parallel),
        ("English", "words", plan.english),
    ):
        lines.append(f"{title:<24}{unit:>11} download  licence")
        for each in corpora:
            size, download = f"{each.size:,}" if each.size else "?", f"{each.bytes / 1e6:,.0f} MB"
            lines.append(_ROW.format(each.name, each.register, size, download, each.licence))
    megabytes = sum(each.bytes for each in (*plan.parallel, *plan.english)) / 1e6
    lines.append(
        f"This downloads {megabytes:,.0f} MB from OPUS, and takes about {plan.minutes} min on two "
        f"cores at {MEGABITS_PER_SECOND} Mbit/s."
    )
    return "\n".join(lines)


def _suggest(done: "Quickstarted", output: str | None) -> None:
    model = "" if output is None else f" -m {quoted(output)}"
    [bitext] = (half for half in done.model.info().halves if half.name == "bitext")
    [register] = (field.values[-1] for field in bitext.fields or () if field.key == "register")
    say("Try:")
    for command in (
        f"translate-query {quoted(done.query)}",
        'patterns "play role"',
        "collocations decision",
        f"concordance {quoted(done.query)} --where register={register}",
        "serve",
    ):
        say(f"  xgrasp {command}{model}")
    say(f"To use it from any folder, set XGRASP_MODEL to {done.model.path.resolve()}")
