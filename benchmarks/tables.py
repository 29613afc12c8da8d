"""Times the way from given links to the pruned table, and each export.

    python benchmarks/tables.py MODEL [--jobs N] [--memory 4G] [--unpruned]

The model's own tokens and links are exported, and built again as `--config moses` does. The
exports' yardstick is `gzip` of the table, which is the least that writing one costs Moses.
"""

import argparse
import os
import tempfile
from pathlib import Path

from measuring import XGRASP, measure

import xgrasp


def rebuild(model: Path, folder: Path, options: list[str]) -> Path:
    """Build the Moses table of a model's tokens and links, and print what it cost."""
    opened = xgrasp.open(model)
    opened.export_bitext(folder / "bitext.tsv", format="moses")
    opened.export_links(folder / "links")
    inputs = [folder / "bitext.tsv", "--links", folder / "links", "--config", "moses"]
    cost = measure([*XGRASP, "align", *inputs, "-o", folder / "model", *options])
    print(f"align --config moses --links: {cost}")
    return folder / "model"


def time_exports(model: Path, folder: Path) -> None:
    """Print what each export costs, against compressing the table."""
    table = folder / "table"
    export = [*XGRASP, "export"]
    costs = {"phrase-table": measure([*export, "phrase-table", "-m", model, "-o", table])}
    gzip = measure(["gzip", "--keep", table])
    print(f"gzip of the table's {table.stat().st_size / 1e6:,.0f} MB: {gzip}")
    names = [f"phrase-table --format {format}" for format in ("tsv", "jsonl", "parquet")]
    for name in (*names, "reordering", "lexicon", "links", "bitext"):
        costs[name] = measure([*export, *name.split(), "-m", model, "-o", os.devnull])
    for name, cost in costs.items():
        print(f"export {name}: {cost}; {cost.seconds / gzip.seconds:.1f} times gzip")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("--jobs", default=str(os.cpu_count()))
    parser.add_argument("--memory", default="4G")
    parser.add_argument("--unpruned", action="store_true")
    arguments = parser.parse_args()
    options = ["--jobs", arguments.jobs, "--memory", arguments.memory]
    options += ["--prune", "none", "--top", "0"] if arguments.unpruned else []
    with tempfile.TemporaryDirectory() as name:
        time_exports(rebuild(arguments.model, Path(name), options), Path(name))


if __name__ == "__main__":
    main()
