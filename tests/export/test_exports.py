import csv
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from phrase_definitions import build, lines_of, random_bitext, rows_of
from pyarrow import parquet
from xopen import xopen

import xgrasp
from xgrasp.budget import costs
from xgrasp.errors import BuildError, DataError, UsageError
from xgrasp.export import budget, strings
from xgrasp.store.paging import Pager

WORDS = ("a", "b", "c", '"', "x\\y", "é", "a\x01", "z\u2028z", "{", "~", "A")
EXPORTS = ("phrase_table", "reordering", "lexicon", "links", "bitext")


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    bitext = random_bitext(0, 150, WORDS)
    return build(tmp_path_factory.mktemp("exports"), bitext, skip_phrases=True)


@pytest.fixture(scope="module")
def raw_model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("raw")
    pairs = [
        "湯姆的研發草稿\tTom's R&D [draft]",
        "下雨了\t",
        "我喝茶。" * 90 + "\t" + "I drink tea. " * 90,
        "我喜歡魚\tI like fish | chips",
        "湯姆的研發草稿\tTom's R&D [draft]",
    ]
    (folder / "pairs.tsv").write_text("\n".join(pairs), encoding="utf-8")
    return xgrasp.align(folder / "pairs.tsv", folder / "model", prune="none", jobs=1).model


def test_named_formats_agree(model, tmp_path):
    for name in ("table.tsv", "table.jsonl", "table.parquet"):
        model.export_phrase_table(tmp_path / name, skip_phrases=True)
    rows = list(map(json.loads, (tmp_path / "table.jsonl").read_text("utf-8").splitlines()))
    with (tmp_path / "table.tsv").open(encoding="utf-8") as file:
        cells = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    columns = parquet.read_table(tmp_path / "table.parquet").to_pylist()
    assert len(rows) == model.info().phrase_pairs + model.info().skip_pairs
    for row, from_tsv, from_parquet in list(zip(rows, cells, columns, strict=True))[::20]:
        assert from_parquet == pytest.approx(row)
        assert {key: type(row[key])(cell) for key, cell in from_tsv.items()} == row


@pytest.mark.parametrize("export", EXPORTS)
def test_the_size_of_blocks_changes_nothing(model, monkeypatch, export):
    method = getattr(model, f"export_{export}")
    options = {"skip_phrases": True} if export == "phrase_table" else {}
    whole = lines_of(method, **options), rows_of(method, **options)
    monkeypatch.setattr(budget.Budget, "within", lambda *_: budget.Budget(40, Pager(3000)))
    assert (lines_of(method, **options), rows_of(method, **options)) == whole
    if options:
        assert whole[0] == sorted(whole[0], key=str.encode)


def test_a_phrase_with_more_translations_than_a_block_is_divided(tmp_path, monkeypatch):
    targets = [[first, second] for first in WORDS for second in WORDS]
    model = build(tmp_path, [(["a"], target, {(0, 0)}) for target in targets])
    whole, blocks = lines_of(model.export_phrase_table), []
    monkeypatch.setattr(budget, "_MOST_ROWS", 5)
    monkeypatch.setattr(strings, "write_lines", lambda lines, _: blocks.append(lines.to_pylist()))
    model.export_phrase_table(tmp_path / "table")
    assert len(whole) == len(targets) + len(WORDS)
    assert [line for block in blocks for line in block] == whole == sorted(whole, key=str.encode)
    assert max(map(len, blocks)) <= 5


def test_vocabularies_past_the_memory_name_what_they_need(model, tmp_path, monkeypatch):
    monkeypatch.setattr(costs, "EXPORT_FORMS", costs.Cost(20 << 20))
    with pytest.raises(BuildError, match="--memory") as refusal:
        model.export_links(tmp_path / "links", memory="512M")
    model.export_links(tmp_path / "links", memory=refusal.value.parameters["size"])
    assert (tmp_path / "links").read_text().splitlines() == lines_of(model.export_links)


def test_an_empty_table_still_names_its_columns(tmp_path):
    empty = build(tmp_path, [(["a"], ["x"], set())])
    assert lines_of(empty.export_reordering, format="tsv")[0].startswith("source\ttarget\tprevious")
    empty.export_phrase_table(tmp_path / "table.parquet")
    assert parquet.read_table(tmp_path / "table.parquet")["significance"].to_pylist() == []


def test_a_pair_with_no_links_has_a_blank_line(tmp_path):
    bitext = [(["a"], ["x"], {(0, 0)}), (["b"], ["y"], set()), (["c", "a"], ["x"], {(1, 0)})]
    assert lines_of(build(tmp_path, bitext).export_links) == ["0-0", "", "1-0"]


def test_links_and_bitext_have_a_line_for_each_input_pair(raw_model):
    pairs, links = lines_of(raw_model.export_bitext), lines_of(raw_model.export_links)
    assert len(pairs) == len(links) == 5
    assert (pairs[1], links[1], pairs[4], links[4]) == ("", "", pairs[0], links[0])
    assert pairs[0].replace(" ", "") == "湯姆的研發草稿\ttom'sr&d[draft]"

    stored = raw_model._snapshot.bitext
    source, target = (side.split() for side in pairs[2].split("\t"))
    assert len(stored.segments[2]) > 1
    assert target == ["i", "drink", "tea", "."] * 90
    expected, before = [], (0, 0)
    for segment in stored.segments[2]:
        expected += [f"{i + before[0]}-{j + before[1]}" for i, j in stored.links[segment].tolist()]
        lengths = len(stored.source.spans(segment)), len(stored.target.spans(segment))
        before = before[0] + lengths[0], before[1] + lengths[1]
    assert (links[2].split(), before) == (expected, (len(source), len(target)))


