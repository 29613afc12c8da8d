"""Relations: as the parser finds them, as a file gives them, and read by position."""

import numpy as np
import pytest
from tagged_corpus import store_of

import xgrasp
from xgrasp.index.relations import Relations, arcs_between
from xgrasp.languages.arcs import LABELS
from xgrasp.store.collocations import FIRST, SECOND
from xgrasp.store.tokens import TokenStore

# A sentence, a relation, and all its pairs in that relation.
CASES = [
    ("She has not played a key role.", "verb-object", "play role"),
    ("He read the boy's school book.", "verb-object", "read book"),
    ("It is a small role.", "verb-object", ""),
    ("He left last week.", "verb-object", ""),
    ("I think the plan works.", "verb-object", ""),
    ("Give the boy a chance.", "verb-object", "give chance"),
    ("They carried out the research.", "verb-object", "carry research"),
    ("A choice must soon be made.", "verb-object", "make choice"),
    ("A study of the rain was done.", "verb-object", "do study"),
    ("The price of oil has risen.", "subject-verb", "price rise"),
    ("The choice was made by the staff.", "subject-verb", "staff make"),
    ("The choice was made by the staff.", "verb-preposition", ""),
    ("It depends mainly on you.", "verb-preposition", "depend on"),
    ("They insist on paying.", "verb-preposition", "insist on"),
    ("I want to ask if it is true.", "verb-preposition", ""),
    ("She gave it up.", "phrasal-verb", "give up"),
    ("It is a big old house.", "adjective-noun", "big house, old house"),
    ("I broke a tea cup.", "noun-noun", "tea cup"),
    ("The effect on us was small.", "noun-preposition", "effect on"),
    ("Please pay attention to the road.", "noun-preposition", "attention to"),
    ("I am proud of you.", "adjective-preposition", "proud of"),
    ("We also firmly believe it.", "adverb-verb", "firmly believe"),
    ("They took the threat seriously.", "adverb-verb", "seriously take"),
    ("Unfortunately, the train stopped.", "adverb-verb", ""),
    ("It is not highly likely.", "adverb-adjective", "highly likely"),
]
SENTENCES = list(dict.fromkeys(case[0] for case in CASES))


def indexed(folder, name, text):
    (folder / name).write_text(text, encoding="utf-8")
    return store_of(xgrasp.index_corpus(folder / name, folder / "m", vectors=False, jobs=1).model)


def lemmas(store, positions):
    return store.lemmas.take(store.word_lemmas[store.words[positions]])


def pairs_in(store, sentence, relation):
    found = Relations(store, store.sentence_offsets[[sentence]]).pairs(relation)
    return ", ".join(map(" ".join, zip(*(lemmas(store, side) for side in found), strict=True)))


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return indexed(tmp_path_factory.mktemp("cases"), "cases.txt", "\n\n".join(SENTENCES))


@pytest.mark.parametrize(("sentence", "relation", "pairs"), CASES)
def test_relations(store, sentence, relation, pairs):
    assert pairs_in(store, SENTENCES.index(sentence), relation) == pairs


def test_relations_are_read_by_position(store):
    role, research, choice = (
        store.positions(store.lemma_id(word))[0] for word in ("role", "research", "choice")
    )
    nouns = np.array([[choice, 0], [role, research]])
    relations = Relations(store, nouns)
    verbs = relations.partners("verb-object", SECOND, nouns)
    assert lemmas(store, verbs.ravel()) == ["make", "", "play", "carry"]
    assert (relations.partners("verb-object", FIRST, verbs) == nouns).all()
    assert (relations.heads(nouns) == verbs).all()
    assert lemmas(store, relations.particles(verbs).ravel()) == ["", "", "", "out"]
    assert lemmas(store, relations.dependent(nouns, "det").ravel()) == ["a", "", "a", "the"]
    assert [LABELS[each] for each in relations.labels(nouns[:, 0])] == ["nsubj:pass", "obj"]
    assert relations.hold("verb-object", verbs[1], nouns[1]).all()
    assert not relations.hold("verb-object", verbs[1], nouns[1, ::-1]).any()
    assert not Relations(store, np.arange(0)).pairs("verb-object")[0].size


def test_a_store_without_arcs_is_parsed_when_it_is_asked(store, monkeypatch):
    stored = store.arcs
    monkeypatch.setattr(TokenStore, "arcs", None)
    assert pairs_in(store, 0, "verb-object") == "play role"
    first, stop = store.sentence_offsets[[2, 9]]
    assert arcs_between(store, 2, 9).tolist() == stored[first:stop].tolist()


def test_a_files_own_arcs_are_kept_and_other_sentences_are_parsed(tmp_path):
    def sentence(*arcs):
        words = [("Dogs", "dog", "NNS"), ("chase", "chase", "VBP"), ("cats", "cat", "NNS")]
        return "".join(
            f"{number}\t{form}\t{lemma}\t_\t{tag}\t_\t{head}\t{label}\t_\t_\n"
            for number, ((form, lemma, tag), (head, label)) in enumerate(
                zip(words, arcs, strict=True), 1
            )
        )

    given = [
        sentence((2, "dobj"), (0, "root"), (2, "nsubj:outer")),
        sentence(*[("_", "_")] * 3),
        sentence((2, "dobj"), (0, "ROOT"), (2, "pobj")),
    ]
    store = indexed(tmp_path, "own.conllu", "\n".join(given))
    found = [pairs_in(store, number, "verb-object") for number in range(3)]
    assert found == ["chase dog", "chase cat", "chase cat"]
    assert pairs_in(store, 0, "subject-verb") == "cat chase"
