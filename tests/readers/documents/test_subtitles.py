import pytest
from bitext_files import records, save
from document_files import paragraphs, random_texts, subtitles, texts

FORMATS = ["srt", "ass", "vtt"]


@pytest.mark.parametrize("format", FORMATS)
def test_sentences_come_back_whole_however_they_are_cut_into_cues(tmp_path, format):
    written = random_texts(len(format), ["1,000", "a < b", "&", "10:30", "é"])
    pieces = [
        piece for text in written for piece in text.replace(" mill", "\nmill", 1).split(" ", 2)
    ]
    cues = ((at, at + 0.9, piece) for at, piece in enumerate(pieces))
    found = paragraphs(save(tmp_path, "film", subtitles(format, *cues)))
    assert [each.text for each in found] == written
    assert (found[1].place, found[1].clues) == ({"time": "00:00:03"}, ("3s", "4s", "5s"))


def test_only_what_is_spoken_is_read(tmp_path):
    vtt = (
        "WEBVTT\n\nSTYLE\n::cue { color: red }\n\nintro\n00:01.000 --> 00:02.000 align:start\n"
        "<v Ann>- <i>Tom &amp; I</i> went...\n\nNOTE check\n\nsecond\n00:02.000 --> 00:03.000\n"
        "...home. [door slams]\n\n00:04.000 --> 00:05.000\n(laughs)\n♪ ♪\nJOHN: Good.\n"
    )
    assert texts(save(tmp_path, "a.vtt", vtt)) == ["Tom & I went home.", "Good."]
    drawn = subtitles("ass", (0, 1, r"{\p1}m 0 0 l 9 9"), *[(1, 2, r"{\an8}Yes,\hsir.")] * 2)
    assert texts(
        save(tmp_path, "a.ass", f"{drawn}Comment: 0,0:00:03.00,0:00:04.00,,,0,0,0,,No.")
    ) == ["Yes, sir."]


def test_cues_without_full_stops_stay_apart(tmp_path):
    path = save(
        tmp_path, "a.srt", subtitles("srt", (0, 1, "我喝茶\nI drink tea."), (1, 2, "下雨了"))
    )
    assert texts(path, "zh") == ["我喝茶", "下雨了"]


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("in_one_cue", [True, False])
def test_both_languages_at_one_time_are_pairs(tmp_path, format, in_one_cue):
    cues = [
        (1, 2, "如果下雨\nIf it rains,"),
        (2, 3, "we use Zoom.\n我们就用 Zoom"),
        (3661, 3662, "好\nFine."),
    ]
    if not in_one_cue:
        cues = [
            (start, end, text.split("\n")[side]) for side in (0, 1) for start, end, text in cues
        ]
    found = records(save(tmp_path, f"a.{format}", subtitles(format, *cues)))
    assert [(each.source, each.target, each.fields) for each in found] == [
        ("如果下雨我们就用 Zoom", "If it rains, we use Zoom.", {"time": "00:00:01"}),
        ("好", "Fine.", {"time": "01:01:01"}),
    ]


def test_languages_of_one_script_are_told_by_their_line(tmp_path):
    cues = (1, 2, "That is the tea.\nDas ist der Tee."), (3, 4, "Hello.\nHallo.")
    found = records(save(tmp_path, "a.srt", subtitles("srt", *cues)), src_lang="de")
    assert [(each.source, each.target) for each in found][1] == ("Hallo.", "Hello.")
