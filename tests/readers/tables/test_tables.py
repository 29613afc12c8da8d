import csv
import io

import pytest
import xlsxwriter
from bitext_files import PAIRS, TSV, read, records, save

from xgrasp.errors import DataError, UsageError
from xgrasp.readers.files.opening import single_file
from xgrasp.readers.tables.rows import read_rows

ROWS = [list(pair) for pair in PAIRS]
WITH_PINYIN = [
    [sound, *row] for sound, row in zip(["wǒ", "tā zài", "xiè", "tā"], ROWS, strict=True)
]
CREDIT = "CC-BY 2.0 (France) Attribution: tatoeba.org #{} (someone)"
LAYOUTS = {
    "plain": ROWS,
    "English first": [[en, zh] for zh, en in PAIRS],
    "header": [["Chinese (Traditional)", "English"], *ROWS],
    "Chinese header": [["英文翻譯", "中文原文"], *([en, zh] for zh, en in PAIRS)],
    "roles": [["SOURCETEXT", "TARGETTEXT"], *([en, zh] for zh, en in PAIRS)],
    "regions": [["Chinese (PRC)", "English (United States)"], *ROWS],
    "Chinese regions": [["中文（中国）", "英语（美国）"], *ROWS],
    "abbreviations": [["英文（缩写）", "英文", "中文"], *([en[:2], en, zh] for zh, en in PAIRS)],
    "a remark and a region": [
        ["English (short)", "English (US)", "Chinese"],
        *([en[:2], en, zh] for zh, en in PAIRS),
    ],
    "definitions": [["English definition", "en", "zh"], *([en[3:], en, zh] for zh, en in PAIRS)],
    "pinyin": [["Chinese (Pinyin)", "Chinese", "English"], *WITH_PINYIN],
    "pinyin by code": [["zh_pinyin", "zh", "en"], *WITH_PINYIN],
    "pinyin is the only Chinese label": [["zh_pinyin", "Hanzi", "en"], *WITH_PINYIN],
    "pinyin of the source": [["source_pinyin", "source", "target"], *WITH_PINYIN],
    "cards": [["Front", "Back"], *ROWS],
    "memoQ terms": [
        ["Chinese_PRC", "Term_Info", "English", "Term_Info"],
        *([zh, "CasePermissive;HalfPrefix", en, "CasePermissive;HalfPrefix"] for zh, en in PAIRS),
    ],
    "Wordfast": [
        [
            "%20200101~101010",
            "%User ID",
            "%TU=00000004",
            "%EN-US",
            "%Wordfast TM",
            "%ZH-TW",
            "%---",
        ],
        *(["20200101~101010", "AB", "0", "EN-US", en, "ZH-TW", zh] for zh, en in PAIRS),
    ],
    "generic header": [["Column 1", "Column 2"], *ROWS],
    "title": [["My sentences"], ["Exported:", "1 May"], [], ["zh_TW", "en_US"], *ROWS],
    "pandas": [["", "0", "1"], *([str(n), *row] for n, row in enumerate(ROWS))],
    "ids and scores": [[f"s{n}", f"0.{n}", *row] for n, row in enumerate(ROWS)],
    "language columns": [["zh", zh, "en", en] for zh, en in PAIRS],
    "domain": [[*row, kind] for row, kind in zip(ROWS, ["news", "talk"] * 2, strict=True)],
    "source is a site": [
        ["source", "zh", "translation"],
        *([site, *row] for row, site in zip(ROWS, ["BBC", "CNN"] * 2, strict=True)),
    ],
    "empty columns": [["", zh, "", en, ""] for zh, en in PAIRS],
    "Tatoeba": [[en, zh, CREDIT.format(n)] for n, (zh, en) in enumerate(PAIRS)],
}


