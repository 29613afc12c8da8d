"""The main paths in Firefox, by Mozilla's own driver: Playwright needs a Firefox of its own."""

import shutil
import socket

import pytest
from marionette_driver import By, Wait, errors
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

pytestmark = pytest.mark.slow

ESSAY = "She plays an important role with this project.\n\nWe go to school to learn knowledge."


class Firefox(Marionette):
    def one(self, selector):
        return self.find_element(By.CSS_SELECTOR, selector)

    def expect(self, expression, value):
        """Wait until some JavaScript gives a value."""
        wait = Wait(self, timeout=30, ignored_exceptions=errors.JavascriptException)
        wait.until(
            lambda _: self.execute_script(f"return {expression}") == value, message=expression
        )

    def expect_texts(self, selector, texts):
        self.expect(f"[...document.querySelectorAll({selector!r})].map(e => e.textContent)", texts)


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    if not (program := shutil.which("firefox-esr")):
        pytest.skip("firefox-esr is not on PATH")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    folder = tmp_path_factory.mktemp("firefox")
    options = {"workspace": str(folder), "gecko_log": str(folder / "log"), "headless": True}
    firefox = Firefox(port=port, bin=program, app="fxdesktop", **options)
    try:
        firefox.start_session()
        firefox.timeout.implicit = 30
        yield firefox
    finally:
        firefox.cleanup()


def test_from_a_query_to_sentences_that_outlast_a_reload(firefox, library):
    firefox.navigate(library.url)
    firefox.one("#q").send_keys("扮演")
    firefox.one("#completions li")
    firefox.one("#q").send_keys("角色" + Keys.ENTER)
    firefox.expect_texts("#translations [aria-current] b", ["play a role"])
    for row in ("#before", "#before .pattern", "#before .phrase"):
        firefox.one(f"{row} > summary").click()
    sentence = firefox.one("#before .phrase li").text
    firefox.refresh()
    assert firefox.one("#before .phrase li").text == sentence != ""
    firefox.one("#examples .draw").click()
    firefox.expect("document.querySelectorAll('dialog[open] path').length > 2", True)


def test_a_mended_text_outlasts_back_and_is_copied(firefox, site):
    firefox.navigate(f"{site.url}/check")
    firefox.one("#q").send_keys(ESSAY)
    firefox.one("[name=thorough]").click()
    firefox.one("#query .fields > button").click()
    for choice in ("#suggestion-1 [value='0']", "#suggestion-2 [data-wording=gain]"):
        firefox.one(choice).click()
    firefox.one(".brand").click()
    firefox.one("#completions")
    firefox.go_back()
    firefox.expect_texts("#checked > a", ["with", "gain"])
    firefox.one(".languages [lang=zh-Hans]").click()
    firefox.expect("document.documentElement.lang", "zh-Hans")
    firefox.expect_texts("#checked > a", ["with", "gain"])
    firefox.one("[data-copies]").click()
    firefox.one("#q").clear()
    firefox.one("#q").send_keys(Keys.CONTROL + "v")
    firefox.expect("document.getElementById('q').value", ESSAY.replace("learn", "gain"))


def test_next_works_while_a_line_is_open(firefox, library):
    firefox.navigate(f"{library.url}/concordance?q=the")
    firefox.one(".concordance li:last-child summary").click()
    firefox.one("[rel=next]").click()
    firefox.expect("location.search", "?q=the&page=2")
