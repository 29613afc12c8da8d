"""Patterns, and their agreement with search and the concordance."""

from collections import Counter
from dataclasses import replace
from itertools import permutations
from random import Random

import pytest
from tagged_corpus import positioned, random_sentences, tagged_model

import xgrasp
from xgrasp.errors import ModelError, QueryError
from xgrasp.grasp.patterns import entries
from xgrasp.grasp.patterns.hierarchy import find_patterns
from xgrasp.grasp.results import BRIEF
from xgrasp.results import to_dict

FILLER = "and/CC so/RB " * 72
SENTENCES = [
    "Schools/NNS/school play/VBP an/DT/a important/JJ role/NN in/IN shaping/VBG/shape us/PRP ./.",
    "Schools/NNS/school play/VBP an/DT/a important/JJ role/NN in/IN shaping/VBG/shape us/PRP !/.",
    "(/-LRB- played/VBD/play an/DT/a important/JJ role/NN )/-RRB-",
    f"{FILLER} she/PRP played/VBD/play a/DT key/JJ role/NN",
    "The/DT role/NN played/VBN/play by/IN the/DT state/NN grew/VBD/grow ./.",
    "They/PRP play/VBP",
    "Role/NN models/NNS/model help/VBP ./.",
    "We/PRP provide/VBP teachers/NNS/teacher with/IN books/NNS/book ./.",
    "We/PRP provide/VBP students/NNS/student with/IN books/NNS/book ./.",
    "We/PRP provide/VBP blorps/NNS/blorp with/IN books/NNS/book ./.",
    "On/IN Jan./NNP 20/CD ,/, 1990/CD ,/, the/DT war/NN ended/VBD/end ./.",
    "It/PRP makes/VBZ/make up/RP for/IN the/DT loss/NN ./.",
]
AWKWARD = [
    "a/DT", "an/DT/a", "dog/NN", "dogs/NNS/dog", "book/NN", "of/IN", "w|/IN", "saw/VBD/see",
    "saw/NN", "see/VB", "CD/NNP", "*/SYM", "n./NN", "and|or/CC", ",/,", "$/$", "(x)/LS",
]  # fmt: skip
RANDOM = random_sentences(Random(2), AWKWARD, 400, 12)


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return tagged_model(tmp_path_factory.mktemp("patterns"), SENTENCES)


@pytest.fixture(scope="module")
def random_model(tmp_path_factory):
    return tagged_model(tmp_path_factory.mktemp("random"), RANDOM)


def counts(entries):
    return [(entry.pattern, entry.count) for entry in entries]


@pytest.mark.parametrize("query", ["play role", "role played", "PLAY, Role", "play sth. role"])
def test_the_hierarchy_in_any_form_and_order(model, query):
    found = model.patterns(query)
    assert found.hits == 5
    assert [(each.distance, each.count) for each in found.distances] == [(3, 4), (1, 1)]
    assert counts(found.between) == [("play DT JJ role", 4), ("role play", 1)]
    assert [(each.text, each.count) for each in found.between[0].instances] == [
        ("play an important role", 3),
        ("play a key role", 1),
    ]
    wordings = [each.wording for each in found.between[0].instances]
    assert wordings == ["play an important role", "played a key role"]
    assert [each.instances[0].wording for each in (found.after[1], found.before[0])] == [
        "role played by the",
        "so she played ~ role",
    ]
    assert found.between[0].gloss == "play + article + adjective + role"
    assert counts(found.after) == [("play ~ role IN(in) VBG", 2), ("role play IN(by) DT", 1)]
    assert found.after[0].instances[0].text == "play ~ role in shaping"
    assert counts(found.before) == [("RB PRP play ~ role", 1)]


def test_examples_are_whole_sentences_first_and_never_repeated(model):
    entry = model.patterns("play role", examples=10).between[0]
    assert len(entry.examples) == 3
    assert entry.examples[0] == "Schools play an important role in shaping us ."
    marked = [each.text[slice(*each.spans[0])] for each in entry.citations]
    assert marked == ["play an important role", "played an important role", "played a key role"]
    assert entry.citations[0].document == "doc0"


def test_proximity_and_switches(model):
    assert model.patterns("play role", proximity=2).hits == 1
    assert model.patterns("play role", lexicalize=False).after[0].pattern == "play ~ role IN VBG"
    assert model.patterns("play role", context=1).after[0].pattern == "play ~ role IN(in)"
    plain = model.patterns("provide with", noun_classes=False)
    assert counts(plain.between) == [("provide NNS with", 3)]


def test_a_noun_is_spread_evenly_over_its_classes(model):
    parent, person, cognition = to_dict(model.patterns("provide with", top=1))["between"]
    assert (parent["pattern"], parent["count"], parent["distance"]) == ("provide NNS with", 3, 2)
    assert "parent" not in parent
    assert (person["pattern"], person["count"]) == ("provide NNS[PERSON] with", 1.5)
    assert person["parent"] == "provide NNS with"
    assert person["instances"] == [
        {"text": "provide students with", "count": 1, "wording": "provide students with"},
        {"text": "provide teachers with", "count": 0.5, "wording": "provide teachers with"},
    ]
    assert (cognition["pattern"], cognition["count"]) == ("provide NNS[COGNITION] with", 0.5)
    assert cognition["examples"] == ["We provide teachers with books ."]


def test_the_papers_date_and_adjacent_words(model):
    assert counts(model.patterns("1990 Jan. 20").between) == [("Jan. 20 , 1990", 1)]
    assert counts(model.patterns("make up").after) == [("make up IN(for) DT", 1)]


