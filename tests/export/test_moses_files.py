"""Against the output of Moses and filter-pt themselves."""

import lzma
from collections import defaultdict

import pytest
from phrase_definitions import lines_of

import xgrasp


@pytest.fixture(scope="module")
def moses(shared_data):
    return shared_data / "moses"


def built(moses, folder, **options):
    links = moses / "grow-diag-final.links"
    return xgrasp.align(moses / "bitext.tsv", folder, config="moses", links=links, **options).model


def reference(moses, name):
    return lzma.decompress((moses / f"{name}.xz").read_bytes()).decode().split("\n")[:-1]


def test_unpruned_files_are_identical(moses, tmp_path):
    model = built(moses, tmp_path, prune="none", top=0)
    assert lines_of(model.export_phrase_table) == reference(moses, "phrase-table")
    assert lines_of(model.export_reordering) == reference(moses, "reordering-table")
    for direction in ("f2e", "e2f"):
        lines = lines_of(model.export_lexicon, direction=direction)
        assert sorted(lines) == sorted(reference(moses, f"lex.{direction}"))


def test_pruning_differs_from_filter_pt_only_in_ties_at_the_cut(moses, tmp_path):
    def source_and_count(line):
        fields = line.split(" ||| ")
        return fields[0], int(fields[4].split()[2])

    counts = defaultdict(list)
    for source, count in map(source_and_count, reference(moses, "phrase-table")):
        counts[source].append(count)
    ranked = {source: sorted(seen, reverse=True) for source, seen in counts.items() if seen[30:]}
    ties = {(source, seen[29]) for source, seen in ranked.items() if seen[29] == seen[30]}
    ours = set(lines_of(built(moses, tmp_path).export_phrase_table))
    assert set(map(source_and_count, ours ^ set(reference(moses, "phrase-table.filtered")))) <= ties
