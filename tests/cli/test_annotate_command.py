"""`xgrasp annotate` and `xgrasp eval tagger`."""

import pytest

from xgrasp import annotate, annotate_file, evaluate_tagger
from xgrasp.errors import DataError


def conllu(*lines):
    return [line if line.startswith("#") else line.replace(" ", "\t") for line in lines]


GOLD = conllu(
    "# text = I don't like cats.",
    "1 I I PRON PRP _ 4 nsubj _ _",
    "2-3 don't _ _ _ _ _ _ _ _",
    "2 do do AUX VBP _ 4 aux _ _",
    "3 n't not PART RB _ 4 advmod _ Chunk=O",
    "4 like like VERB IN _ 0 root _ _",
    "4.1 like like VERB VB _ _ _ _ _",
    "5 cats cats NOUN NNS _ 4 obj _ SpaceAfter=No",
    "6 . . PUNCT . _ 4 punct _ _",
    "",
)


def test_text_from_standard_input(run):
    done = run("annotate", "-", stdin="She won.\nGo!")
    assert done.stdout.splitlines() == conllu(
        "# sent_id = 1",
        "# text = She won.",
        "1 She she _ PRP _ _ _ _ Chunk=B-NP",
        "2 won win _ VBD _ _ _ _ Chunk=B-VP|SpaceAfter=No",
        "3 . . _ . _ _ _ _ Chunk=O",
        "",
        "# sent_id = 2",
        "# text = Go!",
        "1 Go go _ VB _ _ _ _ Chunk=B-VP|SpaceAfter=No",
        "2 ! ! _ . _ _ _ _ Chunk=O",
        "",
    )


def test_conllu_keeps_all_but_its_tags_lemmas_and_chunks(write):
    (sentence,) = annotate_file(write("gold.txt", *GOLD))
    assert str(sentence).splitlines() == conllu(
        "# text = I don't like cats.",
        "1 I I PRON PRP _ 4 nsubj _ Chunk=B-NP",
        "2-3 don't _ _ _ _ _ _ _ _",
        "2 do do AUX VBP _ 4 aux _ Chunk=B-VP",
        "3 n't not PART RB _ 4 advmod _ Chunk=I-VP",
        "4 like like VERB VB _ 0 root _ Chunk=I-VP",
        "4.1 like like VERB VB _ _ _ _ _",
        "5 cats cat NOUN NNS _ 4 obj _ Chunk=B-NP|SpaceAfter=No",
        "6 . . PUNCT . _ 4 punct _ Chunk=O",
        "",
    )


def test_a_conllu_word_may_have_a_space(write):
    (sentence,) = annotate_file(write("a.conllu", "1\t10 000" + "\t_" * 8, "2\tcats" + "\t_" * 8))
    assert [(row.form, row.xpos) for row in sentence.rows] == [("10 000", "CD"), ("cats", "NNS")]


def test_pretokenized_lines_are_sentences(write):
    sentences = annotate_file(write("a.txt", "it rains . we stay", "", "ok."), pretokenized=True)
    assert [len(sentence.rows) for sentence in sentences] == [5, 1]


def test_json_lines_are_documents(write):
    path = write("a.jsonl", '{"id": 1, "text": "A title\\nIt rains"}', "", '{"text": "We stay."}')
    texts = [sentence.comment("text") for sentence in annotate_file(path)]
    assert texts == ["A title", "It rains", "We stay."]
    with pytest.raises(DataError, match="line 2: not JSON"):
        list(annotate_file(write("b.jsonl", '{"text": "a"}', "{")))


def test_nothing_to_annotate(write):
    assert annotate(" \n\u200b") == []
    assert list(annotate_file(write("empty.txt"))) == []


def test_scores_count_words_apart_from_punctuation(run, write):
    (score,) = run("eval", "tagger", write("gold.conllu", *GOLD), "--json").objects
    assert score == {
        "sentences": 1,
        "words": 5,
        "tag_accuracy": 4 / 5,
        "lemma_accuracy": 4 / 5,
        "tokens": 6,
        "token_tag_accuracy": 5 / 6,
        "confusions": [{"gold": "IN", "given": "VB", "count": 1}],
        "settings": {"annotator": "builtin"},
    }


@pytest.mark.parametrize("line", ["Plain text.", "1\tcats" + "\t_" * 8, ""])
def test_a_gold_file_needs_tags(write, line):
    with pytest.raises(DataError, match="CoNLL-U"):
        evaluate_tagger(write("gold.conllu", line))


def test_accuracy_on_edited_text_that_was_not_trained_on(shared_data):
    score = evaluate_tagger(shared_data / "annotated/gum-dev.conllu.xz")
    assert score.tag_accuracy >= 0.955
    assert score.lemma_accuracy >= 0.975
