import math
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import chain

import numpy as np
import pytest
from scipy import sparse
from tagged_corpus import random_sentences, store_of, tagged_model, token

import xgrasp
from xgrasp.build.vectors import matrices as vector_matrices
from xgrasp.build.vectors.svd import principal_axes
from xgrasp.store.vectors import ROUNDING_NOISE

VOCABULARY = [f"noun{letter}/NN" for letter in "abcdefghijklmnopqrstuvwxyz"]
SENTENCES = random_sentences(random.Random(1), VOCABULARY + ["the/DT", "is/VBZ/be"] * 20, 80, 12)
ROWS = [[token(written)[2] for written in sentence.split()] for sentence in SENTENCES]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("vectors")
    tagged_model(folder, SENTENCES)
    return xgrasp.index_corpus(folder / "tagged.conllu", folder / "with vectors", jobs=1).model


@pytest.fixture
def threads():
    with ThreadPoolExecutor(2) as executor:
        yield executor


def cosine(first, second):
    product = sum(weight * second.get(key, 0) for key, weight in first.items())
    return product / math.hypot(*first.values()) / math.hypot(*second.values())


def neighbours(lemmas, index):
    for side, others in enumerate((lemmas[:index][::-1], lemmas[index + 1 :])):
        if others and not others[0].startswith("noun"):
            yield side, others[0]
        yield from [(side, other) for other in others[:6] if other.startswith("noun")][:1]


def noun_rows(store):
    lemmas = np.array([store.lemmas.find(token(written)[2]) for written in VOCABULARY])
    rows = np.full(len(store.lemmas), -1)
    rows[lemmas] = np.arange(len(lemmas))
    return rows[store.word_lemmas], store.postings.lengths[lemmas]


def test_the_neighbour_matrix_is_discounted_positive_pmi(model, threads, monkeypatch):
    monkeypatch.setattr(vector_matrices, "_BLOCK_TOKENS", 50)
    pairs = Counter(
        (lemma, neighbour)
        for lemmas in ROWS
        for index, lemma in enumerate(lemmas)
        if lemma.startswith("noun")
        for neighbour in neighbours(lemmas, index)
    )
    words, contexts = (Counter(pair[side] for pair in pairs.elements()) for side in (0, 1))
    store = store_of(model)
    matrix = vector_matrices.neighbour_matrix(store, *noun_rows(store), 10**6, threads)
    for row, noun in enumerate(sorted(words)):
        weights = [
            math.log(count * pairs.total() / words[word] / contexts[context]) * count / (count + 2)
            for (word, context), count in pairs.items()
            if word == noun
        ]
        expected = sorted(weight for weight in weights if weight > 0)
        assert sorted(matrix[[row]].data) == pytest.approx(expected, rel=1e-5)


def test_a_small_sample_bounds_both_matrices(model, threads):
    store = store_of(model)
    rows, counts = noun_rows(store)
    for build in (
        lambda sample: vector_matrices.neighbour_matrix(store, rows, counts, sample, threads),
        lambda sample: vector_matrices.document_matrix(store, rows, 26, sample, threads),
    ):
        assert 0 < build(30).nnz < build(10**6).nnz / 2


def test_long_documents_are_cut(model, threads, monkeypatch):
    monkeypatch.setattr(vector_matrices, "CHUNK_TOKENS", 20)
    store = store_of(model)
    lengths = [sum(len(row) + 1 for row in ROWS[at : at + 10]) for at in range(0, 80, 10)]
    matrix = vector_matrices.document_matrix(store, noun_rows(store)[0], 26, 10**6, threads)
    assert matrix.shape[0] == sum(math.ceil(length / 20) for length in lengths)


def test_too_many_documents_are_sampled_evenly(model, threads, monkeypatch):
    store = store_of(model)
    arguments = store, noun_rows(store)[0], 26, 10**6, threads
    every = vector_matrices.document_matrix(*arguments).toarray() > 0
    monkeypatch.setattr(vector_matrices, "_MAX_CHUNKS", 3)
    sampled = vector_matrices.document_matrix(*arguments).toarray() > 0
    assert sampled.tolist() == every[::3].tolist()


def test_lsa_at_full_rank_is_the_cosine_of_tf_idf(model):
    documents = [Counter(chain(*ROWS[at : at + 10])) for at in range(0, 80, 10)]

    def row(word):
        return {at: 1 + math.log(each[word]) for at, each in enumerate(documents) if word in each}

    choices = ["nounb", "nounc", "nound", "the"]
    expected = {choice: cosine(row("nouna"), row(choice)) for choice in choices}
    found = model.synonym("nouna", [*choices, "zebra"], method="lsa")
    assert found.scores == pytest.approx({**expected, "zebra": 0}, abs=2 * ROUNDING_NOISE)
    assert model.synonym("zebra", choices, method="lsa").answer is None


def test_the_axes_are_those_of_an_exact_decomposition(threads):
    chance = np.random.default_rng(0)
    left, right = (np.linalg.qr(chance.normal(size=(size, 90)))[0] for size in (200, 150))
    values = np.concatenate([np.linspace(10, 3, 70), np.full(20, 0.1)])
    matrix = sparse.csr_array((left * values @ right.T).astype(np.float32))
    axes, found = principal_axes(matrix, 70, threads)
    assert found == pytest.approx(values[:70], rel=0.15)
    assert np.linalg.norm(right[:, :70].T @ axes, axis=0) == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize("text", ["Cats purr. Dogs bark. Cats eat fish.", "Cats", "The 1 !", "?"])
def test_the_smallest_corpora_get_vectors(tmp_path, write, text):
    model = xgrasp.index_corpus(write("a.txt", text), tmp_path / "model", jobs=1).model
    for method in ("lsa", "best"):
        found = model.synonym("cat", ["zebra", "yak"], method=method)
        assert (found.answer, found.note) == (None, None)
    assert {each.word for each in model.similar("cat").similar} <= {"dog", "fish", "bark", "purr"}
