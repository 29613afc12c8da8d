import json
import time

import xgrasp
from xgrasp.build.runtime import stages
from xgrasp.store.manifest import MANIFEST


def test_a_build_deletes_only_its_own_files(tmp_path, write):
    folder, links = tmp_path / "model", write("links", "0-0")
    xgrasp.align(write("old.tsv", "茶\ttea"), folder, links=links)
    old_stages = sorted((folder / "stages").iterdir())
    names = [
        "scratch/notes.txt",
        "scratch/xgrasp-thoughts/notes.txt",
        "stages/my-notes/act-1.txt",
        "stages/my-arrays/words.npy",
        "stages/backup-2026010112000000/notes.txt",
        f"stages/{old_stages[0].name}/notes.txt",
    ]
    strangers = [write(f"model/{name}", "mine") for name in names]
    leftover = write("model/scratch/xgrasp-a1b2c3d4/files/words.npy", "of a killed build")

    xgrasp.align(write("new.tsv", "书\tbook"), folder, links=links, force=True)

    assert [path.read_text() for path in strangers] == ["mine\n"] * len(names)
    assert not leftover.parent.parent.exists()
    assert [path.name for path in old_stages[0].iterdir()] == ["notes.txt"]
    assert [stage for stage in old_stages[1:] if stage.exists()] == []


def test_every_file_is_on_the_disk_before_it_is_published(tmp_path, write, monkeypatch):
    flushed = []

    def flush(path):
        time.sleep(0.002)
        flushed.append((path, json.loads((model / MANIFEST).read_bytes()).get("halves")))

    model = tmp_path / "model"
    monkeypatch.setattr(stages, "flush_to_disk", flush)
    xgrasp.align(write("text.tsv", "红 花\tred flower"), model)
    files = {path for path in (model / "stages").rglob("*") if path.is_file()}
    assert {path for path, halves in flushed if not halves} == files
