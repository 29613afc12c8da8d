import pytest
from bitext_files import read

from xgrasp.readers.bitext.screening import clean_pair


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (("退出(_X)", "E_xit"), ("退出", "Exit")),
        (("预览（&V）…", "Pre&view…"), ("预览…", "Preview…")),
        (("打开(~O)", "~Open"), ("打开", "Open")),
        (("查找和替换(&F)", "&Find && Replace"), ("查找和替换", "Find & Replace")),
        (("设置 max_size (_S)", "_Set max_size"), ("设置 max_size", "Set max_size")),
        (("_Datei", "_File"), ("Datei", "File")),
        (("%2$s 中的 %1$s", "%s in %s"), ("… 中的 …", "… in …")),
        (("共 %(count)d 页", "%(count)d pages"), ("共 … 页", "… pages")),
        (("你好，{name}", "Hello, {name}"), ("你好，…", "Hello, …")),
        (("至少 {{ limit }} 个", "{{ limit }} or more"), ("至少 … 个", "… or more")),
        (("<p><b>绿</b>茶</p>", "<p><b>Green</b><br>tea</p>"), ("绿茶", "Green tea")),
        (("打开 %@", "Open %@"), ("打开 …", "Open …")),
    ],
)
def test_codes_that_both_sides_show_go_in_any_format(written, expected):
    assert clean_pair(*written) == expected


TEXT = [
    ("研发", "R&D"),
    ("F&E", "R&D"),
    ("蛇形命名", "snake_case names"),
    ("调用 _exit", "Call _exit"),
    ("汤姆和杰瑞", "Tom&Jerry"),
    ("约5公里", "~5 km"),
    ("打八折，省20%", "20% discount"),
    ("50%of的人", "50%of people"),
    ("见 http://a.cn/%20s", "See http://a.cn/%20s"),
    ("求 \\frac{a}{b}", "Find \\frac{a}{b}"),
    ("打开 <file>", "Open <file>"),
    ("选项(A)", "Option (A)"),
]


def catalogue(write, pairs):
    entries = (f'msgid "{en}"\nmsgstr "{zh}"\n'.replace("\\", "\\\\") for zh, en in pairs)
    return write("a.po", *entries)


def test_text_that_only_looks_like_a_code_stays(write):
    assert [clean_pair(*pair) for pair in read(catalogue(write, TEXT))] == TEXT
    assert clean_pair("得州A&M大学", "Texas A &M") == ("得州A&M大学", "Texas A &M")


def test_in_a_catalogue_one_side_may_show_the_code(write):
    pairs = [
        ("退出", "E_xit"),
        ("文件(F)", "&File"),
        ("连接_Server", "Choose _Server"),
        ("<b>警告</b><br/>已满", "<b>Warning</b><br/>Full"),
    ]
    assert read(catalogue(write, pairs)) == [
        ("退出", "Exit"),
        ("文件", "File"),
        ("连接Server", "Choose Server"),
        ("警告已满", "Warning Full"),
    ]
    assert read(catalogue(write, pairs), tokens="pretokenized") == pairs
