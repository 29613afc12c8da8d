import numpy as np
import psutil
import pytest

from alignment.arrays.ragged import Ragged, offsets_of
from xgrasp.store import paging
from xgrasp.store.folder import Folder
from xgrasp.store.paging import Pager, mapped_runs
from xgrasp.store.writing import save


@pytest.mark.parametrize("room", [None, 16, 1000, 10**6])
def test_a_pager_takes_what_indexing_does(room):
    random = np.random.default_rng(0)
    offsets = offsets_of(random.integers(5, size=500))
    ragged = Ragged(random.integers(99, size=(offsets[-1], 2)), offsets)
    for rows in (random.integers(500, size=300), np.arange(0)):
        taken, expected = Pager(room).take_ragged(ragged, rows), ragged.take(rows)
        assert taken.values.tolist() == expected.values.tolist()
        assert taken.offsets.tolist() == expected.offsets.tolist()


def test_only_one_window_of_a_file_is_resident(tmp_path):
    save(tmp_path, numbers=np.ones(1 << 26, np.uint8))
    numbers, process = Folder(tmp_path)["numbers"], psutil.Process()
    places = np.random.default_rng(0).integers(len(numbers), size=20_000)
    before, total = process.memory_info().rss, 0
    for near in Pager(1 << 23).windows(places, len(numbers), numbers):
        total += int(numbers[places[near]].sum())
        assert process.memory_info().rss - before < 1 << 24
    assert total == len(places)


def test_mapped_runs_cover_every_row_once(monkeypatch):
    monkeypatch.setattr(paging, "_OFFSETS_AT_ONCE", 3)
    expected = [range(2), range(2, 3), range(3, 5), range(5, 6), range(6, 7)]
    assert mapped_runs(offsets_of([2] * 7), 4) == expected
