import numpy as np

from xgrasp.build.runtime.sorted_runs import SortedRuns


def test_each_key_comes_whole_in_one_block_of_about_the_size(tmp_path, monkeypatch):
    monkeypatch.setattr("xgrasp.build.runtime.sorted_runs._ROWS_AT_ONCE", 1000)
    random, found, added = np.random.default_rng(0), SortedRuns(tmp_path / "runs", run=np.uint8), []
    for number, length in enumerate([5000, 0, 1, 256, 257, 9000]):
        keys = np.sort(random.choice(10_000, length, replace=False)) << 40
        found.add(keys, np.full(length, number))
        added += [(key, number) for key in keys.tolist()]
    blocks = [sorted(zip(*columns, strict=True)) for columns in found.merged()]
    assert [row for block in blocks for row in block] == sorted(added)
    assert sum(len({key for key, _ in block}) for block in blocks) == len(dict(added))
    assert max(map(len, blocks)) < 2000


def test_nothing_added_gives_no_block(tmp_path):
    assert list(SortedRuns(tmp_path / "runs").merged()) == []


def test_totals_add_up_each_key_across_runs(tmp_path):
    found = SortedRuns(tmp_path / "runs", count=np.int64)
    found.add(np.array([1, 5]), np.array([2, 3]))
    found.add(np.array([0, 5]), np.array([7, 4]))
    [(keys, totals)] = found.totals()
    assert (keys.tolist(), totals.tolist()) == ([0, 1, 5], [7, 2, 7])
