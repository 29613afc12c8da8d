"""Two files of an app's messages are joined by key."""

import json
import random
from xml.sax.saxutils import escape

import javaproperties
import pytest
import yaml
from bitext_files import read, records, save
from corpus_building import indexed
from translate.storage import aresource, properties, ts2

from xgrasp.errors import DataError
from xgrasp.readers.bitext.inputs import find_inputs
from xgrasp.readers.bitext.pairs import ReadOptions

OPTIONS = ReadOptions("zh", "en")
SYNTAX = [*"\"'\\\n=:#;", " < ", " & ", "//", "/*", "\\u0041", "😀", "no"]


def with_toolkit(kind, **options):
    def write(messages):
        store = kind()
        for key, text in messages.items():
            unit = store.UnitClass(text, **options)
            unit.setid(key)
            unit.target = text
            store.addunit(unit)
        return bytes(store)

    return write


WRITERS = {
    ("zh-CN.json", "en.json"): json.dumps,
    ("locales/zh_CN.yml", "locales/en.yml"): lambda each: yaml.dump(each, allow_unicode=True),
    ("values-zh-rCN/strings.xml", "values/strings.xml"): with_toolkit(
        aresource.AndroidResourceFile
    ),
    ("app_zh_CN.properties", "app.properties"): javaproperties.dumps,
    ("zh-Hans.lproj/a.strings", "Base.lproj/a.strings"): with_toolkit(
        properties.stringsfile, personality="strings"
    ),
}


def joined(folder, files):
    for name, content in files.items():
        save(folder, name, content)
    return records(folder)


def by_key(pairs):
    return {each.fields["key"]: (each.source, each.target) for each in pairs if not each.left_out}


def random_pairs(seed):
    chance = random.Random(seed)

    def text(word):
        return f"{word}{''.join(chance.choices([*SYNTAX, word], k=4))}{word}"

    return {f"key_{number}": (text("茶"), text("tea")) for number in range(30)}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("names", WRITERS, ids=lambda names: names[1])
def test_any_messages_come_back_joined_and_the_rest_is_counted(tmp_path, names, seed):
    pairs = random_pairs(seed)
    chinese = {"old": "旧"} | {key: zh for key, (zh, _) in reversed(pairs.items())}
    english = {key: en for key, (_, en) in pairs.items()} | {"new": "New"}
    found = joined(tmp_path, dict(zip(names, map(WRITERS[names], (chinese, english)), strict=True)))
    assert by_key(found) == pairs
    assert sum(each.left_out == "untranslated" for each in found) == 2


def test_any_messages_of_qt_come_back(tmp_path):
    store, pairs = ts2.tsfile(), list(random_pairs(0).values())
    store.settargetlanguage("zh_CN")
    for zh, en in pairs:
        unit = store.addsourceunit(en)
        unit.target = zh
        unit.markfuzzy(False)
    store.addsourceunit("Draft").markfuzzy()
    assert read(save(tmp_path, "app.ts", bytes(store))) == pairs


def test_notes_codes_and_unequal_lists_are_no_text(tmp_path):
    def messages(close, note, files, days, date):
        own = {"message": close, "description": note}
        return json.dumps(
            {"a": {"close": own}, "@n": {"x": note}, "n": files, "d": days, "t": date}
        )

    english = "{n, plural, one {A file} other {# files}}"
    files = {
        "zh.json": messages("关闭(&C)", "按钮", "{n} 个文件", ["周二"], "%Y年%m月"),
        "en.json": messages("&Close", "A button", english, ["Monday", "Tuesday"], "%B %Y"),
    }
    assert by_key(joined(tmp_path, files)) == {
        "a.close": ("关闭", "Close"),
        "n": ("{n} 个文件", "… files"),
    }


def test_yaml_loses_its_language_and_keeps_no(tmp_path):
    files = {"zh.yml": "zh-CN:\n  form:\n    no: 否\n", "en.yml": "en:\n  form:\n    no: No\n"}
    (pair,) = joined(tmp_path, files)
    assert (pair.source, pair.target, pair.line, pair.fields) == ("否", "No", 3, {"key": "form.no"})


