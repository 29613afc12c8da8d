import shutil

import pytest
from corpus_building import indexed

from xgrasp.errors import DataError, UsageError
from xgrasp.languages import get_language
from xgrasp.languages.english.other_tagsets import TAGSETS
from xgrasp.languages.english.tagset import TAGS
from xgrasp.readers.corpus.conllu import read_conllu


def tabbed(text):
    """Turn the spaces of token lines into tabs."""
    lines = [line.strip() for line in text.strip().split("\n")]
    return [line if line.startswith(("#", "<")) else line.replace(" ", "\t") for line in lines]


# "tea" as a verb with the lemma "coffee" shows that nothing is annotated again.
CONLLU = tabbed("""
    # newdoc id = first
    # text = I  won't tea.
    1 I I PRON PRP _ 4 nsubj _ _
    2-3 won't _ _ _ _ _ _ _ _
    2 will will AUX MD _ 4 aux _ _
    3 not not PART RB _ 4 advmod _ _
    4 tea coffee VERB VB _ 0 root _ SpaceAfter=No
    4.1 drink drink VERB VB _ _ _ _ _
    5 . . PUNCT . _ 4 punct _ _

    # newdoc
    1-2 Tom's _ _ _ _ _ _ _ _
    1 Tom Tom PROPN NNP _ 3 nmod _ _
    2 's 's PART POS _ 1 case _ _
    3 roles _ NOUN NNS _ 0 root _ SpaceAfter=No
    4 ! ! PUNCT . _ 3 punct _ _
""")
BNC = """<bncDoc xml:id="A00"><teiHeader><title>Not this</title></teiHeader><wtext><p>
<s n="1"/><s n="2"><c c5="PUQ">‘</c><w c5="NN2" hw="cure">Cures </w><w c5="VHB" hw="have">have</w>
<w c5="VVN-VVD" hw="come">come </w><mw c5="PRP"><w c5="AVP" hw="out">out </w><w c5="PRF"
hw="of">of </w></mw><hi><w c5="NP0" hw="r&amp;d">R&amp;D</w></hi><c c5="PUN">.</c></s></p></wtext>
</bncDoc>"""


def test_conllu_keeps_its_annotation_text_and_documents(write):
    corpus = indexed(write("a", *CONLLU))
    assert corpus.documents == [("first", ["I  won't tea."]), ("a:11", ["Tom's roles!"])]
    assert corpus.annotation(0) == "I/i/PRP will/will/MD not/not/RB tea/coffee/VB ././."
    assert corpus.annotation(1) == "Tom/tom/NNP 's/'s/POS roles/role/NNS !/!/."
    assert corpus.written(1) == ["Tom", "'s", "roles", "!"]
    assert corpus.chunks(1) == "B-NP I-NP I-NP O"


def test_conllu_is_written_as_it_was_read(write):
    assert "".join(map(str, read_conllu(write("a", *CONLLU)))) == "\n".join([*CONLLU, "", ""])


def test_conllu_with_only_universal_tags(write):
    words = "Her she PRON Poss=Yes|dogs dog NOUN _|had have AUX _|seen see VERB _|bigger big ADJ _"
    rows = [word.split() for word in f"{words}|, , PUNCT _".split("|")]
    lines = [
        f"{number}\t{form}\t{lemma}\t{tag}\t_\t{features}\t_\t_\t_\t_"
        for number, (form, lemma, tag, features) in enumerate(rows, 1)
    ]
    assert indexed(write("a.conllu", *lines)).tags(0) == "PRP$ NNS VBD VBN JJR ,"


@pytest.mark.parametrize("line", ["just words", "3", "x\ttea", "\ttea\t_", "<s>", "3" + "\t_" * 10])
def test_a_broken_conllu_line_is_named(write, line):
    with pytest.raises(DataError, match=r"a\.conllu, line 5: CoNLL-U has ten columns"):
        indexed(write("a.conllu", *CONLLU[:4], line, *CONLLU[4:]))


@pytest.mark.parametrize("indent", ["\t", " \t ", "\u3000"])
def test_indented_conllu_loses_no_word(write, indent):
    corpus = indexed(write("a.conllu", *(indent + line for line in CONLLU)))
    assert corpus.arrays == indexed(write("a.conllu", *CONLLU)).arrays


def test_conllu_without_blank_lines_keeps_its_sentences_and_documents(write):
    corpus = indexed(write("a.conllu", *filter(None, CONLLU)))
    assert corpus.documents == [("first", ["I  won't tea."]), ("a.conllu:10", ["Tom's roles!"])]


