"""`fetch` against a stand-in for OPUS and Tatoeba on loopback."""

import bz2
import gzip
import io
import zipfile
from pathlib import Path

import pytest
from corpus_building import Notices, indexed
from download_service import serving_downloads

import xgrasp
from xgrasp.api.fetching import fetch_corpus, list_corpora
from xgrasp.errors import DataError, UsageError

CHINESE = ["我喝茶。", "他扮演重要角色。", "下雨了。"]
ENGLISH = ["I drink tea.", "He plays an important role.", "It is raining."]


def opus_zip(code, readme=" Corpus Name: News\n     License: <a href='x'>CC-BY 4.0</a>\n"):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("README", readme)
        archive.writestr("padding.xml", "<a/>" * 50_000)
        archive.writestr(f"News.en-{code}.en", "\n".join(ENGLISH))
        archive.writestr(f"News.en-{code}.{code}", "\n".join(CHINESE))
    return content.getvalue()


@pytest.fixture(autouse=True)
def service(monkeypatch, tmp_path):
    monkeypatch.setenv("XGRASP_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr("xgrasp.fetch.client.PAUSES", (0, 0, 0))
    with serving_downloads(monkeypatch) as service:
        service.offer("News", "en", "zh", 3, opus_zip("zh"))
        yield service


def pairs_aligned_from(path, tmp_path):
    return xgrasp.align(path, tmp_path / "model", jobs=1).model.info().pairs


def test_the_command_prints_a_file_that_align_reads(run, service, tmp_path):
    done = run("fetch", "news", "--to", "data")
    assert done.stdout == f"{tmp_path}/data/news.zh-en.zip\n"
    assert "Licence: CC-BY 4.0" in done.stderr
    assert [path.name for path in (tmp_path / "data").iterdir()] == ["news.zh-en.zip"]
    assert pairs_aligned_from(done.stdout.strip(), tmp_path) == 3


def test_the_listing_has_every_code_of_chinese_largest_first(run, service):
    service.offer("TED", "en", "zh_tw", 50, b"")
    service.offer("Books", "cmn", "en", 10, b"")
    service.offer("Europarl", "de", "en", "", b"")
    listed = [(each["name"], each["languages"]) for each in run("fetch", "--json").objects]
    assert listed == [
        ("TED", ["en", "zh_tw"]),
        ("Books", ["cmn", "en"]),
        ("News", ["en", "zh"]),
        ("Tatoeba", ["zh", "en"]),
    ]
    assert [offer.name for offer in list_corpora("English", "deu")] == ["Europarl", "Tatoeba"]


@pytest.mark.parametrize(("asked", "code"), [("zh", "zh_CN"), ("zh-TW", "zh_tw")])
def test_the_largest_chinese_is_taken_unless_one_is_named(service, tmp_path, asked, code):
    contents = {code: opus_zip(code) for code in ("zh_tw", "zh_CN")}
    for pairs, (offered, content) in enumerate(contents.items(), 10):
        service.offer("News", "en", offered, pairs, content)
    path = Path(fetch_corpus("News", asked).path)
    assert path.read_bytes() == contents[code]
    assert pairs_aligned_from(path, tmp_path) == 3


def test_a_refreshed_file_keeps_its_mode_and_its_link(tmp_path, write):
    kept = write("disk/news.zip", "old")
    kept.chmod(0o640)
    (tmp_path / "news.zh-en.zip").symlink_to(kept)
    fetch_corpus("News", to=tmp_path, refresh=True)
    assert (kept.read_bytes()[:2], kept.stat().st_mode & 0o777) == (b"PK", 0o640)


def test_monolingual_english_is_ready_for_index(service):
    service.offer("News", "en", "", 9, gzip.compress(b"not this"), "en.tok.gz")
    service.offer("News", "en", "", 3, gzip.compress("\n".join(ENGLISH).encode()), "en.txt.gz")
    fetched = fetch_corpus("News", monolingual=True)
    assert indexed(Path(fetched.path)).texts == ENGLISH
    assert "opus.nlpl.eu" in fetched.licence


def test_a_second_fetch_needs_no_server(service, monkeypatch):
    first = fetch_corpus("News")
    assert not fetch_corpus("News", refresh=True).cached
    monkeypatch.setenv("XGRASP_OPUS_URL", f"{service.address}/gone")
    second = fetch_corpus("News")
    assert (second.path, second.licence, second.cached) == (first.path, "CC-BY 4.0", True)
    assert len(service.downloads) == 2


@pytest.mark.parametrize("last", [None, "changed"])
def test_a_broken_download_goes_on_where_it_stopped(service, last):
    service.faults, progress = [503, "cut", last], Notices()
    path = Path(fetch_corpus("News", progress=progress).path)
    assert path.read_bytes() == service.files["/0/a.txt.zip"]
    assert service.downloads[2] not in (None, "bytes=0-")
    assert sum("Trying again" in message for message in progress.messages) == 2


@pytest.mark.parametrize(
    ("faults", "content", "message", "tries"),
    [
        (["cut"] * 9, opus_zip("zh"), "broke off", 4),
        ([403], b"", "403", 1),
        ([], b"<html>Log in first</html>", "other than a zip", 1),
        ([], opus_zip("zh").replace(b"drink", b"dRink"), "damaged", 1),
    ],
    ids=range(4),
)
def test_a_failed_download_leaves_nothing(service, tmp_path, faults, content, message, tries):
    service.faults, service.files["/0/a.txt.zip"] = list(faults), content
    with pytest.raises(DataError, match=message):
        fetch_corpus("News", to=tmp_path / "data")
    assert (list((tmp_path / "data").iterdir()), len(service.downloads)) == ([], tries)


def test_a_listing_cannot_point_at_a_local_file(service, write):
    service.corpora[0]["url"] = write("own.zip", "PK").as_uri()
    with pytest.raises(DataError, match="not a usable web address"):
        fetch_corpus("News")


def test_wrong_names_are_explained():
    with pytest.raises(DataError, match="did you mean News"):
        fetch_corpus("Newz")
    for arguments in (["../News"], ["News", "../zh"], ["News", "en"]):
        with pytest.raises(UsageError):
            fetch_corpus(*arguments)


def test_tatoeba_s_exports_are_joined(service, tmp_path):
    exports = {
        "cmn/cmn_sentences": "1\tcmn\t我喝茶。\n2\tcmn\t下雨了。\n",
        "eng/eng_sentences": '7\teng\t"I drink\\\ttea.\n8\teng\tIt is\\\nraining \\\\\n',
        "cmn/cmn-eng_links": "1\t7\n1\t99\n2\t8\n",
    }
    for name, text in exports.items():
        service.files[f"/exports/per_language/{name}.tsv.bz2"] = bz2.compress(text.encode())
    fetched = fetch_corpus("Tatoeba")
    assert Path(fetched.path).read_text(encoding="utf-8").splitlines() == [
        '我喝茶。\t"I drink tea.\tCC-BY 2.0 (France) Attribution: tatoeba.org #1 & #7',
        "下雨了。\tIt is raining \\\tCC-BY 2.0 (France) Attribution: tatoeba.org #2 & #8",
    ]
    assert "CC BY 2.0 FR" in fetched.licence
    assert pairs_aligned_from(fetched.path, tmp_path) == 2
    alone = Path(fetch_corpus("tatoeba", monolingual=True).path)
    assert alone.read_text() == '"I drink tea.\nIt is raining \\\n'
    with pytest.raises(DataError, match="has no eng-deu_links"):
        fetch_corpus("Tatoeba", "de")
