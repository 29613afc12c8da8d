"""A half is a list of inputs, which are added, replaced and removed one by one."""

import io
import shutil
import zipfile

import pytest

import xgrasp
from tests.corpus_building import Notices
from xgrasp.errors import DataError, ModelError, UsageError
from xgrasp.store.snapshot import Snapshot

FIRST = ["我喝茶\tI Drink Tea", "齾的秘密\tzorblax secret", "空\t", "他喝水\the drinks water"]
SECOND = ["她喝咖啡\tshe drinks coffee", "他喝水\the drinks water", "我喝茶\ti drink tea"]
THIRD = ["我喝茶\tI DRINK TEA", "很好。茶很好\tIt is good. Tea is good"]
LINKS = {"a": "1-0", "b": "0-0 1-1", "c": "1-1"}


def align(files, model, **options):
    """Align with links that differ from one file to the next."""
    links = model.with_name("given")
    lines = [LINKS[file.name[0]] for file in files for _ in file.read_text("utf-8").splitlines()]
    links.write_text("\n".join(lines))
    return xgrasp.align(files, model, links=links, jobs=1, **options).model


def index(files, model, **options):
    return xgrasp.index_corpus(files, model, vectors=False, jobs=1, **options).model


def arrays(model):
    snapshot = Snapshot(model)
    return {
        (corpus.general, part, name): file["sha256"]
        for corpus in snapshot.all_corpora
        for part, stage in corpus.parts.items()
        for name, file in stage.files.items()
    }


def all_bytes(model):
    return b"".join(path.read_bytes() for path in sorted(model.rglob("*")) if path.is_file())


def texts(model):
    return Snapshot(model).generals["en"].tokens.texts.tolist()


def names(model):
    return xgrasp.open(model).info().inputs["corpus"]


@pytest.fixture
def model(tmp_path):
    return tmp_path / "model"


@pytest.fixture
def memories(write):
    return [write("acme.tsv", *FIRST), write("b.tsv", *SECOND), write("c.tsv", *THIRD)]


def test_a_removed_memory_leaves_no_trace_and_the_rest_as_if_built_alone(memories, model, tmp_path):
    align(memories[:1], model, fields=["client=Initech"])
    align(memories[1:], model, add=True)
    align(memories[1:], tmp_path / "fresh")
    traces = ["zorblax", "齾", "I Drink Tea", "Drink", "acme", "Initech"]
    assert all(trace.encode() in all_bytes(model) for trace in traces)
    for file in memories:
        file.unlink()

    assert xgrasp.remove_inputs("acme.tsv", model, jobs=1) == {"bitext": ["acme.tsv"]}
    assert [trace for trace in [*traces, str(tmp_path)] if trace.encode() in all_bytes(model)] == []
    assert arrays(model) == arrays(tmp_path / "fresh")
    assert "he drinks water" in Snapshot(model).bitext.target.texts.tolist()


def test_an_edited_memory_replaces_its_old_self_in_its_place(memories, model, write, tmp_path):
    align(memories, model)
    write("acme.tsv", "齾的秘密\topen secret", "她喝咖啡\tShe drinks coffee")
    align([memories[2], memories[0]], model, add=True)
    align(memories, tmp_path / "fresh")
    assert arrays(model) == arrays(tmp_path / "fresh")
    assert b"zorblax" not in all_bytes(model)


def test_a_stored_pair_has_every_origin_and_knows_its_sentences(memories, model):
    info = align(memories, model, fields={"year": "2020"}, src_lang="zh_tw").info()
    snapshot = Snapshot(model)
    side = snapshot.bitext.english
    assert [side.origins[record] for record in side.records(0)] == [
        {"input": name, "line": line, "year": "2020"}
        for name, line in [("acme.tsv", 1), ("b.tsv", 3), ("c.tsv", 1)]
    ]
    assert side.select(["input=b.tsv"]).tolist() == [True, False, True, True, False]
    assert side.origin(0, side.origins.select("input=c*"))["input"] == "c.tsv"
    assert [(each.input, each.records) for each in info.halves[0].inputs] == [
        ("acme.tsv", 3),
        ("b.tsv", 3),
        ("c.tsv", 2),
    ]
    assert snapshot.manifest.bitext.inputs[0].languages == ("zh-TW", "")
    for store, word in [(snapshot.bitext.source, "茶"), (side.tokens, "Tea")]:
        assert store.forms.take(store.word_forms[store.words[store.inner_starts]]) == [word]


def test_a_folder_is_added_again_file_by_file(write, model, tmp_path):
    folder = write("docs/a.txt", "Tea is hot.").parent
    write("docs/sub/b.txt", "Zorblax is cold.")
    write("docs/z.txt", "Water is wet.")
    (folder / "logo.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0")
    index(folder, model, fields=["genre=notes"])
    before = all_bytes(model)
    index(folder, model, add=True)
    assert all_bytes(model) == before

    write("docs/sub/b.txt", "Milk is cold.", "It is white.")
    write("docs/zz.txt", "Ice is hard.")
    index(folder, model, add=True, fields=["genre=notes"])
    index(folder, tmp_path / "fresh", fields=["genre=notes"])
    assert arrays(model) == arrays(tmp_path / "fresh")
    assert names(model) == ["a.txt", "sub/b.txt", "z.txt", "zz.txt"]
    assert str(tmp_path).encode() not in all_bytes(model)

    xgrasp.remove_inputs(["sub", "z*"], model, jobs=1)
    assert texts(model) == ["Tea is hot."]
    assert b"Milk" not in all_bytes(model)
    xgrasp.remove_inputs(folder, model, jobs=1)
    assert list(model.iterdir()) == []