@pytest.mark.parametrize(
    ("comment", "text"),
    [
        ("# text = Café  in New York's", "Café  in New York's"),
        ("# text = Other words", "Café in New York 's"),
        ("# text_en = Caféin New York's", "Café in New York 's"),
    ],
)
def test_conllu_s_text_is_shown_only_if_it_has_the_tokens(write, comment, text):
    written = ["Café", "in", "New York", "'s"]
    rows = [f"{number}\t{form}" for number, form in enumerate(written, 1)]
    corpus = indexed(write("a.conllu", "1\tThe\t_\tDET", "", comment, *rows))
    assert (corpus.texts[1], corpus.written(1)) == (text, written)


def test_conllu_with_only_comments_is_empty(write):
    with pytest.raises(DataError, match="is empty"):
        indexed(write("a.conllu", "# newdoc", "# text = Tea."))


@pytest.mark.parametrize(
    "columns",
    [
        "{form} {penn} {lemma}",
        "{form} {lemma} {penn}",
        "{form} {treetagger} {lemma}-x",
        "{form} {lower} {claws5} {lemma}",
        "{form} {lemma} {claws7} -",
        "{number} {form} {lemma} {universal} {penn}",
        "{form} {universal} {lemma}",
        "{form} {penn}",
        "{penn} O {form}",
    ],
)
def test_a_vertical_file_s_columns_and_tagset_are_found(write, columns):
    names = ("form", "lemma", "penn", "treetagger", "claws5", "claws7", "universal")
    table = tabbed("""
        She she PRP PP PNP PPHS1 PRON
        has have VBZ VHZ VHZ VHZ AUX
        taken take VBN VVN VVN VVNv VERB
        roles role NNS NNS NN2 NN2 NOUN
        in in IN IN PRP II ADP
        Rome Rome NNP NP NP0 NP1t PROPN
        . . . SENT PUN YF PUNCT
    """)
    rows = [dict(zip(names, line.split("\t"), strict=True)) for line in table]
    lines = [
        columns.format(**row, number=number, lower=row["form"].lower())
        for number, row in enumerate(rows, 1)
    ]
    corpus = indexed(write("a.txt", *tabbed("\n".join(lines))))
    assert corpus.texts == ["She has taken roles in Rome."]
    assert corpus.annotation(0) == (
        "She/she/PRP has/have/VBZ taken/take/VBN roles/role/NNS in/in/IN Rome/rome/NNP ././."
    )


VERTICAL = tabbed("""
    <corpus>
    <doc id="R&amp;D">
    <text>
    <s id="1">
    &lt; SYM <unknown>
    tea VB coffee
    . SENT .
    ( ( (
    Café NP <unknown>
    ) ) )
    </s>
    </text>
    </doc>
    <doc>
    </doc>
    <doc title='Second one' n=2>
    <s>
    It PP it
    <hi rend="bold">
    is VBZ be
    </hi>
    n't RB not
    </s>
    </doc>
""")


@pytest.mark.parametrize("end", ["", "\r", " ", "\t", "\n"])
def test_vertical_markup_gives_sentences_and_documents(write, end):
    corpus = indexed(write("a.vrt", *(line + end for line in VERTICAL)))
    assert corpus.documents == [("R&D", ["< tea. (Café)"]), ("Second one", ["It isn't"])]
    assert corpus.annotation(0) == "</</SYM tea/coffee/VB ././. (/(/-LRB- Café/café/NNP )/)/-RRB-"
    assert corpus.written(0) == ["<", "tea", ".", "(", "Café", ")"]


def test_without_sentence_marks_a_full_stop_ends_a_sentence_with_its_quote(write):
    lines = tabbed("""
        " ``
        <g/>
        Go VB
        <g/>
        ! .
        <g/>
        " ''
        We PRP
        went VBD
        . .
        <p>
        Fine JJ
        <p>
        Yes UH
    """)
    assert indexed(write("a", *lines)).texts == ['"Go!"', "We went .", "Fine", "Yes"]


def test_genia_keeps_its_chunks(write):
    lines = tabbed("""
        Strong strong JJ B-ADJP O
        tea tea NN I-NP B-protein
        cups cup NNS B-NP O
        broke break VBD B-VP O

        Cups cup NNS B-NP O
    """)
    corpus = indexed(write("a.tsv", *lines))
    assert corpus.texts == ["Strong tea cups broke", "Cups"]
    assert corpus.chunks(0) == "O B-NP B-NP B-VP"


def test_columns_may_be_parted_by_spaces_but_not_by_commas(write):
    lines = ["Tea NN B-NP", "cups VBZ B-VP", ". . O"]
    assert indexed(write("a.txt", *lines)).annotation(0) == "Tea/tea/NN cups/cup/VBZ ././."
    with pytest.raises(DataError, match="save it with tabs"):
        indexed(write("b.txt", *(line.replace(" ", ",") for line in lines)))


