"""The page in a real browser."""

import csv
import re

from playwright.sync_api import expect
from web.browser.driving import go_back, link


def test_from_a_chinese_query_to_an_example_sentence(visit):
    page = visit()
    page.get_by_role("combobox").fill("扮演角色")
    page.keyboard.press("Enter")
    expect(page.locator("#translations [aria-current] b")).to_have_text("play a role")

    distance = page.locator("#distance-3")
    expect(distance.locator("summary").first).to_contain_text("2 words between")
    pattern = distance.locator("details.pattern").first
    expect(pattern.locator(".written").first).to_have_text("play + article + adjective + role")
    pattern.locator("summary").first.click()
    phrase = pattern.locator("details.phrase").first
    count = phrase.locator(".count").inner_text()
    phrase.get_by_text("play an important role").click()
    expect(phrase.locator("li mark").first).to_have_text(re.compile(r"play\w* an important role"))

    link(phrase, f"All {count} sentences").click()
    expect(page.locator(".concordance li")).to_have_count(int(count))


def test_each_translation_has_its_address_and_back_works(visit):
    page = visit("/?q=提高")
    first = page.locator("#patterns h2").text_content()
    page.locator("#translations b", has_text="increase").click()
    expect(page.locator("#patterns h2")).to_have_text("Patterns of “increase”")
    expect(visit(page.url).locator("#examples h2")).to_have_text("Examples of “increase”")
    go_back(page)
    assert page.evaluate("document.querySelector('#patterns h2').textContent") == first


def test_a_word_lights_its_counterpart_and_a_pair_opens_as_a_picture(visit, sample_model):
    page = visit("/?q=扮演角色")
    expect(page.locator("#frames .chinese").first).to_have_text("在 … 中 扮演 … 角色")
    pair = page.locator("#examples .pair").first
    pair.locator(".token", has_text="角色").hover()
    expect(pair.locator(".target .lit").last).to_have_text("role")

    example = sample_model.translate_query("扮演角色", examples=5).translations[0].examples[0]
    assert pair.locator("p").all_text_contents() == [example.source, example.target]
    pair.get_by_role("button").press("Enter")
    expect(page.locator("dialog path")).to_have_count(len(example.links))
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_be_hidden()


def test_completion_leaves_an_input_method_alone(visit):
    page = visit()
    asked = []
    page.on("request", lambda sent: "/api/complete" in sent.url and asked.append(sent.url))
    page.get_by_role("combobox").focus()
    session = page.context.new_cdp_session(page)
    session.send(
        "Input.imeSetComposition", {"text": "banyan", "selectionStart": 6, "selectionEnd": 6}
    )
    page.wait_for_timeout(300)
    assert not asked

    session.send("Input.insertText", {"text": "扮演"})
    options = page.get_by_role("option")
    expect(options.filter(has_text="扮演角色")).to_be_visible()
    for _ in range(options.all_inner_texts().index("扮演角色") + 1):
        page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page).to_have_title(re.compile("^扮演角色 "))


def test_tags_and_language_are_switched_and_remembered(visit):
    page = visit("/?q=play role", locale="zh-TW")
    written = page.locator("#distance-3 .written").first
    expect(written).to_have_text("play + 冠詞 + 形容詞 + role")
    link(page, "简体").click()
    expect(written).to_have_text("play + 冠词 + 形容词 + role")
    link(page, "Penn").click()
    expect(written).to_have_text("play DT JJ role")
    page.goto("/?q=扮演角色")
    expect(written).to_have_text("play DT JJ role")
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")


def test_a_word_leads_to_a_phrase_whose_proximity_can_be_narrowed(visit, sample_model):
    page = visit("/?q=role")
    expect(page.locator("#similar a").first).to_be_visible()
    page.locator("#sketch summary", has_text="play role").click()
    link(page, "Look up “play role”").click()
    # Two right translations are all but tied here, and each build of the sample has other links.
    expect(page.locator("#translations b").first).to_have_text(re.compile("^(扮演角色|起作用)$"))
    page.get_by_role("group", name="Proximity").get_by_text("2").click()
    hits = sample_model.patterns("play role", proximity=2).hits
    expect(page.locator("#patterns header a")).to_have_text(f"{hits} hits in the parallel text")
    expect(page.get_by_text("2 words between")).to_have_count(0)


def test_the_concordance_is_centred_sorted_and_paged(visit, sample_model):
    page = visit("/concordance?q=the")
    boxes = [mark.bounding_box() for mark in page.locator(".concordance summary mark").all()]
    centres = [box["x"] + box["width"] / 2 for box in boxes]
    assert max(centres) - min(centres) < 2
    for side in ("left", "right"):
        link(page, f"By {side}").click()
        link(page, "Next").click()
        lines = sample_model.concordance("the", sort=side, page=2, page_size=25).lines
        expect(page.locator(f".concordance .{side}")).to_have_text(
            [getattr(line, side) for line in lines]
        )


