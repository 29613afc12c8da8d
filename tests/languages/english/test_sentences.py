import random
import textwrap

import pytest

from xgrasp.languages import get_language
from xgrasp.languages.tokens import MAX_SENTENCE_CHARACTERS

split_sentences = get_language("en").sentences.split

PROSE = [
    "It was late at night when the carriage drew up before the house of Mr. Ferrars in London.",
    "Nobody came to the door, although every window was lit.",
    "The driver, who had come all the way from Northumberland with Lady Montfort, began to swear.",
]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Mr. Smith met J. K. Rowling in the U.S. on Jan. 5.", "Then he left."],
        ["It is in the U.S.", "The U.S. Senate knows."],
        ["So did I.", "We left at 5 p.m.", "It rained."],
        ['He said, "It is late.', "We must go.", 'Come on."', "She did."],
        ["“Why?” he asked.", '"Why?" Tom asked.', "Nobody knew!"],
        ["See Fig. 3 and No. 5, e.g. Paris.", "No.", "It costs $3.50.", "20 came."],
        ["We won.[3]", "(They lost.)", "Well...", "Maybe . . .", "Yes."],
        ["1. Open the box.", "Smith et al. (2000) did."],
        ["B. The plan is late.", "IV. Those who know may go."],
        ["it is all small.", "mr. lee agrees."],
    ],
)
def test_sentence_ends(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_a_line_break_ends_a_paragraph():
    lines = ["A Brief History", PROSE[0], "Items that a traveller ought to bring", "Tea", "maps"]
    assert split_sentences("\n".join(lines)) == lines


@pytest.mark.parametrize("width", range(45, 85, 5))
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_wrapped_lines_are_joined(width, line_end):
    paragraph = textwrap.fill(" ".join(PROSE), width)
    text = f"CHAPTER I\n{paragraph}\n\n{paragraph}\n".replace("\n", line_end)
    assert split_sentences(text) == ["CHAPTER I", *PROSE, *PROSE]


def test_lower_cased_lines_are_sentences():
    lines = [line.lower().rstrip(".") for line in PROSE]
    assert split_sentences("\n".join(lines)) == lines


@pytest.mark.parametrize("unit", ["word ", "x", ". ", "A. ", "?", " " * 70_000 + "a"])
def test_no_sentence_is_too_long(unit):
    text = unit * (300_000 // len(unit))
    sentences = split_sentences(text)
    assert all(0 < len(sentence) <= MAX_SENTENCE_CHARACTERS for sentence in sentences)
    assert "".join(sentences).replace(" ", "") == text.replace(" ", "")


def test_no_text_is_lost():
    generator = random.Random(0)
    parts = [*'.?!"”)( \n\r\u2028a1', "Mr", "The ", "x" * 30, "\ud800"]
    for _ in range(2000):
        text = "".join(generator.choices(parts, k=generator.randrange(30)))
        sentences = split_sentences(text)
        assert all(sentence == sentence.strip() != "" for sentence in sentences)
        assert "".join("".join(sentences).split()) == "".join(text.split())
