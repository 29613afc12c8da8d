"""Every view fits a phone and passes axe-core's checks of accessibility."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from web.browser.driving import PHONE

from xgrasp.web.page.address import path_of
from xgrasp.web.page.views import VIEWS

ADDRESSES = [
    "/",
    "/?q=扮演角色&readings=on",
    "/?q=role&where=genre=news",
    "/?q=" + "x" * 300,
    "/?q=扮演角色&download=worksheet",
    "/concordance?q=的&ui=zh-Hant",
    "/search?q=play * role&by=genre&ui=en",
    "/search?q=NN[NOPE]",
    "/match?q=父母扮演了重要角色。",
    "/synonym?q=role&choices=part,rain",
    "/compare?q=heavy&second=strong&corpus=bitext",
    "/check?q=She plays an important role on this project.",
    "/words?top=5",
    "/glossary?q=rain",
    "/docs",
]


def test_every_view_fits_a_phone(visit, library):
    assert {each.partition("?")[0] for each in ADDRESSES} >= set(map(path_of, VIEWS))
    page = visit(site=library, viewport=PHONE, color_scheme="dark")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(20, 24, 26)"
    for address in ADDRESSES:
        page.goto(address)
        page.evaluate("document.querySelector('.filters')?.setAttribute('open', '')")
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"], address


@pytest.mark.slow
@pytest.mark.parametrize("look", [{}, {"viewport": PHONE, "color_scheme": "dark"}], ids=len)
def test_every_view_is_accessible(visit, library, look):
    page, axe, faults = visit(site=library, **look), Axe(), []
    for address in ADDRESSES:
        page.goto(address)
        page.evaluate("document.querySelector('.filters')?.setAttribute('open', '')")
        for each in axe.run(page).response["violations"]:
            faults.append((address[:30], each["id"], each["nodes"][0]["html"][:120]))
    assert not faults
