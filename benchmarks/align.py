"""Time `xgrasp align` beside `eflomal-align` on the same tokens, and score the links of both.

python benchmarks/align.py BITEXT [--sizes 2000 100000] [--gold LINKS] [--moses FOLDER]
    [--fast-align PROGRAM]

Other options, such as --src-lang or --config, go to `xgrasp align`.
"""

import argparse
import json
import shutil
import subprocess
import sysconfig
import tempfile
from itertools import islice
from pathlib import Path

from measuring import XGRASP, Measurement, measure
from moses_stack import time_moses

import xgrasp
from alignment.arrays.ragged import Ragged
from alignment.words.aer import accuracy, parse_links
from alignment.words.eflomal_files import read_partners
from alignment.words.symmetrize import symmetrize
from xgrasp.readers.files.opening import read_lines

_WARM_UP_PAIRS = 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("bitext", type=Path, help="source TAB target, which may be compressed")
    parser.add_argument("--sizes", type=int, nargs="+", default=[2000, 100_000], help="0 is all")
    parser.add_argument("--gold", type=Path, help="links from 0, with their tokens in a .tsv")
    parser.add_argument("--moses", type=Path, help="the folder of extract, score and the rest")
    parser.add_argument("--fast-align", type=Path, help="the program fast_align, as another peer")
    arguments, options = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as work:
        # Kernels are compiled once, which is not timed.
        align(write(Path(work, "warm.tsv"), first(arguments.bitext, _WARM_UP_PAIRS)), options)
    for size in arguments.sizes:
        with tempfile.TemporaryDirectory() as work:
            compare(first(arguments.bitext, size), arguments, options, Path(work))


def compare(
    lines: list[str], arguments: argparse.Namespace, options: list[str], work: Path
) -> None:
    model, ours, stages = align(write(work / "raw.tsv", lines), options)
    print(f"\n{len(lines):,} pairs\nxgrasp align   {ours}")
    print(" " * 14, ", ".join(f"{name} {seconds:.1f} s" for name, seconds in stages.items()))

    tokens = list(filter(None, exported(model, "bitext")))
    gold_tokens = first(arguments.gold.with_suffix(".tsv"), 0) if arguments.gold else []
    peer = run_eflomal(tokens + gold_tokens, work)
    print(f"eflomal-align  {peer}")
    print(
        f"time ratio     {ours.seconds / peer.seconds:.2f} in all, "
        f"{stages['links'] / peer.seconds:.2f} for the links, "
        f"{ours.cpu_seconds / peer.cpu_seconds:.2f} by CPU time"
    )
    folders = {"eflomal-align": work}
    if arguments.fast_align:
        folders["fast_align"] = work / "fast_align"
        seconds = run_fast_align(arguments.fast_align, tokens + gold_tokens, folders["fast_align"])
        print(f"fast_align     {seconds:.1f} s, time ratio {ours.seconds / seconds:.2f} in all")
    if arguments.gold:
        with_gold = write(work / "gold.tsv", tokens + gold_tokens)
        scored = xgrasp.open(align(with_gold, [*options, "--pretokenized"])[0])
        score = scored.evaluate_alignment(arguments.gold)
        show_accuracy("xgrasp", score.aer, score.precision, score.recall)
        gold = [parse_links(line) for line in read_lines(arguments.gold)]
        for name, folder in folders.items():
            show_accuracy(name, *accuracy(peer_links(gold_tokens, folder), gold))
    if arguments.moses:
        compare_tables(model, arguments.moses, options, work)


