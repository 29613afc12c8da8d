import gc

import numpy as np
import psutil
import pytest

import xgrasp
from xgrasp.store.folder import Folder
from xgrasp.store.writing import save
from xgrasp.system import delete_tree


@pytest.mark.posix
def test_an_opened_model_holds_no_descriptor(sample_model):
    before = psutil.Process().num_fds()
    models = [xgrasp.open(sample_model.path) for _ in range(3)]
    assert all(model.patterns("play role").hits for model in models)
    assert psutil.Process().num_fds() <= before


def test_an_array_outlives_its_folder_and_its_file(tmp_path):
    save(tmp_path / "stage", numbers=np.arange(10_000))
    folder = Folder(tmp_path / "stage")
    delete_tree(tmp_path / "stage")
    tail = folder["numbers"][-2:]
    del folder
    gc.collect()
    assert tail.tolist() == [9998, 9999]
    with pytest.raises(ValueError, match="read-only"):
        tail[0] = 1


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux lists what is mapped")
def test_a_file_is_unmapped_with_its_last_array(tmp_path):
    def is_mapped():
        return any(str(tmp_path) in each.path for each in psutil.Process().memory_maps())

    save(tmp_path, numbers=np.arange(10))
    numbers = Folder(tmp_path)["numbers"]
    assert is_mapped()
    del numbers
    assert not is_mapped()
