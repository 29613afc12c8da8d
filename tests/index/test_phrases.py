"""A query is read as the text was, and what is printed can be asked again."""

import pytest
from tagged_corpus import tagged_model

import xgrasp
from xgrasp.grasp.notation import notation_of

AWKWARD = [
    "Mr. Smith cannot sell pens, ink, etc. in the U.S. market.",
    "Mr Jones (the well-known R&D head) didn't, and won't, pay $3.50 at 10:30.",
    "She said “no” to No. 5 and/or the students' so-called plan...",
    "See http://example.com/a_b or write to Dr. O'Brien, e.g. on Jan. 3rd.",
    "It's one's own fault; we're gonna learn C++ in 2020–21.",
]
CITED = [
    "She/PRP kept/VBD/keep her/PRP$ promise/NN",
    "Keep/VB Tom/NNP 's/POS promise/NN",
    "They/PRP keep/VBP a/DT promise/NN",
    "We/PRP enjoyed/VBD/enjoy ourselves/PRP",
    "Take/VB the/DT high/JJ cost/NN into/IN account/NN",
    "He/PRP seems/VBZ/seem able/JJ to/TO swim/VB",
    "I/PRP look/VBP forward/RB to/IN meeting/VBG/meet you/PRP",
    "in/IN the/DT end/NN",
    "in/IN one/CD end/NN",
    "Ann/NNP 's/POS Tom/NNP",
    *["It/PRP lay/VBD/lie there/RB"] * 3,
    "Hens/NNS/hen lay/VBP eggs/NNS/egg",
    *["They/PRP laid/VBD/lay it/PRP"] * 4,
    *["Hens/NNS/hen laid/VBD/lay eggs/NNS/egg"] * 3,
]


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    folder = tmp_path_factory.mktemp("awkward")
    for number, sentence in enumerate(AWKWARD):
        (folder / f"{number}.txt").write_text(sentence, encoding="utf-8")
    files = sorted(folder.glob("*.txt"))
    return xgrasp.index_corpus(files, folder / "model", vectors=False, jobs=1).model


@pytest.fixture(scope="module")
def cited(tmp_path_factory):
    return tagged_model(tmp_path_factory.mktemp("cited"), CITED)


def sentences(model, query, **options):
    lines = model.concordance(query, page_size=1000, **options).lines
    return [line.left + line.match + line.right for line in lines]


def assert_found(model, query, sentence):
    assert sentence in sentences(model, query), query
    assert sentence in sentences(model, query, pattern=True), query
    assert model.hits('"{}"'.format(query.strip('"“”'))).hits, query


@pytest.mark.parametrize("sentence", AWKWARD)
def test_every_word_finds_its_sentence(awkward, sentence):
    for word in sentence.split():
        assert_found(awkward, word, sentence)
        assert awkward.patterns(word, examples=0).hits, word


@pytest.mark.parametrize(("word", "hits"), [("cannot", 1), ("etc", 1), ("Mr", 2), ("no", 1)])
def test_a_word_is_counted_alike_by_every_command(awkward, word, hits):
    commands = awkward.search, awkward.patterns, awkward.concordance, awkward.hits
    assert [command(word).hits for command in commands] == [hits] * 4


def test_the_words_of_the_sample_find_their_sentences(sample_model):
    texts = sample_model._corpus().tokens.texts.tolist()[::40]
    for word, sentence in {word: text for text in texts for word in text.split()}.items():
        if sample_model.concordance(word, page_size=1).hits < 50:
            assert_found(sample_model, word, sentence)


@pytest.mark.parametrize("word", ["role", "promise", "decision", "responsibility"])
def test_what_is_printed_finds_its_sentences_as_often_as_it_says(sample_model, word):
    model = sample_model
    collocations = model.collocations(word, top=1).collocations
    assert collocations
    for collocation in collocations:
        assert collocation.example.text in sentences(model, collocation.phrase)
        found = model.patterns(collocation.phrase, top=2, noun_classes=False)
        assert len(sentences(model, collocation.phrase)) == found.hits
        for entry in (*found.between, *found.before, *found.after):
            assert len(sentences(model, entry.pattern, pattern=True)) == entry.count
            instance = entry.instances[0]
            behind = sentences(model, entry.pattern, instance=instance.text)
            assert len(behind) == instance.count
            assert set(behind) & set(sentences(model, instance.wording))
            assert set(behind) & set(sentences(model, instance.wording, pattern=True))
    notation = notation_of(model._corpus().tokens.language)
    for phrase in model.search(f"_ {word} _", top=5).phrases:
        exact = " ".join(f'"{notation.word(each).notation}"' for each in phrase.text.split())
        behind = sentences(model, exact, pattern=True)
        assert len(behind) == phrase.count
        assert_found(model, phrase.text, behind[0])


@pytest.mark.parametrize(
    ("query", "lemmas", "hits"),
    [
        ("keep one's promise", "keep promise", 3),
        ("keep (sb’s) promise", "keep promise", 3),
        ("keep a promise", "keep promise", 3),
        ("to keep…promise", "keep promise", 3),
        ("enjoy oneself", "enjoy oneself", 1),
        ("take sb/sth into account", "take into account", 1),
        ("be able to do sth.", "able to", 1),
        ("do sb an end", "do an end", 0),
        ("Tom's", "tom 's", 1),
        ("in the end", "in the end", 1),
        ("lay", "lay", 11),
        ("lay it", "lay it", 7),
        ("lay there", "lie there", 3),
    ],
)
def test_patterns_read_a_citation(cited, query, lemmas, hits):
    found = cited.patterns(query)
    assert (" ".join(found.lemmas), found.hits) == (lemmas, hits)
    assert cited.concordance(query).hits == hits


@pytest.mark.parametrize(
    ("query", "matches"),
    [
        ("keep one's promise", ["kept her promise", "Keep Tom's promise"]),
        ("enjoy oneself", ["enjoyed ourselves"]),
        ("take sth into account", ["Take the high cost into account"]),
        ("take … into account", ["Take the high cost into account"]),
        ("look forward to doing sth", ["look forward to meeting"]),
        ("able to do sth", ["able to swim"]),
    ],
)
def test_search_and_hits_fill_placeholders(cited, query, matches):
    lines = cited.concordance(query, pattern=True).lines
    assert [line.match.replace(" 's", "'s") for line in lines] == matches
    assert cited.hits(f'"{query}"').hits == 1


def test_a_dictionary_form_is_its_own_lemma(cited):
    assert [cited.collocations(word).lemma for word in ("lay", "laid")] == ["lay", "lay"]
    assert cited.compare("lie", "lay").counts == (3, 8)
