"""Files in the manner of translators' tools, and files that are no text at all."""

import io
import tarfile
from xml.sax.saxutils import escape

import pytest
from bitext_files import PAIRS, TSV, read, save, tmx, unit, zipped

from xgrasp.errors import DataError

DOCX = zipped({"[Content_Types].xml": "<Types/>", "word/document.xml": "<document/>"})


def xliff(pairs, namespaces=""):
    units = "".join(
        f"<trans-unit><source>{en}</source><target>{zh}</target></trans-unit>" for zh, en in pairs
    )
    return f'<xliff {namespaces}><file target-language="zh-TW"><body>{units}</body></file></xliff>'


def tarred():
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w:gz") as archive:
        member = tarfile.TarInfo("a.tsv")
        member.size = len(TSV.encode())
        archive.addfile(member, io.BytesIO(TSV.encode()))
    return content.getvalue()


def test_omegat_s_codes_are_dropped_only_from_its_own_files(write):
    zh, en = "<f0>绿</f0><br1/>茶", "<f0>g</f0>reen<br1/>tea"
    memory = tmx(unit(zh=escape(zh), en=escape(en)))
    assert read(write("a.tmx", memory)) == [(zh, en)]
    own = memory.replace("<header/>", '<header creationtool="OmegaT"/>')
    assert read(write("b.tmx", own)) == [("绿茶", "green tea")]


def test_half_of_an_omegat_pair_is_text(write):
    memory = tmx(unit(zh=escape("用</h1>"), en=escape("<f0>Use</f0> the <h1> element")))
    own = memory.replace("<header/>", '<header srclang="en"\n creationtool="OmegaT"/>')
    assert read(write("a.tmx", own)) == [("用</h1>", "Use the <h1> element")]


def test_one_unit_from_omegat_does_not_make_a_memory_its_own(write):
    pair = "<h1>茶</h1>", "<h1>Tea</h1>"
    plain = unit(zh=escape(pair[0]), en=escape(pair[1]))
    merged = unit(zh="书", en="book").replace("<tu>", '<tu creationtool="OmegaT">') + plain
    assert read(write("a.tmx", tmx(merged))) == [("书", "book"), pair]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("fr", "café |ouvert |à |midi"),
        ("fr", "cafe\u0301 |ouvert"),
        ("ru", "Да. |Чай"),
        ("hi", "मेरी |चाय"),
        ("ja", "コーヒー|を|PC|で"),
    ],
)
def test_a_lone_code_parts_words_in_every_script_that_has_spaces(write, language, text):
    segment = text.replace(" ", "").replace("|", "<ph/>")
    path = write("a.tmx", tmx(unit(en="tea", **{language: segment})))
    assert read(path, src_lang=language) == [(text.replace("|", ""), "tea")]


def test_phrase_s_codes_are_dropped_only_from_its_own_files(write):
    pair = "{1>绿<1}{2}茶", "{b>green<b}{2}tea"
    units = [tuple(map(escape, pair))]
    assert read(write("a.xlf", xliff(units))) == [pair]
    own = xliff(units, 'xmlns:m="http://www.memsource.com/mxlf/2.0"')
    assert read(write("a.mxliff", own)) == [("绿茶", "green tea")]


def test_a_memoq_archive_with_tracked_changes(tmp_path):
    changed = '<mrk mtype="x-mq-tc" mq:tctype="del">红</mrk><mrk mq:tctype="ins">绿</mrk>茶'
    document = xliff([(changed, "green tea")], 'xmlns:mq="MQXliff"')
    content = zipped({"document.mqxliff": document, "skeleton.xml": bytes(range(256))})
    assert read(save(tmp_path, "a.mqxlz", content)) == [("绿茶", "green tea")]


def test_a_trados_package_gives_only_its_translations(tmp_path):
    members = {
        "en-US/a.docx": DOCX,
        "en-US/a.docx.sdlxliff": xliff(("", en) for _, en in PAIRS),
        "zh-TW/a.docx": DOCX,
        "zh-TW/a.docx.sdlxliff": xliff(PAIRS),
        "Tm/a.sdltm": b"SQLite format 3\0",
        "__MACOSX/zh-TW/._a.docx.sdlxliff": b"\0\5\x16\7",
    }
    assert read(save(tmp_path, "a.sdlrpx", zipped(members))) == PAIRS


def test_originals_that_stand_in_for_translations_are_not_held_against_a_file(write):
    name = "COVID-19", "COVID-19"
    pairs = [("Not done yet.", "Not done yet.")] * 100 + [*PAIRS, name]
    assert read(write("a.xlf", xliff(pairs))) == [*PAIRS, name]


OTHER_KINDS = {
    "b.zip": (zipped({"a.tar.gz": tarred()}), "tar archive within another archive; unpack it"),
    "a.docx": (DOCX, "not in both zh and en"),
    "a.zip": (zipped({"b.zip": zipped({"a.tsv": TSV})}), "unpack an archive that is within"),
    "a.sdltm": (b"SQLite format 3\0", "as TMX"),
    "a.mo": (b"\xde\x12\x04\x95", "its .po file"),
    "a.txt": (b"%PDF-1.4\n1, 2\n", "cannot be read .*PDFium"),
}


@pytest.mark.parametrize("name", OTHER_KINDS)
def test_another_kind_of_file_is_named_alone_and_passed_over_in_a_folder(tmp_path, name):
    content, remedy = OTHER_KINDS[name]
    with pytest.raises(DataError, match=remedy):
        read(save(tmp_path, name, content))
    save(tmp_path, "pairs.tsv", TSV)
    notices = []
    assert read(tmp_path, notices) == PAIRS
    assert [notice.startswith("Passed over") and name in notice for notice in notices] == [True]
