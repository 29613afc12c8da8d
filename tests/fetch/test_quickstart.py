"""`quickstart` against a stand-in for OPUS on loopback, with OPUS's own layouts."""

import gzip
import io
import sqlite3
import zipfile
from importlib.util import find_spec
from itertools import islice
from pathlib import Path

import pytest
from corpus_building import Notices
from download_service import serving_downloads

import xgrasp
from xgrasp.api.quickstart import quickstart
from xgrasp.errors import DataError, UsageError
from xgrasp.fetch import opus
from xgrasp.fetch.client import Client
from xgrasp.readers.files.opening import read_lines


def moses_zip(corpus, code, pairs):
    content, stem = io.BytesIO(), f"{corpus}.{'-'.join(sorted([code, 'en']))}"
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("README", f" Corpus Name: {corpus}\n     Package: {stem}\n")
        archive.writestr("LICENSE", "The data set comes with the same license as its sources.\n")
        for side, suffix in enumerate((code, "en")):
            archive.writestr(f"{stem}.{suffix}", "".join(f"{pair[side]}\n" for pair in pairs))
        archive.writestr(f"{stem}.xml", '<?xml version="1.0"?>\n<cesAlign version="1.0"/>\n')
    return content.getvalue()


@pytest.fixture
def service(monkeypatch, tmp_path):
    monkeypatch.setenv("XGRASP_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr("xgrasp.fetch.client.PAUSES", (0,))
    with serving_downloads(monkeypatch) as service:
        yield service


@pytest.fixture
def stocked(service, shared_data):
    """Three parallel corpora of 300 real pairs, at /0/ to /2/, and two English ones."""
    lines = read_lines(shared_data / "bitext" / "tatoeba.zh-en.tsv.xz")
    pairs = [line.split("\t") for line in islice(lines, 900)]
    for start, (corpus, code) in enumerate(
        [("Tatoeba", "cmn"), ("TED2020", "zh_cn"), ("WikiMatrix", "zh")]
    ):
        content = moses_zip(corpus, code, pairs[start::3])
        service.offer(corpus, *sorted([code, "en"]), 300, content)
    for start, corpus in enumerate(["Books", "Europarl"]):
        text = "".join(f"{pair[1]}\n" for pair in pairs[start::2])
        service.offer(corpus, "en", "", 450, gzip.compress(text.encode()), "en.txt.gz")
        service.corpora[-1]["source_tokens"] = len(text.split())
    return service


def records(half):
    return {each.input.partition(".")[0]: each.records for each in half.inputs}


class AnnouncedError(Exception):
    pass


def plan_for(language, folder):
    def stop(plan):
        raise AnnouncedError(plan)

    with pytest.raises(AnnouncedError) as stopped:
        quickstart(language, folder, announce=stop)
    return stopped.value.args[0]


def test_both_halves_are_built_and_what_is_suggested_works(
    stocked, run, tmp_path, sample_model, monkeypatch
):
    done = run("quickstart", "--pairs", 400, "--words", 2000, "--jobs", 1)
    assert done.returncode == 0, done.stderr
    assert done.stderr.index("CC BY-NC-ND") < done.stderr.index("Downloading")
    assert "xgrasp translate-query" in done.stdout
    assert "--where register=spoken" in done.stdout
    model = xgrasp.open(tmp_path / "xgrasp-model")
    bitext, english = model.info().halves
    assert records(bitext) == pytest.approx(
        {"Tatoeba": 100, "TED2020": 180, "WikiMatrix": 120}, abs=5
    )
    assert list(records(english)) == ["Books", "Europarl"]
    lines = model.concordance("我", where="register=spoken").lines
    assert {line.origin["corpus"] for line in lines} == {"TED2020"}
    assert model.translate_query("知道").translations[0].text == "know"
    assert not (tmp_path / "cache" / "quickstart").exists()

    monkeypatch.setattr("xgrasp.api.opening.sample_model", lambda _: sample_model.path)
    xgrasp.open(progress=(elsewhere := Notices()))
    assert str(model.path) in elsewhere.messages[0]


def test_a_corpus_that_has_gone_is_left_out_and_added_when_it_is_back(stocked, tmp_path):
    content, progress = stocked.files.pop("/1/a.txt.zip"), Notices()
    options = {"output": tmp_path / "model", "pairs": 400, "words": 200, "jobs": 1}
    first = quickstart(**options, progress=progress)
    assert first.missing == ["TED2020 (zh_CN-en)"]
    assert any("Going on without TED2020" in message for message in progress.messages)
    assert list(records(first.model.info().halves[0])) == ["Tatoeba", "WikiMatrix"]

    stocked.files["/1/a.txt.zip"], stocked.downloads = content, []
    second = quickstart(**options)
    assert (second.missing, len(stocked.downloads)) == ([], 1)
    assert "TED2020" in records(second.model.info().halves[0])


@pytest.mark.parametrize(("language", "pairs"), [("zh", 10), ("zh-TW", 20), ("zh_HK", 20)])
def test_the_users_variety_is_taken_where_there_is_one(service, tmp_path, language, pairs):
    service.offer("TED2020", "en", "zh_cn", 10, b"")
    service.offer("TED2020", "en", "zh_tw", 20, b"")
    assert [each.size for each in plan_for(language, tmp_path / "model").parallel] == [pairs]


def test_a_download_goes_on_from_where_an_earlier_run_left_it(service, tmp_path):
    content = gzip.compress(b"Some text.\n" * 40_000, compresslevel=0)
    service.offer("Books", "en", "", 1, content, "en.txt.gz")
    client, path = Client(xgrasp.Progress()), tmp_path / "books.txt.gz"
    [offer] = opus.offers(client, ("en",))
    service.faults = ["cut", 503]
    with pytest.raises(DataError, match="503"):
        opus.download_resuming(client, offer, path)
    opus.download_resuming(client, offer, path)
    assert path.read_bytes() == content
    assert int(service.downloads[-1][6:-1]) > len(content) // 4
    assert list(tmp_path.iterdir()) == [path]


def test_nothing_is_downloaded_over_the_users_own_model(stocked, tmp_path, write):
    xgrasp.align(write("own.tsv", "茶\ttea"), tmp_path / "model", links=write("links", "0-0"))
    with pytest.raises(UsageError, match=r"own\.tsv.*--force"):
        quickstart(output=tmp_path / "model")
    assert not stocked.downloads


def test_with_no_text_to_be_had_there_is_an_error_and_no_model(stocked, tmp_path):
    with pytest.raises(DataError, match="none of the chosen corpora for de"):
        quickstart("de", tmp_path / "model")
    stocked.files.clear()
    with pytest.raises(DataError, match="no parallel text could be downloaded"):
        quickstart("zh", tmp_path / "model")
    assert not (tmp_path / "model").exists()


@pytest.mark.slow
def test_opus_own_catalogue_has_enough_of_each_kind(service, tmp_path):
    packed = Path(find_spec("opustools").origin).with_name("opusdata.db.gz")
    catalogue = sqlite3.connect(":memory:")
    catalogue.deserialize(gzip.decompress(packed.read_bytes()))
    catalogue.row_factory = sqlite3.Row
    rows = catalogue.execute(
        "SELECT * FROM opusfile WHERE latest = 'True' AND 'en' IN (source, target) "
        "AND preprocessing IN ('moses', 'mono')"
    )
    service.corpora = list(map(dict, rows))
    for language in ("zh", "zh_TW", "de", "es", "fr", "ru"):
        plan = plan_for(language, tmp_path / "model")
        for corpora, size in ((plan.parallel, 1e6), (plan.english, 50e6)):
            assert sum(each.size for each in corpora) == pytest.approx(size, rel=0.03)
            assert {each.register for each in corpora} >= {"everyday", "spoken", "formal"}
        assert sum(each.bytes for each in plan.parallel + plan.english) < 700e6
