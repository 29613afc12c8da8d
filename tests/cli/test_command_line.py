"""What the whole command line promises: advice after a slip, encodings, and how it ends."""

import signal
import subprocess
import sys

import pytest

import xgrasp


@pytest.fixture
def answering(sample_model):
    """A command that has answered one query from stdin, and waits for more."""
    command = [sys.executable, "-m", "xgrasp", "hits", "-", "-m", sample_model.path]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, bufsize=0, **pipes) as process:
        process.stdin.write(b"role\n")
        assert b"documents" in process.stdout.readline()
        yield process


def test_ctrl_c_exits_with_130(answering):
    answering.send_signal(signal.SIGINT)
    assert (answering.wait(60), answering.stderr.read().strip()) == (130, b"Aborted!")


def test_a_closed_pipe_exits_quietly_with_141(answering):
    answering.stdout.close()
    answering.stdin.write(b"role\n")
    assert (answering.wait(60), answering.stderr.read()) == (141, b"")


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("translate 扮演角色", "Did you mean 'translate-query'?"),
        ("export phrasetable", "Did you mean 'phrase-table'?"),
        ("扮演角色", "`xgrasp translate-query WORDS` looks words up"),
        ("export tmx", "bitext (the pairs, as TMX"),
        ("eval everything", "The commands are alignment,"),
        ("serve client", "A model is named with -m DIR"),
        ("-m model info", "No such option '-m' here; options follow their command."),
        ("export -o table.gz links", "No such option '-o' here"),
    ],
)
def test_a_slip_gets_advice(run, arguments, advice):
    done = run(*arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert advice in done.stderr


def test_check_takes_a_sentence_but_not_a_missing_file_for_one(run, sample_model):
    text = "We learn knowledge. " * 20
    [checked] = run("check", text, "--json", "-m", sample_model.path).objects
    assert checked["text"] == text
    done = run("check", "my last essay.docx", "-m", sample_model.path)
    assert (done.returncode, "cannot read" in done.stderr) == (1, True)


def test_compare_takes_words_as_the_page_does(run, sample_model):
    lines = "make vs take\nmake, take\nmake\tvs\ttake\nmake take\n"
    found = run("compare", "-", "--json", "-m", sample_model.path, stdin=lines).objects
    assert [each["words"] for each in found] == [["make", "take"]] * 4


def test_save_refuses_a_name_that_is_no_spreadsheets(run, sample_model, tmp_path):
    done = run("collocations", "role", "--save", "cards.apkg", "-m", sample_model.path)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])


def test_chinese_patterns_are_said_to_be_from_the_chinese_side(run, sample_model):
    done = run("translate-query", "make a decision", "--top", 1, "-m", sample_model.path)
    assert "in the Chinese side of the bitext" in done.stdout


def test_a_file_is_not_taken_for_a_models_folder(write):
    with pytest.raises(xgrasp.XgraspError, match="is a file, and a model is a folder"):
        xgrasp.open(write("memory.tmx", "<tmx/>"))


@pytest.mark.parametrize("group", [[], ["export"], ["eval"]])
def test_help_cuts_no_summary_short(run, group):
    summaries = run("help", *group, env={"COLUMNS": "80"}).stdout.partition("Commands:")[2]
    assert summaries
    assert "..." not in summaries


def test_a_pipe_gets_utf_8_in_any_locale(run, sample_model):
    arguments = "translate-query", "扮演角色", "--json", "-m", sample_model.path
    [found] = run(*arguments, env={"PYTHONIOENCODING": "latin-1"}).objects
    assert found == xgrasp.to_dict(sample_model.translate_query("扮演角色"))


def test_an_error_of_the_system_is_said_plainly(sample_model, run):
    done = run("export", "links", "-m", sample_model.path, "-o", "a" * 300)
    assert done.returncode == 1
    assert done.stderr.endswith(": File name too long\n")
    assert "Errno" not in done.stderr
