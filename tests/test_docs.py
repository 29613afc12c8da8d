"""The manual's examples run, on the sample's text, and its links lead somewhere."""

import bz2
import doctest
import gzip
import io
import os
import re
import shutil
import subprocess
import sysconfig
import zipfile
from importlib import import_module
from pathlib import Path
from xml.sax.saxutils import escape

import docx
import pytest
from download_service import serving_downloads

import xgrasp

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SAMPLE = (ROOT / "corpora" / "sample.zh-en.tsv").read_text(encoding="utf-8").splitlines()
PAIRS = [line.split("\t") for line in SAMPLE[:300]]
CHINESE, ENGLISH = zip(*PAIRS, strict=True)
# `serve` never ends, and has tests of its own.
COMMAND = re.compile(r"^\$ (?!xgrasp serve)(.*xgrasp .*)\n((?:(?!\$ |```).*\n)*)", re.MULTILINE)
# These answers of the sample do not depend on its links, which differ from build to build.
STEADY = re.compile(r".* side of the bitext\n|# sent_id")
LINK = re.compile(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)")
PYTHON = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)


def pages_with(example):
    found = {page.name: example.findall(page.read_text(encoding="utf-8")) for page in PAGES}
    return [pytest.param(examples, id=name) for name, examples in found.items() if examples]


@pytest.fixture
def users_files(write, sample_model, tmp_path, monkeypatch):
    """The files that the examples name, and the sample as the model that they query."""
    write("pairs.tsv", *SAMPLE[:300])
    write("english/a.txt", *ENGLISH)
    write("essay.txt", "We discussed about the big rain.")
    write("queries.tsv", "扮演角色\tplay role")
    write("corpus.de", "Ich trinke Tee.", "Ich trinke Wasser.", "Er trinkt Tee.")
    write("corpus.en", "I drink tea.", "I drink water.", "He drinks tea.")
    for name, sentences in (("合同.docx", CHINESE), ("contract.docx", ENGLISH)):
        document = docx.Document()
        for sentence in sentences[::10]:
            document.add_paragraph(sentence)
        document.save(tmp_path / name)
    unit = '<tu><tuv xml:lang="zh"><seg>{}</seg></tuv><tuv xml:lang="en"><seg>{}</seg></tuv></tu>'
    units = (unit.format(*map(escape, pair)) for pair in PAIRS)
    write("memory.tmx", '<tmx version="1.4"><body>', *units, "</body></tmx>")
    shutil.copytree(sample_model.path, tmp_path / "sample")
    monkeypatch.setenv("XGRASP_MODEL", str(tmp_path / "sample"))
    monkeypatch.setenv("PATH", f"{sysconfig.get_path('scripts')}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def downloads(monkeypatch):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        files.writestr("News.en-zh.zh", "\n".join(CHINESE))
        files.writestr("News.en-zh.en", "\n".join(ENGLISH))
    exports = {
        "cmn/cmn_sentences": "1\tcmn\t我喝茶。\n",
        "eng/eng_sentences": "2\teng\tI drink tea.\n",
        "cmn/cmn-eng_links": "1\t2\n",
    }
    with serving_downloads(monkeypatch) as service:
        service.offer("News-Commentary", "en", "zh", 300, archive.getvalue())
        english = gzip.compress("\n".join(reversed(ENGLISH)).encode())
        service.offer("News-Commentary", "en", "", 300, english, "en.txt.gz")
        for name, text in exports.items():
            service.files[f"/exports/per_language/{name}.tsv.bz2"] = bz2.compress(text.encode())
        yield


@pytest.mark.parametrize("commands", pages_with(COMMAND))
@pytest.mark.usefixtures("users_files", "downloads")
def test_commands_run(commands, monkeypatch):
    for command, shown in commands:
        if Path("xgrasp-model").exists():
            monkeypatch.delenv("XGRASP_MODEL", raising=False)
        done = subprocess.run(command, shell=True, capture_output=True, encoding="utf-8")
        assert done.returncode == 2 * shown.startswith("Error"), f"{command}\n{done.stderr}"
        if STEADY.match(shown):
            missing = [line for line in shown.splitlines() if line.strip() not in done.stdout]
            assert missing == [], command


@pytest.mark.parametrize("blocks", pages_with(PYTHON))
@pytest.mark.usefixtures("users_files")
def test_python_runs(blocks):
    shutil.copytree("sample", "xgrasp-model")
    names = {"xgrasp": xgrasp, "model": xgrasp.open()}
    for block in blocks:
        exec(block, names)
    assert names["model"].info().pairs == len(SAMPLE)


@pytest.mark.usefixtures("users_files")
def test_docstrings_are_right():
    sources = [
        path for package in ("xgrasp", "alignment") for path in (ROOT / package).rglob("*.py")
    ]
    examples = [path for path in sources if re.search(r"^ *>>> ", path.read_text(), re.MULTILINE)]
    assert examples
    for path in examples:
        name = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        assert doctest.testmod(import_module(name)).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_their_headings(page):
    for name, anchor in LINK.findall(page.read_text(encoding="utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings]