def test_android_s_plurals_and_references(tmp_path):
    def resources(name, **forms):
        items = "".join(
            f'<item quantity="{key}">{escape(text)}</item>' for key, text in forms.items()
        )
        return (
            f'<resources><string name="app" translatable="false">{name}</string>'
            f'<string name="b">@string/{name}</string><plurals name="n">{items}</plurals>'
            "</resources>"
        )

    files = {
        "values-zh/strings.xml": resources("茶", other="多首歌"),
        "values/strings.xml": resources("Tea", one="A song", other="Songs"),
    }
    assert by_key(joined(tmp_path, files)) == {"n.other": ("多首歌", "Songs")}


def test_wmt_s_sgml_is_joined_by_document_and_segment(tmp_path):
    sgml = '<{}set setid="a">\n<doc docid="d" genre=news>\n<p>\n<seg id="1">{}</seg>\n'
    files = {
        "t-zhen-src.zh.sgm": sgml.format("src", "研发"),
        "t-zhen-ref.en.sgm": sgml.format("ref", "R & D"),
    }
    assert by_key(joined(tmp_path, files)) == {"d.1": ("研发", "R & D")}


def test_each_variety_goes_with_the_main_file_and_a_document_with_its_original(tmp_path):
    names = ["en", "en_GB", "zh_CN", "zh_TW", "de"]
    for name in (
        *(f"{each}/m.json" for each in names),
        "README.md",
        "README.zh-CN.md",
        "a (中文).pdf",
        "a (英文).docx",
    ):
        save(tmp_path, name, "{}")
    found = find_inputs(tmp_path, "app", OPTIONS, print)
    assert [[file.input_name for file in each.files] for each in found if each.files[1:]] == [
        ["README.zh-CN.md", "README.md"],
        ["a (中文).pdf", "a (英文).docx"],
        ["zh_CN/m.json", "en/m.json"],
        ["zh_TW/m.json", "en/m.json"],
    ]


@pytest.mark.parametrize(
    ("suffix", "content", "cause"),
    [
        ("json", '{"a": "b",\n}', "not valid JSON.*line 2"),
        ("yml", "a: b\n c: d: e", "not valid YAML.*line 2"),
        ("strings", '"a" = "b";\n"c" = "d"', "line 2 is not"),
        ("properties", "a=b\nc=\\u12", "line 2"),
    ],
)
def test_a_broken_file_is_refused_with_its_line(tmp_path, suffix, content, cause):
    with pytest.raises(DataError, match=cause):
        joined(tmp_path, {f"zh.{suffix}": content, f"en.{suffix}": content})


def test_a_corpus_gets_the_messages_without_keys_or_codes(tmp_path):
    save(tmp_path, "in/a.properties", "# A note\nsaveErr=Cannot &save %s\nzh=茶")
    save(tmp_path, "in/en.json", '{"menu": {"openAll": "Open {count} files", "close": "Close it"}}')
    corpus = indexed(tmp_path / "in")
    assert corpus.texts == ["Cannot save …", "Open … files", "Close it"]
    assert corpus.origins[0] == {"input": "a.properties", "line": 2, "key": "saveErr"}


def test_json_bitexts_are_not_taken_for_twins(tmp_path):
    for name in ("train.json", "train_zh.json"):
        save(tmp_path, name, json.dumps([{"zh": "茶", "en": "tea"}] * 2))
    assert read(tmp_path) == [("茶", "tea")] * 4


def test_a_third_language_s_keys_are_not_taken_for_english(tmp_path):
    texts = {"zh": "保存文件", "en": "Save the file", "ja": "保存する"}
    files = {f"{code}.json": json.dumps({"save": text}) for code, text in texts.items()}
    assert [(each.source, each.target) for each in joined(tmp_path, files)] == [
        ("保存文件", "Save the file")
    ]
