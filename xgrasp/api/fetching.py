"""Listing and downloading public corpora."""

import re
import time
from dataclasses import dataclass
from pathlib import Path

from xgrasp.build.runtime.progress import Progress
from xgrasp.errors import UsageError
from xgrasp.export.output import replacing_users_file
from xgrasp.fetch import opus, tatoeba
from xgrasp.fetch.client import Client
from xgrasp.fetch.opus import Offer
from xgrasp.fetch.varieties import standard_tag
from xgrasp.resources import cache_folder
from xgrasp.results import Result

_NAME = re.compile(r"[A-Za-z0-9][\w.+-]{0,99}", re.ASCII)
_ABANDONED_SECONDS = 600


@dataclass(frozen=True)
class Fetched(Result):
    """A corpus on this machine, in a file that `align` or `index` reads as it is."""

    path: str
    licence: str
    cached: bool


def list_corpora(
    src_lang: str = "zh",
    tgt_lang: str = "en",
    *,
    monolingual: bool = False,
    progress: Progress | None = None,
) -> list[Offer]:
    """Return Tatoeba and what OPUS has for a pair, or with `monolingual` for `tgt_lang` alone."""
    languages = _languages(src_lang, tgt_lang, monolingual)
    listed = opus.offers(Client(progress or Progress()), languages)
    weekly = Offer(tatoeba.NAME, "weekly", languages, None, None, tatoeba.address())
    return [*(offer for offer in listed if offer.name != tatoeba.NAME), weekly]


def fetch_corpus(
    name: str,
    src_lang: str = "zh",
    tgt_lang: str = "en",
    *,
    monolingual: bool = False,
    to: str | Path | None = None,
    refresh: bool = False,
    progress: Progress | None = None,
) -> Fetched:
    """Download a corpus unless it is there already. The arguments are those of `xgrasp fetch`."""
    languages = _languages(src_lang, tgt_lang, monolingual)
    if not _NAME.fullmatch(name):
        raise UsageError(
            "bad-corpus-name",
            "{name!r} is not a corpus's name; `xgrasp fetch` lists them",
            name=name,
        )
    from_tatoeba = name.lower() == tatoeba.NAME.lower()
    folder = cache_folder() / "downloads" if to is None else Path(to)
    path = folder.resolve() / opus.file_name(name, languages)
    if from_tatoeba:
        path = path.with_suffix("" if monolingual else ".tsv")
    cached = path.is_file() and not refresh
    if not cached:
        client = Client(progress or Progress())
        offer = None if from_tatoeba else opus.choose(client, name, languages)
        _prepare(path)
        with replacing_users_file(path) as partial:
            if offer is None:
                tatoeba.write_corpus(client, languages, partial)
            else:
                opus.download(client, offer, partial)
    return Fetched(str(path), tatoeba.LICENCE if from_tatoeba else opus.licence(path, name), cached)


def _languages(source: str, target: str, monolingual: bool) -> tuple[str, ...]:
    languages = tuple(map(standard_tag, (target,) if monolingual else (source, target)))
    if len(set(languages)) < len(languages):
        raise UsageError(
            "same-fetch-languages",
            "--src-lang and --tgt-lang are the same; --monolingual takes one language",
        )
    return languages


def _prepare(path: Path) -> None:
    """Make the folder, and clear what a killed download of this file left in it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    for partial in path.parent.glob(f".partial-*-{path.name}"):
        if time.time() - partial.stat().st_mtime > _ABANDONED_SECONDS:
            partial.unlink(missing_ok=True)