def compare_tables(model: Path, programs: Path, options: list[str], work: Path) -> None:
    """Time the way from the model's links to a Moses table on disk."""
    rows = zip(
        exported(model, "bitext", "--format", "moses"), exported(model, "links"), strict=True
    )
    tokens, links = map(list, zip(*(row for row in rows if row[0]), strict=True))
    write_sides(tokens, work)
    given = ["--config", "moses", "--links", str(write(work / "links", links))]
    peer, is_pruned = time_moses(programs.resolve(), work)
    unpruned = [] if is_pruned else ["--prune", "none", "--top", "0"]
    model, building, _ = align(write(work / "given.tsv", tokens), [*options, *given, *unpruned])
    export = measure([*XGRASP, "export", "phrase-table", "-m", model, "-o", work / "ours"])
    seconds = building.seconds + export.seconds
    print(
        f"links to {'pruned' if is_pruned else 'whole'} table: Moses {peer:.1f} s, "
        f"xgrasp {seconds:.1f} s, {peer / seconds:.1f} times as fast"
    )


def align(bitext: Path, options: list[str]) -> tuple[Path, Measurement, dict[str, float]]:
    model, report = bitext.with_suffix(".model"), bitext.with_suffix(".json")
    with report.open("w") as output, bitext.with_suffix(".log").open("w+") as log:
        try:
            command = [*XGRASP, "align", bitext, "-o", model, "--json", *options]
            cost = measure(command, stdout=output, stderr=log)
        except subprocess.CalledProcessError as error:
            log.seek(0)
            raise SystemExit(log.read()) from error
    return model, cost, json.loads(report.read_bytes())["stage_seconds"]


def exported(model: Path, *what: str) -> list[str]:
    output = subprocess.check_output([*XGRASP, "export", *what, "-m", model])
    return output.decode().split("\n")[:-1]


def run_eflomal(tokens: list[str], work: Path) -> Measurement:
    write_sides(tokens, work)
    program = shutil.which("eflomal-align", path=sysconfig.get_path("scripts")) or "eflomal-align"
    files = ["-s", "source", "-t", "target", "-f", "forward", "-r", "reverse"]
    return measure([program, *files], cwd=work)


def run_fast_align(program: Path, tokens: list[str], work: Path) -> float:
    """Return the seconds that both directions take, with the options that its makers advise."""
    work.mkdir()
    # A token ||| would end the source.
    pairs = [pair.replace("|||", "___").replace("\t", " ||| ") for pair in tokens]
    command = [program.resolve(), "-i", write(work / "pairs", pairs), "-d", "-o", "-v"]
    seconds = 0.0
    for name, flags in (("forward", []), ("reverse", ["-r"])):
        with (work / name).open("w") as links:
            seconds += measure([*command, *flags], stdout=links, stderr=subprocess.DEVNULL).seconds
    return seconds


def peer_links(pairs: list[str], work: Path) -> list[frozenset[tuple[int, int]]]:
    """Return the grow-diag-final links of the last pairs that a peer was given."""
    source, target = (placeholders([pair.split("\t")[side] for pair in pairs]) for side in (0, 1))
    forward, reverse = (
        write(work / f"last-{name}", first(work / name, 0)[-len(pairs) :])
        for name in ("forward", "reverse")
    )
    links = symmetrize(
        read_partners(forward, target, source, own_column=1),
        read_partners(reverse, source, target, own_column=0),
        "grow-diag-final",
    )
    return [frozenset(map(tuple, links[row].tolist())) for row in range(len(links))]


def placeholders(sentences: list[str]) -> Ragged:
    return Ragged.from_rows([[0] * len(sentence.split()) for sentence in sentences])


def show_accuracy(name: str, aer: float, precision: float, recall: float) -> None:
    print(f"{name:<14} AER {aer:.1%}, precision {precision:.1%}, recall {recall:.1%}")


def first(path: Path, count: int) -> list[str]:
    return list(islice(read_lines(path), count or None))


def write_sides(pairs: list[str], work: Path) -> None:
    for side, name in enumerate(("source", "target")):
        write(work / name, [pair.split("\t")[side] for pair in pairs])


def write(path: Path, lines: list[str]) -> Path:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


if __name__ == "__main__":
    main()
