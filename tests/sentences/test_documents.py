"""Documents as inputs of `align`, and lines that are out of step."""

import pytest
from bitext_files import read, records

import xgrasp
from xgrasp.errors import DataError
from xgrasp.readers.bitext.inputs import find_inputs, twins_among
from xgrasp.readers.bitext.pairs import ReadOptions
from xgrasp.results import cited


def kept(found):
    return [(pair.source, pair.target) for pair in found if not pair.left_out]


def paragraphs(pairs, side, size=3):
    texts = [pair[side] for pair in pairs]
    return [(" " * side).join(texts[at : at + size]) + "\n" for at in range(0, len(texts), size)]


def subtitles(texts, delay=0):
    def time(second):
        return f"00:{second // 60:02}:{second % 60:02},000"

    cues = ((4 * n + delay, text) for n, text in enumerate(texts) if text)
    return [f"{at}\n{time(at)} --> {time(at + 3)}\n{text}\n" for at, text in cues]


def test_documents_that_are_named_apart_build_a_model_with_origins(write, pairs, tmp_path):
    source = write("合同.md", *paragraphs(pairs[:30], 0))
    target = write("contract.md", *paragraphs(pairs[100:106] + pairs[:30], 1))
    model = xgrasp.align([target, source], tmp_path / "model", jobs=1).model
    assert (model.info().pairs, model.info().skipped) == (30, {"unmatched": 6})
    [match, *_] = model.match(pairs[4][0]).matches
    assert match.target == pairs[4][1]
    assert (match.origin["paragraph"], match.origin["target_paragraph"]) == ("2", "4")
    assert (match.origin["input"], match.origin["line"]) == ("contract.md", 7)


def test_plain_twins_need_the_option_that_their_error_names(write, pairs, tmp_path):
    write("in/a.zh.txt", *paragraphs(pairs[:24], 0))
    write("in/a.en.txt", *paragraphs(pairs[:24], 1, 4))
    with pytest.raises(DataError, match="--documents"):
        read(tmp_path / "in")
    write("in/terms.tsv", "茶\ttea")
    write("in/README.md", "These are the files.")
    assert kept(records(tmp_path / "in", documents=True)) == [*pairs[:24], ("茶", "tea")]


@pytest.mark.parametrize(
    "names",
    [
        ["a/合同.md", "a/contract.md", "b/附件.md", "b/annex.md"],
        ["合同.md", "contract.md", "附件_中文.md", "附件_英文.md"],
    ],
)
def test_the_documents_of_several_jobs_find_their_twins(write, pairs, tmp_path, names):
    for number, name in enumerate(names):
        write(f"in/{name}", *paragraphs(pairs[number // 2 : 12 : 2], number % 2))
    write("in/a/README.md", "These are the files.")
    options = ReadOptions("zh", "en")
    inputs = find_inputs(tmp_path / "in", None, options, print)
    twins = [
        (*one.files, *other.files) for one, other in twins_among(inputs, options, print).items()
    ]
    twins += [each.files for each in inputs if len(each.files) == 2]
    found = {frozenset(file.input_name for file in files) for files in twins}
    assert found == {frozenset(names[:2]), frozenset(names[2:])}


def test_an_origin_is_cited_with_the_users_fields():
    origin = {"input": "a.docx", "record": 8, "paragraph": "8", "target_paragraph": "9"}
    assert cited(origin | {"sentence_score": "1.00", "client": "A"}) == "a.docx #8, client=A"


def test_two_bilingual_documents_are_no_twins(write, pairs, tmp_path):
    for name, some in (("in/a.md", pairs[:12]), ("in/b.md", pairs[12:24])):
        both = zip(paragraphs(some, 0), paragraphs(some, 1), strict=True)
        write(name, *(text for pair in both for text in pair))
    options = ReadOptions("zh", "en")
    assert twins_among(find_inputs(tmp_path / "in", None, options, print), options, print) == {}
    assert kept(records(tmp_path / "in")) == pairs[:24]


def test_texts_that_are_no_translations_are_refused(write, pairs, tmp_path):
    write("in/a.zh.md", *paragraphs(pairs[:90], 0))
    write("in/a.en.md", *paragraphs(pairs[100:190], 1))
    with pytest.raises(DataError, match="do not seem to translate each other"):
        read(tmp_path / "in")


@pytest.mark.parametrize("delay", [0, 4])
def test_subtitles_are_joined_by_time_unless_their_words_disagree(write, pairs, tmp_path, delay):
    sources, targets = map(list, zip(*pairs[:30], strict=True))
    sources[10], targets[20] = "", ""
    write("in/film.zh.srt", *subtitles(sources))
    write("in/film.en.srt", *subtitles(targets, delay))
    found = records(tmp_path / "in")
    assert kept(found) == [pair for pair in zip(sources, targets, strict=True) if all(pair)]
    assert found[2].fields["time"] == "00:00:08"


def shifted(pairs, start, stop):
    """Return the sides, with the translation of one line moved down to `stop`."""
    sources, targets = map(list, zip(*pairs, strict=True))
    targets.insert(stop - 1, targets.pop(start))
    return sources, targets


@pytest.mark.parametrize(("start", "stop"), [(0, 300), (150, 300), (250, 300), (100, 200)])
def test_shifted_twins_are_refused_with_their_line(write, pairs, tmp_path, start, stop):
    for name, lines in zip(("in/a.zh", "in/a.en"), shifted(pairs, start, stop), strict=True):
        write(name, *lines)
    with pytest.raises(DataError, match=f"from line {start + 1} on .* --documents"):
        read(tmp_path / "in")


def test_a_shifted_table_is_refused_or_realigned(write, pairs):
    rows = zip(*shifted(pairs[:100], 30, 100), strict=True)
    table = write("a.tsv", "zh\ten", *map("\t".join, rows))
    with pytest.raises(DataError, match="from line 32 on"):
        read(table)
    assert kept(records(table, documents=True)) == pairs[:30] + pairs[31:100]
    assert len(read(table, tokens="verbatim")) == 101


def test_unrelated_lengths_and_a_short_slip_are_not_refused(write, pairs):
    padded = [
        (source, target + " Indeed." * (n * 7 % 13)) for n, (source, target) in enumerate(pairs)
    ]
    assert read(write("a.tsv", *map("\t".join, padded))) == padded
    rows = list(zip(*shifted(pairs, 100, 105), strict=True))
    assert read(write("b.tsv", *map("\t".join, rows))) == rows
