"""Tags, lemmas and chunks."""

import importlib
import os
import sys
from dataclasses import replace

import numpy as np
import pytest

from xgrasp.errors import UsageError
from xgrasp.languages import get_language
from xgrasp.languages.english.annotating import annotator, complete
from xgrasp.languages.english.lemmatizer import DATA, lemmatize
from xgrasp.languages.tagset import CHUNK_IDS, CHUNKS
from xgrasp.settings import load_settings

ENGLISH = get_language("en")
TAGS, TAG_IDS = ENGLISH.tagset.names, ENGLISH.tagset.ids


def analyze(text, **settings):
    return ENGLISH.analysis.analyze([text], load_settings({"text": settings}).text)


def tags_of(tokens):
    return " ".join(TAGS[tag] for tag in tokens.tags[tokens.sentences.values])


def lemmas_of(tokens):
    return " ".join(tokens.lemmas[word] for word in tokens.sentences.values)


def tagged(text):
    """Return `word/TAG word/TAG` as tokens that lack lemmas and chunks."""
    forms, tags = zip(*(token.split("/") for token in text.split()), strict=True)
    tokens = ENGLISH.analysis.cut([" ".join(forms)], raw=False)
    by_form = dict(zip(forms, tags, strict=True))
    word_tags = np.array([TAG_IDS[by_form[form]] for form in tokens.forms], np.uint8)
    return replace(tokens, tags=word_tags, lemmas=[""] * len(word_tags))


def bracketed(tokens):
    phrases = []
    for word, chunk in zip(tokens.sentences.values, tokens.chunks, strict=True):
        label, form = CHUNKS[chunk], tokens.forms[word]
        if label.startswith("I"):
            phrases[-1] = f"{phrases[-1][:-1]} {form}]"
        else:
            phrases.append(form if label == "O" else f"[{label[2:]} {form}]")
    return " ".join(phrases)


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ("She plays a role in the plays.", "PRP VBZ DT NN IN DT NNS ."),
        ("Place an order.", "VB DT NN ."),
        ("Book a room and water the plants!", "VB DT NN CC VB DT NNS ."),
        ("I want to go to school", "PRP VBP TO VB IN NN"),
        ("tom has made up a story in london", "NNP VBZ VBN RP DT NN IN NNP"),
        ("It's a long-term plan, isn't it?", "PRP VBZ DT JJ NN , VBZ RB PRP ."),
        ("They were blorfing the snarkles glumpily.", "PRP VBD VBG DT NNS RB ."),
    ],
)
def test_tags(text, tags):
    assert tags_of(analyze(text)) == tags


def test_contractions_have_the_lemmas_of_full_words():
    tokens = analyze("I can’t, he won't; she's been told it's Tom's")
    assert lemmas_of(tokens) == "I can not , he will not ; she have be tell it be Tom 's"


def test_moses_tokens_are_read_as_the_words_they_stand_for():
    text = "tom &apos;s team won , but we won &apos;t and don &apos;t care"
    tokens = analyze(text, tokens="verbatim")
    assert [tokens.forms[word] for word in tokens.sentences.values] == text.split()
    assert lemmas_of(tokens) == "tom 's team win , but we will not and do not care"


def test_a_reading_does_not_look_into_the_next_sentence():
    settings = load_settings({"text": {"tokens": "verbatim"}}).text
    assert lemmas_of(ENGLISH.analysis.analyze(["we won", "", "'t"], settings)) == "we win not"


@pytest.mark.parametrize(
    ("tag", "pairs"),
    [
        ("NNS", "roles:role boxes:box cities:city movies:movie children:child leaves:leaf"),
        ("NNS", "species:species years:year heroes:hero shoes:shoe buses:bus goods:goods"),
        ("NNS", "policemen:policeman NGOs:NGO Dogs:dog snarkles:snarkle"),
        ("VBZ", "goes:go does:do has:have is:be tries:try uses:use watches:watch dies:die"),
        ("VBD", "hoped:hope hopped:hop found:find saw:see lay:lie put:put agreed:agree"),
        ("VBN", "been:be left:leave re-elected:re-elect co-written:co-write vlogged:vlog"),
        ("VBG", "singing:sing dying:die making:make being:be seeing:see gamifying:gamify"),
        ("VB", "found:found saw:saw Lay:lay"),
        ("JJR", "better:good bigger:big happier:happy later:late more:more"),
        ("JJ", "Chinese:Chinese Big:big interested:interested"),
        ("NNPS", "Americans:American"),
    ],
)
def test_lemmas(tag, pairs):
    expected = dict(pair.split(":") for pair in pairs.split())
    assert {form: lemmatize(form, tag) for form in expected} == expected


