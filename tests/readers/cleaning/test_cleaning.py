import textwrap

import pytest

from xgrasp.languages import get_language
from xgrasp.readers.cleaning.documents import clean_document
from xgrasp.readers.cleaning.lines import clean

ENGLISH = get_language("en")


@pytest.mark.parametrize(
    ("line", "cleaned"),
    [
        ("it &apos;s well @-@ known , don &apos;t", "it's well-known , don't"),
        ("some 1 @,@ 500 @.@ 5 <unk> here", "some 1,500.5 … here"),
        ("a signi@@ fic@@ ant effect", "a significant effect"),
        ("▁a ▁signi ficant ▁effect .", "a significant effect."),
        ("a signi ##fic ##ant effect", "a significant effect"),
        ("tea -LRB- hot -RRB- and -lsb- milk -rsb-", "tea (hot) and [milk]"),
        ("he said , `` go home . ''", "he said , “go home .”"),
        ("<s> we left </s>", "we left"),
        ("we " + "@ " * 10 + "left", "we … left"),
        ("(cid:127) the govern\xad ment \uf0b7 acts", "the government • acts"),
    ],
)
def test_other_programs_marks_are_undone(line, cleaned):
    assert clean(line, ENGLISH) == cleaned
    assert clean_document(f"Tea.\n{line}", ENGLISH) == f"Tea.\n{cleaned}"


@pytest.mark.parametrize(
    "text",
    [
        "Write to tom@example.com, or @tom @ work.",
        "@@ -1,3 +1,4 @@",
        "## A heading, and issue ##12",
        "He said 'so' and 'm-m-m', as van 't Hoff did.",
        "Use ``code`` and the <b> element; a club-rsb-like word.",
        "▁▂▃ is a chart",
        "Both pre- and post-war, a good thing- keeping it.",
        "Well I-\nI just said it was-\nLook, no.",
        "One line.\n\nAnother - with a dash -\nand more.",
    ],
)
def test_clean_text_is_left_alone(text):
    assert clean_document(text, ENGLISH) == text


def test_contractions_are_joined_only_in_their_language():
    assert clean("in 't huis", get_language("nl")) == "in 't huis"


@pytest.mark.parametrize(
    ("broken", "mended"),
    [
        ("a signi-\nficant one", "a significant one"),
        ("a signi- ficant one", "a significant one"),
        ("a signi¬\r\n  ficant one", "a significant one"),
        ("the govern\xad\nment", "the government"),
        ("user\ufffefriendly or com\ufffeplicated", "user-friendly or complicated"),
        ("a well-\nknown one", "a well-known one"),
        ("a tea-\ndrinking man", "a tea-drinking man"),
        ("the pre-\nand post-war", "the pre- and post-war"),
        ("an up-\nand-coming man", "an up-and-coming man"),
        ("the zorbu-\nlator", "the zorbulator"),
        ("co-operate, or co-\noperate", "co-operate, or co-operate"),
        ("teadrinking, or tea-\ndrinking", "teadrinking, or teadrinking"),
        ("the ﬁ rst staﬀ member", "the ﬁrst staﬀ member"),
        ("the(cid:3)court and(cid:3)jury", "the court and jury"),
        ("the (cid:12)rst signi(cid:12)cant e(cid:11)ect", "the first significant effect"),
        ("See <i>The Times</i>.<br>No &lt;b&gt;.", "See The Times.\n\nNo <b>."),
    ],
)
def test_broken_words_are_mended_by_evidence(broken, mended):
    assert clean_document(broken, ENGLISH) == mended


def test_without_a_dictionary_the_text_is_the_evidence():
    text = "Die Regie-\nrung liest E-Mail-Adressen und eine Mail-\nadressen"
    assert clean_document(text, get_language("de")).split()[1::5] == ["Regierung", "Mail-adressen"]


def test_in_typeset_text_a_hyphen_before_a_capital_is_kept():
    full = "the lines of this text are all about as long as\n" * 4
    text = f"{full}the lines of this text which is on the Anglo-\nFrench war"
    assert clean_document(text, ENGLISH).endswith("Anglo-French war")


def test_page_numbers_and_running_heads_do_not_part_a_sentence():
    names = ["Ann", "Bob", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal", "Ida", "Jo", "Kim", "Lee"]
    sentences = [f"{a} told {b} about the significant rise." for a in names[:4] for b in names]
    lines = textwrap.wrap(" ".join(sentences), 47)
    lines[9:11] = f"{lines[9]} {lines[10]}".replace("significant", "signi-\nficant", 1).split("\n")
    pages = [lines[first : first + 10] for first in range(0, len(lines), 10)]
    text = "".join(
        f"Annual Report, page {number}\n\n" + "\n".join(page) + f"\n\n- {number} -\n\f"
        for number, page in enumerate(pages, 1)
    )
    assert ENGLISH.sentences.split(clean_document(text, ENGLISH)) == sentences


def test_a_chapter_s_own_head_is_known_by_its_page_number():
    pages = ["Article 1\nTea is", "Tea 2\nhot and", "Tea 3\nwet.", "Article 2\nMilk is not."]
    text = clean_document("\f".join(pages), ENGLISH)
    assert text == "Article 1\nTea is\nhot and\nwet.\n\nArticle 2\nMilk is not."