def delimited(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def workbook(*sheets, corner=(0, 0)):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for number, row in enumerate(rows, corner[0]):
                sheet.write_row(number, corner[1], row)
    return content.getvalue()


SAVERS = {
    "a.tsv": lambda rows: "".join("\t".join(row) + "\n" for row in rows),
    "excel.txt": lambda rows: delimited(rows, delimiter="\t").encode("utf-16"),
    "all-quoted.tsv": lambda rows: delimited(rows, delimiter="\t", quoting=csv.QUOTE_ALL),
    "a.csv": delimited,
    "semicolons.csv": lambda rows: delimited(rows, delimiter=";").encode("gb18030"),
    "unnamed": delimited,
    "a.xlsx": workbook,
}


@pytest.mark.parametrize("name", SAVERS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_table_as_it_is_really_saved_gives_the_clean_pairs(tmp_path, name, layout):
    assert read(save(tmp_path, name, SAVERS[name](LAYOUTS[layout]))) == PAIRS


def test_every_line_gives_a_pair_with_its_number(write):
    path = write("a.tsv", "zh\ten", "你好\tHello", "", "下雨了\t", "no tab", "谢谢\tThanks")
    notices = []
    assert [(pair.source, pair.target, pair.line) for pair in records(path, notices)] == [
        ("你好", "Hello", 2),
        ("", "", 3),
        ("下雨了", "", 4),
        ("no tab", "", 5),
        ("谢谢", "Thanks", 6),
    ]
    assert notices[0].startswith("a.tsv, line 5: expected a source and a target")


@pytest.mark.parametrize(
    "first", [("中文", "Chinese"), ("翻译", "translation"), ("它", "it"), ("OK", "OK")]
)
def test_a_first_pair_that_looks_like_a_header_is_a_pair(tmp_path, first):
    assert read(save(tmp_path, "a.tsv", "\t".join(first) + "\n" + TSV)) == [first, *PAIRS]


def test_joined_files_lose_no_pair_to_their_second_header(write):
    path = write("a.tsv", "\ufeffzh\ten", "茶\ttea", "\ufeffzh\ten", "书\tbook")
    assert read(path)[::2] == [("茶", "tea"), ("书", "book")]


def test_stray_quotation_marks_stay_text_and_swallow_nothing(write):
    pairs = [
        ("他说", '"Hello'),
        ("再见", 'goodbye"'),
        ('"好', 'good"'),
        ('"茶"', '"tea"'),
        ("是", '"Yes," he said.'),
        ("完", '"End'),
    ]
    assert read(write("a.tsv", *map("\t".join, pairs))) == pairs


@pytest.mark.parametrize(("name", "delimiter"), [("a.tsv", "\t"), ("a.csv", ",")])
def test_a_quoted_cell_may_have_a_line_break(tmp_path, name, delimiter):
    pairs = [*PAIRS, ("一\n二", "one\ntwo"), ("三", "three")]
    assert read(save(tmp_path, name, delimited(pairs, delimiter=delimiter))) == pairs


@pytest.mark.parametrize(("before", "after"), [(0, 1), (2, 3), (0, 9000)])
def test_a_mark_that_is_never_closed_does_not_narrow_a_tsv(write, before, after):
    plain = ("下雨了。", "It is raining.")
    pairs = [*[plain] * before, ("我喝茶。", '"I drink tea.'), *[plain] * after]
    assert (
        read(write("a.tsv", *(f"{zh}\t{en}\t#{at}" for at, (zh, en) in enumerate(pairs)))) == pairs
    )


def test_a_csv_typed_without_quotes_is_never_cut_short(write):
    path = write("a.csv", "茶,tea", '好,"good', "是的,Yes, I do", "不,No, thanks", "走,Go, now")
    pairs = read(path)
    assert pairs[:2] == [("茶", "tea"), ("好", '"good')]
    assert [target for _, target in pairs[2:]] == ["", "", ""]


@pytest.mark.parametrize("rule", ["|---|---|", "| :-- | --: |", "|-|-|", "--- | ---", ":-:|:-:"])
def test_a_markdown_table_s_rule_is_no_pair(write, rule):
    edge = "|" * rule.startswith("|")
    header, *rows = (f"{edge}{zh}|{en}{edge}" for zh, en in [("zh", "en"), *PAIRS])
    assert read(write("a.md", header, rule, *rows)) == PAIRS
    assert read(write("a.csv", "zh|en", "茶|tea", "--|--")) == [("茶", "tea"), ("--", "--")]


def test_a_label_with_a_remark_is_named_if_another_column_might_be_meant(write):
    notices = []
    assert read(write("a.csv", "中文,英文（缩写）,全称", "茶,T,tea"), notices) == [("茶", "T")]
    assert notices == ["Reading 中文 and 英文（缩写） of a.csv; see --columns."]


def test_bars_with_and_without_spaces(write):
    path = write("a", "good tea||| 好 茶", " ||| 空", "a ||| 甲 ||| b", "thanks ||| 谢谢")
    assert [target for _, target in read(path)] == ["good tea", "", "", "thanks"]


def test_a_phrase_table_is_refused(write):
    with pytest.raises(DataError, match="is a Moses phrase table"):
        read(write("table", "茶 ||| tea ||| 0.5 1 1e-05 0.2 ||| 0-0 ||| 2 1 1"))


def test_tokenized_text_is_not_altered(write):
    lines = ['" 好 "\t" good , "" tea "', "茶 \t &amp; tea"]
    expected = [tuple(line.split("\t")) for line in lines]
    assert read(write("a.tsv", *lines), tokens="pretokenized") == expected


def test_verbatim_guesses_nothing(write):
    path = write("a.tsv", "en\tzh", "tea\t茶")
    assert read(path, tokens="verbatim") == [("en", "zh"), ("tea", "茶")]


@pytest.mark.parametrize(
    ("pair", "hint"), [(("tea", "茶"), "has en first"), (("tea", "thé"), "is not in zh and en")]
)
def test_verbatim_text_in_other_languages_is_kept_with_a_notice(write, pair, hint):
    notices = []
    assert read(write("a.tsv", "\t".join(pair)), notices, tokens="verbatim") == [pair]
    assert hint in notices[0]


def test_sides_are_not_swapped_under_given_links(write):
    with pytest.raises(DataError, match="en first, so its links may point either way"):
        read(write("a.tsv", "tea\t茶"), may_swap=False)


def test_two_translations_are_ambiguous_until_columns_are_named(write):
    path = write("a.tsv", *(f"{zh}\t{en}\t{en.upper()}" for zh, en in PAIRS))
    with pytest.raises(DataError, match=r"columns 1, 2, 3 could all be .* --columns 1,[23]"):
        read(path)
    assert read(path, columns="1,2") == PAIRS


def test_columns_by_name(write):
    path = write("a.csv", "Front,Hint,Back", "tea,drink,茶")
    assert read(path, columns="back, front") == [("茶", "tea")]


@pytest.mark.parametrize(
    "options",
    [{"columns": "1"}, {"columns": "0,1"}, {"columns": "1,3"}, {"columns": "x,y"}, {"format": "x"}],
)
def test_a_wrong_option_is_named(tmp_path, options):
    with pytest.raises(UsageError, match=f"--{next(iter(options))}"):
        read(save(tmp_path, "a.tsv", TSV), **options)


def test_other_languages_need_their_options(write):
    german = "Der Tee ist heute sehr gut.", "The tea is very good and you know it."
    path = write("a.tsv", "\t".join(german[::-1]))
    with pytest.raises(DataError, match="--src-lang"):
        read(path)
    assert read(path, src_lang="de") == [german]
    with pytest.raises(DataError, match="--src-lang"):
        read(write("ja.tsv", "私はお茶が好きです。\tI like tea."))


def test_french_in_place_of_english_and_foreign_tokens_are_remarked_on(write):
    notices = []
    read(write("a.tsv", *["我喝茶\tJe bois du thé chaque matin avec ma mère."] * 30), notices)
    read(write("b.tsv", "a b\tb a"), notices, tokens="pretokenized")
    assert ["--tgt-lang" in notice for notice in notices] == [True, True]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("zh\ten\n", "is empty"),
        ("zh\tid\n" + "茶\t7\n" * 12, "is not in zh and en"),
        ("One, two.\nThree.\nFour, five, six.\n", "one column.*--src and --tgt"),
        (bytes(range(256)) * 4, "does not look like text"),
        ('<?xml version="1.0"?><html/>', "neither TMX nor XLIFF"),
    ],
)
def test_what_is_no_bitext(tmp_path, content, cause):
    with pytest.raises(DataError, match=cause):
        read(save(tmp_path, "a", content))


