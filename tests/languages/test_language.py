"""The `Language` object, and the rule that nothing else knows a language."""

import ast
import pickle
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest

import xgrasp
from xgrasp.languages import Language, get_language
from xgrasp.languages.parts import Loaded
from xgrasp.languages.tagset import PARTS_OF_SPEECH, WordClass

ENGLISH, CHINESE, GERMAN = map(get_language, ("en", "zh", "de"))
PACKAGE = Path(xgrasp.__file__).parent
FORMAT_1_TAGS = (
    " CC CD DT EX FW IN JJ JJR JJS LS MD NN NNS NNP NNPS PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH "
    "VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB . , : `` '' -LRB- -RRB- $ HYPH NFP ADD AFX GW"
)
CODES = ("en", "zh", "yue", "ja", "ko", "de", "fr", "es")


def test_each_language_is_one_object_under_any_name():
    assert get_language("zh_TW") is get_language("Chinese") is CHINESE
    assert pickle.loads(pickle.dumps(ENGLISH)) is ENGLISH
    assert (type(get_language("yue")), get_language("yue").code) == (type(CHINESE), "yue")
    assert (type(get_language("xx")), get_language("xx-YY").code) == (Language, "xx")


@pytest.mark.parametrize("code", ["en", "zh", "ja", "ko", "de"])
def test_every_part_loads_and_extends_the_default(code):
    names = [name for name, member in vars(Language).items() if isinstance(member, Loaded)]
    assert "analysis" in names
    for name in names:
        part = getattr(get_language(code), name)
        assert isinstance(part, type(getattr(get_language("xx"), name)))
        assert part is getattr(get_language(code), name)


def test_stored_tags_keep_their_ids():
    stored = FORMAT_1_TAGS.split(" ")
    assert list(ENGLISH.tagset.names[: len(stored)]) == stored


def test_classes_of_word():
    tagset = ENGLISH.tagset
    assert [name for name in get_args(WordClass) if not tagset.mask(name).any()] == ["measure"]
    assert tagset.tags("noun", "plural") == ("NN", "NNS", "NNPS")
    assert [tagset.part_of_speech(tag) for tag in ("VBN", "MD", "")] == ["verb", None, None]
    assert tagset.class_of("TO", "particle", "preposition") == "preposition"
    assert (ENGLISH.is_analysed, GERMAN.is_analysed) == (True, False)
    assert GERMAN.tagset.mask(*PARTS_OF_SPEECH).tolist() == [False]


def test_joining_and_folding():
    assert ENGLISH.join(["I", "ca", "n't", ",", "Tom", "'s", "here", "."]) == "I can't, Tom's here."
    assert GERMAN.join(["ja", ",", "gut"]) == "ja, gut"
    assert CHINESE.join(["扮演", "角色"]) == "扮演角色"
    assert (CHINESE.fold("軟體ＡＩ"), GERMAN.fold("Größe")) == ("软体ai", "größe")


def test_recognising_text():
    assert ENGLISH.recognition.fits("茶 means tea", CHINESE)
    assert not ENGLISH.recognition.fits("我喜欢用iPad看书", CHINESE)
    assert not CHINESE.recognition.fits("薬を飲んでください", ENGLISH)
    assert ENGLISH.recognition.has_common_words(["She said that it was late."])
    assert not ENGLISH.recognition.has_common_words(["Sie sagte, was in Berlin war."])
    assert CHINESE.recognition.regional_tag(["這個軟體很好"]) == "zh-TW"
    assert CHINESE.recognition.regional_tag(["这个软件很好"]) == "zh-CN"


def test_queries_need_no_heavy_library():
    program = """
import sys
from xgrasp.languages import get_language
for code in ("en", "zh", "de"):
    get_language(code).query.cut("play role", len)
assert "xgrasp.languages.generic.masking" not in sys.modules
for code in ("en", "zh", "de"):
    get_language(code).query.cut("don't, e.g. 角色", len)
    get_language(code).morphology.possible_lemmas("roles")
print(*{"numba", "sacremoses", "pyarrow"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", program]).strip() == b""


def particular_strings(tree):
    """Yield each Penn tag in a module, and each code that it compares or asks a language for."""
    tags = {tag for tag in ENGLISH.tagset.names if tag[:2] in ("NN", "VB", "JJ", "RB", "PR", "DT")}
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and node.value in tags:
            yield node
        is_asked = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "get_language"
        if is_asked or isinstance(node, ast.Compare | ast.MatchValue):
            for child in ast.iter_child_nodes(node):
                for each in getattr(child, "elts", [child]):
                    if isinstance(each, ast.Constant) and each.value in CODES:
                        yield each


def test_the_rule_sees_what_it_forbids():
    source = 'a == "zh"; b in ("x", "en"); get_language("ja"); c = "NNS"; d = "en"; e == "no"'
    found = {node.value for node in particular_strings(ast.parse(source))}
    assert found == {"zh", "en", "ja", "NNS"}


def test_only_languages_knows_a_code_or_a_tag():
    found = [
        f"{path.relative_to(PACKAGE)}:{node.lineno} {node.value}"
        for path in sorted(PACKAGE.rglob("*.py"))
        # The languages of the web page's own wording are another matter.
        if PACKAGE / "languages" not in path.parents and path.name != "messages.py"
        for node in particular_strings(ast.parse(path.read_bytes()))
    ]
    assert not found, "\n".join(found)
