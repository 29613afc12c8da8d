"""One real server for all tests. Other models are served by this very process."""

import json
import shutil
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

import httpx
import pytest
import uvicorn

import xgrasp
from xgrasp.resources import shipped
from xgrasp.web import app


class Site(httpx.Client):
    """A client of a server on loopback."""

    def __init__(self, url, process=None, model=None):
        self.url, self.process, self.model = url, process, model
        super().__init__(base_url=url, timeout=120, trust_env=False)

    def ask(self, path, q=None, **options):
        return self.get(path, params=options if q is None else {"q": q, **options})

    def request(self, *arguments, **options):
        # One test's `ui=` must not become the next one's language.
        self.cookies.clear()
        return super().request(*arguments, **options)


@contextmanager
def serving(folder, *options, most_descriptors=None, **process_options):
    """Run the real `xgrasp serve`."""
    if most_descriptors:
        resource = pytest.importorskip("resource")
        limits = most_descriptors, most_descriptors
        process_options["preexec_fn"] = lambda: resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    command = ["serve", "-m", str(folder), "--port", "0", "--workers", "1", *options]
    with subprocess.Popen(
        [sys.executable, "-m", "xgrasp", *command],
        stdout=subprocess.PIPE,
        text=True,
        **process_options,
    ) as process:
        try:
            with Site(process.stdout.readline().strip().rstrip("/"), process) as site:
                site.get("/api/info").raise_for_status()
                yield site
        finally:
            process.terminate()


class OwnProcess:
    """Stands in for the pool of workers, each of which takes seconds to start."""

    def __init__(self, model):
        self.model = model

    def start(self):
        pass

    close = start

    async def run(self, job):
        return job(self.model)


@contextmanager
def serving_here(model):
    with socket.create_server(("127.0.0.1", 0)) as listening:
        listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        server = uvicorn.Server(uvicorn.Config(app.create_app(None), log_level="error", ws="none"))
        thread = threading.Thread(target=server.run, args=([listening],))
        with patch.object(app, "WorkerPool", lambda *_: OwnProcess(model)):
            thread.start()
            while thread.is_alive() and not server.started:
                time.sleep(0.01)
        try:
            with Site(f"http://127.0.0.1:{listening.getsockname()[1]}", model=model) as site:
                yield site
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture
def serve():
    """serve(folder, "--option") returns a Site that lasts for the test."""
    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(serving(*arguments, **options))


@pytest.fixture
def serve_here():
    with ExitStack() as stack:
        yield lambda model: stack.enter_context(serving_here(model))


@pytest.fixture(scope="session")
def site(sample_model):
    with serving(sample_model.path, "--allow-host", "Grasp.Example") as site:
        yield site


@pytest.fixture(scope="session")
def library(sample_model, tmp_path_factory):
    """The sample, with two thirds of its English as a general corpus that has fields."""
    folder = tmp_path_factory.mktemp("library")
    shutil.copytree(sample_model.path, folder / "model")
    pairs = (shipped("corpora") / "sample.zh-en.tsv").read_text("utf-8").splitlines()
    english = [pair.split("\t")[1] for number, pair in enumerate(pairs) if number % 3]
    records = (
        {
            "text": " ".join(english[at : at + 10]),
            "genre": ["news", "talk"][at > 300],
            "year": 1900 + at,
        }
        for at in range(0, len(english), 10)
    )
    (path := folder / "texts.jsonl").write_text("\n".join(map(json.dumps, records)))
    built = xgrasp.index_corpus(path, folder / "model", vectors=False, jobs=1)
    with serving_here(built.model) as site:
        yield site


@pytest.fixture(scope="session")
def hostile_site(tmp_path_factory):
    """A model whose sentences and file name are markup and formulas."""
    folder = tmp_path_factory.mktemp("hostile")
    pairs = [
        "<img src=x onerror=alert(1)> 喝 绿茶\t<img src=x onerror=alert(1)> drink green tea",
        "</p><script>alert(2)</script> 喝 绿茶\t</p><script>alert(2)</script> we drink green tea",
        "=1+1 喝 绿茶\t=1+1 is why they drink green tea",
    ]
    (path := folder / "<i>pairs.tsv").write_text("\n".join(pairs), encoding="utf-8")
    (links := folder / "links").write_text("3-3 4-4 4-5\n1-2 2-3 2-4\n1-4 2-5 2-6\n")
    built = xgrasp.align(path, folder / "model", links=links, pretokenized=True, jobs=1)
    with serving_here(built.model) as site:
        yield site
