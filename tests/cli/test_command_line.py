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
        ("扮演角色", "The commands are translate-query, patterns,"),
        ("-m model info", "No such option '-m' here; options follow their command."),
        ("export -o table.gz links", "No such option '-o' here"),
    ],
)
def test_a_slip_gets_advice(run, arguments, advice):
    done = run(*arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert advice in done.stderr


def test_a_sentence_given_as_a_file_gets_advice(run, sample_model):
    done = run("check", "We learn knowledge. " * 20, "-m", sample_model.path)
    assert done.returncode == 1
    assert done.stderr.endswith("echo TEXT | xgrasp check -\n")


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
