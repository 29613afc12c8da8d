"""What the browser tests share."""

import time
from contextlib import suppress

from playwright.sync_api import Error

PHONE = {"width": 360, "height": 740}


def link(within, name):
    return within.get_by_role("link", name=name, exact=True)


def go_back(page):
    """Playwright's own would wait for a load, which a page from the back/forward cache lacks."""
    left = page.url
    page.evaluate("history.back()")
    for _ in range(200):
        with suppress(Error):
            if page.evaluate("document.readyState == 'complete' && location.href") not in (
                False,
                left,
            ):
                return
        time.sleep(0.1)
    raise AssertionError("the browser did not go back")