def test_an_unknown_compound_is_inflected_like_its_head():
    lemmas = [lemmatize(form, "NNS") for form in ("coronaviruses", "megahouses")]
    assert lemmas == ["coronavirus", "megahouse"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "It/PRP has/VBZ not/RB yet/RB played/VBN a/DT very/RB big/JJ role/NN in/IN it/PRP",
            "[NP It] [VP has not yet played] [NP a very big role] [PP in] [NP it]",
        ),
        (
            "We/PRP want/VBP to/TO take/VB Tom/NNP 's/POS advice/NN today/NN",
            "[NP We] [VP want] [VP to take] [NP Tom 's advice] [NP today]",
        ),
        (
            "Give/VB up/RP all/PDT the/DT growing/VBG costs/NNS because/IN of/IN this/DT",
            "[VP Give] up [NP all the growing costs] [PP because of] [NP this]",
        ),
        (
            "If/IN it/PRP has/VBZ increased/VBN costs/NNS with/IN increased/VBN pay/NN",
            "If [NP it] [VP has increased] [NP costs] [PP with] [NP increased pay]",
        ),
        (
            "Make/VB cities/NNS safe/JJ by/IN fighting/VBG new/JJ and/CC old/JJ crime/NN",
            "[VP Make] [NP cities] safe [PP by] [VP fighting] [NP new and old crime]",
        ),
        (
            "Go/VB to/TO a/DT long/JJ -/HYPH term/NN job/NN",
            "[VP Go] [PP to] [NP a long - term job]",
        ),
    ],
)
def test_chunks(text, expected):
    assert bracketed(complete(tagged(text))) == expected


def test_a_chunk_ends_with_its_sentence():
    tokens = ENGLISH.analysis.analyze(["I like tea", "", "Coffee is good"], load_settings().text)
    assert CHUNKS[tokens.chunks[3]] == "B-NP"


def test_completing_keeps_what_is_given():
    tokens = tagged("She/NN played/ roles/")
    chunks = np.array([0, CHUNK_IDS["B-PP"], 0], np.uint8)
    completed = complete(replace(tokens, lemmas=["", "", "part"], chunks=chunks))
    assert tags_of(completed) == "NN VBD NNS"
    assert lemmas_of(completed) == "she play part"
    assert completed.chunks.tolist() == chunks.tolist()


def test_the_data_is_small():
    assert sum(path.stat().st_size for path in DATA.iterdir()) < 15_000_000


def test_without_spacy_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    with pytest.raises(UsageError, match="extra `spacy`"):
        annotator("spacy:en_core_web_sm")


def test_spacy_labels_our_tokens(tmp_path):
    spacy = importlib.import_module("spacy") if "CI" in os.environ else pytest.importorskip("spacy")
    with pytest.raises(UsageError, match="no model"):
        annotator("spacy:absent")
    spacy.util.fix_random_seed(0)
    pipeline = spacy.blank("en")
    pipeline.to_disk(tmp_path / "blank")
    with pytest.raises(UsageError, match="no English tagger"):
        annotator(f"spacy:{tmp_path / 'blank'}")

    # It learns one sentence by heart, with a tag and a lemma that our own tagger would not give.
    pipeline.add_pipe("tagger")
    ruler = pipeline.add_pipe("attribute_ruler")
    sentence = spacy.tokens.Doc(pipeline.vocab, words=["She", "did", "n't", "play", "roles", "."])
    tags = ["PRP", "VBD", "RB", "VB", "NNPS", "XX"]
    examples = [spacy.training.Example.from_dict(sentence, {"tags": tags})]
    optimizer = pipeline.initialize(lambda: examples)
    for _ in range(20):
        pipeline.update(examples, sgd=optimizer)
    ruler.add([[{"ORTH": "roles"}]], {"LEMMA": "part"})
    pipeline.to_disk(tmp_path / "tagger")

    tokens = analyze("She didn’t play roles.", annotator=f"spacy:{tmp_path / 'tagger'}")
    assert tags_of(tokens) == "PRP VBD RB VB NNPS ."
    assert bracketed(tokens) == "[NP She] [VP did n't play] [NP roles] ."
    assert lemmas_of(tokens) == "she do not play part ."
