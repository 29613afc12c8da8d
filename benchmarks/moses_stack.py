"""Moses's programs from word links to a phrase table, with independent steps run at once."""

import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

_TABLE_STEPS = [
    ["extract target source links phrases 7", "extract-lex target source links lex.f2e lex.e2f"],
    [
        "sort -S 1G -T . phrases > direct && score direct lex.f2e half.f2e",
        "sort -S 1G -T . phrases.inv > inverse && score inverse lex.e2f half.e2f --Inverse"
        " && sort -S 1G -T . -o half.e2f half.e2f",
    ],
    ["consolidate half.f2e half.e2f table"],
]
_PRUNING_STEPS = [
    ["IndexSA.O64 source", "IndexSA.O64 target"],
    [f"filter-pt -e target -f source -l a+e -n 30 -t {os.cpu_count()} < table > pruned"],
]


def time_moses(programs: Path, work: Path) -> tuple[float, bool]:
    """Return the seconds from `work`'s source, target and links to a table, and if it is pruned.

    It is, if filter-pt and SALM's IndexSA.O64 are among the programs.
    """
    for name in ("extract", "extract-lex", "score", "consolidate"):
        if not (programs / name).is_file():
            raise SystemExit(f"{programs} lacks Moses's program {name}")
    prunes = all((programs / name).is_file() for name in ("filter-pt", "IndexSA.O64"))
    environment = os.environ | {"LC_ALL": "C", "PATH": f"{programs}:{os.environ['PATH']}"}

    def run(command: str) -> None:
        done = subprocess.run(command, shell=True, cwd=work, env=environment, capture_output=True)
        if done.returncode:
            raise SystemExit(f"`{command}` failed: {done.stderr[-500:].decode(errors='replace')}")

    started = time.perf_counter()
    with ThreadPoolExecutor() as pool:
        for commands in _TABLE_STEPS + (_PRUNING_STEPS if prunes else []):
            list(pool.map(run, commands))
    return time.perf_counter() - started, prunes
