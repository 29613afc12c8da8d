"""Which entries of the tools' formats are stored, and with what text and fields."""

import pytest
from bitext_files import read, records, save, tmx, unit

from xgrasp.errors import DataError

KEPT = "<trans-unit><source>tea</source><target>茶</target></trans-unit>"
NAMESPACES = 'xmlns:sdl="sdl" xmlns:mq="MQXliff" xmlns:m="http://www.memsource.com/mxlf/2.0"'


def xliff(*units):
    start = '<file original="C:\\Client\\a.docx" source-language="en-us" target-language="zh_TW">'
    return f"<xliff {NAMESPACES}>{start}{''.join(units)}</file></xliff>"


def book(on_unit="", on_target=""):
    return (
        f"<trans-unit {on_unit}><source>book</source><target {on_target}>书</target></trans-unit>"
    )


def segment(state):
    return f"<unit><segment {state}><source>book</source><target>书</target></segment></unit>"


def trados(state):
    mark = '<mrk mtype="seg" mid="1_x0020_a">{}</mrk>'.format
    return (
        f"<trans-unit><seg-source>{mark('book')}</seg-source><target>{mark('书')}</target>"
        f'<sdl:seg-defs><sdl:seg id="1 a" {state}/></sdl:seg-defs></trans-unit>'
    )


@pytest.mark.parametrize(
    ("entry", "is_stored"),
    [
        (book('approved="no"'), True),
        (book("", 'state="translated" state-qualifier="fuzzy-match"'), True),
        (book('approved="yes"', 'state="needs-review-translation"'), True),
        (book("", 'state="needs-review-translation"'), False),
        (book("", 'state="new"'), False),
        (book("", 'state-qualifier="mt-suggestion"'), False),
        (book("", 'state="translated" state-qualifier="rejected-inaccurate"'), False),
        (book('translate="no"'), False),
        (f'<group translate="no"><group>{book()}</group></group>', False),
        ('<group translate="no">' + book('translate="yes"') + "</group>", True),
        (book('mq:status="PreTranslated"'), False),
        (book('mq:status="ManuallyConfirmed"'), True),
        (book('m:confirmed="0"'), False),
        (segment('state="initial"'), False),
        (segment('state="reviewed"'), True),
        (trados('conf="Translated" origin="tm" percent="72"'), True),
        (trados('conf="Draft"'), False),
        (trados('conf="RejectedSignOff"'), False),
        (trados('origin="mt"'), False),
    ],
)
def test_an_unfinished_translation_is_left_out_and_counted(write, entry, is_stored):
    structure = '<trans-unit translate="no"><source><x id="1"/></source></trans-unit>'
    pairs = records(write("a.xlf", xliff(KEPT, structure, entry)))
    expected = ("书", None) if is_stored else ("", "untranslated")
    assert [(pair.source, pair.left_out) for pair in pairs] == [("茶", None), expected]


def test_a_file_of_drafts_says_so(write):
    with pytest.raises(DataError, match="draft and rejected ones do not count"):
        read(write("a.xlf", xliff(trados('conf="Draft"'))))


def test_xliff_fields_and_tags(write):
    [pair] = records(write("a.xlf", xliff(book('id="7" resname="title"'))))
    assert pair.fields == {"id": "7", "name": "title", "original": "a.docx"}
    assert pair.tags == ("zh-TW", "en-US")


def test_tmx_fields_and_tags(write):
    body = """<tu tuid="7" creationdate="20200101T101010Z"><prop type="client">A</prop>
      <prop type="client">B</prop><tuv xml:lang="ZH-hant" changeid="Wu"><seg>茶</seg></tuv>
      <tuv lang="en"><note>a drink</note>tea</tuv></tu>"""
    [pair] = records(write("a.tmx", tmx(body)))
    assert (pair.source, pair.target, pair.tags) == ("茶", "tea", ("zh-Hant", "en"))
    assert pair.fields == {
        "tuid": "7",
        "creationdate": "20200101T101010Z",
        "client": "A|B",
        "changeid": "Wu",
        "note": "a drink",
    }


def test_a_tmx_variant_that_is_not_read_is_named(write):
    notices = []
    read(write("a.tmx", tmx(unit(en="book", zh_CN="书", zh_TW="書"))), notices)
    assert "further zh_TW text" in notices[0]


