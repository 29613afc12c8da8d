import json
import math

import pytest
from bitext_files import PAIRS, TSV, read, records, save, tmx, unit, zipped

from xgrasp.errors import DataError
from xgrasp.readers.bitext.inputs import BitextInput
from xgrasp.readers.bitext.pairs import ReadOptions
from xgrasp.readers.files.opening import single_file

CHINESE, ENGLISH = ([pair[side] for pair in PAIRS] for side in (0, 1))
RECORDS = [{"id": number, "en": en, "zh-TW": zh} for number, (zh, en) in enumerate(PAIRS)]
DOCUMENTS = {
    "records": RECORDS,
    "translation": [{"translation": {"en": en, "zh": zh}} for zh, en in PAIRS],
    "roles": [{"src": en, "tgt": zh} for zh, en in PAIRS],
    "unknown keys": [{"front": zh, "back": en, "seen": 3} for zh, en in PAIRS],
    "arrays": PAIRS,
    "splits": {"version": 1, "train": RECORDS[:3], "test": RECORDS[3:]},
    "wrapped": {"data": {"name": "tea", "train": RECORDS[:3], "test": RECORDS[3:]}},
    "columns": {"en": ENGLISH, "zh": CHINESE},
    "pandas": {"zh": dict(enumerate(CHINESE)), "en": dict(enumerate(ENGLISH))},
    "mapping": dict(PAIRS),
    "by id": {f"s{record['id']}": record for record in RECORDS},
    "by id, with links": {
        number: {"translation": {"zh": zh, "en": en}, "links": [[0, 0], [1, 1]]}
        for number, (zh, en) in enumerate(PAIRS)
    },
    "by id, with terms": {
        number: {"pair": [zh, en], "terms": [["茶", "tea"]]}
        for number, (zh, en) in enumerate(PAIRS)
    },
    "wrapped, with links": {"data": {"links": [[0, 0]], "train": RECORDS}},
    "columns and a note": {"zh": CHINESE, "en": ENGLISH, "definition": "A sample."},
    "splits of columns": {
        "train": {"zh": CHINESE[:2], "en": ENGLISH[:2]},
        "test": {"zh": CHINESE[2:], "en": ENGLISH[2:]},
    },
    "splits at two depths": {"train": RECORDS[:3], "more": {"name": "x", "test": RECORDS[3:]}},
    "splits with other keys": {
        "train": RECORDS[:2],
        "test": [{"source": en, "target": zh} for zh, en in PAIRS[2:]],
    },
    "batches": [RECORDS[:2], RECORDS[2:]],
    "chapters": [{"title": "One", "pairs": RECORDS[:1]}, {"title": "Two", "pairs": RECORDS[1:]}],
    "many columns": {"zh": CHINESE, **{f"x{n}": [n] * 4 for n in range(150)}, "en": ENGLISH},
}


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("shape", DOCUMENTS)
def test_json_documents(tmp_path, shape, indent):
    assert read(save(tmp_path, "unnamed", json.dumps(DOCUMENTS[shape], indent=indent))) == PAIRS


@pytest.mark.parametrize("shape", ["records", "translation", "roles", "arrays"])
@pytest.mark.parametrize("name", ["a.jsonl", "a.json", "unnamed"])
@pytest.mark.parametrize("count", [1, 4])
def test_json_lines(write, shape, name, count):
    assert read(write(name, *map(json.dumps, DOCUMENTS[shape][:count]))) == PAIRS[:count]


def test_a_broken_json_line_is_left_out_in_step(write):
    lines, notices = [*map(json.dumps, RECORDS)], []
    pairs = read(write("a.jsonl", lines[0], lines[1][:-5], "", '{"en": null}', lines[2]), notices)
    assert [target for _, target in pairs] == [ENGLISH[0], "", "", "", ENGLISH[2]]
    assert "line 2" in notices[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps(RECORDS)[:-9], "not valid JSON after record 3"),
        (json.dumps({"zh": CHINESE, "en": ENGLISH[1:]}), "zh has 4, en has 3"),
        ('```json\n[{"zh": "茶"}]', "record 0: lexical error: invalid char in json text.$"),
        ('[{"de": "Tee", "fr": "thé"}]', "de, fr.*--src-lang"),
    ],
)
def test_bad_json(write, text, cause):
    with pytest.raises(DataError, match=cause):
        read(write("a.json", text))


