import textwrap

import pytest

from xgrasp.languages import get_language
from xgrasp.readers.documents.reading import read_paragraphs
from xgrasp.readers.files.opening import single_file

ENGLISH = "The river ran past the mill and on through the fields, where nobody saw it. " * 4
CHINESE = "河水流过磨坊，又穿过田野，那里谁也没有看见它的去向。" * 4


def paragraphs(tmp_path, text, code):
    path = tmp_path / "text.txt"
    path.write_text(text, encoding="utf-8")
    found = read_paragraphs(single_file(path), get_language(code), print)
    return [(each.line, each.text) for each in found]


def test_each_line_is_a_paragraph(tmp_path):
    text = f"Title\n\n{ENGLISH}\nShort.\n"
    assert paragraphs(tmp_path, text, "en") == [(1, "Title"), (3, ENGLISH.strip()), (4, "Short.")]


@pytest.mark.parametrize(("code", "text", "width"), [("en", ENGLISH, 70), ("zh", CHINESE, 30)])
def test_wrapped_lines_are_joined(tmp_path, code, text, width):
    lines = textwrap.wrap(text, width)
    found = paragraphs(tmp_path, "\n".join([*lines, "", *lines]), code)
    assert found == [(1, text.strip()), (len(lines) + 2, text.strip())]
