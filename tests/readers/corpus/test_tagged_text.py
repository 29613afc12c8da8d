"""Other taggers' output, and what annotated files say of their documents and arcs."""

import pytest
from corpus_building import indexed, records, tagged

from xgrasp.languages import get_language
from xgrasp.languages.arcs import LABELS, distances_in, labels_in

PENN = get_language("en").tagset.names


def read(path, **options):
    """Each sentence's text and tags."""
    tokens, _ = tagged(path, **options)
    tags = [
        [PENN[tokens.tags[word]] for word in tokens.sentences[at]]
        for at in range(len(tokens.texts))
    ]
    return [(text, " ".join(own)) for text, own in zip(tokens.texts, tags, strict=True)]


@pytest.mark.parametrize(
    "lines",
    [
        ["She_PRP did_VBD n't_RB go_VB ._.", "Tom_NNP 's_POS tea_NN"],
        ["She/PRP did/VBD n't/RB go/VB ./. Tom/NNP 's/POS tea/NN"],
        ["=====", "[ She/PRP ]", "did/VBD n't/RB", "go/VB ./. ", "", "[ Tom/NNP 's/POS tea/NN ]"],
        ["<s>", "She_PPHS1 did_VDD n't_XX", "go_VVI ._.", "</s>", "<s>Tom_NP1 's_GE tea_NN1</s>"],
        ["She_PNP did_VDD n't_XX0 go_VVI ._PUN", "Tom_NP0 's_POS tea_NN1"],
        ["", "\tShe/pps didn't/dod* go/vb ./.", "Tom's/np$-tl tea/nn-hl"],
        ["She|she|PRP did|do|VBD n't|not|RB go|go|VB .|.|.", "Tom|Tom|NNP 's|'s|POS tea|tea|NN"],
    ],
    ids=["stanford", "paragraph", "treebank", "claws7", "claws5", "brown", "moses"],
)
def test_words_with_their_tags_attached(write, lines):
    assert read(write("a.txt", *lines)) == [
        ("She didn't go.", "PRP VBD RB VB ."),
        ("Tom's tea", "NNP POS NN"),
    ]


@pytest.mark.parametrize(
    "line", ["and/or his/her", "See a_b c_d and e_f.", "src/a.py src/b.py docs/c.md", "go_TO it_TO"]
)
def test_text_with_slashes_is_not_taken_for_tagged(write, line):
    assert records(write("a.txt", line)) == [(None, f"{line}\n")]


@pytest.mark.parametrize("form", ["{}/{} ", "{}\t{}\n"])
def test_unknown_tags_do_not_become_words(write, form):
    words = ["the tea is hot", "a dog was here", "this cat has left", "that man did well"] * 4
    tags = ["art", "sub", "vrb", "oth"]
    lines = ["".join(map(form.format, sentence.split(), tags)) for sentence in words]
    corpus = indexed(write("a.txt", *lines))
    assert (corpus.texts, corpus.tags(0)) == (words, "DT NN VBZ JJ")
    assert "no tagset that xgrasp knows" in corpus.notices[0]


COCA = """@@7||fo <p>|<p>|null She|she|pphs1 said|say|vvd_vvn@ "||" Go|go|vv0 !||! "||" We|we|ppis2
    @|@|ii @|@|ii left|leave|vvd .|.|y ##8||fo Out|out|ii21 of|of|ii22 tea|tea|nn1"""


@pytest.mark.parametrize("numbers", ["", "7\t100\t"])
def test_coca_s_words_lemmas_and_tags(write, numbers):
    path = write("wlp.txt", *(numbers + row.replace("|", "\t") for row in COCA.split()))
    corpus = indexed(path)
    assert corpus.documents == [("7", ['She said "Go!"', "We", "left."]), ("8", ["Out of tea"])]
    assert corpus.annotation(2) == "left/leave/VBD ././."
    assert corpus.origins[1] == {"input": "wlp.txt", "line": 14, "id": "8"}


def test_coca_s_plain_text_has_a_document_a_line(write):
    corpus = indexed(write("a.txt", "@@7 <h> Tea <p> It is hot .", "@@8 We left ."))
    assert corpus.documents == [("7", ["Tea", "It is hot ."]), ("8", ["We left ."])]


def test_an_outer_element_gives_its_attributes_to_all_within(write):
    text = ["tea\tNN", "</text>"]
    lines = ['<doc id="a" year="1999">', '<text n="1">', *text, '<text n="2">', *text, "</doc>"]
    corpus = indexed(write("a.vrt", *lines, "<doc>", "<text>", *text))
    assert corpus.origins == [
        {"input": "a.vrt", "line": 2, "id": "a", "year": "1999", "n": "1"},
        {"input": "a.vrt", "line": 5, "id": "a", "year": "1999", "n": "2"},
        {"input": "a.vrt", "line": 10},
    ]


def conllu(*words):
    rows = (word.split() for word in words)
    return [f"{id}\t{form}\t_\tX\t_\t_\t{head}\t{label}\t_\t_" for id, form, head, label in rows]


def test_conllu_s_fields_are_its_document_s_comments(write):
    comments = ["newdoc id = a", "global.Entity = x", "genre = news", "sent_id = 1", "s_type = q"]
    lines = [f"# {comment}" for comment in [*comments, "meta::year = 2001"]]
    _, [_, (_, start)] = tagged(write("a.conllu", *lines, *conllu("1 Tea 0 root")))
    assert start.fields == {"id": "a", "genre": "news", "year": "2001"}


def test_conllu_keeps_its_arcs_where_they_are_sound(write):
    sound = conllu("1-2 Don't _ _", "1 Do 3 aux", "2 n't 3 neg", "3 go 0 root", "3.1 go _ _")
    lines = [*sound, "", *conllu("1 Go 9 dep"), "", *conllu("1 Go 0 root", "3 on 1 advmod")]
    path = write("a.conllu", *lines)
    arcs = tagged(path)[0].arcs
    assert distances_in(arcs).tolist() == [2, 1, 0, 0, 0, 0]
    assert [LABELS[label] for label in labels_in(arcs)] == ["aux", "advmod", "root", "", "", ""]
    assert indexed(path).store.arcs[1:4].tolist() == arcs[:3].tolist()


def test_a_tagged_corpus_of_a_language_without_spaces(write):
    words = ["他\tPRON", "用\tVERB", "New\tX", "York\tX", "。\tPUNCT", "這\tPRON", "好\tADJ"]
    corpus = indexed(write("a.vrt", *words), lang="zh")
    assert corpus.texts == ["他用New York。", "這好"]
    assert corpus.annotation(1).startswith("這/这/")