def test_every_sheet_is_read_with_its_own_row_and_column_numbers(tmp_path):
    content = workbook([["Notes"]], ROWS, [], [["二〇二〇", 2020], ["茶", "tea"]], corner=(2, 1))
    path, notices = save(tmp_path, "a.xlsx", content), []
    pairs = [pair for pair in records(path, notices) if pair.source]
    expected = [*PAIRS, ("二〇二〇", "2020"), ("茶", "tea")]
    assert [(pair.source, pair.target) for pair in pairs] == expected
    assert (pairs[-1].input, pairs[-1].fields, pairs[-1].line) == ("a.xlsx", {"sheet": "Sheet4"}, 4)
    assert "Sheet1" in notices[0]
    assert read(path, columns="2,3")[-1] == ("茶", "tea")


@pytest.mark.parametrize("name", ["a.tsv", "a.csv", "a.xlsx"])
def test_rows_may_differ_in_width(tmp_path, name):
    path = save(tmp_path, name, SAVERS[name]([["茶", " tea"], [], ["书", "book", "many"]]))
    rows = [(line, [*filter(None, cells)]) for line, cells in read_rows(single_file(path))]
    assert rows == [(1, ["茶", "tea"]), (3, ["书", "book", "many"])]


def test_a_csv_of_one_column_is_not_cut_at_another_delimiter(tmp_path):
    cells = ["text", "The horse ran.", "It rained; we slept.", "The cat, a tabby, is in."]
    path = save(tmp_path, "a.csv", delimited([cell] for cell in cells))
    assert [row for _, row in read_rows(single_file(path))] == [[cell] for cell in cells]


def test_a_quoted_cell_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("xgrasp.readers.tables.delimited.MAX_LINE_CHARACTERS", 100_000)
    path = save(tmp_path, "a.csv", delimited([*PAIRS * 200, ("茶", "tea\n" * 30_000)]))
    with pytest.raises(DataError, match="line 801: a quotation mark is not closed within"):
        read(path)