def test_wildcard_search_opens_a_phrase_to_its_sentences(visit):
    page = visit()
    link(page, "Wildcards").click()
    link(page, "play a adj. role").click()
    phrase = page.locator("#phrases details").first
    words = phrase.locator("summary span").first.inner_text()
    phrase.locator("summary").click()
    expect(phrase.locator("mark").first).to_have_text(words)


def test_synonym_choice_shows_its_evidence(visit):
    page = visit("/synonym")
    page.get_by_label("Word", exact=True).fill("role")
    page.get_by_label("Choices").fill("rain, part, tea")
    page.get_by_role("button").click()
    expect(page.locator("#choices h2")).to_have_text("“part” is closest to “role”")
    expect(page.get_by_text("Shared translations").first).to_be_visible()
    page.get_by_label("Choices").fill("rain, play")
    page.get_by_label("Method").select_option("score2")
    page.get_by_role("button").click()
    expect(page.locator(".chosen code")).to_have_text(["role NEAR play", "play"])


def test_compare_sets_two_words_side_by_side(visit):
    page = visit("/compare")
    page.get_by_label("One word").fill("heavy")
    page.get_by_label("Another word").fill("strong")
    page.keyboard.press("Enter")
    page.locator(".first summary", has_text="rain").click()
    expect(page.locator(".first [open] mark").first).to_contain_text(re.compile("[Hh]eavy"))


def test_a_mistake_keeps_what_was_typed_and_nothing_found_offers_examples(visit):
    page = visit("/search?q=play NN[NOPE]")
    expect(page.get_by_role("alert")).to_contain_text("the class of a noun must be one of")
    page.keyboard.press("/")
    expect(page.get_by_role("searchbox")).to_be_focused()
    expect(page.get_by_role("searchbox")).to_have_value("play NN[NOPE]")
    page.goto("/?q=zzzzqq")
    expect(page.get_by_role("status")).to_contain_text("Nothing found for “zzzzqq”")
    expect(link(page, "扮演角色")).to_be_visible()


def test_a_proximity_that_finds_nothing_can_be_widened(visit):
    page = visit("/concordance?q=play important&proximity=1")
    link(page, "Show them").click()
    expect(page.locator(".concordance mark").first).to_contain_text("an important")


def test_results_download_as_csv_and_as_cards(visit):
    page = visit("/?q=扮演角色")
    files = {}
    for name in ("CSV", "Anki cards"):
        with page.expect_download() as download:
            link(page, name).click()
        files[download.value.suggested_filename] = download.value.path().read_text("utf-8-sig")
    first, *_ = csv.DictReader(files["lookup-扮演角色.csv"].splitlines())
    assert (first["kind"], first["text"]) == ("translation", "play a role")
    front, back = files["lookup-扮演角色.anki.txt"].splitlines()[3].split("\t")
    assert front.startswith("<div>扮演角色</div>")
    assert back.startswith("<div>play a role</div>")


def test_the_documentation_sends_a_query(visit):
    page = visit("/docs")
    page.get_by_text("GET /api/patterns").click()
    page.locator("#patterns").get_by_role("button", name="Send").click()
    expect(page.locator("body")).to_contain_text('"pattern":"play DT JJ role"')


def test_markup_in_a_query_stays_text(visit, site):
    query, page = "\"'></textarea></title><u>x</u>", visit()
    for view in ("/concordance", "/search", "/match", "/synonym", "/compare", "/check", "/"):
        page.goto(str(site.build_request("GET", view, params={"q": query}).url))
        expect(page.locator("#q")).to_have_value(query)
        expect(page.locator("u")).to_have_count(0)


def test_markup_in_a_corpus_stays_text(visit, hostile_site):
    page = visit("/?q=喝绿茶", site=hostile_site)
    expect(page.locator("#examples")).to_contain_text("<img src=x onerror=alert(1)>")
    page.locator("#examples .pair", has_text="<img").get_by_role("button").click()
    expect(page.locator("dialog .source .token").first).to_have_text("<img")
    expect(page.locator("main :is(img, script, i)")).to_have_count(0)

    page.goto("/search?q=drink green tea")
    page.locator("#phrases summary").click()
    expect(page.locator("#phrases")).to_contain_text("</p><script>alert(2)</script> we drink")
    expect(page.locator("main :is(img, script, i)")).to_have_count(0)
