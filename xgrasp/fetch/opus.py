"""The OPUS collection (Tiedemann 2012), through its API."""

import difflib
import os
import re
import zlib
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

import msgspec

from xgrasp.errors import DataError
from xgrasp.fetch.client import Client, NotFoundError
from xgrasp.fetch.varieties import bare, own_codes, wider_codes
from xgrasp.readers.files.opening import input_files
from xgrasp.system import move_file

ADDRESS = "https://opus.nlpl.eu/opusapi/"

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
    tokens: int | None = None
    """Those of the first language."""


def file_name(corpus: str, languages: tuple[str, ...]) -> str:
    """Return a download's name. It comes from the request alone, so no server chooses a path."""
    return f"{corpus.lower()}.{'-'.join(languages)}{'.zip' if len(languages) == 2 else '.txt.gz'}"


def offers(client: Client, languages: tuple[str, ...], name: str | None = None) -> list[Offer]:
    """Return the latest corpora in one language or a pair, largest first.

    A corpus is listed under a wider code than was asked for only if it lacks the narrower one.
    """
    address = os.environ.get("XGRASP_OPUS_URL") or ADDRESS
    preprocessing = "moses" if len(languages) == 2 else "mono"
    found = set()
    for codes in product(*(own_codes(tag) + wider_codes(tag) for tag in languages)):
        if len(set(codes)) < len(codes):
            continue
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
    misses = {offer: len(_widened(offer, languages)) for offer in found}
    fewest = {offer.name: misses[offer] for offer in sorted(found, key=lambda each: -misses[each])}
    closest = (offer for offer in found if misses[offer] == fewest[offer.name])
    return sorted(closest, key=lambda offer: (-(offer.pairs or 0), -(offer.bytes or 0), offer.url))


def choose(client: Client, name: str, languages: tuple[str, ...]) -> Offer:
    """Return the largest download of a corpus, whose name may be in any case."""
    listed = offers(client, languages, name) or offers(client, languages)
    found = _named(listed, name)
    if not found:
        raise _not_found(client, name, languages, listed)
    if len(found) > 1:
        client.progress.notice(
            f"{found[0].name} has {_pairs_in(found)}. Taking the first, which is the largest; "
            "give a whole code, as in --src-lang zh_TW, for another."
        )
    if widened := _widened(found[0], languages):
        client.progress.notice(
            f"{found[0].name} has no {' or '.join(widened)} as such. "
            f"Taking {_pairs_in(found[:1])}, which may hold other varieties."
        )
    return found[0]


def _named(listed: list[Offer], name: str) -> list[Offer]:
    wanted = (name.lower(), _SHORT_NAMES.get(name.lower()))
    return [offer for offer in listed if offer.name.lower() in wanted]


def _widened(offer: Offer, languages: tuple[str, ...]) -> list[str]:
    """Return the languages asked for that an offer has only under a wider code."""
    return [tag for tag in languages if not set(own_codes(tag)) & set(offer.languages)]


def _pairs_in(found: list[Offer]) -> str:
    return ", ".join(dict.fromkeys("-".join(offer.languages) for offer in found))


def _not_found(
    client: Client, name: str, languages: tuple[str, ...], listed: list[Offer]
) -> NotFoundError:
    asked = {"name": name, "languages": "-".join(languages)}
    any_variety = tuple(map(bare, languages))
    if any_variety != languages and (others := _named(offers(client, any_variety), name)):
        return NotFoundError(
            "no-such-variety",
            "OPUS has no corpus {name} for {languages}, but has it for {others}",
            **asked,
            others=_pairs_in(others),
        )
    names = {offer.name.lower(): offer.name for offer in listed}
    if close := difflib.get_close_matches(name.lower(), names):
        return NotFoundError(
            "misspelled-corpus",
            "OPUS has no corpus {name} for {languages}; did you mean {close}?",
            **asked,
            close=" or ".join(names[match] for match in close),
        )
    return NotFoundError(
        "no-such-corpus",
        "OPUS has no corpus {name} for {languages}; `xgrasp fetch` lists them",
        **asked,
    )


def download_resuming(client: Client, offer: Offer, path: Path) -> None:
    """Write a corpus, keeping what came of it for the next call if this one is cut short."""
    # Named by the address, so that the start of one release never gets the end of another.
    partial = path.with_name(f".unfinished-{zlib.crc32(offer.url.encode()):08x}-{path.name}")
    version = partial.with_name(f"{partial.name}.version")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        download(client, offer, partial, version)
    except DataError as error:
        if error.code != "download-failed":
            partial.unlink(missing_ok=True)
            version.unlink(missing_ok=True)
        raise
    move_file(partial, path)
    version.unlink(missing_ok=True)


def download(client: Client, offer: Offer, path: Path, version: Path | None = None) -> None:
    """Write a corpus, and unpack it once, which checks its checksums."""
    url = offer.url
    client.progress.notice(f"{offer.name} {offer.version} is at {url}")
    client.download(url, path, version)
    with path.open("rb") as stream:
        if not stream.read(2).startswith((b"PK", b"\x1f\x8b")):
            raise DataError(
                "not-an-archive",
                "{url} gave something other than a zip or gzip file; try later",
                url=url,
            )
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


def _entries(client: Client, address: str, query: dict[str, str]) -> list[dict[str, Any]]:
    try:
        answer = msgspec.json.decode(client.ask(address, query))
        return msgspec.convert(answer["corpora"], list[dict[str, Any]])
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise DataError(
            "not-a-listing", "{url} did not answer with a list of corpora; try later", url=address
        ) from error


def _offer(entry: dict[str, Any]) -> Offer:
    def text(key: str) -> str:
        return str(entry.get(key) or "")

    def count(key: str, unit: int = 1) -> int | None:
        return int(text(key)) * unit if text(key).isdecimal() else None

    languages = tuple(filter(None, map(text, ("source", "target"))))
    sizes = count("alignment_pairs"), count("size", 1024)
    return Offer(
        text("corpus"), text("version"), languages, *sizes, text("url"), count("source_tokens")
    )
