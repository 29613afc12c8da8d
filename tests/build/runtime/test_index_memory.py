import json
from itertools import product
from string import ascii_lowercase

import numpy as np
import pytest
from corpus_building import indexed
from peak_memory import peak_of

import xgrasp
from xgrasp.budget import costs
from xgrasp.errors import BuildError


@pytest.mark.slow
def test_a_million_distinct_words_are_indexed_within_the_least_memory(tmp_path):
    words = np.array(["unheard" + "".join(end) for end in product(ascii_lowercase[:16], repeat=5)])
    random = np.random.default_rng(0)
    common = words[random.integers(60_000, size=600_000)]
    with (tmp_path / "words.vrt").open("w") as file:
        for row in random.permutation(np.append(words, common))[:1_600_000].reshape(-1, 8).tolist():
            tokens = "".join(f"{word}\tNN\t{word}\nof\tIN\tof\n" for word in row)
            file.write(f"<text>\n<s>\n{tokens}</s>\n</text>\n")
    model = tmp_path / "model"
    assert peak_of("index", tmp_path / "words.vrt", "-o", model, "--memory", "600M") <= 600 << 20
    corpus = xgrasp.open(model)._snapshot.generals["en"]
    assert len(corpus.tokens.forms) > 1_000_000
    assert corpus.parts["vectors"].facts["pmi_vectors"] > 50_000


def test_too_many_words_are_refused_with_a_memory_that_suffices(tmp_path, write, monkeypatch):
    monkeypatch.setattr(costs, "DISTINCT_WORDS", costs.Cost(64 << 20))
    text = write("a.txt", "Cats chase mice, and dogs chase cats.")
    with pytest.raises(BuildError, match=r"--memory 1G or more"):
        xgrasp.index_corpus(text, tmp_path / "model", memory="512M")
    model = xgrasp.index_corpus(text, tmp_path / "model", memory="1G").model
    assert model.info().tokens == 9


def test_a_record_past_a_job_s_share_is_annotated_alone_or_refused(write, monkeypatch):
    texts = ["Cats purr.", "Dogs bark. " * 20, "Mice hide."]
    files = [write(f"{at}.jsonl", json.dumps({"text": text})) for at, text in enumerate(texts)]
    expected = indexed(*files).arrays
    monkeypatch.setattr(costs, "RAW_CORPUS_BYTES", costs.Cost(1 << 20))
    assert indexed(*files, jobs=2).arrays == expected
    monkeypatch.setattr(costs, "RAW_CORPUS_BYTES", costs.Cost(4 << 20))
    with pytest.raises(BuildError, match=r"--memory 1\.5G or more"):
        indexed(*files)
