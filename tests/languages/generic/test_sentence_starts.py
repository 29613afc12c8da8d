"""Sentences in every language, and inside a batch of segments."""

import pytest

from xgrasp.languages import get_language


@pytest.mark.parametrize(
    ("code", "marked"),
    [
        ("en", "They frolic. |Zebras differ."),
        ("en", "they frolic . |mr. lee differs ."),
        ("de", "Am 3. Mai kam Dr. Roth bzw. Frau Roth. |„Wer ist da?“ |Niemand."),
        ("es", "Vino el Sr. Gil. |¿Por qué? |¡No sé!"),
        ("ru", "Он пришёл. |Она ушла, т. е. уехала."),
        ("hi", "वह आया। |वह गया।"),
        ("xx", "Aa bb. |Cc dd."),
        ("zh", "他说：“涨了3.5%。”|真的吗？！|对.|见example.com和No. 5。"),
        ("zh", "他 说 ： “ 好 。 ” |我们 走 ."),
        ("zh", "（见上文。），再看文件.txt"),
        ("ja", "「行く。」と言った。|「はい。」|帰った。"),
    ],
)
def test_sentence_starts(code, marked):
    sentences, text = get_language(code).sentences, marked.replace("|", "")
    parts = marked.split("|")
    assert sentences.split(text) == [part.strip() for part in parts]
    assert sentences.starts(text) == [len("".join(parts[:n])) for n in range(1, len(parts))]


@pytest.mark.parametrize(
    ("code", "text", "starts"),
    [
        ("en", "One; two. Three;", [5, 10]),
        ("en", "&quot; One &quot; ; two", [20]),
        ("zh", "一；二。三；", [2, 4]),
    ],
)
def test_clauses_also_start_after_semicolons(code, text, starts):
    assert get_language(code).sentences.starts(text, clauses=True) == starts


def test_the_tokens_that_open_later_sentences():
    english, texts = get_language("en"), ["One.", "", 'Go. "We stay." Fine.', "Mr. Lee came. So?"]
    starts = english.sentences.starts_in(texts)
    assert [starts[row].tolist() for row in range(4)] == [[], [], [4, 15], [14]]
    tokens = english.analysis.cut(texts)
    words = tokens.sentences.values[tokens.tokens_at(starts)]
    assert [tokens.forms[word] for word in words] == ['"', "Fine", "So"]
    assert len(english.sentences.starts_in([])) == 0