def test_a_tsv_may_start_with_a_bracket(write):
    assert read(write("a", "[音乐]\t[Music]")) == [("[音乐]", "[Music]")]


def test_tmx_languages_and_inline_codes(tmp_path):
    marked = (
        'Click <bpt i="1">&lt;b&gt;</bpt><hi>here</hi><ept i="1">&lt;/b&gt;</ept><ph>BR</ph>now'
    )
    body = (
        unit(EN_us=marked, fr="Cliquez", zh_Hant="按<ph>BR</ph>這裡")
        + unit(en="tea", fr="thé")
        + unit(cmn="书&#x1E;\x0b", eng="a&nbsp;book &amp; <![CDATA[<pen>]]>")
    )
    path = save(tmp_path, "unnamed", tmx(body).encode("utf-16"))
    assert [(pair.source, pair.target, pair.line) for pair in records(path)] == [
        ("按這裡", "Click here now", 3),
        ("", "", 4),
        ("书  ", "a\xa0book & <pen>", 5),
    ]
    with pytest.raises(DataError, match=r"it has .*fr.*--src-lang"):
        read(path, src_lang="de")


def test_tmx_variants_are_chosen_with_columns(write):
    path = write("a.tmx", tmx(unit(en="book", zh_CN="书", zh_TW="書")))
    assert read(path) == [("书", "book")]
    assert read(path, columns="zh-TW,en") == [("書", "book")]


def test_truncated_xml_is_refused(write):
    with pytest.raises(DataError, match="damaged XML"):
        read(write("a.tmx", tmx(unit(en="tea", zh="茶") * 3)[:-30]))


def test_xliff_1_with_sdl_segments(write):
    text = """<xliff xmlns="urn:oasis:names:tc:xliff:document:1.2" version="1.2">
    <file source-language="en" target-language="fr"><body>
      <trans-unit><source>tea</source><target>thé</target></trans-unit></body></file>
    <file source-language="en" target-language="zh-CN"><body><group>
      <trans-unit><source>Green <g id="1">tea</g></source><target>绿<x id="2"/>茶</target>
        <alt-trans><source>Black tea</source><target>红茶</target></alt-trans></trans-unit>
      <trans-unit translate="no"><source>Logo</source><target>标志</target></trans-unit>
      <trans-unit><source>Later</source></trans-unit>
      <trans-unit><source>Go. Stop.</source>
        <seg-source><mrk mtype="seg" mid="1">Go.</mrk> <mrk mtype="seg" mid="2">Stop.</mrk>
        </seg-source><target><mrk mtype="seg" mid="2">停。</mrk>
        <mrk mtype="seg" mid="1"><mrk mtype="x-sdl-deleted">跑</mrk>走。</mrk></target></trans-unit>
    </group></body></file></xliff>"""
    expected = [("绿茶", "Green tea"), ("走。", "Go."), ("停。", "Stop.")]
    assert read(write("a.sdlxliff", text)) == expected


@pytest.mark.parametrize("languages", ['srcLang="zh" trgLang="en"', 'srcLang="en"'])
def test_xliff_2(write, languages):
    text = f"""<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" {languages}><file><unit>
      <segment><source><pc id="1">绿</pc>茶</source><target>green<ph id="2"/>tea</target></segment>
      <ignorable><source> </source></ignorable>
      <segment><source>书</source><target>book</target></segment></unit></file></xliff>"""
    assert read(write("a.xlf", text)) == [("绿茶", "green tea"), ("书", "book")]


CATALOGUE = r"""msgid ""
msgstr ""
"Content-Type: text/plain; charset=GBK\n"
"Language: zh_CN\n"

msgctxt "menu"
msgid "Open the "
"\"file\""
msgstr "打开这个文件"

#, fuzzy
msgid "Close"
msgstr "靠近"

msgid "Save"
msgstr ""

msgid "one book"
msgid_plural "many books"
msgstr[0] "一本书"

#~ msgid "Old"
#~ msgstr "旧"
"""


