import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

QUIET_CHROMIUM = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser():
    if not (program := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    # Playwright keeps an event loop running in this thread, so it must not outlast this folder.
    with sync_playwright() as playwright:
        # It turns the back/forward cache off, but users have that.
        yield playwright.chromium.launch(
            executable_path=program,
            args=QUIET_CHROMIUM,
            ignore_default_args=["--disable-back-forward-cache"],
        )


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
