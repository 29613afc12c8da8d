"""Main patterns and confusable words, on sentences that the built-in parser reads."""

import pytest

import xgrasp

SENTENCES = {
    "We look forward to seeing you.": 5,
    "She looks forward to the party.": 3,
    "I look forward to meeting her to talk.": 1,
    "They suggest that we should leave.": 4,
    "He suggested a plan.": 2,
    "They provided us with food.": 3,
    "I write to her.": 2,
    "I want to write.": 3,
    "We have much time.": 3,
    "I saw it many times.": 4,
    "We need fewer cars.": 2,
    "We need a few days.": 2,
    "We need less money.": 3,
    "She sings well.": 3,
    "It is a good idea.": 2,
    "It is a powerful tool.": 25,
    "It is a powerfull tool.": 1,
}


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    path = tmp_path_factory.mktemp("grammar") / "text.txt"
    path.write_text("".join(f"{text}\n\n" * count for text, count in SENTENCES.items()))
    return xgrasp.index_corpus(path, path.with_name("model"), vectors=False, jobs=1).model


@pytest.mark.parametrize(
    ("query", "uses", "patterns"),
    [
        (
            "look forward to",
            9,
            {"look forward to + -ing form": 6, "look forward to + noun phrase": 3},
        ),
        ("suggest", 6, {"suggest + that + clause": 4, "suggest + noun phrase": 2}),
        ("with provide", 3, {"provide + noun phrase + with + noun phrase": 3}),
        ("write to", 2, {"write to + noun phrase": 2}),
        ("a", 0, {}),
    ],
)
def test_main_patterns(model, query, uses, patterns):
    found = model.patterns(query)
    assert (found.uses, {each.pattern: each.count for each in found.main}) == (uses, patterns)
    assert [each.pattern for each in found.main] == list(patterns)


def test_the_main_patterns_lead(model, run):
    lines = run("patterns", "look forward to", "-m", model.path).stdout.splitlines()
    assert lines[2:5] == [
        "Main patterns (9 uses)",
        "   67%  look forward to + -ing form (6)",
        "        look forward to seeing (5), look forward to meeting (1)",
    ]


@pytest.mark.parametrize(
    ("words", "parts", "phrases"),
    [
        (("much", "many"), ("adjective", "adjective"), ["much time", "many times"]),
        (("fewer", "less"), ("adjective", "adjective"), ["fewer cars", "less money"]),
        (("good", "well"), ("adjective", "adverb"), ["good idea", "sing well"]),
    ],
)
def test_confusable_words(model, words, parts, phrases):
    found = model.compare(*words)
    assert (found.lemmas, found.parts_of_speech, found.rare) == (words, parts, ())
    assert [each.phrase for each in (*found.first, *found.second)] == phrases


def test_a_very_rare_word_is_named(model):
    assert model.compare("powerful", "powerfull").rare == ("powerfull",)