def test_each_member_of_an_archive_is_an_input(model, tmp_path):
    for second in ("Zorblax is cold.", "Milk is cold."):
        with zipfile.ZipFile(tmp_path / "texts.zip", "w") as archive:
            archive.writestr("a.txt", "Tea is hot.")
            archive.writestr("b.txt", second)
        index(tmp_path / "texts.zip", model, add=model.exists())
    assert (names(model), texts(model)) == (["a.txt", "b.txt"], ["Tea is hot.", "Milk is cold."])


def test_files_of_one_name_never_replace_one_another(write, model, monkeypatch):
    first, second = write("A/notes.txt", "Tea is hot."), write("B/notes.txt", "Milk is cold.")
    for file in (first, second):
        monkeypatch.chdir(file.parent)
        index("notes.txt", model, add=model.exists())
    for text in (b"Ice is hard.", b"Water is wet.", b"Ice is hard."):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text)))
        index("-", model, add=True)
    assert names(model) == ["notes.txt", "B/notes.txt", "<stdin>", "2/<stdin>"]

    with pytest.raises(UsageError, match=r"may mean B/notes.txt .* or notes.txt"):
        xgrasp.remove_inputs("notes.txt", model)
    xgrasp.remove_inputs("./notes.txt", model, jobs=1)
    assert texts(model) == ["Tea is hot.", "Ice is hard.", "Water is wet."]


def test_a_renamed_file_and_a_moved_project_are_known_again(write, tmp_path):
    file = write("old/a.txt", "Tea is hot.")
    index(file, tmp_path / "old/model", fields=["client=X"])
    notices = Notices()
    index(shutil.copy(file, tmp_path / "b.txt"), tmp_path / "old/model", add=True, progress=notices)
    assert notices.messages == ["b.txt (as a.txt) is already in the model."]

    model = (tmp_path / "old").rename(tmp_path / "new") / "model"
    index(write("new/a.txt", "Tea is cold."), model, add=True)
    assert texts(model) == ["Tea is cold."]
    assert Snapshot(model).generals["en"].origin(0)["client"] == "X"


def test_an_input_is_dropped_only_by_force(write, model):
    first, second = write("a.txt", "Tea is hot."), write("b.txt", "Milk is cold.")
    with pytest.raises(UsageError, match=r"no corpus .* for --add to extend"):
        index(first, model, add=True)
    assert not model.exists()
    index(first, model)
    with pytest.raises(UsageError, match=r"other input \(a.txt\).*--force"):
        index(second, model)
    index([write("a.txt", "Tea is cold."), second], model)
    with pytest.raises(DataError, match=r"a.txt"):
        index([write("a.txt"), write("c.txt", "Ice is hard.")], model, add=True)
    with pytest.raises(UsageError, match=r"no input c.txt; it has a.txt, b.txt"):
        xgrasp.remove_inputs("c.txt", model)
    assert texts(model) == ["Tea is cold.", "Milk is cold."]
    index(second, model, force=True)
    assert texts(model) == ["Milk is cold."]


def test_each_language_has_its_own_corpus(write, model):
    index(write("en/a.txt", "Tea is hot."), model)
    index(write("zh/a.txt", "我喝茶。他喝水。"), model, lang="zh-CN")
    info = index(write("b.txt", "Der Tee ist heiß."), model, lang="German").info()
    assert [(half.name, half.sentences) for half in info.halves] == [
        ("en", 1),
        ("zh", 2),
        ("de", 1),
    ]
    with pytest.raises(UsageError, match=r"--from"):
        xgrasp.remove_inputs("a.txt", model)
    assert xgrasp.remove_inputs("a.txt", model, half="en") == {"en": ["a.txt"]}
    assert list(Snapshot(model).generals) == ["zh", "de"]


@pytest.mark.parametrize("array", ["words", "texts"])
def test_damage_is_named_and_never_built_on(write, model, array):
    files = [write("a.txt", "Tea is hot and good."), write("b.txt", "Milk is cold.")]
    index(files, model)
    [path] = model.glob(f"stages/corpus-*/{array}.npy")
    content = path.read_bytes()
    path.write_bytes(content[:132] + b"\xff\xff\xff\x7f" * 4 + content[148:])
    before = all_bytes(model)
    for attempt in (
        lambda: index(write("c.txt", "Ice is hard."), model, add=True),
        lambda: xgrasp.remove_inputs("b.txt", model),
        lambda: xgrasp.upgrade(model),
        lambda: xgrasp.open(model).patterns("tea hot"),
    ):
        with pytest.raises(ModelError, match=f"damaged.*{array}.npy.*info --verify"):
            attempt()
    assert all_bytes(model) == before


def test_the_command_line_sets_lists_and_removes(run, write, model):
    index(write("a.txt", "Tea is hot."), model)
    added = run("index", write("b.txt", "Milk is cold."), "-o", model, "--add", "--set", "client=B")
    assert added.returncode == 0, added.stderr
    shown = " ".join(run("info", "-m", model).stdout.split())
    assert "Inputs a.txt 1 b.txt 1 client=B Fields client: B" in shown
    assert str(model.parent) not in shown
    assert run("remove", "b.txt", "-o", model, "--json").objects == [{"removed": {"en": ["b.txt"]}}]
