"""What `align` makes of inputs and languages as people name them."""

import zipfile

import pytest

import xgrasp
from xgrasp.build.align import BitextFiles, _implied_languages
from xgrasp.errors import DataError

PAIRS = [("Ich trinke Tee.", "I drink tea."), ("Er trinkt Wasser.", "He drinks water.")]


def languages(model):
    return model.settings.text.src_lang, model.settings.text.tgt_lang


@pytest.mark.parametrize(
    ("files", "given", "expected"),
    [
        (BitextFiles(["a.tsv"]), {}, "zh en"),
        (BitextFiles(["a.tsv"]), {"src_lang": "en"}, "en zh"),
        (BitextFiles(["a.tsv"]), {"tgt_lang": "zh"}, "en zh"),
        (BitextFiles(["a.tsv"]), {"src_lang": "de"}, "de en"),
        (BitextFiles(["a.en", "a.zh"]), {}, "zh en"),
        (BitextFiles(["it.tsv", "is.csv"]), {}, "zh en"),
        (BitextFiles(["it.tsv", "is.tsv"]), {}, "zh en"),
        (BitextFiles(src="fr/a.txt", tgt="de/a.txt"), {}, "fr de"),
        (BitextFiles(["news.en-de.tsv"]), {}, "en de"),
        (BitextFiles(["news.en-de.tsv"]), {"src_lang": "de"}, "de en"),
        (BitextFiles(["news.en-de.tsv"]), {"tokens": "verbatim"}, "zh en"),
    ],
)
def test_languages_that_are_not_given_follow_the_names(files, given, expected):
    assert list(_implied_languages(files, [{"text": given}], None)["text"].values()) == (
        expected.split()
    )


def test_two_line_parallel_files_need_no_options(write, tmp_path):
    files = [
        write(f"corpus.{code}", *side) for code, *side in zip(("de", "en"), *PAIRS, strict=True)
    ]
    model = xgrasp.align(files, tmp_path / "model", jobs=1).model
    assert (languages(model), model.info().pairs) == (("de", "en"), 2)


def test_pairs_in_memory_build_a_model_that_keeps_its_languages(tmp_path):
    xgrasp.align(iter(PAIRS), tmp_path / "model", src_lang="de", jobs=1)
    model = xgrasp.align(PAIRS, tmp_path / "model", top=1, jobs=1).model
    assert languages(model) == ("de", "en")
    assert model.match("Er trinkt Wasser.").matches[0].target == "He drinks water."


def test_an_office_file_that_is_not_read_is_named_as_one(sample_model, tmp_path):
    with zipfile.ZipFile(tmp_path / "essay.odt", "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.text")
        file.writestr("content.xml", "<text>We learn.</text>")
    with pytest.raises(DataError, match="save a document as DOCX"):
        sample_model.check_file(tmp_path / "essay.odt")
