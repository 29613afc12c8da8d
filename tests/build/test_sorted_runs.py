import numpy as np

from xgrasp.build.sorted_runs import SortedRuns


def test_each_key_comes_whole_in_one_block_of_about_the_size(tmp_path):
    random, found, added = np.random.default_rng(0), SortedRuns(tmp_path / "runs", run=np.uint8), []
    for number, length in enumerate([5000, 0, 1, 256, 257, 9000]):
        keys = np.sort(random.choice(10_000, length, replace=False)) << 40
        found.add(keys, np.full(length, number))
        added += [(key, number) for key in keys.tolist()]
    blocks = [sorted(zip(*columns, strict=True)) for columns in found.merged(1000)]
    assert [row for block in blocks for row in block] == sorted(added)
    assert sum(len({key for key, _ in block}) for block in blocks) == len(dict(added))
    assert max(map(len, blocks)) < 2000


def test_nothing_added_gives_no_block(tmp_path):
    assert list(SortedRuns(tmp_path / "runs").merged(10)) == []
