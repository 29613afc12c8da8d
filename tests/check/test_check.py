import subprocess
import sys
from itertools import product

import numpy as np
import pytest
from tagged_corpus import tagged_model

import xgrasp
from xgrasp.check.checker import Checker
from xgrasp.check.confusions import Confusions
from xgrasp.check.gap_guesses import shipped_guesser
from xgrasp.check.passage import sentences_of
from xgrasp.check.reference import Reference
from xgrasp.check.results import MAX_TEXT_CHARACTERS
from xgrasp.check.wordings import Verb, usage_of
from xgrasp.errors import QueryError
from xgrasp.languages.typical_faults import ALWAYS, SOMETIMES, listed_faults
from xgrasp.results import to_dict
from xgrasp.settings import load_settings
from xgrasp.store.snapshot import Snapshot

SUBJECTS = {"我们": "We", "他们": "They", "你": "You", "我": "I"}
TIMES = {
    "": "", "再": "again", "经常": "often", "今天": "today", "现在": "now", "这里": "here",
    "很快": "soon", "那里": "there", "最近": "lately", "每天": "daily",
}  # fmt: skip
# Each Chinese word is linked to the English word in the same place.
PHRASES = {
    "吃 药": "take medicine",
    "吃 米饭": "eat rice",
    "做 错误": "make mistakes",
    "做 作业": "do homework",
    "讨厌 大 雨": "hate heavy rain",
    "喜欢 大 狗": "love big dogs",
    "感到 大 痛": "feel intense pain",
    "打开 门": "open doors",
    "打开 - 灯": "turn on lights",
}
ENGLISH = [
    "took the medicine", "take the medicine", "ate some rice", "made a mistake",
    "have made a mistake", "are making mistakes", "did the homework", "hate the heavy rain",
    "love a big dog", "felt an intense pain", "turned on the lights", "turn the lights on",
    "opened the door", "depend on the weather", "depend on friends", "depend on it",
    "listen to the music", "listen to friends", "listen to it", "discuss the problem",
    "discuss the plan", "discuss it", "sit in the garden", "love the top of the hill",
    "discuss how to go",
    "talk about the dog", "love the end of the day of the start of the year of the dog",
]  # fmt: skip


def write_bitext(folder):
    pairs, links = [], []
    for subject, phrase, time in product(SUBJECTS, PHRASES, TIMES):
        chinese = f"{subject} {phrase} {time}".split()
        english = f"{SUBJECTS[subject]} {PHRASES[phrase]} {TIMES[time]} .".split()
        linked = [index for index, word in enumerate(chinese) if word != "-"]
        pairs.append(f"{' '.join(chinese[index] for index in linked)}\t{' '.join(english)}\n")
        links.append(" ".join(f"{own}-{other}" for own, other in enumerate(linked)) + "\n")
    (folder / "pairs.tsv").write_text("".join(pairs), encoding="utf-8")
    (folder / "links").write_text("".join(links))
    return folder / "pairs.tsv", folder / "links"


def index_english(folder):
    endings = product(TIMES.values(), ["", ", too", ", really", ", though"])
    sentences = product(SUBJECTS.values(), ENGLISH, map("".join, endings))
    lines = (
        f"{subject} {phrase} {ending}".strip() + ".\n" for subject, phrase, ending in sentences
    )
    (folder / "english.txt").write_text("".join(lines))
    (folder / "other.txt").write_text("The sun is shining.\n")
    inputs = [folder / "english.txt", folder / "other.txt"]
    return xgrasp.index_corpus(inputs, folder / "model", vectors=False, jobs=1).model


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("check")
    pairs, links = write_bitext(folder)
    xgrasp.align(pairs, folder / "model", pretokenized=True, links=links, jobs=1)
    return index_english(folder)


def counter_and_passage(model, text):
    checker = Checker(Snapshot(model.path), load_settings({}))
    (passage,) = checker.passages(list(sentences_of(checker.language, [text])))
    return checker.prepositions.counters[0], passage


def mended(check):
    text = check.text
    for each in reversed(check.suggestions):
        assert check.text[each.start : each.end] == each.found
        text = text[: each.start] + each.replacements[0] + text[each.end :]
    assert text == check.corrected
    return text


