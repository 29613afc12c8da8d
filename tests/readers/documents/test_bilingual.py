import pytest
from bitext_files import PAIRS, save
from document_files import docx, page

from xgrasp.errors import DataError
from xgrasp.readers.bitext.pairs import ReadOptions
from xgrasp.readers.documents.bilingual import read_bilingual
from xgrasp.readers.files.opening import single_file

LONG = ("下雨了。我们没出门。", "It rained. We stayed in.")
ROWS = [
    ("No.", "English", "中文"),
    *((str(at), en, zh) for at, (zh, en) in enumerate([*PAIRS, LONG])),
]
TABLES = {
    "a.docx": docx("#Contract", ROWS),
    "a.html": "<h1>Contract</h1><table>" + "".join(f"<tr><td>{'<td>'.join(row)}" for row in ROWS),
    "a.md": "# Contract\n\n" + "\n".join(map("|".join, [ROWS[0], ["---"] * 3, *ROWS[1:]])),
}


def bilingual(path, source="zh"):
    return read_bilingual(single_file(path), ReadOptions(source, "en"), print)


@pytest.mark.parametrize("name", TABLES)
def test_a_table_s_rows_are_pairs_unless_they_have_several_sentences(tmp_path, name):
    pairs, source, target = bilingual(save(tmp_path, name, TABLES[name]))
    assert [(each.source, each.target) for each in pairs] == PAIRS
    assert pairs[1].fields == {"No.": "1", "paragraph": "8"}
    assert [each.text for each in (*source, *target)] == [LONG[0], "Contract", LONG[1]]
    assert source[0].clues == target[1].clues


@pytest.mark.parametrize("between", ["</p><p>", "<br>"])
def test_alternating_paragraphs_are_sorted_by_language(tmp_path, between):
    pairs = [*PAIRS, ("使用 Kubernetes Deployment", "The word 茶 means tea.")]
    path = save(tmp_path, "a.html", "".join(f"<p>{zh}{between}{en}</p>" for zh, en in pairs))
    _, source, target = bilingual(path)
    assert [(zh.text, en.text) for zh, en in zip(source, target, strict=True)] == pairs
    assert all({*zh.clues} & {*en.clues} for zh, en in zip(source, target, strict=True))


def test_a_table_in_one_script_needs_two_languages(tmp_path):
    rows = [("That is the tea.", "Das ist der Tee."), ("Thanks", "Danke")]
    pairs = bilingual(save(tmp_path, "a.docx", docx(rows)), "de").pairs
    assert [(each.target, each.source) for each in pairs] == rows
    with pytest.raises(DataError, match="not in both de and en"):
        bilingual(save(tmp_path, "a.docx", docx([("That is the tea.", "It is in the pot.")])), "de")


def test_a_document_that_only_quotes_a_language_is_no_bitext(tmp_path):
    with pytest.raises(DataError, match="not in both zh and en; give it and its translation"):
        bilingual(save(tmp_path, "a.html", page(*(en for _, en in PAIRS), "謝謝")))


def test_short_paragraphs_of_one_script_are_told_by_their_turn(tmp_path):
    pairs = [("Das ist der Tee.", "That is the tea."), ("Danke.", "Thanks.")] * 4
    path = save(tmp_path, "a.html", page(*(text for pair in pairs for text in pair)))
    _, source, target = bilingual(path, "de")
    assert [(de.text, en.text) for de, en in zip(source, target, strict=True)] == pairs