def test_one_word_leads_to_collocations_and_their_patterns(model):
    found = model.patterns("role")
    assert (found.hits, found.between) == (6, ())
    lead = next(each for each in found.collocations if each.relation == "verb-object")
    assert (lead.collocate, lead.count) == ("play", 4)
    assert lead.patterns.between[0].pattern == "play DT JJ role"
    assert model.patterns("role", collocations=False) == replace(found, collocations=())


@pytest.mark.parametrize("query", ["", "  ", "play unicorn", "扮演", "\x00", "role role"])
def test_nothing_found_is_no_error(model, query):
    found = model.patterns(query)
    assert (found.hits, found.between, found.before, found.after) == (0, (), (), ())


def test_bad_options_are_refused(model):
    with pytest.raises(QueryError, match="top must be from 1"):
        model.patterns("role", top=0)
    with pytest.raises(ModelError, match="`en` is the general"):
        model.patterns("role", corpus="bitext")


def test_counts_equal_brute_force(random_model):
    def written(tokens):
        return [
            f"IN({lemma})".replace("/", r"\/") if tag == "IN" else tag for _, tag, lemma in tokens
        ]

    expected = {"between": Counter(), "before": Counter(), "after": Counter()}
    for _, tokens in positioned(RANDOM):
        for first, last in permutations(range(len(tokens)), 2):
            left, right = tokens[first][2], tokens[last][2]
            if 0 < last - first <= 4 and {left, right} == {"dog", "a"}:
                outline = [left, *["~"] * (last - first > 1), right]
                before, after = written(tokens[:first][-2:]), written(tokens[last + 1 :][:2])
                inside = written(tokens[first + 1 : last])
                expected["between"][" ".join([left, *inside, right])] += 1
                expected["before"][" ".join(before + outline)] += len(before) == 2
                expected["after"][" ".join(outline + after)] += len(after) == 2
    whole = random_model.patterns("a dog", top=10_000, noun_classes=False)
    assert whole.hits == expected["between"].total()
    for side, tallies in expected.items():
        assert dict(counts(getattr(whole, side))) == +tallies
    best = random_model.patterns("a dog", top=3, noun_classes=False)
    assert [each.count for each in best.after] == [n for _, n in expected["after"].most_common(3)]


@pytest.mark.parametrize("query", ["dog", "a dog", "a dog of"])
def test_patterns_are_the_same_described_together_or_alone(random_model, monkeypatch, query):
    together = random_model.patterns(query)
    monkeypatch.setattr(entries, "_HITS_AT_ONCE", 1)
    monkeypatch.setattr("xgrasp.index.threads._LEAST_SIZE", 0)
    assert random_model.patterns(query) == together


@pytest.mark.parametrize(
    "query", ["dog", "a dog", "dog dog", "a dog of", "saw book", "see CD", "* n.", "and/or $", ","]
)
def test_every_pattern_is_a_search_with_the_same_count(random_model, query):
    found = random_model.patterns(query, top=4)
    assert found.before
    for entry in (*found.between, *found.before, *found.after):
        assert random_model.search(entry.pattern).hits == entry.count, entry.pattern
        if "[" not in entry.pattern:
            instance = entry.instances[0]
            lines = random_model.concordance(entry.pattern, instance=instance.text)
            assert lines.hits == instance.count, instance.text


def test_the_bitext_is_a_labelled_fallback(model, sample_model):
    corpora = [model._snapshot.generals["en"], *sample_model._snapshot.corpora]

    def corpus_of(*lemmas):
        found = find_patterns(corpora, " ".join(lemmas), model.settings, BRIEF, lemmas=lemmas)
        return found.corpus, found.hits > 0

    assert corpus_of("play", "role") == ("general", True)
    assert corpus_of("fight", "crime") == ("bitext", True)
    assert corpus_of("fight", "unicorn") == ("general", False)


def test_raw_text_keeps_its_own_characters(write, tmp_path):
    text = write("a.txt", "Tom’s R&D  [draft] doesn’t  play a “key” rôle.")
    raw = xgrasp.index_corpus(text, tmp_path / "raw", vectors=False).model
    for query, match in [
        ("R&D", "R&D"),
        ("doesn't play", "doesn’t  play"),
        ("rôle key", "key” rôle"),
    ]:
        (line,) = raw.concordance(query).lines
        assert line.match == match
        assert (line.left + line.match + line.right).startswith("Tom’s R&D")


def test_the_command(model, run):
    first, blank = run("patterns", "-", "--json", "-m", model.path, stdin="play role\n\n").objects
    assert first == to_dict(model.patterns("play role"))
    assert blank["hits"] == 0
    shown = run("patterns", "play", "role", "--examples", "3", "-m", model.path).stdout
    assert "play DT JJ role (4)" in shown
    assert "she [played a key role]  (tagged.conllu:1, id=doc0)" in shown
    missing = run("patterns", "unicorn", "-m", model.path)
    assert (missing.returncode, missing.stdout) == (0, "")
    assert "No hits" in missing.stderr


@pytest.mark.parametrize(
    ("others", "wording"),
    [
        ("played/VBD/play key/JJ role/NN", "play key role"),
        ("play/VB key/JJ roles/NNS/role", "play key roles"),
    ],
)
def test_wording_prefers_a_verbs_lemma_but_follows_no_slip(tmp_path, others, wording):
    model = tagged_model(tmp_path, ["play/VB key/JJ role/NN", *[others] * 4])
    (instance,) = model.patterns("play role").between[0].instances
    assert (instance.text, instance.count, instance.wording) == ("play key role", 5, wording)


def test_a_rare_acronym_keeps_its_capitals(tmp_path):
    model = tagged_model(tmp_path, ["Fund/VB R&D/NN"])
    assert model.patterns("fund r&d").between[0].pattern == "fund R&D"
    assert model.search("fund _").phrases[0].text == "fund R&D"
