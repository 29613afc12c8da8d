"""Language codes, against the database and the queries of OpusTools. Nothing is downloaded."""

import gzip
import shutil
import sqlite3
from contextlib import closing
from importlib.metadata import distribution

import pytest
from corpus_building import Notices
from download_service import serving_downloads
from opustools.db_operations import DbOperations

from xgrasp.errors import DataError
from xgrasp.fetch import opus
from xgrasp.fetch.client import Client
from xgrasp.fetch.varieties import standard_tag


@pytest.fixture(scope="module")
def opus_api(tmp_path_factory):
    folder = tmp_path_factory.mktemp("opus")
    packed = distribution("opustools").locate_file("opustools/opusdata.db.gz")
    with gzip.open(packed) as source, (folder / "all.db").open("wb") as copy:
        shutil.copyfileobj(source, copy)
    # The whole table has no index for these queries, and takes 130 MB.
    with closing(sqlite3.connect(folder / "english.db")) as database:
        database.execute("ATTACH ? AS whole", [str(folder / "all.db")])
        database.execute(
            "CREATE TABLE opusfile AS SELECT * FROM whole.opusfile "
            "WHERE 'en' IN (source, target) AND latest = 'True'"
        )
    (folder / "all.db").unlink()
    with pytest.MonkeyPatch.context() as patch, serving_downloads(patch) as service:
        service.list_corpora = DbOperations(folder / "english.db").get_corpora
        yield


def chosen(name, *typed, progress=None):
    offer = opus.choose(Client(progress or Notices()), name, tuple(map(standard_tag, typed)))
    return "-".join(offer.languages)


@pytest.mark.parametrize(
    ("name", "typed", "found"),
    [
        ("News-Commentary", "zh_CN", "en-zh"),
        ("un", "zh-Hans", "en-zh"),
        ("TED2020", "zh-CN", "en-zh_cn"),
        ("TED2020", "zh-Hant-TW", "en-zh_tw"),
        ("TED2020", "chs", "en-zh_cn"),
        ("GlobalVoices", "zhs", "en-zhs"),
        ("GlobalVoices", "zht", "en-zht"),
        ("GlobalVoices", "zh_TW", "en-zht"),
        ("KDE4", "zh_HK", "en-zh_HK"),
        ("KDE4", "zh_tw", "en-zh_TW"),
        ("Europarl", "de-DE", "de-en"),
        ("OpenSubtitles", "pt-BR", "en-pt_br"),
        ("OpenSubtitles", "Portuguese", "en-pt"),
    ],
)
def test_a_tag_finds_its_own_variety_or_else_a_wider_code(opus_api, name, typed, found):
    assert chosen(name, typed, "en") == found


def test_a_wider_code_is_announced(opus_api):
    progress = Notices()
    assert chosen("News-Commentary", "zh_CN", "en-US", progress=progress) == "en-zh"
    assert "has no zh_CN or en_US as such" in progress.messages[0]


@pytest.mark.parametrize(
    ("name", "typed", "others"),
    [("CCAligned", "zh_HK", "en-zh_CN, en-zh_TW"), ("News-Commentary", "zh_TW", "en-zh")],
)
def test_another_variety_is_named_but_never_taken(opus_api, name, typed, others):
    with pytest.raises(DataError) as refusal:
        chosen(name, typed, "en")
    assert (refusal.value.code, refusal.value.parameters["others"]) == ("no-such-variety", others)
