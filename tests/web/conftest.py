import resource
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

import xgrasp

QUIET_CHROMIUM = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
expect.set_options(timeout=20_000)


class Site(httpx.Client):
    """A real `xgrasp serve` on loopback, and a client of it."""

    def __init__(self, process):
        self.process = process
        self.url = process.stdout.readline().strip().rstrip("/")
        super().__init__(base_url=self.url, timeout=120, trust_env=False)

    def ask(self, path, q=None, **options):
        return self.get(path, params=options if q is None else {"q": q, **options})


@contextmanager
def serving(folder, *options, most_descriptors=None, **process_options):
    if most_descriptors:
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
            with Site(process) as site:
                site.get("/api/info").raise_for_status()
                yield site
        finally:
            process.terminate()


@pytest.fixture
def serve():
    """serve(folder, "--option") returns a Site that lasts for the test."""
    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(serving(*arguments, **options))


@pytest.fixture(scope="session")
def site(sample_model):
    with serving(sample_model.path, "--allow-host", "Grasp.Example") as site:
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
    xgrasp.align(path, folder / "model", links=links, pretokenized=True, jobs=1)
    with serving(folder / "model") as site:
        yield site


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium")
    if program is None:
        pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET_CHROMIUM)


@pytest.fixture
def visit(browser, site):
    """visit("/?q=a", locale="zh-TW") opens a page, which must run cleanly and keep to its site."""
    faults, contexts = [], []

    def visit(address="/", site=site, **options):
        contexts.append(browser.new_context(base_url=site.url, **{"locale": "en", **options}))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda sent: sent.url.startswith(site.url) or faults.append(sent.url))
        page.goto(address)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults
