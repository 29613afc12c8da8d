"""Real builds that are killed, starved of disk, or run at the same time."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

import xgrasp
from xgrasp.errors import ModelError
from xgrasp.resources import shipped

resource = pytest.importorskip("resource", reason="these faults are made with signals and limits")
pytestmark = pytest.mark.slow

SAMPLE = shipped("corpora") / "sample.zh-en.tsv"


@pytest.fixture
def model(tmp_path, write):
    """A model of one pair, for a later build to replace."""
    folder = tmp_path / "model"
    xgrasp.align(write("old.tsv", "茶\ttea"), folder, links=write("links", "0-0"))
    return folder


@pytest.fixture
def large(write):
    """Enough distinct pairs for several batches, and so for worker processes."""
    pairs = [line.split("\t") for line in SAMPLE.read_text(encoding="utf-8").splitlines()]
    lines = (f"{n}{source}\t{n} {target}" for n in range(22) for source, target in pairs)
    return write("large.tsv", *lines)


def start(*arguments, **options):
    command = [sys.executable, "-m", "xgrasp", *map(str, arguments)]
    return subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8", **options)


def wait_until(condition):
    deadline = time.monotonic() + 200
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return result


def alive(process, name=""):
    try:
        return process.status() != psutil.STATUS_ZOMBIE and name in process.name()
    except psutil.NoSuchProcess:
        return False


def interrupt(build, number, child_name):
    """Signal a build once it has such a child, and wait for all its children to go."""
    parent = psutil.Process(build.pid)
    wait_until(lambda: any(alive(child, child_name) for child in parent.children(recursive=True)))
    children = parent.children(recursive=True)
    build.send_signal(number)
    _, errors = build.communicate(timeout=60)
    wait_until(lambda: not any(map(alive, children)))
    assert build.returncode != 0
    return errors


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
@pytest.mark.eflomal
def test_a_build_stopped_while_aligning_resumes(model, run, write, number):
    slow = write("slow.toml", "[alignment]", "revise = false", "effort = 10")
    build = start("align", SAMPLE, "-o", model, "--force", "--config", slow)
    errors = interrupt(build, number, "eflomal")
    assert "Traceback" not in errors
    assert xgrasp.open(model).info().pairs == 1
    assert (model / "scratch").exists() == (number == signal.SIGKILL)

    [resumed] = run("align", SAMPLE, "-o", model, "--force", "--json").objects
    assert "tokens" not in resumed["stage_seconds"]
    assert resumed["pairs"] > 1000
    assert not (model / "scratch").exists()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_build_stopped_while_tokenizing_leaves_no_worker(model, large, number):
    build = start("align", large, "-o", model, "--force", "--jobs", 2)
    wait_until(lambda: len(psutil.Process(build.pid).children()) > 2)
    errors = interrupt(build, number, "python")
    assert number == signal.SIGKILL or "Traceback" not in errors
    assert xgrasp.open(model).info().pairs == 1
    assert (model / "scratch").exists() == (number == signal.SIGKILL)


def test_ctrl_c_while_workers_start_prints_no_traceback(model, large):
    build = start("align", large, "-o", model, "--force", "--jobs", 2, start_new_session=True)
    wait_until(lambda: len(psutil.Process(build.pid).children()) > 3)
    time.sleep(0.03)
    os.killpg(build.pid, signal.SIGINT)
    assert build.communicate(timeout=60)[1].strip() == "Aborted!"


def test_a_full_disk_is_reported_and_loses_nothing(model, run):
    def allow_small_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    done = run("align", SAMPLE, "-o", model, "--force", preexec_fn=allow_small_files)
    assert done.returncode == 1
    assert "the disk is full" in done.stderr
    assert xgrasp.open(model).info().pairs == 1
    assert not (model / "scratch").exists()


def test_builds_take_turns_and_readers_see_a_whole_model(model, write):
    early = xgrasp.open(model)
    text = write("a.txt", "We drink strong tea.")
    builds = [start("align", SAMPLE, "-o", model, "--force"), start("index", text, "-o", model)]
    seen = set()
    while any(build.poll() is None for build in builds):
        seen.add(xgrasp.open(model).info().pairs)
        time.sleep(0.01)
    assert [build.returncode for build in builds] == [0, 0]
    final = xgrasp.open(model).info()
    assert (final.pairs > 1000, final.tokens) == (True, 5)
    assert seen <= {1, final.pairs}
    assert early.is_outdated()
    assert early.translate_query("茶").translations[0].text == "tea"


def test_a_folder_that_is_not_a_model_is_never_written_to(write, tmp_path):
    thesis = write("work/stages/thesis-1/chapter.txt", "Mine.")
    for output in (tmp_path / "work", thesis):
        with pytest.raises(ModelError, match="-o"):
            xgrasp.align(SAMPLE, output, force=True)
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [thesis]


def test_the_default_folder_is_not_replaced_by_accident(run, write):
    links = write("links", "0-0")
    first, second = write("a.tsv", "茶\ttea"), write("b.tsv", "鱼\tfish")
    assert run("align", first, "--links", links).returncode == 0
    refused = run("align", second, "--links", links)
    assert refused.returncode == 2
    assert "--force" in refused.stderr
    forced = run("align", second, "--links", links, "--force")
    assert forced.returncode == 0
    assert "Replaced the bitext built from a.tsv" in forced.stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_a_glossary_that_is_stopped_leaves_no_worker(sample_model, number):
    script = (
        "import sys, xgrasp.terms.workers as workers; from xgrasp.cli.main import main;"
        "workers._TERMS_WORTH_A_PROCESS = 1; main()"
    )
    arguments = "export", "terms", "-m", sample_model.path, "--jobs", "2"
    options = {"stderr": subprocess.PIPE, "encoding": "utf-8", "start_new_session": True}
    export = subprocess.Popen([sys.executable, "-c", script, *arguments], **options)
    wait_until(lambda: len(psutil.Process(export.pid).children()) > 3)
    children = psutil.Process(export.pid).children()
    time.sleep(0.1)
    (os.killpg if number == signal.SIGINT else os.kill)(export.pid, number)
    errors = export.communicate(timeout=60)[1]
    wait_until(lambda: not any(map(alive, children)))
    assert number == signal.SIGKILL or errors.strip() == "Aborted!"
