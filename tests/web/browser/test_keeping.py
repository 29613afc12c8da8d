"""The learner's work and place are kept."""

import re

from playwright.sync_api import expect
from web.browser.driving import PHONE, go_back, link

ESSAY = "🙂 She plays an important role with this project.\n\nWe go to school to learn knowledge."
MENDED = ESSAY.replace("learn", "gain")


def checked(page):
    """Check the essay, refuse the first suggestion and swap the second."""
    page.get_by_label("Your text").fill(ESSAY)
    page.get_by_label("Find more").check()
    page.get_by_role("button", name="Check").click()
    # The first is only a doubt, so it waits to be accepted.
    expect(page.locator("#checked > a")).to_have_text(["with", "acquire"])
    expect(page.locator(".reason").first).to_contain_text("The corpus")
    page.locator("#suggestion-1 [data-wording=in]").check()
    expect(page.locator("#checked > a")).to_have_text(["in", "acquire"])
    page.locator("#suggestion-1").get_by_label("Keep mine").check()
    page.locator("#suggestion-2").get_by_label("gain").check()
    return page


def expect_the_work(page):
    expect(page.locator("#checked > a")).to_have_text(["with", "gain"])
    expect(page.locator("#q")).to_have_value(ESSAY + " Draft")


def pasted(page):
    page.locator("#q").fill("")
    page.locator("#q").press("ControlOrMeta+v")
    return page.locator("#q")


def test_the_mended_text_is_copied_and_never_in_an_address(visit):
    page, addresses = visit("/check"), []
    page.on("request", lambda sent: addresses.append(sent.url))
    checked(page).get_by_role("button", name="Copy the text").click()
    expect(pasted(page)).to_have_value(MENDED)

    page.evaluate("document.activeElement.blur(); getSelection().selectAllChildren(checked)")
    page.keyboard.press("ControlOrMeta+c")
    expect(pasted(page)).to_have_value(MENDED)
    assert not [each for each in (*addresses, page.url, page.title()) if "project" in each]


def test_edits_outlast_a_link_and_back_a_reload_and_another_language(visit):
    page = checked(visit("/check"))
    page.get_by_label("Your text").fill(ESSAY + " Draft")
    page.locator("#suggestion-2 summary").click()
    page.locator("#suggestion-2 a").first.click()
    expect(page.locator("#translations")).to_be_visible()
    go_back(page)
    assert page.evaluate("q.value") == ESSAY + " Draft"
    assert page.evaluate("[...checked.children].filter(a => a.href).map(a => a.text)") == [
        "with",
        "gain",
    ]
    page.goto("/check")
    expect_the_work(page)
    link(page, "简体").click()
    expect(page.locator("#suggestion-1")).to_contain_text("保留原文")
    expect_the_work(page)


def test_a_text_from_the_main_box_or_a_file_is_checked_and_downloaded(visit):
    page, text = visit(), "My aunt is old. We go to school to learn knowledge."
    page.get_by_role("combobox").fill(text)
    page.keyboard.press("Enter")
    expect(page.locator("#checked > a")).to_have_text(["acquire"])
    page.reload()
    expect(page.locator("#checked > a")).to_have_text(["acquire"])
    expect(page).to_have_url(re.compile("/check$"))

    file = {"name": "a.txt", "mimeType": "text/plain", "buffer": ESSAY.encode()}
    page.get_by_label("Or a file").set_input_files(file)
    expect(page.locator("#q")).to_have_value(ESSAY)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download it").click()
    assert download.value.path().read_text("utf-8") == ESSAY.replace("learn", "acquire")


def test_an_opened_pattern_outlasts_sharing_and_another_language(visit):
    page = visit("/?q=play role")
    page.locator("#before > summary").click()
    page.locator("#before .pattern > summary").first.click()
    page.locator("#before .phrase > summary").first.click()
    sentence = page.locator("#before .phrase li").first.inner_text()
    shared = visit(page.url)
    expect(shared.locator("#before .phrase li").first).to_have_text(sentence, use_inner_text=True)
    link(shared, "繁體").click()
    expect(shared.locator("html")).to_have_attribute("lang", "zh-Hant")
    expect(shared.locator("#before .phrase li").first).to_be_visible()


def test_options_outlast_an_error_but_proximity_ends_with_its_query(visit, library):
    def submit(query):
        page.locator("#q").fill(query)
        page.keyboard.press("Enter")

    page = visit("/concordance?q=play role&sort=left&proximity=3&corpus=general", site=library)
    page.get_by_text("Filter").click()
    page.get_by_label("genre").select_option("news")
    submit("NN[NOPE]")
    expect(page.get_by_role("alert")).to_be_visible()
    submit("the")
    expect(page).to_have_url(
        f"{library.url}/concordance?q=the&corpus=general&where=genre%3Dnews&sort=left"
    )

    page.goto("/synonym?q=role&choices=part&method=score4")
    expect(page.get_by_role("alert")).to_be_visible()
    expect(page.get_by_label("Method")).to_have_value("score4")


def test_a_phone_shows_what_was_picked_and_all_of_the_evidence(visit):
    page = visit("/?q=问题", viewport=PHONE)
    page.locator("#translations b", has_text="question").click()
    expect(page.locator("#examples h2")).to_have_text("Examples of “question”")
    expect(page.locator("#examples .pair").first).to_be_in_viewport(ratio=1)
    page.goto("/synonym?q=role&choices=part,rain")
    edges = page.locator(".choice dd").evaluate_all(
        "all => all.map(e => e.getBoundingClientRect().right)"
    )
    assert 0 < max(edges) < PHONE["width"]


def test_next_works_while_a_line_is_open_and_a_page_can_be_named(visit):
    page = visit("/concordance?q=the&sort=right")
    page.locator(".concordance summary").last.click()
    expect(page.locator(".concordance cite").last).to_be_visible()
    link(page, "Next").click()
    expect(page.get_by_role("spinbutton")).to_have_value("2")
    page.get_by_role("spinbutton").fill("9")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("sort=right&page=9$"))
