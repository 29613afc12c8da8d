from pathlib import Path

import pytest

import xgrasp
from xgrasp.build.runtime.code_digest import files_behind

ROOT = Path(xgrasp.__file__).parent.parent


def behind(module):
    return {path.relative_to(ROOT).as_posix() for path in files_behind(module)}


@pytest.mark.parametrize(
    ("stage", "file"),
    [
        ("links.stage", "xgrasp/build/links/stage.py"),
        ("links.stage", "alignment/words/eflomal.py"),
        ("links.stage", "alignment/words/hmm.py"),
        ("tables.stage", "alignment/phrases/extract.py"),
        ("tokens.bitext.stage", "xgrasp/readers/bitext/tools/tmx.py"),
        ("tokens.corpus.stage", "xgrasp/languages/english/data/tagger.npz"),
    ],
)
def test_a_stage_depends_on_the_code_and_data_that_make_it(stage, file):
    assert file in behind(f"xgrasp.build.{stage}")


@pytest.mark.parametrize(
    "stage", ["links.stage", "tables.stage", "tokens.bitext.stage", "tokens.corpus.stage"]
)
def test_no_stage_depends_on_an_interface_or_the_checker(stage):
    others = ("xgrasp/web/", "xgrasp/cli/", "xgrasp/api/", "xgrasp/check/")
    assert [file for file in behind(f"xgrasp.build.{stage}") if file.startswith(others)] == []


def test_tables_do_not_depend_on_how_words_are_linked():
    assert "alignment/words/hmm.py" not in behind("xgrasp.build.tables.stage")
