import gzip
import json
import random
import textwrap
import zipfile

import pytest
from bitext_files import zipped
from corpus_building import indexed

from xgrasp.errors import DataError, UsageError

TEA = "She drinks strong tea at the café."
ROLE = "He played a key role in the film."
PROSE = [
    "The old house stood at the end of a lane that nobody had used since the mill was closed.",
    "Mr. Hale went there every morning, and he always took the same dog with him.",
    "It was a habit of which his neighbours spoke often and without much kindness.",
]


def record(**fields):
    return json.dumps(fields)


def test_a_file_is_a_document_and_lines_are_not_glued(write):
    corpus = indexed(write("a.txt", "A title", f"{TEA} {ROLE}", "", "no full stop", "nor here"))
    assert corpus.documents == [("a.txt", ["A title", TEA, ROLE, "no full stop", "nor here"])]
    assert corpus.stage.facts == {"documents": 1, "sentences": 5, "tokens": 24, "skipped": {}}


def test_wrapped_text_is_joined_again(write):
    lines = ["CHAPTER ONE", "", *textwrap.wrap(" ".join(PROSE), 60), "", TEA]
    assert indexed(write("novel.txt", *lines)).texts == ["CHAPTER ONE", *PROSE, TEA]


def test_repeated_sentences_all_count(write):
    store = indexed(write("tea.txt", *["strong tea"] * 5)).store
    assert len(store.positions(store.lemmas.find("tea"))) == 5


def test_a_long_file_is_cut_into_passages(write):
    corpus = indexed(write("opus.txt", *(f"It is {number}." for number in range(10_010))))
    documents = corpus.documents
    assert [len(texts) for _, texts in documents] == [50] * 200 + [10]
    assert (documents[1][0], documents[1][1][0]) == ("opus.txt, passage 2", "It is 50.")


def test_each_line_can_be_a_document(write):
    corpus = indexed(write("a.txt", f"{TEA} {ROLE}", "", TEA), format="lines")
    assert corpus.documents == [("a.txt:1", [TEA, ROLE]), ("a.txt:3", [TEA])]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: gzip.compress(text.rstrip().encode()),
        lambda text: text.replace("é", "&eacute;").replace("a key", "a\xa0k\xadey").encode(),
    ],
)
@pytest.mark.parametrize("as_json", [False, True])
def test_a_file_reads_alike_however_it_is_saved(tmp_path, saved, as_json):
    lines = [f'{{"text": "{text}"}}' if as_json else text for text in (TEA, ROLE)]
    (tmp_path / "corpus").write_bytes(saved("\n".join(lines) + "\n"))
    assert indexed(tmp_path / "corpus").texts == [TEA, ROLE]


def test_a_given_encoding_is_used(tmp_path):
    (tmp_path / "a.txt").write_text(TEA, encoding="mac-roman")
    assert indexed(tmp_path / "a.txt", encoding="mac-roman").texts == [TEA]


def test_json_lines_name_their_documents_and_report_what_is_left_out(write):
    lines = [
        record(id=7, title="Tea", text=TEA),
        record(Title="Film", Text=[ROLE, TEA]),
        '{"text": "cut off',
        record(text="Half a pair \ud83d here."),
        record(text=" "),
        record(other=1),
    ]
    corpus = indexed(write("a.jsonl", *lines))
    assert corpus.documents == [
        ("7", [TEA]),
        ("Film", [ROLE, TEA]),
        ("a.jsonl:4", ["Half a pair ? here."]),
    ]
    assert corpus.stage.facts["skipped"] == {"not_json": 1, "empty": 1, "no_text": 1}
    assert "not JSON" in corpus.notices[0]
    assert "a.jsonl, line 3" in corpus.notices[0]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "document",
    [
        [{"id": "a", "text": TEA, "links": [{"text": "home"}]}, {"id": "b", "text": ROLE}],
        {"version": 1, "data": [{"id": "a", "text": TEA}, {"id": "b", "text": ROLE}]},
        {"a": {"text": TEA}, "b": {"text": ROLE}},
    ],
)
def test_json_documents(write, document, indent):
    corpus = indexed(write("a.json", json.dumps(document, indent=indent)))
    assert corpus.documents == [("a", [TEA]), ("b", [ROLE])]


@pytest.mark.parametrize(
    "documents", [{"documents": [{"id": "a", "text": TEA}]}, {"a": {"text": TEA}}]
)
def test_only_records_count_towards_the_limit_of_a_json_value(write, monkeypatch, documents):
    monkeypatch.setattr("xgrasp.readers.files.json_parsing.MAX_VALUE_BYTES", 50_000)
    notes = {"annotations": [{"label": ROLE}] * 3000}
    assert indexed(write("a.json", json.dumps(documents | notes))).documents == [("a", [TEA])]
    with pytest.raises(DataError, match="record past the limit"):
        indexed(write("b.json", json.dumps([{"text": TEA} | notes])))


def test_other_keys_are_asked_for_and_taken(write):
    path = write("a.jsonl", record(story=TEA, key="a"), record(story=ROLE, key="b"))
    with pytest.raises(DataError, match=r"--columns.*a\.jsonl, line 1"):
        indexed(path)
    assert indexed(path, columns="story,key").documents == [("a", [TEA]), ("b", [ROLE])]


