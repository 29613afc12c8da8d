import random
from collections import Counter

import numpy as np
import pytest

from alignment.arrays.ragged import Ragged
from xgrasp.budget.bound import MemoryBound
from xgrasp.build.runtime.progress import Progress
from xgrasp.build.runtime.stages import Build
from xgrasp.build.runtime.workers import Workers
from xgrasp.build.tokens import postings
from xgrasp.build.tokens.token_store import Shard, save_shard, write_token_store
from xgrasp.languages.tokens import Tokens
from xgrasp.store.folder import Folder
from xgrasp.store.tokens import TokenStore
from xgrasp.store.writing import position_type, save

FORMS = ["tea", "Tea", "TEA", "teas", "İ", "ΟΔΟΣ", "οδος", "茶", "😀", "a"]


def saved(folder, sentences):
    """Write sentences of (form, lemma, tag) as a shard."""
    words = list(dict.fromkeys(word for sentence in sentences for word in sentence))
    rows = Ragged.from_rows([[words.index(word) for word in sentence] for sentence in sentences])
    starts = [
        sum(len(word[0]) + 1 for word in sentence[:index])
        for sentence in sentences
        for index in range(len(sentence))
    ]
    forms, lemmas, tags = ([word[column] for word in words] for column in range(3))
    texts = [" ".join(word[0] for word in sentence) for sentence in sentences]
    chunks = np.ones(len(starts), np.uint8)
    save_shard(folder, Tokens(texts, rows, np.array(starts), chunks, forms, lemmas, np.array(tags)))
    return folder


def merged(folder, shards):
    write_token_store(
        Build(folder.parent, Workers(1), MemoryBound(1 << 30), Progress()), folder, shards, "en"
    )
    return TokenStore(Folder(folder), "en")


@pytest.mark.parametrize("seed", range(5))
def test_a_merged_store_holds_the_kept_sentences(tmp_path, seed, monkeypatch):
    monkeypatch.setattr("xgrasp.build.tokens.vocabularies._WORDS_AT_ONCE", 16)
    monkeypatch.setattr("xgrasp.build.tokens.token_store._POSTINGS_SHARE", 1 << 24)
    monkeypatch.setattr("xgrasp.build.tokens.token_store._TOKENS_AT_ONCE", 9)
    monkeypatch.setattr(postings, "_SYMBOLS_AT_ONCE", 7)
    rng, shards, expected = random.Random(seed), [], []
    for number, size in enumerate([8, 0, 5, 9]):
        sentences = [
            [(*rng.choices(FORMS, k=2), rng.randrange(3)) for _ in range(rng.randrange(5))]
            for _ in range(size)
        ]
        kept = [row for row in range(size) if number % 2 == 0 or rng.random() < 0.6]
        if number % 2:
            rng.shuffle(kept)
        rows = np.array(kept, np.int64) if number % 2 else range(size)
        shards.append(Shard(saved(tmp_path / str(number), sentences), rows))
        expected += [[(f, lemma.lower(), t) for f, lemma, t in sentences[row]] for row in kept]
    store = merged(tmp_path / "store", shards)

    forms = store.forms.take(store.word_forms)
    words = list(zip(forms, store.lemmas.take(store.word_lemmas), store.word_tags, strict=True))
    stored = store.sentences()
    assert [[words[word] for word in stored[row]] for row in range(len(stored))] == expected
    assert store.spellings.take(store.word_spellings) == [form.lower() for form in forms]
    assert (np.diff(store.word_spellings) >= 0).all()
    for vocabulary in (store.forms, store.spellings, store.lemmas):
        assert vocabulary.tolist() == sorted(set(vocabulary.tolist()))
    counts = Counter(word for sentence in expected for word in sentence)
    assert store.word_counts.tolist() == [counts[word] for word in words]
    assert store.word_counts[1:].all()
    for lemma in range(1, len(store.lemmas)):
        places = np.flatnonzero(store.word_lemmas[store.words] == lemma)
        assert store.positions(lemma).tolist() == places.tolist()
    for number, sentence in enumerate(expected):
        cut = [store.texts[number][start:end] for start, end in store.spans(number)]
        assert cut == [form for form, _, _ in sentence]


@pytest.mark.parametrize("start", [2**31 - 2, 2**32 - 6, 2**32 - 2, 2**40])
def test_postings_hold_positions_past_32_bits(start):
    symbols, keys = np.array([1, 0, 2, 1], np.int32), np.array([-1, 0, 1], np.int32)
    positions = np.zeros(3, position_type(start + len(symbols)))
    postings._scatter(symbols, start, keys, np.array([0, 2]), positions)
    assert positions.astype(np.int64).tolist() == [start, start + 3, start + 2]


def test_a_store_answers_for_positions_past_31_bits(tmp_path):
    far = 2**31 + 5
    rows = Ragged(np.array([3, far], position_type(far)), np.array([0, 0, 2]))
    save(tmp_path, postings=rows, sentence_offsets=np.array([1, far - 1, far + 9]))
    store = TokenStore(Folder(tmp_path), "en")
    assert (store.positions(1) - 4).tolist() == [-1, far - 4]
    assert store.sentence_of(store.positions(1)).tolist() == [0, 1]