@pytest.mark.parametrize("encoding", ["gbk", "utf-8-sig"])
def test_po_has_only_finished_translations(tmp_path, encoding):
    path = save(tmp_path, "unnamed", CATALOGUE.encode(encoding))
    assert read(path) == [("打开这个文件", 'Open the "file"'), ("一本书", "many books")]


@pytest.mark.parametrize(
    ("language", "encoding", "text"),
    [
        ("pl", "ISO-8859-2", "Piję herbatę"),
        ("ru", "windows-1251", "Я пью чай"),
        ("ja", "Shift_JIS", "お茶を飲みます"),
        ("zh", "gb2312", "我喝茶"),
    ],
)
def test_a_declared_encoding_is_obeyed_unless_the_file_is_unicode(
    tmp_path, language, encoding, text
):
    memory = tmx(unit(en="I drink tea", **{language: text}))
    memory = memory.replace("?>", f" encoding='{encoding}'?>")
    header = f'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset={encoding}\\n"\n\n'
    for content in (memory, f'{header}msgid "I drink tea"\nmsgstr "{text}"\n'):
        for saved_as in (encoding, "utf-8"):
            path = save(tmp_path, "a", content.encode(saved_as))
            assert read(path, src_lang=language) == [(text, "I drink tea")]


def test_a_long_po_file_keeps_its_line_numbers(write):
    path = write("a.po", 'msgid "tea"\nmsgstr "茶"\n\n' * 2000)
    lines = [pair.line for pair in records(path)]
    assert lines == list(range(1, 6000, 3))


def twins(write, chinese, english, order=1):
    paths = write("a.zh", *chinese), write("a.en", *english)
    pairs = BitextInput("a", tuple(single_file(path, path.name) for path in paths[::order]))
    return [(pair.source, pair.target) for pair in pairs.pairs(ReadOptions("zh", "en"), print)]


@pytest.mark.parametrize("order", [1, -1])
def test_twin_files_never_shift(write, order):
    pairs = twins(write, ["你好", "下雨\u2028了", "谢谢"], ["Hello", "", "Thanks", ""], order)
    assert pairs == [("你好", "Hello"), ("下雨\u2028了", ""), ("谢谢", "Thanks")]


def test_twin_files_of_unequal_length(write):
    with pytest.raises(DataError, match=r"a\.zh has 4 lines but a\.en has 3"):
        twins(write, CHINESE, ENGLISH[:3])


@pytest.mark.parametrize(
    "names",
    [
        ("TED2020.en-zh_cn.zh_cn", "TED2020.en-zh_cn.en"),
        ("Tatoeba.cmn-en.cmn", "Tatoeba.cmn-en.en"),
        ("train_zh.txt", "train_en.txt"),
        ("ui.zh-Hant-TW.txt", "ui.en-US.txt"),
        ("train_zh_seg.txt", "train_en_tok.txt"),
        ("zh_2020.txt", "en.txt"),
        ("chinese/1.txt", "english/1.txt"),
    ],
)
def test_twins_in_an_archive(tmp_path, names):
    members = dict(zip(names, ["\n".join(CHINESE), "\n".join(ENGLISH)], strict=True))
    members |= {"README": "A corpus.", "a.ids": "1\t2\n", "a.xml": '<?xml version="1.0"?><ces/>'}
    path = save(tmp_path, "a.zip", zipped(members))
    assert read(path) == PAIRS
    with pytest.raises(DataError, match="--src-lang"):
        read(path, src_lang="de")


@pytest.mark.parametrize("shards", ["0 1 2 3", "aa ab au br"])
@pytest.mark.parametrize("names", ["zh_{} en_{}", "zh_CN_{}.txt en_{}.txt", "zh_cn_{} en_us_{}"])
def test_twins_are_told_apart_by_what_follows_the_language(tmp_path, names, shards):
    for shard, pair in zip(shards.split(), PAIRS, strict=True):
        for name, text in zip(names.split(), pair, strict=True):
            save(tmp_path, name.format(shard), text)
    notices = []
    assert (read(tmp_path, notices), notices) == (PAIRS, [])