@pytest.mark.parametrize(
    ("name", "lines", "columns"),
    [
        ("a.csv", ["id,Text", f'a,"{TEA}"', f"b,{ROLE}"], None),
        ("leipzig.txt", [f"1\t{TEA}", f"2\t{ROLE}"], None),
        ("a.tsv", [f"{ROLE}\t{TEA}", f"{TEA}\t{ROLE}"], "2"),
    ],
)
def test_a_table_gives_its_column_of_text(write, name, lines, columns):
    assert indexed(write(name, *lines), columns=columns).texts == [TEA, ROLE]


def test_a_column_of_very_short_sentences_is_english(write):
    path = write("a.tsv", "嗨。\tHi.\tCC-BY 2.0", "跑！\tRun!\tCC-BY 2.0")
    assert indexed(path).texts == ["Hi.", "Run!"]


def test_a_folder_s_junk_is_counted(write, tmp_path):
    write("texts/b/role.txt", ROLE)
    write("texts/a.txt", TEA)
    write("texts/empty.txt")
    write("texts/.DS_Store", "Not this.")
    write("texts/page.xml", "<?xml version='1.0'?><p>Nor this.</p>")
    (tmp_path / "texts/photo.png").write_bytes(b"\x89PNG" + random.Random(1).randbytes(3000))
    with zipfile.ZipFile(tmp_path / "texts/more.zip", "w") as archive:
        archive.writestr("c.jsonl", record(id="c", text=TEA))
        archive.writestr("d.pdf", "%PDF-1.4 nor this")
    (tmp_path / "texts/a.docx").write_bytes(zipped({"word/document.xml": "<document/>"}))
    book = {"mimetype": "application/epub+zip", "META-INF/container.xml": "", "a.css": "p {}"}
    (tmp_path / "texts/a.epub").write_bytes(zipped(book))
    corpus = indexed(tmp_path / "texts")
    assert corpus.documents == [("a.txt", [TEA]), ("b/role.txt", [ROLE]), ("c", [TEA])]
    assert corpus.stage.facts["skipped"] == {"not_text": 4, "empty": 2}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b" \n\n", "is empty"),
        (b"%PDF-1.4 text", "cannot be read .*PDFium"),
        (b"<?xml version='1.0'?><a>Tea.</a>", "XML of a kind"),
        ("他在电影中扮演重要角色。\n".encode() * 20, "not in the language `en`"),
        (
            "Das ist nicht der Tee, den ich für sie gekauft habe.\n".encode(),
            "not in the language `en`",
        ),
        ("我 喝 茶 。 ||| i drink tea .\n".encode(), "`align` parallel text"),
        (b'[{"text": "Tea."}, {"text": ', "not JSON"),
        (b'{"a":' * 100_000, "nested past the limit"),
        (b"The tea is hot.\n" * 20_000 + b"caf\xe9\n", r"line 20001: not valid UTF-8.*--encoding"),
    ],
    ids=range(10),
)
def test_unusable_input_is_refused_with_its_cause(tmp_path, content, message):
    (tmp_path / "corpus").write_bytes(content)
    with pytest.raises(DataError, match=message):
        indexed(tmp_path / "corpus")


def test_an_endless_record_is_refused(tmp_path):
    (tmp_path / "a.jsonl").write_text(f'{record(text=TEA)}\n{{"text": "{"tea " * 5_000_000}')
    with pytest.raises(DataError, match=r"line 2: .* longer than the limit"):
        indexed(tmp_path / "a.jsonl")


def test_an_unknown_format_is_bad_usage(write):
    with pytest.raises(UsageError, match="conllu"):
        indexed(write("a.txt", TEA), format="doc")


def test_blocks_shards_and_workers_do_not_change_the_store(write, tiny_blocks):
    lines = [record(id=number, text=f"{PROSE[number % 3]} See {number}.") for number in range(90)]
    paths = write("a.jsonl", *lines), write("b.txt", *PROSE * 30)
    whole = indexed(*paths)
    tiny_blocks()
    assert indexed(*paths, jobs=2).arrays == whole.arrays


def test_the_last_sentence_is_never_cut(tmp_path, tiny_blocks):
    tiny_blocks()
    (tmp_path / "a.txt").write_text("\n".join([ROLE] * 36))
    assert indexed(tmp_path / "a.txt").texts == [ROLE] * 36


def test_adding_equals_building_at_once(write):
    first = write("a.jsonl", record(id="a", text=TEA), record(id="b", text=""))
    second = write("b.txt", ROLE, TEA)
    added, together = indexed(second, base=indexed(first)), indexed(first, second)
    assert (added.arrays, added.stage.facts) == (together.arrays, together.stage.facts)


def test_the_command_indexes_stdin(run):
    built = run("index", "-", "--no-vectors", "--json", stdin=f"{record(text=TEA)}\n" * 3)
    assert (built.objects[0]["documents"], built.objects[0]["tokens"]) == (3, 24)
