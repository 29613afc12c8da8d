import json
import os
import signal
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from filelock import FileLock

import xgrasp

ROOT = Path(__file__).parent.parent

# A shell starts background jobs with Ctrl-C ignored, which the commands under test would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_runtest_setup(item):
    if item.get_closest_marker("posix") and sys.platform == "win32":
        pytest.skip("it needs what only Linux and macOS have")
    if item.get_closest_marker("eflomal") and sys.platform != "linux" and not find_spec("eflomal"):
        pytest.skip("eflomal is not installed")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Keep tests from the user's cache, models and network; xdist's workers share one cache."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "cache"
    folder.mkdir(exist_ok=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XGRASP_CACHE", str(folder))
        patch.delenv("XGRASP_MODEL", raising=False)
        for service in ("OPUS", "TATOEBA"):
            patch.setenv(f"XGRASP_{service}_URL", "disabled:")
        yield folder


@pytest.fixture(scope="session")
def shared_data():
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("../shared/data is absent")
    return folder


@pytest.fixture(scope="session")
def sample_model(private_cache):
    """The built-in sample, opened."""
    from xgrasp.api.sample import sample_model

    with FileLock(private_cache / "sample.lock"):
        return xgrasp.open(sample_model(xgrasp.Progress()))


@pytest.fixture
def write(tmp_path):
    """write("a.tsv", "line", "line") returns the path of a new UTF-8 file."""

    def write(name, *lines):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        return path

    return write


class Finished(subprocess.CompletedProcess):
    @property
    def objects(self):
        assert self.returncode == 0, self.stderr
        return [json.loads(line) for line in self.stdout.splitlines()]


@pytest.fixture
def run(tmp_path):
    """run("info", "--json") runs the real command in the test's folder; see `Finished`."""

    def run(*arguments, stdin="", env=None, **options):
        done = subprocess.run(
            [sys.executable, "-m", "xgrasp", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=os.environ | (env or {}),
            timeout=300,
            **options,
        )
        return Finished(done.args, done.returncode, done.stdout, done.stderr)

    return run