@pytest.mark.parametrize(
    ("names", "twins", "notice"),
    [
        ("zh_aa zh_ab en_aa en_ac", ["zh_aa en_aa"], "en_ac has neither"),
        ("zh_1 zh_2 en_1 en_3", ["zh_1 en_1"], "en_3 has neither"),
        ("a.zh_CN a.zh_TW a.en", ["a.zh_TW a.en"], "a.zh_CN has neither"),
        ("a.zh a.cmn a.en a.eng", ["a.zh a.eng"], "a.cmn has neither"),
        ("zh_seg en_tok", ["zh_seg en_tok"], "though their names differ"),
        ("zh_1_x zh_2_x en_1_y en_2_y", ["zh_1_x en_1_y", "zh_2_x en_2_y"], "(2 in all)"),
    ],
)
def test_no_twin_is_lost_or_guessed_in_silence(tmp_path, names, twins, notice):
    for name in names.split():
        save(tmp_path, name, f"{name} tea" if "en" in name else f"{name} 茶")
    notices = []
    assert [f"{zh[:-2]} {en[:-4]}" for zh, en in read(tmp_path, notices)] == twins
    assert notice in notices[0]


def test_twins_with_a_numbered_region(tmp_path):
    save(tmp_path, "ui.es-419.txt", "Abrir")
    save(tmp_path, "ui.en-US.txt", "Open")
    notices = []
    assert (read(tmp_path, notices, src_lang="es"), notices) == ([("Abrir", "Open")], [])


@pytest.mark.parametrize("name", ["b.tsv", "b.txt", "b.zh"])
def test_text_in_no_known_encoding_stops_a_folder(tmp_path, name):
    save(tmp_path, "a.tsv", TSV)
    save(tmp_path, "b.en", "tea")
    save(tmp_path, name, bytes(range(256)))
    with pytest.raises(DataError, match=f"{name} does not look like text"):
        read(tmp_path)


def test_localised_pictures_do_not_stop_a_folder(tmp_path):
    save(tmp_path, "a.tsv", TSV)
    for name in ("zh/logo.png", "en/logo.png"):
        save(tmp_path, name, bytes(range(256)))
    assert read(tmp_path) == PAIRS


def test_a_folder_of_several_formats_and_languages(tmp_path):
    save(tmp_path, "a.zh-en.tsv", TSV)
    save(tmp_path, "b/memory.tmx", tmx(unit(en="tea", zh="茶")))
    save(tmp_path, "fr.po", CATALOGUE.replace("zh_CN", "fr"))
    save(tmp_path, "photo.png", bytes(range(256)))
    notices = []
    assert read(tmp_path, notices) == [*PAIRS, ("茶", "tea")]
    assert ["fr.po" in notices[0], "photo.png" in notices[1]] == [True, True]


@pytest.mark.parametrize(
    ("name", "count", "first"),
    [
        ("alma.zh-en.jsonl", 300, "Dominic Raab：政府"),
        ("catalyst-utf16.en-zhCN.tmx", 496, "抱歉"),
        ("django.zh_Hant.po", 340, "南非語"),
        ("fast-align.zh-en.txt", 100, "科学家 一直"),
        ("ntrex.big5.tsv", 299, "威爾斯"),
        ("ntrex300.gb18030.tsv", 300, "威尔士"),
        ("ntrex300.xlsx", 300, "威爾斯"),
        ("symfony-validators.zh_TW.xlf", 116, "這個數值"),
        ("tatoeba-cmn.txt", 1000, "嗨。"),
        ("tico19-terms.en-zhTW.csv", 337, "具傳染性"),
        ("tico19.en-zh.tmx.zip", 3071, "这些症状"),
    ],
)
def test_files_from_real_tools(shared_data, name, count, first):
    pairs = read(shared_data / "formats" / name)
    assert (len(pairs), pairs[0][0][: len(first)]) == (count, first)


def test_json_lines_as_python_writes_them(write):
    values = [{"zh": "茶\ud83d", "en": "tea", "score": math.nan}, {"zh": "书", "en": math.nan}]
    assert read(write("a.jsonl", *map(json.dumps, values))) == [("茶?", "tea"), ("书", "")]