def test_comments_above_a_vertical_file_are_not_tokens(write):
    lines = ["# Exported: 2020", "Tea\tNN", "cups\tVBZ", ".\t."]
    assert indexed(write("a.txt", *lines)).texts == ["Tea cups."]


@pytest.mark.parametrize("line", ["WE PLAY", "Tea is good .", "I LIKE IT", "Say YES", "Yes, I do."])
def test_short_sentences_are_not_taken_for_columns(write, line):
    assert indexed(write("a.txt", *[line] * 5)).texts == [line] * 5


def test_unknown_tags_are_refused_until_columns_are_named(write):
    path = write("a.vert", *tabbed("Dogs sb.pl dog\nbarked vb.pt bark\n. tegn ."))
    with pytest.raises(DataError, match="--columns word"):
        indexed(path)
    with pytest.raises(UsageError, match="must have word"):
        indexed(path, columns="2,1")
    assert indexed(path, columns="word,-,lemma").annotation(0) == (
        "Dogs/dog/NNS barked/bark/VBD ././."
    )


def test_a_vertical_sentence_too_long_to_store_is_cut(write):
    corpus = indexed(write("a.vrt", *["teacups\tNNS"] * 10_000))
    assert [len(corpus.written(sentence)) for sentence in (0, 1)] == [8192, 1808]
    assert set(corpus.written(0)) == {"teacups"}


def test_bnc_xml(write):
    corpus = indexed(write("A00.xml", BNC))
    assert corpus.documents == [("A00", ["‘Cures have come out of R&D."])]
    assert corpus.annotation(0) == (
        "'/'/`` Cures/cure/NNS have/have/VBP come/come/VBN out/out/RP of/of/IN R&D/r&d/NNP ././."
    )


def test_bnc_xml_reads_no_entities_and_must_be_whole(write):
    secret = write("secret.txt", "hidden")
    declared = f'<!DOCTYPE bncDoc [<!ENTITY x SYSTEM "{secret.as_uri()}">]>'
    with pytest.raises(DataError, match="not well-formed"):
        indexed(write("a.xml", declared, BNC.replace("Cures", "&x;")))
    with pytest.raises(DataError, match="cut short"):
        indexed(write("b.xml", BNC[:250]))


@pytest.mark.parametrize("lines", [[*CONLLU, ""], VERTICAL, [BNC]], ids=["conllu", "vrt", "bnc"])
def test_blocks_and_shards_do_not_change_the_store(write, tiny_blocks, lines):
    paths = write("a", *lines * 30), write("b", *lines)
    whole = indexed(*paths)
    tiny_blocks()
    assert indexed(*paths).arrays == whole.arrays


def test_every_mapped_tag_is_a_penn_tag():
    convert = get_language("en").other_tagsets.convert
    forms = ("tea", "whose", ".", "to", "bigger", "biggest", "going")
    for name, table in (TAGSETS | {"coca": ["nn1", "y", "vvd_vvn@"]}).items():
        assert {convert(tag, name, form, "go") for tag in table for form in forms} <= set(TAGS[1:])


@pytest.mark.parametrize(
    ("name", "documents", "tokens", "start"),
    [
        ("ewt_mwt_empty_nodes.conllu", 3, 360, "He/he/PRP could/could/MD be/be/VB"),
        ("genia_excerpt.tsv", 1, 12, "Preoperative/preoperative/JJ diagnosis/diagnosis/NN"),
        ("gum_vertical_art.xml", 1, 752, "Aesthetic/aesthetic/JJ Appreciation/appreciation/NN"),
        ("susanne_first2docs.vert", 2, 1009, "The/the/DT Fulton/fulton/NNP County/county/NN"),
    ],
)
def test_real_files(shared_data, tmp_path, name, documents, tokens, start):
    corpus = indexed(shutil.copyfile(shared_data / "formats" / name, tmp_path / name))
    assert (corpus.store.document_count, corpus.store.token_count) == (documents, tokens)
    assert corpus.annotation(0).startswith(start)


@pytest.mark.parametrize("header", [[], ["lemma\tpos\tword"]])
def test_a_vertical_file_may_put_its_lemmas_first(write, header):
    rows = tabbed("she PRP She\nplay VBD played\nrole NNS roles\n. . .")
    corpus = indexed(write("a.vert", *header, *rows))
    assert corpus.annotation(0) == "She/she/PRP played/play/VBD roles/role/NNS ././."
