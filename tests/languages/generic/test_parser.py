"""The parser's machinery, and the score of the English weights."""

import numpy as np
import pytest

from alignment.arrays.ragged import Ragged
from xgrasp.languages import get_language
from xgrasp.languages.arcs import LABEL_IDS, distances_in, label_id, labels_in, pack_arcs
from xgrasp.languages.english.annotating import annotate
from xgrasp.languages.generic import parser
from xgrasp.readers.corpus.conllu import read_conllu

ENGLISH = get_language("en")


def test_an_arc_keeps_its_label_but_not_a_head_that_is_too_far():
    labels = np.array([label_id(each) for each in ("dobj", "obl:arg", "nsubj:pass", "pobj")])
    arcs = pack_arcs(np.array([-127, 128, 3, 0]), labels)
    assert distances_in(arcs).tolist() == [-127, 0, 3, 0]
    assert labels_in(arcs).tolist() == [*map(LABEL_IDS.get, ("obj", "obl", "nsubj:pass")), 0]


def test_scores_are_the_sums_of_the_features_rows():
    random = np.random.default_rng(0)
    weights = random.integers(-127, 128, 1024 + parser.ROW, np.int8)
    templates = parser.templates("s0.word b0.tag, s0.tag gap0, b1.word")
    rows, scores = np.zeros(3, np.uint64), np.ones(parser.ROW, np.int16)
    parser.score_actions(random.integers(0, 99, parser.FACTS), templates, weights, rows, scores)
    expected = np.sum([weights[row : row + parser.ROW] for row in rows.tolist()], axis=0)
    assert scores.tolist() == expected.tolist()


@pytest.mark.parametrize("length", [0, 1, 2, 7, 400])
def test_any_run_of_tags_gives_a_forest_within_each_sentence(length):
    tags = np.arange(len(ENGLISH.tagset.names), dtype=np.uint8)
    rows = np.random.default_rng(length).integers(0, len(tags), (20, length))
    arcs = ENGLISH.grammar.parse(Ragged.from_rows(rows.tolist()), ENGLISH.tagset.names, tags)
    assert labels_in(arcs).all()
    heads = np.arange(length) + distances_in(arcs).reshape(20, length)
    assert ((heads >= 0) & (heads < length)).all()
    # Climbing ends at a token that has no head, unless there is a cycle.
    tops = heads
    for _ in range(length):
        tops = np.take_along_axis(heads, tops, axis=1)
    assert (np.take_along_axis(heads, tops, axis=1) == tops).all()


def test_the_english_weights_find_objects(shared_data):
    path = shared_data / "annotated" / "ewt-dev.conllu.xz"
    sentences = [each.words for each in read_conllu(path)]
    texts = [" ".join("".join(row.form.split()) for row in rows) for rows in sentences]
    arcs = annotate(ENGLISH.analysis.cut(texts, raw=False)).arcs
    rows = [row for each in sentences for row in each]
    is_gold = np.array([row.deprel == "obj" for row in rows])
    is_found = labels_in(arcs) == LABEL_IDS["obj"]
    has_head = distances_in(arcs) == [int(row.head) - int(row.id) for row in rows]
    right = (is_gold & is_found & has_head).sum()
    assert right / is_found.sum() > 0.81
    assert right / is_gold.sum() > 0.86
