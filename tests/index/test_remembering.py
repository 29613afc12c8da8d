import gc
import weakref

from tagged_corpus import store_of, tagged_model

import xgrasp


def test_what_queries_remember_does_not_keep_a_model_open(tmp_path):
    sentences = ["She/PRP plays/VBZ/play not/RB a/DT role/NN"] * 3
    model = xgrasp.open(tagged_model(tmp_path, sentences).path)
    assert model.patterns("play role").hits == 3
    assert [model.hits('play NEAR "not"', near=near).hits for near in range(1, 9)] == [1] * 8
    words = weakref.ref(store_of(model).words)
    del model
    gc.collect()
    assert words() is None
