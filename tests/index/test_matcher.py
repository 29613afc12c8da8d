"""The matcher against brute force."""

from collections import Counter
from itertools import accumulate, combinations, pairwise, product
from random import Random

import numpy as np
import pytest
from tagged_corpus import positioned, random_sentences, store_of, tagged_model

from xgrasp.errors import QueryError
from xgrasp.index import common_pairs, counting, matcher, slots
from xgrasp.index.matcher import Step, any_order, hit_count, in_order, phrase_starts
from xgrasp.index.slots import any_slot, spelling_slot, tag_slot, word_slot
from xgrasp.index.words import headwords, lemmas_of, query_words, word_slots
from xgrasp.store import sentence_finder

VOCABULARY = ["a/DT", "b/NN", "bs/NNS/b", "B/VB", "c/JJ", "c/NN", "d/IN", "e/NN"]
SENTENCES = random_sentences(Random(1), VOCABULARY, 120, 12)


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return store_of(tagged_model(tmp_path_factory.mktemp("random"), SENTENCES))


@pytest.fixture(autouse=True)
def as_on_large_text(monkeypatch):
    monkeypatch.setattr(matcher, "_ANCHORS_AT_ONCE", 50)
    monkeypatch.setattr(matcher, "_LEAST_SIFTED", 0)
    monkeypatch.setattr(matcher, "_SIFTED_SHARE", 100)
    monkeypatch.setattr(matcher, "_COMMON_SHARE", 1)


def slots_and_tests(store):
    return [
        (word_slot(store, "b"), lambda form, tag, lemma: lemma == "b"),
        (word_slot(store, "c"), lambda form, tag, lemma: lemma == "c"),
        (spelling_slot(store, "b"), lambda form, tag, lemma: form.lower() == "b"),
        (word_slot(store, "c").tagged(["JJ"]), lambda form, tag, lemma: tag == "JJ"),
        (word_slot(store, "a") | word_slot(store, "bs"), lambda form, *_: form in ("a", "bs")),
        (tag_slot(store, "NN", "NNS"), lambda form, tag, lemma: tag.startswith("NN")),
        (tag_slot(store, "IN") | word_slot(store, "e"), lambda form, *_: form in ("d", "e")),
        (any_slot(store), lambda *_: True),
    ]


def hits(placements):
    return [
        (tuple(start + offset for offset in offsets), start + width)
        for offsets, width, starts in placements
        for start in starts.tolist()
    ]


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.parametrize("scanning", [False, True])
def test_in_order_finds_every_way_to_fit_the_steps(store, monkeypatch, scanning, seed):
    monkeypatch.setattr(slots, "_CLOSED_CLASS", 0 if scanning else 100)
    monkeypatch.setattr(slots, "_WORDS_PER_TOKEN", 100 if scanning else 0)
    random = Random(seed)
    chosen = random.choices(slots_and_tests(store), k=random.randint(1, 4))
    repeats = random.choices([(1, 1), (1, 1), (0, 1), (0, 2), (2, 3)], k=len(chosen))
    repeats[random.randrange(len(chosen))] = random.choice([(1, 1), (1, 2)])
    expected = []
    for position, tokens in positioned(SENTENCES):
        for lengths in product(*(range(least, most + 1) for least, most in repeats)):
            for start in range(len(tokens) - sum(lengths) + 1):
                edges = list(accumulate(lengths, initial=start))
                if all(
                    test(*token)
                    for (_, test), (first, stop) in zip(chosen, pairwise(edges), strict=True)
                    for token in tokens[first:stop]
                ):
                    *begins, end = (position + edge for edge in edges)
                    expected.append((tuple(begins), end))
    steps = [Step(slot, *repeat) for (slot, _), repeat in zip(chosen, repeats, strict=True)]
    assert sorted(hits(in_order(store, steps))) == sorted(expected)


@pytest.mark.parametrize("seed", range(40))
def test_any_order_finds_every_set_of_positions_once(store, seed):
    random = Random(seed)
    names, proximity = random.choices("abcde", k=random.randint(1, 5)), random.randint(1, 5)
    expected = [
        [position + index for index in indices]
        for position, tokens in positioned(SENTENCES)
        for indices in combinations(range(len(tokens)), len(names))
        if sorted(tokens[index][2] for index in indices) == sorted(names)
        and all(right - left <= proximity for left, right in pairwise(indices))
    ]
    found = hits(any_order(store, word_slots(store, names), proximity))
    assert sorted(sorted(positions) for positions, _ in found) == sorted(expected)
    for positions, end in found:
        assert store.lemmas.take(store.word_lemmas[store.words[list(positions)]]) == names
        assert end == max(positions) + 1


