import random

import numpy as np
import pytest
from linked_bitexts import linked_model

from xgrasp.index.equivalents import Lexicon
from xgrasp.store.characters import CharacterIndex
from xgrasp.translate.find.characters import _chained


def random_tokens(generator):
    lengths = generator.choices([1, 2, 3], k=generator.randint(1, 8))
    return ["".join(generator.choices("天地人和𠮷", k=length)) for length in lengths]


@pytest.fixture(scope="module")
def bitext(tmp_path_factory):
    generator = random.Random(1)
    pairs = [
        (" ".join(f"{token}/1" for token in random_tokens(generator)), f"word{n % 7}/1 number{n}")
        for n in range(150)
    ]
    return linked_model(tmp_path_factory.mktemp("random"), *pairs)._snapshot.bitext


def test_finds_what_a_scan_of_the_characters_finds(bitext):
    store = bitext.source
    tokens = [token or "|" for token in store.lemmas.take(store.word_lemmas[store.words])]
    text = "".join(tokens)
    owners = [position for position, token in enumerate(tokens) for _ in token]
    index = CharacterIndex(bitext.parts["characters"], store)
    generator, hits = random.Random(2), 0
    for _ in range(300):
        query = "".join(generator.choices("天地人和𠮷无", k=generator.randint(1, 5)))
        expected = [
            (
                owners[start],
                owners[end - 1],
                owners[start - 1] < owners[start] and owners[end - 1] < owners[end],
            )
            for start in range(len(text))
            if text[start : (end := start + len(query))] == query
        ]
        found = index.find(query)
        assert sorted(zip(found.first, found.last, found.whole, strict=True)) == sorted(expected)
        hits += len(expected)
    assert hits > 1000


def test_equivalents_count_the_links_in_both_directions(bitext):
    counts = {}
    for segment in range(len(bitext)):
        sides = [
            side.sentences(segment, segment + 1).values for side in (bitext.source, bitext.target)
        ]
        for source, target in bitext.links[segment]:
            pair = (
                bitext.source.word_lemmas[sides[0][source]],
                bitext.target.word_lemmas[sides[1][target]],
            )
            counts[pair] = counts.get(pair, 0) + 1
    sources, targets = np.array(list(counts)).T
    forward, backward = Lexicon(bitext, bitext.source), Lexicon(bitext, bitext.target)
    assert forward.link_counts(sources, targets).tolist() == list(counts.values())
    assert backward.link_counts(targets, sources).tolist() == list(counts.values())
    found = forward.equivalents(int(sources[0]))
    assert dict(zip(found.lemmas, found.counts, strict=True)) == {
        target: count for (source, target), count in counts.items() if source == sources[0]
    }
    assert forward.translations("无") == {}


@pytest.mark.parametrize("seed", range(20))
def test_pieces_are_joined_to_their_nearest(seed):
    generator = random.Random(seed)
    positions = generator.sample(range(100), 40)
    cut = generator.randint(1, 39)
    firsts, seconds = sorted(positions[:cut]), sorted(positions[cut:])
    expected = [
        [first, second]
        for first in firsts
        for second in seconds
        if 1 <= second - first - 1 <= 3 and not any(first < each < second for each in positions)
    ]
    places = [np.array(each)[:, None] for each in (firsts, seconds)]
    assert _chained(places, 1, 3).tolist() == expected
