import pytest
from bitext_files import PAIRS, TSV, read, save
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from xgrasp.errors import DataError
from xgrasp.readers.bitext.screening import reason_to_skip
from xgrasp.readers.bitext.splitting import split_pair
from xgrasp.readers.cleaning.lines import clean
from xgrasp.readers.files.formats import FORMATS
from xgrasp.settings import load_settings

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)

SYNTAX = [
    *'\t\n\r",;[]{}:<>&\\ 。；.!（）茶a1',
    *["|||", "zh", "en", '"zh"', "&amp;", "&#0;", 'msgid "', 'msgstr "', "<tmx>", "<tu>", " Tea. "],
]
texts = st.lists(st.sampled_from(SYNTAX) | st.characters(codec="utf-8"), max_size=30).map("".join)
pairs = st.lists(st.tuples(texts, texts), max_size=5)
GIVEN = {"encoding": "utf-8"}


@seeded
@given(texts, st.binary(max_size=40))
@pytest.mark.parametrize("format", [None, *FORMATS])
def test_any_input_is_read_or_refused_in_one_line(tmp_path, format, text, noise):
    for content in (text.encode(), noise + text.encode()):
        try:
            read(save(tmp_path, "a", content), format=format)
        except DataError as error:
            message = str(error)
        else:
            message = ""
        assert "\n" not in message


@seeded
@given(pairs)
def test_tsv_lines_never_shift(tmp_path, extra):
    flat = str.maketrans("\t\n\r", "   ")
    lines = "".join(f"{one.translate(flat)}\t{two.translate(flat)}\n" for one, two in extra)
    found = read(save(tmp_path, "a.tsv", TSV + lines + TSV), columns="1,2", **GIVEN)
    assert (len(found), found[-4:]) == (8 + len(extra), PAIRS)


@seeded
@given(texts, texts, st.integers(1, 20))
@pytest.mark.parametrize("tokens", ["raw", "pretokenized"])
def test_screening_takes_any_text_and_splitting_loses_none(tokens, source, target, repeats):
    text_settings = load_settings({"text": {"tokens": tokens, "max_sentence_length": 5}}).text
    whole = clean(f"{source} 。 " * repeats), clean(f"{target} end . " * repeats)
    assert reason_to_skip(*whole, text_settings) != "too_long"
    for side, pieces in zip(
        whole, zip(*split_pair(*whole, text_settings), strict=True), strict=True
    ):
        assert all(pieces)
        assert "".join(pieces).replace(" ", "") == side.replace(" ", "")