@pytest.mark.parametrize("proximity", [1, 4, 5, 13, 20])
def test_common_pairs_have_the_hits_that_reading_the_text_gives(store, monkeypatch, proximity):
    def placements(pair):
        found = any_order(store, pair, proximity)
        return [(offsets, width, starts.tolist()) for offsets, width, starts in found]

    pairs = list(product([slot for slot, _ in slots_and_tests(store)[:5]], repeat=2))
    expected = list(map(placements, pairs))
    monkeypatch.setattr(matcher, "_COMMON_SHARE", 0)
    monkeypatch.setattr(common_pairs, "_POSITIONS_AT_ONCE", 300)
    assert list(map(placements, pairs)) == expected


def test_phrase_starts_ascend(store):
    expected = [
        position + index
        for position, tokens in positioned(SENTENCES)
        for index, (left, right) in enumerate(pairwise(tokens))
        if (left[2], right[2]) == ("b", "a")
    ]
    assert phrase_starts(store, word_slots(store, "ba")).tolist() == expected
    assert phrase_starts(store, word_slots(store, "bz")).tolist() == []


def test_too_many_hits_or_shapes_are_refused(store, monkeypatch):
    monkeypatch.setattr(matcher, "MAX_HITS", 100)
    assert hit_count(any_order(store, word_slots(store, "b"), 4)) > 100
    with pytest.raises(QueryError, match=r"over \d+ hits"):
        in_order(store, [Step(tag_slot(store, "NN")), Step(any_slot(store), 0, 4)])
    monkeypatch.setattr(matcher, "MAX_SHAPES", 10)
    with pytest.raises(QueryError, match="too many ways"):
        any_order(store, word_slots(store, "abc"), 4)


def test_a_long_shuffled_query_follows_no_dead_ends(tmp_path):
    words = [f"w{number}" for number in range(60)]
    store = store_of(tagged_model(tmp_path, [" ".join(f"{word}/NN" for word in words)]))
    Random(0).shuffle(words)
    assert hit_count(any_order(store, word_slots(store, words), 4)) == 1


def test_typed_words_become_lemmas(tmp_path):
    sentences = [
        *["He/PRP left/VBD/leave early/RB"] * 3,
        "his/PRP$ left/JJ hand/NN",
        "On/IN Jan./NNP 20/CD a/DT well/RB -/HYPH known/VBN/know R&D/NN",
    ]
    store = store_of(tagged_model(tmp_path, sentences))
    assert store.lemmas.take(np.array(lemmas_of(store, "Left"))) == ["leave", "left"]
    assert store.lemmas.take(np.array(lemmas_of(store, "left", "adjective"))) == ["left"]
    assert headwords(store, ["left", "early"], 4) == ["leave", "early"]
    assert headwords(store, ["hand", "left"], 4) == ["hand", "left"]
    assert headwords(store, ["leave", "Nowhere"], 4) == ["leave", "nowhere"]
    assert query_words(store, "jan. 20, well-known R&D.") == ["jan.", "20", "well", "known", "R&D"]


@pytest.mark.parametrize("width", [0, 1, 3, 30])
def test_run_keys_are_equal_only_for_equal_runs(width):
    words = np.random.default_rng(width).choice(3, 70_000, p=[0.01, 0.9, 0.09])
    origins = np.arange(len(words) - width)
    keys = counting.run_keys(words, origins, range(width), np.array([0, 7, 4]), 8)
    runs = (tuple(words[origin : origin + width]) for origin in origins)
    expected = Counter(run if all(run) else None for run in runs)
    assert sorted(counting.tally(keys)[1]) == sorted(expected.values())
    assert (keys == 0).sum() == expected[None]


@pytest.mark.parametrize("size", [0, 100, 5000])
@pytest.mark.parametrize("key_bits", [0, 3, 51, 64])
def test_order_within_is_a_stable_sort_by_owner_and_key(size, key_bits):
    random = np.random.default_rng(size)
    owners = np.sort(random.integers(0, 40, size))
    keys = random.choice(random.integers(0, 2**key_bits, 30, np.uint64), size)
    assert counting.order_within(owners, keys).tolist() == np.lexsort((keys, owners)).tolist()


def test_many_positions_get_the_sentences_that_a_search_gives(store, monkeypatch):
    monkeypatch.setattr(sentence_finder, "_AT_ONCE", 100)
    positions = np.arange(-2, len(store.words) + 70)[:, None] + [0, 1]
    expected = store.sentence_offsets.searchsorted(positions, "right") - 1
    assert store.sentence_of(positions).tolist() == expected.tolist()


@pytest.mark.parametrize(("size", "top"), [(0, 3), (10, 0), (10, 20), (1000, 7), (1000, 600)])
def test_largest_keeps_ties_in_order(size, top):
    values = np.random.default_rng(size).integers(0, 50, size)
    expected = sorted(range(size), key=lambda index: -values[index])[:top]
    assert counting.largest(values, top).tolist() == expected
