"""What all commands about English promise: their keys, one object a line, and exit statuses."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import xgrasp
from xgrasp.errors import QueryError

# A line that finds something, one that finds nothing, and the key that tells.
COMMANDS = {
    "patterns": ("play role", "играть роль", "between"),
    "collocations": ("role", "роль", "collocations"),
    "search": ("play a adj. role", "роль _", "phrases"),
    "compare": ("make take", "甲 乙", "first"),
    "hits": ("play NEAR role", "鑫", "hits"),
    "synonym": ("important\tmajor\tlate", "甲\t乙\t丙", "answer"),
    "similar": ("important", "鑫", "similar"),
}
SIGNS = st.sampled_from([*"_*?~/\\()[]\"'.-", "NEAR", "NOT", "NN", "n.", "play", "the", " ", " "])
ODD_QUERIES = st.text(max_size=8) | st.lists(SIGNS, max_size=8).map("".join)


@pytest.mark.parametrize("command", COMMANDS)
def test_blank_and_foreign_lines_find_nothing_and_keep_their_places(sample_model, run, command):
    good, foreign, key = COMMANDS[command]
    done = run(command, "-", "--json", "-m", sample_model.path, stdin=f"\n{foreign}\r\n \n{good}")
    assert [bool(each[key]) for each in done.objects] == [False, False, False, True]
    assert not any("error" in each for each in done.objects)
    assert foreign[0] in done.stderr


@pytest.mark.parametrize("command", COMMANDS)
def test_a_refused_line_is_named_and_keeps_its_keys(sample_model, run, command):
    good, _, key = COMMANDS[command]
    stdin = f"{good}\n{'a' * 1001}\n{good}\n"
    done = run(command, "-", "--json", "-m", sample_model.path, stdin=stdin)
    first, refused, last = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, first, bool(refused[key])) == (2, last, False)
    assert f"Error: line 2: {refused['error']}" in done.stderr


@pytest.mark.parametrize("command", ["search", "hits"])
def test_a_query_needs_no_quotes(sample_model, run, command):
    query = COMMANDS[command][0]
    (found,) = run(command, *query.split(), "--json", "-m", sample_model.path).objects
    assert found == xgrasp.to_dict(getattr(sample_model, command)(query))


@settings(max_examples=150, deadline=None)
@given(ODD_QUERIES)
def test_any_text_is_answered_or_refused(sample_model, query):
    model = sample_model
    for ask in (model.patterns, model.collocations, model.search, model.hits, model.similar):
        with suppress(QueryError):
            assert xgrasp.to_dict(ask(query))["query"] == query.strip()
    with suppress(QueryError):
        assert model.compare("role", query).words == ("role", query.strip())
    for method in ("best", "score4"):
        with suppress(QueryError):
            found = model.synonym("role", [query, "part"], method=method, context=query)
            assert found.scores.keys() == {query.strip(), "part"}
