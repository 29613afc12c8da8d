import sys

import numpy as np
import pytest

from alignment.arrays.ragged import Ragged
from alignment.errors import AlignmentError
from alignment.words import eflomal
from alignment.words.eflomal_files import Priors, write_priors, write_sentences

pytestmark = pytest.mark.eflomal

SOURCE = Ragged.from_rows([[0, 1], [1], [0, 11]])
TARGET = Ragged.from_rows([[0, 1, 2], [0], [1, 3]])
WRITE_BOTH = 'while [ "$1" ]; do case "$1" in -f|-r) printf "{}" > "$2";; esac; shift; done'


def align(folder, threads=1):
    sampling = eflomal.Sampling((5, 5, 5), threads=threads)
    return eflomal.align(SOURCE, TARGET, Priors(), sampling, folder)


@pytest.fixture
def stand_in(write, tmp_path, monkeypatch):
    """Put a shell script where eflomal's program is looked for."""

    def stand_in(script):
        write("site/eflomal/__init__.py")
        program = write("site/eflomal/bin/eflomal", "#!/bin/sh", script)
        program.chmod(0o755)
        monkeypatch.delitem(sys.modules, "eflomal", raising=False)
        monkeypatch.syspath_prepend(tmp_path / "site")
        return program

    return stand_in


def test_files(tmp_path):
    assert write_sentences(tmp_path / "text", SOURCE) == 12
    assert (tmp_path / "text").read_text() == "3 12\n2 0 1\n1 1\n2 0 11\n"
    priors = Priors(
        words=np.array([[0, 2, 1.5]]),
        jumps=(np.array([[-12, 0.002]]), np.empty((0, 2))),
        fertilities=(np.empty((0, 3)), np.array([[3, 0, 20]])),
    )
    write_priors(tmp_path / "priors", priors, (12, 4))
    expected = "13 5 1 1 0 0 1\n1 3 1500e-3\n-12 2e-3\n4 0 20000e-3\n"
    assert (tmp_path / "priors").read_text() == expected


def test_strong_priors_decide_the_links(tmp_path):
    words = np.arange(300)
    partners = words // 3 * 3 + (words + 1) % 3
    sentences = Ragged.from_rows(words.reshape(-1, 3))
    jumps = np.array([[step, 1e4] for step in range(-2, 4)])
    fertilities = np.array([[word, count, 1e3] for word in words for count in range(7)])
    priors = Priors(
        np.column_stack([words, partners, [1e3] * 300]), (jumps, jumps), (fertilities, fertilities)
    )
    sampling = eflomal.Sampling((5, 5, 5))
    forward, reverse = eflomal.align(sentences, sentences, priors, sampling, tmp_path)
    assert np.mean(forward.values == [2, 0, 1] * 100) > 0.9
    assert np.mean(reverse.values == [1, 2, 0] * 100) > 0.9
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("script", "message"),
    [
        (WRITE_BOTH.format(r"0-0\n0-0\n"), "too short: 2 lines for 3"),
        (WRITE_BOTH.format(r"0-0\n0-0\n0-0"), "too short: 2 lines for 3"),
        (WRITE_BOTH.format(r"\n\n\n\n"), "too long: 4 lines for 3"),
        (WRITE_BOTH.format(r"0-0\n0-1\n0-0\n"), "line 2 of eflomal's output"),
        (WRITE_BOTH.format(r"0-0\n\n0-\n"), "line 3 of eflomal's output"),
        (WRITE_BOTH.format(r"oops\n\n\n"), "line 1 of eflomal's output"),
        ("exit 0", "too short: 0 lines"),
        ("kill -ILL $$", "signal SIGILL; it was compiled for another processor"),
        ("kill -KILL $$", "signal SIGKILL; memory may have run out"),
        ("kill -TERM $$", "signal SIGTERM; check"),
        ("echo one >&2; echo no room >&2; exit 3", r"status 3 \(no room\)"),
        ('echo "$OMP_THREAD_LIMIT threads" >&2; exit 1', "5 threads"),
    ],
)
def test_faults_are_told_in_words(stand_in, tmp_path, script, message):
    stand_in(script)
    with pytest.raises(AlignmentError, match=message):
        align(tmp_path, threads=5)


def test_a_broken_installation(stand_in, tmp_path, monkeypatch):
    program = stand_in("")
    program.chmod(0o644)
    with pytest.raises(AlignmentError, match=r"cannot start \(Permission denied\)"):
        align(tmp_path)
    program.unlink()
    with pytest.raises(AlignmentError, match="is missing; run `pip install"):
        align(tmp_path)
    monkeypatch.setitem(sys.modules, "eflomal", None)
    with pytest.raises(AlignmentError, match="not installed; install xgrasp's extra `eflomal`"):
        align(tmp_path)