@pytest.mark.parametrize(
    ("text", "kind", "found", "right"),
    [
        ("We eat medicine.", "verb", "eat", "We take medicine."),
        ("She ate the medicine.", "verb", "ate", "She took the medicine."),
        ("He has done a mistake.", "verb", "done", "He has made a mistake."),
        ("They are doing mistakes.", "verb", "doing", "They are making mistakes."),
        ("We did a lot of mistakes.", "verb", "did", "We made a lot of mistakes."),
        ("Eat the medicine.", "verb", "Eat", "Take the medicine."),
        ("She opened the lights.", "verb", "opened", "She turned on the lights."),
        ("I hate the big rain.", "adjective", "big", "I hate the heavy rain."),
        ("It was a big pain.", "adjective", "a big", "It was an intense pain."),
        ("It depends of the weather.", "wrong-preposition", "of", "It depends on the weather."),
        ("They listen the music.", "missing-preposition", "", "They listen to the music."),
        (
            "We discuss about the problem.",
            "needless-preposition",
            "about ",
            "We discuss the problem.",
        ),
        ("We discuss about how to go.", "needless-preposition", "about ", "We discuss how to go."),
    ],
)
def test_replacing_the_span_mends_the_text(model, text, kind, found, right):
    check = model.check(text)
    assert [(each.kind, each.found) for each in check.suggestions] == [(kind, found)]
    assert mended(check) == right


def test_an_article_that_changes_keeps_its_capital(model):
    check = model.check("A big pain is felt.", thorough=True)
    assert [each.found for each in check.suggestions] == ["A big"]
    assert mended(check) == "An intense pain is felt."


def test_what_the_corpus_has_or_cannot_judge_passes(model):
    texts = [f"We {phrase}." for phrase in ENGLISH]
    texts += ["", " \n ", "学习知识", "We zorble the medicine.", "We eat quarks of the zorble."]
    assert [check.suggestions for check in model.check_all(texts)] == [()] * len(texts)


def test_a_listed_fault_speaks_for_itself_and_apart_for_those_like_it(write):
    path = write(
        "faults.txt",
        "# A comment: no fault",
        "verb-object",
        "choice: make < do take?",
        "promise: make give < do",
        "homework: do < make",
        "",
        "after a verb",
        "discuss mention: - < about; with < -?",
    )
    listed = listed_faults(path)
    assert listed["after a verb"]["about", "mention"] == (("",), ALWAYS)
    assert listed["after a verb"]["", "discuss"] == (("with",), SOMETIMES)
    confusions = Confusions(listed["verb-object"])
    known, new = (confusions.counts(["do", "make"], noun) for noun in ("choice", "plan"))
    assert known.tolist() == [[ALWAYS, 0, 0, 1, 0, 1], [ALWAYS, 1, 1, 2, 1, 1]]
    assert new.tolist() == [[0, 0, 0, 1, 0, 2], [0, 2, 0, 3, 1, 1]]
    confusions.is_blind = True
    assert confusions.rights("do", "choice") == ()
    assert confusions.counts(["do", "make"], "choice").tolist() == [[0, *row[1:]] for row in known]


@pytest.mark.parametrize(
    ("before", "after", "filler"),
    [
        ("It is very hard", "me to understand.", "for"),
        ("She was born", "1987.", "in"),
        ("He put the cup", "the table.", "on"),
        ("The novel was written", "a young woman.", "by"),
    ],
)
def test_a_gap_is_guessed_from_its_surroundings_and_not_its_filler(model, before, after, filler):
    for written in "at", "with":
        counter, passage = counter_and_passage(model, f"{before} {written} {after}")
        guesser, gap = shipped_guesser(passage.language), np.array([len(before.split())])
        guesses = guesser.guesses(counter.reader_of(passage), guesser.rows_of(passage.lemmas), gap)
        assert counter.fillers[guesses.argmax()] == filler


@pytest.mark.parametrize(
    ("text", "gaps"),
    [
        ("We discuss about how to go.", {"discuss": "about"}),
        ("We discuss whether to go.", {"discuss": ""}),
        ("He insisted paying.", {"insist": ""}),
        ("He is paying.", {}),
        ("We arrived last week.", {}),
        ('"No," said the man.', {}),
    ],
)
def test_a_gap_comes_before_an_object_of_any_shape_and_nothing_else(model, text, gaps):
    counter, passage = counter_and_passage(model, text)
    reader = counter.reader_of(passage)
    places = reader.after(np.arange(len(passage.words)))
    fillers = (counter.fillers[each] for each in reader.fillers(places))
    assert dict(zip(passage.lemmas_at(places), fillers, strict=True)) == gaps


