import pytest

import xgrasp
from xgrasp.api.alignment_quality import evaluate_links
from xgrasp.errors import DataError, UsageError

TEXT = ["我 喝 绿 茶\tI drink green tea", "他 的 书\this book"]
LINKS = ["0-0 1-1 2-3 3-3", "0-0 1-0"]
GOLD = ["0-0 1-1 2-2 3-3", "0-0 1p0 2-1 1?1"]
GOLD_FROM_1 = ["1-1 2-2 3-3 4-4", "1-1 2p1 3-2 2?2"]
# Of 6 links, 4 are among the 6 sure ones and one more is possible.
EXPECTED = pytest.approx((1 - 9 / 12, 5 / 6, 4 / 6))


def measures(score):
    return score.aer, score.precision, score.recall


@pytest.fixture
def build(write, tmp_path):
    def build(text=("茶\ttea", *TEXT), links=("0-0", *LINKS)):
        files = write("text.txt", *text), write("given", *links)
        return xgrasp.align(files[0], tmp_path / "model", links=files[1], pretokenized=True).model

    return build


@pytest.mark.parametrize(("gold", "base"), [(GOLD, 0), (GOLD_FROM_1, 1)])
def test_a_links_file(write, gold, base):
    score = evaluate_links(write("found", *LINKS), write("gold", *gold))
    assert measures(score) == EXPECTED
    assert (score.gold_base, score.links, score.sure_links, score.possible_links) == (base, 6, 6, 8)


def test_a_longer_links_file_needs_an_end(write):
    files = write("found", "0-0", *LINKS), write("gold", *GOLD)
    with pytest.raises(DataError, match=r"has 3 lines, but .* has 2; say with --at"):
        evaluate_links(*files)
    assert measures(evaluate_links(*files, end="last")) == EXPECTED


@pytest.mark.parametrize(
    ("gold", "base", "message"),
    [
        (["0-0", "0:1"], None, "line 2: '0:1' is not a link"),
        (["", ""], None, "has no links"),
        (GOLD, 1, "does not count from 1"),
    ],
)
def test_bad_gold_files(write, gold, base, message):
    with pytest.raises(DataError, match=message):
        evaluate_links(write("found", *LINKS), write("gold", *gold), base=base)


def test_gold_pairs_are_found_at_the_end_that_they_fit(build, write):
    score = build().evaluate_alignment(write("gold.links", *GOLD))
    assert (measures(score), score.matched_by) == (EXPECTED, "last")


def test_two_ends_that_fit_need_a_choice(build, write):
    with pytest.raises(UsageError, match="choose with --at"):
        build().evaluate_alignment(write("gold.links", "0-0"))


def test_gold_pairs_are_found_by_their_text(build, write, run):
    model = build()
    write("gold.tsv", *(line.lower() for line in TEXT[::-1]))
    gold = write("gold.links", *GOLD[::-1])
    [score] = run("eval", "alignment", gold, "-m", model.path, "--json").objects
    assert (score["aer"], score["precision"], score["recall"]) == EXPECTED
    assert score["matched_by"] == "text"
    assert score["settings"]["alignment"]["symmetrize"] == "grow-diag-final"
    assert "AER        25.00%" in run("eval", "alignment", gold, "-m", model.path).stdout


def test_a_pair_that_was_left_out_counts_as_unlinked(build, write):
    text = write("tokens.tsv", TEXT[0], "书\tbook")
    score = build().evaluate_alignment(write("gold.links", GOLD[0], "0-0"), text=text)
    assert (score.missing, score.recall) == (1, 3 / 5)


def test_other_tokens_are_refused(build, write):
    model = build(["我 喝 绿茶\tI drink green tea", "他的 书\this book"], ["0-0", "0-0"])
    gold = write("gold.links", *GOLD)
    with pytest.raises(DataError, match="line 1: the links do not fit the model's tokens"):
        model.evaluate_alignment(gold)
    with pytest.raises(DataError, match=r"2 of the 2 gold pairs .* --pretokenized"):
        model.evaluate_alignment(gold, text=write("tokens.tsv", *TEXT))
