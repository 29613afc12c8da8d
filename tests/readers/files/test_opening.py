import bz2
import gzip
import io
import lzma
import os
import threading

import pytest
from bitext_files import TSV, save, zipped
from xopen import xopen

from xgrasp.errors import DataError, UsageError
from xgrasp.languages.codes import language_code, three_letter_code
from xgrasp.readers.files.opening import input_files, read_lines, single_file

LINES = TSV.splitlines()


def zstd(content):
    packed = io.BytesIO()
    with xopen(packed, "wb", format="zst", threads=0) as stream:
        stream.write(content)
    return packed.getvalue()


PACKERS = [gzip.compress, bz2.compress, lzma.compress, zstd, lambda data: zipped({"a": data})]


@pytest.mark.parametrize("pack", PACKERS)
def test_compression_is_found_without_a_suffix(tmp_path, pack):
    assert list(read_lines(save(tmp_path, "input", pack(TSV.encode())))) == LINES


@pytest.mark.parametrize("pack", PACKERS)
def test_a_truncated_archive_is_refused(tmp_path, pack):
    with pytest.raises(DataError, match="cut short or damaged"):
        list(read_lines(save(tmp_path, "a", pack(TSV.encode())[:-25])))


def test_a_file_that_a_browser_unpacked_is_read_despite_its_name(tmp_path):
    assert list(read_lines(save(tmp_path, "a.tsv.gz", TSV))) == LINES


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5"]
)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(tmp_path, encoding, end):
    assert list(read_lines(save(tmp_path, "a", end.join(LINES).encode(encoding)))) == LINES


def test_a_legacy_encoding_is_announced(tmp_path):
    file = single_file(save(tmp_path, "a", "The café’s “crème” is good.".encode("cp1252")), "a")
    notices = []
    file.announce_encoding(notices.append)
    assert list(file.lines()) == ["The café’s “crème” is good."]
    assert notices == ["Reading a as cp1252; --encoding sets another."]


def test_a_given_encoding_wins_and_must_exist(tmp_path):
    path = save(tmp_path, "a", "чай".encode("koi8-r"))
    assert list(read_lines(path, "koi8-r")) == ["чай"]
    for wrong in ("klingon", "base64"):
        with pytest.raises(UsageError, match=f"--encoding {wrong}"):
            list(read_lines(path, wrong))


def test_only_line_feeds_end_lines(tmp_path):
    line = "a\u2028b\x85c\x1cd\re\x0cf"
    assert list(read_lines(save(tmp_path, "a", f"{line}\n\nz"), "utf-8")) == [line, "", "z"]


def test_lines_and_characters_cross_blocks_after_a_long_ascii_start(tmp_path):
    lines = ["tea"] * 70_000 + ["茶é"] * 100_000
    assert list(read_lines(save(tmp_path, "a", "\r\n".join(lines)))) == lines


@pytest.mark.parametrize(("repeats", "line"), [(1, 6), (2000, 8002)])
def test_bad_bytes_are_an_error_with_their_line(tmp_path, repeats, line):
    path = save(tmp_path, "a.tsv", TSV.encode() * repeats + b"ok\n\xff\n")
    with pytest.raises(DataError, match=rf"a\.tsv, line {line}: not valid utf-8.*--encoding"):
        list(read_lines(path))


def test_damaged_utf8_is_not_taken_for_cp1252(tmp_path):
    text = "Le café est fermé, et l’été a été très long.\n".encode() * 3 + b"Un caf\xe9 noir\n"
    with pytest.raises(DataError, match="line 4: not valid utf-8"):
        list(read_lines(save(tmp_path, "a", text)))


def test_folders_and_archives_give_their_files_in_order_without_hidden_ones(tmp_path):
    save(tmp_path, "b.zip", zipped({"y.TSV.gz": "", "x": "", "__MACOSX/._x": ""}))
    for name in ("a/1.txt", ".git/config", "~$open.xlsx"):
        save(tmp_path, name, "")
    files = list(input_files(tmp_path, "in"))
    names = [file.name.replace(os.sep, "/") for file in files]
    assert names == ["in/a/1.txt", "in/b.zip/x", "in/b.zip/y.TSV.gz"]
    assert files[2].suffix == ".tsv"


@pytest.mark.posix
def test_standard_input_and_pipes(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(TSV.encode()))))
    assert list(read_lines("-")) == LINES
    os.mkfifo(pipe := tmp_path / "pipe")
    writer = threading.Thread(target=pipe.write_bytes, args=(TSV.encode("utf-16"),))
    writer.start()
    assert list(read_lines(pipe)) == LINES
    writer.join()


def test_a_missing_file(tmp_path):
    with pytest.raises(DataError, match=r"cannot read .*absent: No such file"):
        list(read_lines(tmp_path / "absent"))


def test_language_codes():
    assert {*map(language_code, ["zh-CN", "zh_TW", "ZH-Hant", "cmn", "Chinese"])} == {"zh"}
    assert [*map(language_code, ["En-uS", "eng", "sw-KE"])] == ["en", "en", "sw"]
    assert [*map(three_letter_code, ["zh-TW", "de", "yue"])] == ["cmn", "deu", "yue"]