def test_fillers_are_counted_where_the_words_before_a_gap_stand_together(model):
    counter, passage = counter_and_passage(model, "We love the top in the hill.")
    reader, place = counter.reader_of(passage), np.array([4])
    before = reader.word_lemmas[passage.words[[place - 1, reader.verbs(place)]]]
    (counts,) = counter.frames(reader.describe(place), *before)
    uses = len(SUBJECTS) * len(TIMES) * 4
    assert counts[:, counter.fillers.index("of")].tolist() == counts.sum(1).tolist() == [uses] * 3


def test_a_verb_is_quoted_without_the_noun_that_is_spelled_like_it(tmp_path):
    uses = ["we/PRP contact/VBP them/PRP", *["the/DT contact/NN with/IN them/PRP"] * 2]
    (corpus,) = Snapshot(tagged_model(tmp_path, uses).path).corpora
    wordings = [Verb("contact"), "them"], [Verb("contact"), "with"], ["contact", "with"]
    usages = [usage_of([Reference(corpus)], each) for each in wordings]
    assert [(each.phrase, each.count) for each in usages] == [
        ("contact them", 1),
        ("contact with", 0),
        ("contact with", 2),
    ]


def test_checking_does_not_load_the_tokenizer_of_builds(model):
    script = (
        f"import sys, xgrasp; model = xgrasp.open({str(model.path)!r});"
        "check = model.check('We eat medicine (today).');"
        "print(len(check.suggestions), 'sacremoses' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == [
        "1",
        "False",
    ]


def test_a_fault_is_found_in_a_long_sentence(model):
    text = "We eat medicine, and " + "we talk about the dog and " * 4 + "we sit in the garden."
    assert mended(model.check(text)) == text.replace("eat", "take")


def test_evidence_has_counts_an_example_and_the_shared_translation(model):
    (suggestion,) = model.check("We eat medicine.").suggestions
    found, (best,) = suggestion.evidence.found, suggestion.evidence.replacements
    assert (found.phrase, found.count) == ("eat medicine", 0)
    assert (best.phrase, best.count, best.via) == ("take medicine", 2 * 160 + 40, "吃")
    ((start, end),) = best.example.spans
    assert best.example.text[start:end] in ("take the medicine", "took the medicine")
    assert suggestion.reason == (
        'The corpus has "take medicine" 360 times, and never "eat medicine". '
        "Both words can translate 吃."
    )


def test_spans_are_code_points_of_the_text_as_it_was_written(model):
    text = (
        "😀 𠀀 Café\r\n\r\n  I don’t know.\u00a0 We eat  the medicine.\n\n"
        "They have said many times that all of it depends of the\nweather, and it does."
    )
    assert mended(model.check(text)) == text.replace(" eat", " take").replace("s of", "s on")


def test_a_batch_gives_what_its_texts_give_alone(model):
    texts = ["We eat medicine.", "", "Fine. It depends of the weather.", "I hate the big rain"]
    assert list(model.check_all(texts)) == [model.check(text) for text in texts]


def test_a_text_past_the_limit_is_refused_and_a_file_is_not(model, write):
    text = "We love a big dog. " * (MAX_TEXT_CHARACTERS // 19 + 1) + "We eat medicine."
    with pytest.raises(QueryError, match="100,000 characters"):
        model.check(text)
    assert mended(model.check_file(write("long.txt", text))) == f"{text.replace('eat', 'take')}\n"


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("We **eat** the _medicine_.", "We **take** the _medicine_."),
        (
            '<p>We eat <a href="a.html">medicine</a></p>',
            '<p>We take <a href="a.html">medicine</a></p>',
        ),
        (
            "It depends of [the weather](http://a.b/c).",
            "It depends on [the weather](http://a.b/c).",
        ),
        ("They listen *the music*.", "They listen to *the music*."),
        ("It was a *big* pain.", "It was an *intense* pain."),
        ("We discuss *about* the problem.", "We discuss the problem."),
        ("We *discuss about* the problem.", "We *discuss* the problem."),
        ("We discuss *about the problem*.", "We discuss *the problem*."),
    ],
)
def test_markup_is_read_through_and_kept(model, text, right):
    assert mended(model.check(text)) == right


