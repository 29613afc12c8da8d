import pytest

from xgrasp.languages import get_language
from xgrasp.readers.bitext.screening import reason_to_skip
from xgrasp.readers.bitext.splitting import split_pair
from xgrasp.readers.cleaning.lines import clean
from xgrasp.settings import load_settings

RAW = load_settings().text
PRETOKENIZED = load_settings({"text": {"tokens": "pretokenized"}}).text


@pytest.mark.parametrize(
    ("text", "cleaned"),
    [
        ("Tom&apos;s R&amp;D &#91;draft&#x5d;", "Tom's R&D [draft]"),
        ("&amp;lt; R&D; ?a=1&copy=2 &notaname;", "&lt; R&D; ?a=1&copy=2 &notaname;"),
        ("\ufeff a\xa0b\r\nc\x00\u200bd \x1b[32me\x1b[0m\u3000", "a b cd e"),
        ("“Ｔｅａ”，茶", "“Ｔｅａ”，茶"),
    ],
)
def test_clean(text, cleaned):
    assert clean(text) == cleaned


@pytest.mark.parametrize(
    ("source", "target", "reason"),
    [
        ("嗨。", "Hi.", None),
        ("茶", "the tea", None),
        ("走", "go away now", None),
        ("好", "All right, that is fine by me.", None),
        ("2020", "2020", None),
        ("一百", "100", None),
        ("COVID-19", "COVID-19", None),
        ("用 git rebase --interactive", "Use git rebase --interactive", None),
        ("“茶”是什么意思？", "What does 茶 mean?", None),
        ("", "Hello", "empty"),
        ("下雨了", "...", "empty"),
        ("Hello world", "hello world", "untranslated"),
        ("你好", "你好", "untranslated"),
        ("I drink tea.", "我喝茶。", "wrong_language"),
        ("Je bois du thé.", "I drink tea.", "wrong_language"),
        ("私はお茶が好きです。", "I like tea.", "wrong_language"),
        ("我喝茶。", "Я пью чай.", "wrong_language"),
        ("我用电脑。", "我在用我的 PC。", "wrong_language"),
        (
            "好",
            "It was the best tea that anyone in the whole village had ever had.",
            "length_ratio",
        ),
    ],
)
def test_reasons(source, target, reason):
    assert reason_to_skip(source, target, RAW) == reason


def test_pretokenized_text_is_kept_unless_empty():
    assert reason_to_skip("a b", "a b", PRETOKENIZED) is None
    assert reason_to_skip("a b", " ", PRETOKENIZED) == "empty"


SENTENCES = [
    (
        "一、申請人應於每年三月底前，向主管機關提出申請。",
        "1. The applicant shall apply to the competent authority before the end of March.",
    ),
    (
        "王先生（甲公司代表；任期三年）應出席會議；",
        "Mr. Wang (of Acme Inc. Taipei; for three years) shall attend the meeting;",
    ),
    (
        "未出席者，依第五條規定處罰。",
        "those who are absent shall be punished under Article 5.",
    ),
    (
        "主席說：「請大家準時到場。」",
        'The chair said: "Please arrive on time, everyone."',
    ),
    ("本辦法自發布日施行。", "These rules take effect on the day of issue."),
]
CHINESE = "".join(zh for zh, _ in SENTENCES)
ENGLISH = " ".join(en for _, en in SENTENCES)


def test_a_long_segment_is_split_into_its_sentences_and_clauses():
    assert split_pair(CHINESE, ENGLISH, RAW) == SENTENCES


@pytest.mark.parametrize(("side", "language"), [(0, "zh"), (1, "en")])
def test_pieces_have_the_tokens_of_the_whole(side, language):
    def tokens(texts):
        analysed = get_language(language).analysis.analyze(texts, RAW)
        return [analysed.forms[word] for word in analysed.sentences.values]

    assert tokens([pair[side] for pair in SENTENCES]) == tokens([(CHINESE, ENGLISH)[side]])


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("你好。谢谢。", "Hello. Thanks."),
        (CHINESE, f"{ENGLISH} That is all."),
        ("好。" + "他说了很多话，" * 12 + "然后走了。", "He talked, and " * 18 + "left. Good."),
        (CHINESE * 8, " ".join([ENGLISH] * 8) + " That is all."),
    ],
    ids=["short", "counts differ", "lengths differ", "too long, but counts differ"],
)
def test_a_segment_stays_whole_where_a_cut_is_needless_or_unsafe(source, target):
    assert split_pair(source, target, RAW) == [(source, target)]


def test_pretokenized_text_is_cut_between_tokens_only():
    piece = "他 说 a。b 很 好 , " * 6 + "。", "he says that a.b is good , " * 6 + "."
    assert split_pair(*(f"{side} {side}" for side in piece), PRETOKENIZED) == [piece, piece]
