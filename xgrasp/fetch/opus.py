"""The OPUS collection (Tiedemann 2012), through its API."""

import difflib
import os
import re
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

import msgspec

from xgrasp.errors import DataError
from xgrasp.fetch.client import Client, NotFoundError
from xgrasp.languages.codes import language_code
from xgrasp.readers.files.opening import input_files

ADDRESS = "https://opus.nlpl.eu/opusapi/"

# Each corpus names Chinese in its own way.
_SIMPLIFIED = ("zh_cn", "zh_CN", "zh_Hans", "zhs")
_TRADITIONAL = ("zh_tw", "zh_TW", "zh_Hant", "zh_HK", "zht")
_CHINESE = ("zh", "cmn", *_SIMPLIFIED, *_TRADITIONAL)
_SHORT_NAMES = {"un": "unpc", "ted": "ted2020"}
_LICENCE = re.compile(r"^\W*licen[cs]e\s*:\s*(\S.*)", re.IGNORECASE | re.MULTILINE)
_LICENCE_CHARACTERS = 300


@dataclass(frozen=True)
class Offer:
    """A corpus that can be fetched."""

    name: str
    version: str
    languages: tuple[str, ...]
    """In the codes of the service."""
    pairs: int | None
    bytes: int | None
    url: str


def offers(client: Client, languages: tuple[str, ...], name: str | None = None) -> list[Offer]:
    """Return the latest corpora in one language or a pair, largest first."""
    address = os.environ.get("XGRASP_OPUS_URL") or ADDRESS
    preprocessing = "moses" if len(languages) == 2 else "mono"
    found = set()
    for codes in product(*map(_codes, languages)):
        query = dict(zip(("source", "target"), sorted(codes), strict=False))
        query |= {"preprocessing": preprocessing, "version": "latest"}
        for entry in _entries(client, address, query | ({"corpus": name} if name else {})):
            offer = _offer(entry)
            if (
                entry.get("preprocessing", preprocessing) == preprocessing
                and sorted(map(str.lower, offer.languages)) == sorted(map(str.lower, codes))
                and not offer.url.endswith(".tok.gz")
                and name in (None, offer.name)
            ):
                found.add(offer)
    return sorted(found, key=lambda offer: (-(offer.pairs or 0), -(offer.bytes or 0), offer.url))


def choose(client: Client, name: str, languages: tuple[str, ...]) -> Offer:
    """Return the largest download of a corpus, whose name may be in any case."""
    found = offers(client, languages, name)
    listed = found or offers(client, languages)
    wanted = (name.lower(), _SHORT_NAMES.get(name.lower()))
    found = [offer for offer in listed if offer.name.lower() in wanted]
    if not found:
        names = {offer.name.lower(): offer.name for offer in listed}
        close = [names[match] for match in difflib.get_close_matches(name.lower(), names)]
        raise NotFoundError(
            f"OPUS has no corpus {name} for {'-'.join(languages)}; "
            + (f"did you mean {' or '.join(close)}?" if close else "`xgrasp fetch` lists them")
        )
    pairs = dict.fromkeys("-".join(offer.languages) for offer in found)
    if len(pairs) > 1:
        client.progress.notice(
            f"{found[0].name} has {', '.join(pairs)}. Taking the first, which is the largest; "
            "give a whole code, as in --src-lang zh_TW, for another."
        )
    return found[0]


def download(client: Client, offer: Offer, path: Path) -> None:
    """Write a corpus, and unpack it once, which checks its checksums."""
    url = offer.url
    client.progress.notice(f"{offer.name} {offer.version} is at {url}")
    client.download(url, path)
    with path.open("rb") as stream:
        if not stream.read(2).startswith((b"PK", b"\x1f\x8b")):
            raise DataError(f"{url} gave something other than a zip or gzip file; try later")
    for file in input_files(path, url):
        with file.binary() as content:
            while content.read(1 << 20):
                pass


def licence(path: Path, name: str) -> str:
    """Return the licence that a download states, or else where to read it."""
    files = input_files(path, encoding="utf-8")
    notes = {file.plain_name.stem.upper(): file.preview for file in files}
    stated = _LICENCE.search(notes.get("README", ""))
    text = stated[1] if stated else notes.get("LICENSE", "")
    words = " ".join(re.sub(r"<[^<>]*>", "", text).split())
    if len(words) > _LICENCE_CHARACTERS:
        return f"{words[:_LICENCE_CHARACTERS]}… (the zip has the rest)"
    return words or f"not stated in the file; see the page of {name} at https://opus.nlpl.eu"


def _codes(tag: str) -> tuple[str, ...]:
    """Return the codes under which OPUS may list a language."""
    language, region = language_code(tag), tag.replace("-", "_").partition("_")[2]
    if language == "zh":
        for script in (_SIMPLIFIED, _TRADITIONAL):
            if f"zh_{region}".lower() in map(str.lower, script):
                return script
        if not region:
            return _CHINESE
    if not region:
        return (language,)
    return tuple({f"{language}_{case}" for case in (region, region.lower(), region.upper())})


def _entries(client: Client, address: str, query: dict[str, str]) -> list[dict[str, Any]]:
    try:
        answer = msgspec.json.decode(client.ask(address, query))
        return msgspec.convert(answer["corpora"], list[dict[str, Any]])
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise DataError(f"{address} did not answer with a list of corpora; try later") from error


def _offer(entry: dict[str, Any]) -> Offer:
    def text(key: str) -> str:
        return str(entry.get(key) or "")

    def count(key: str, unit: int = 1) -> int | None:
        return int(text(key)) * unit if text(key).isdecimal() else None

    languages = tuple(filter(None, map(text, ("source", "target"))))
    sizes = count("alignment_pairs"), count("size", 1024)
    return Offer(text("corpus"), text("version"), languages, *sizes, text("url"))