def test_po_as_msgfmt_reads_it(write):
    text = r"""#Checked by the team
domain "shop"
#,fuzzy

msgid "Close"
msgstr "靠近"
#: shop.c:1 shop.c:9
  msgctxt"menu"
msgid "caf\303\251 \x41 C:\\101 \"tea\\\""
msgstr "\345\222\226啡"

msgid "translator-credits"
msgstr "王小明"

msgid "menu.file.open"
msgstr "打开"

msgid "Open"
msgstr "打开"
#~ msgid "Old"
#~ msgstr "旧"
#:
"""
    pairs = records(write("a.po", text))
    assert [(pair.source, pair.target) for pair in pairs if not pair.left_out] == [
        ("咖啡", 'café A C:\\101 "tea\\"'),
        ("打开", "Open"),
    ]
    assert (len(pairs), pairs[1].fields) == (6, {"context": "menu", "reference": "shop.c"})


@pytest.mark.parametrize(
    ("rule", "originals"),
    [
        ("0", ["books"]),
        ("n != 1", ["book", "books"]),
        ("n==0 ? 0 : n==1 ? 1 : 2", ["books", "book", "books"]),
    ],
)
def test_each_plural_form_goes_with_its_own_original(write, rule, originals):
    forms = (f'msgstr[{number}] "书"' for number in range(len(originals)))
    header = f'msgid ""\nmsgstr "Plural-Forms: plural={rule};\\n"\n'
    path = write("a.po", header, 'msgid "book"', 'msgid_plural "books"', *forms)
    assert [target for _, target in read(path)] == originals


def test_anki_s_header_is_obeyed_and_its_markup_goes(write):
    path = write(
        "a.txt",
        "#separator:Semicolon",
        "#html:true",
        "#deck column:1",
        "#tags column:4",
        "中文;<ruby>绿<rt>lǜ</rt></ruby>{{c1::茶::喝的}};<b>g</b>reen<br>tea[sound:a.mp3];drinks",
        '日常;"书[shu1]<img src=""a.png"">";"<style>p {color: red;}</style>a\nbook";things',
    )
    pairs = records(path)
    assert [(pair.source, pair.target) for pair in pairs] == [
        ("绿茶", "green tea"),
        ("书", "a\nbook"),
    ]
    assert (pairs[0].line, pairs[0].fields) == (5, {"deck": "中文", "tags": "drinks"})


def test_anki_without_html_or_without_a_header(write):
    assert read(write("a.txt", "#html:false", "用<b>\tuse <b>")) == [("用<b>", "use <b>")]
    assert read(write("b.txt", "<div>茶</div>\ttea[sound:a.mp3]")) == [("茶", "tea")]


def test_wordfast_s_escapes_and_codes(tmp_path):
    lines = [
        "%20200101~101010\t%User ID,AB\t%TU=00000002\t%EN-US\t%Wordfast TM v.6/00\t%ZH-TW\t%---",
        "20200101~101010\tAB\t0\tEN-US\tIt&'92;s&tA;R&'26;D&tB;.\tZH-TW\t是&tA;研發&tB;。\tEL",
        "20200101~101011\tAB\t0\tZH-TW\t茶\tEN-US\t&'D2;tea&'D3;",
    ]
    pairs = records(save(tmp_path, "a.txt", "\r\n".join(lines).encode("utf-16")))
    assert [(pair.source, pair.target) for pair in pairs] == [
        ("是研發。", "It’s R&D."),
        ("茶", "“tea”"),
    ]
    assert (pairs[0].tags, pairs[0].fields["attribute 1"]) == (("zh-TW", "en-US"), "EL")


@pytest.mark.parametrize(
    "header", [["# Glossary in tab-separated format -*- coding: utf-8 -*-"], []]
)
def test_omegat_s_third_column_is_a_comment(write, header):
    terms = "folder\t文件夹\t即目录", "team\t团队", "space\t空格\t指字符", "term\t词汇"
    pairs = read(write("a.txt", *header, *terms))
    assert pairs == [("文件夹", "folder"), ("团队", "team"), ("空格", "space"), ("词汇", "term")]