def test_raw_text_is_escaped_for_moses_alone(raw_model):
    lines = lines_of(raw_model.export_phrase_table)
    assert lines == sorted(lines, key=str.encode)
    assert all(line.count("|") == 18 and not set(line) & set("[]'") for line in lines)
    assert "&#91;" in {line.split()[0] for line in lines_of(raw_model.export_lexicon)}
    assert "[" in {row["target"] for row in rows_of(raw_model.export_lexicon)}


def test_tokenize_cuts_as_the_table_does(raw_model, run, write):
    escaped = [line.split("\t") for line in lines_of(raw_model.export_bitext, format="moses")]
    file = write("new.txt", "Tom's R&D [draft]", "", "I like fish | chips")
    done = run("tokenize", file, "--lang", "en", "-m", raw_model.path)
    assert done.stdout == f"{escaped[0][1]}\n\n{escaped[3][1]}\n"
    assert "&apos;s" in escaped[0][1]
    assert list(raw_model.tokenize(["湯姆的研發草稿", ""], "zh")) == [escaped[0][0], ""]
    assert list(raw_model.tokenize(["Fish | chips"], "en", escape=False)) == ["fish | chips"]


def test_tokenize_needs_no_model(run):
    done = run("tokenize", "-", "--lang", "zh", stdin="他扮演角色\n\n")
    assert (done.stdout, done.stderr) == ("他 扮演 角色\n\n", "")


def test_pretokenized_text_is_escaped_once(tmp_path):
    tokens = ["&apos;s", "R&D", "|||", "&amp;lt;"]
    model = build(tmp_path, [(tokens, ["X"], {(0, 0)})], tokens="pretokenized")
    escaped = "&apos;s R&amp;D &#124;&#124;&#124; &amp;lt;"
    assert lines_of(model.export_phrase_table)[0].startswith(f"{escaped} ||| X ||| ")
    assert list(model.tokenize([" ".join(tokens)], "de")) == [escaped]
    assert lines_of(model.export_bitext) == [" ".join(tokens) + "\tX"]


def test_a_verbatim_separator_is_refused_in_a_moses_table(tmp_path):
    model = build(tmp_path, [(["|||"], ["x"], {(0, 0)})])
    with pytest.raises(DataError, match=r"the token \|\|\|"):
        model.export_phrase_table(tmp_path / "table")
    assert not (tmp_path / "table").exists()
    assert rows_of(model.export_phrase_table)[0]["source"] == "|||"


@pytest.mark.parametrize(
    ("suffix", "magic"), [("gz", b"\x1f\x8b"), ("xz", b"\xfd7zXZ"), ("zst", b"\x28\xb5\x2f\xfd")]
)
def test_the_name_chooses_the_compression(model, tmp_path, suffix, magic):
    path = tmp_path / f"table.{suffix}"
    model.export_phrase_table(path)
    assert path.read_bytes().startswith(magic)
    with xopen(path, "rb", threads=0) as file:
        assert file.read().decode().split("\n")[:-1] == lines_of(model.export_phrase_table)


def test_an_interrupted_export_leaves_the_old_file(model, tmp_path, monkeypatch):
    def interrupt(lines, file):
        file.write(b"half")
        raise KeyboardInterrupt

    monkeypatch.setattr(strings, "write_lines", interrupt)
    (tmp_path / "table").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        model.export_phrase_table(tmp_path / "table")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"table": "old"}


@pytest.mark.posix
def test_pipes_and_links_are_written_through(model, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with ThreadPoolExecutor(1) as reader:
        received = reader.submit((tmp_path / "pipe").read_text)
        model.export_links(tmp_path / "pipe")
    (tmp_path / "link").symlink_to("file")
    model.export_links(tmp_path / "link")
    assert (tmp_path / "pipe").is_fifo()
    assert received.result() == (tmp_path / "file").read_text()
    assert received.result().splitlines() == lines_of(model.export_links)


@pytest.mark.posix
def test_dev_stdout_is_appended_to(model, tmp_path):
    (tmp_path / "log").write_text("before\n")
    command = [sys.executable, "-m", "xgrasp", "export", "links", "-m", model.path]
    with (tmp_path / "log").open("a") as log:
        subprocess.run([*command, "-o", "/dev/stdout"], stdout=log, check=True)
    assert (tmp_path / "log").read_text().splitlines() == ["before", *lines_of(model.export_links)]


def test_a_closed_pipe_is_quiet(model):
    command = [sys.executable, "-m", "xgrasp", "export", "phrase-table", "-m", model.path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert b" ||| " in process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_bad_destinations_and_formats(model, tmp_path):
    with pytest.raises(UsageError, match="is a folder"):
        model.export_links(tmp_path)
    with pytest.raises(UsageError, match="there is no folder"):
        model.export_links(tmp_path / "missing" / "links")
    with pytest.raises(UsageError, match="not one of moses, tsv"):
        model.export_links(format="xml")
    with pytest.raises(UsageError, match=r"cannot be written as \.xlsx"):
        model.export_phrase_table(tmp_path / "table.xlsx")