@pytest.mark.parametrize(
    "text",
    [
        "Type `We eat medicine` here.",
        "```text\nWe eat medicine.\n\nWe eat medicine.\n```",
        "<pre>We eat medicine.</pre> <!-- We eat medicine. -->",
        "We use <code>eat medicine</code> here.",
        "It depends of https://example.com/the/weather.",
        "They listen music@example.com.",
        "They listen the_music.",
        "<li>We eat</li><li>medicine</li>",
    ],
)
def test_code_and_addresses_are_passed_over(model, text):
    check = model.check(f"{text}\n\nWe eat medicine.", thorough=True)
    assert check.corrected == f"{text}\n\nWe take medicine."


@pytest.mark.parametrize("text", ["我们每天都吃药。", "Wir essen die Medizin, und sie ist gut."])
def test_a_text_in_another_language_is_named_as_such(model, text):
    assert "not-english" in model.check(text).caveats
    assert "not seem to be English" in model.check(text).notes[-1]
    mixed = model.check(f"{text}\n\nWe eat medicine. We talk about the dog in the garden.")
    assert (len(mixed.suggestions), mixed.caveats) == (1, ("small-corpus",))


def test_where_chooses_the_english_that_judges(model):
    text = "It depends of the weather."
    assert mended(model.check(text, where={"input": "english.txt"})) == text.replace("of", "on")
    assert model.check(text, where={"input": "other.txt"}).suggestions == ()


def test_a_model_says_what_limits_it(model, sample_model, tmp_path):
    assert model.check("").caveats == ("small-corpus",)
    english_only = index_english(tmp_path).check("It depends of the weather.")
    assert english_only.caveats == ("small-corpus", "no-bitext")
    assert mended(english_only) == "It depends on the weather."
    sample = sample_model.check("She plays an important role in the team.")
    assert sample_model.check("We got to the lake. He will pay for the dinner.").suggestions == ()
    assert (sample.suggestions, sample.caveats[0]) == ((), "small-corpus")


def test_a_bitext_alone_judges_and_warns_of_translationese(tmp_path):
    pairs, links = write_bitext(tmp_path)
    alone = xgrasp.align(pairs, tmp_path / "model", pretokenized=True, links=links, jobs=1).model
    check = alone.check("We hate intense rain.", thorough=True)
    assert (mended(check), check.caveats) == (
        "We hate heavy rain.",
        ("small-corpus", "bitext-only"),
    )


def test_what_is_less_sure_is_only_a_doubt(model, monkeypatch):
    monkeypatch.setattr("xgrasp.check.checker.SURE", 1.0)
    (suggestion,) = model.check("We eat medicine.", thorough=True).suggestions
    assert suggestion.doubt
    assert suggestion.reason.startswith("This may be right, but the corpus has")
    assert model.check("We eat medicine.").suggestions == ()


def test_the_command_answers_each_line_even_a_bad_one(model, run):
    lines = ["We eat medicine.", "", "x" * (MAX_TEXT_CHARACTERS + 1), "We eat rice."]
    done = run("check", "-", "--json", "-m", model.path, stdin="\n".join(lines))
    assert done.returncode == 2
    assert done.stderr.count("too few to judge") == done.stderr.count("Error: line 3") == 1
    done.returncode = 0
    assert [each["text"] for each in done.objects] == lines
    assert done.objects[0] == to_dict(model.check(lines[0]))


def test_the_command_shows_where_a_file_is_at_fault(model, run, write):
    write("essay.txt", "A title", "", "Well. They listen the music.")
    lines = run("check", "essay.txt", "-m", model.path).stdout.splitlines()
    assert lines[0] == "essay.txt:3:19: Well. They listen [^] the music."
    assert lines[1].startswith('  add "to": The corpus has "listen to music"')


def test_the_command_passes_no_control_character_to_the_terminal(model, run):
    done = run("check", "-", "-m", model.path, stdin="Fine.\nWe eat medicine. So\x1b[2J")
    assert done.stdout.startswith("-:2:4: We [eat] medicine. So [2J\n")
