"""`xgrasp fetch`."""

from typing import TYPE_CHECKING, Any

import click

from xgrasp.cli.shared.answering import emit
from xgrasp.cli.shared.options import json_option
from xgrasp.cli.shared.printing import notice, plain, say
from xgrasp.cli.shared.progress import build_progress

if TYPE_CHECKING:
    from xgrasp.fetch.opus import Offer

_ROW = "{:<32} {:<14} {:<12} {:>13} {:>11}"


@click.command()
@click.argument("name", required=False)
@click.option("--src-lang", default="zh", show_default=True, metavar="CODE")
@click.option("--tgt-lang", default="en", show_default=True, metavar="CODE")
@click.option("--monolingual", is_flag=True, help="Get --tgt-lang alone, for `index`.")
@click.option("--to", metavar="DIR", help="Where the file goes  [default: xgrasp's cache]")
@click.option("--refresh", is_flag=True, help="Download a file that is already there.")
@click.option("--list", "listing", is_flag=True, help="List the corpora whose name has NAME.")
@json_option
def fetch(
    name: str | None, to: str | None, refresh: bool, listing: bool, as_json: bool, **which: Any
) -> None:
    """Download a public corpus, and print its file.

    Without NAME, list what OPUS and Tatoeba have. For a mirror, set XGRASP_OPUS_URL (the API) and
    XGRASP_TATOEBA_URL (the folder that has per_language/).

    \b
    xgrasp align "$(xgrasp fetch News-Commentary)"
    xgrasp index "$(xgrasp fetch News-Commentary --monolingual)"
    """
    from xgrasp.api.fetching import fetch_corpus, list_corpora

    if listing or name is None:
        with build_progress() as progress:
            offers = list_corpora(**which, progress=progress)
        _list([offer for offer in offers if (name or "").lower() in offer.name.lower()], as_json)
        return
    with build_progress() as progress:
        fetched = fetch_corpus(name, **which, to=to, refresh=refresh, progress=progress)
    if fetched.cached:
        notice("Already downloaded; --refresh gets it again.")
    notice(f"Licence: {fetched.licence}")
    emit(fetched, lambda _: say(fetched.path), as_json)


def _list(offers: "list[Offer]", as_json: bool) -> None:
    if not offers:
        notice("No corpus has such a name; `xgrasp fetch` lists them all.")
    elif not as_json:
        say(_ROW.format("name", "version", "languages", "sentences", "size"))
    for offer in offers:
        emit(offer, _show, as_json)


def _show(offer: "Offer") -> None:
    pairs = f"{offer.pairs:,}" if offer.pairs else ""
    size = f"{offer.bytes / 1e6:,.1f} MB" if offer.bytes else ""
    row = _ROW.format(offer.name, offer.version, "-".join(offer.languages), pairs, size)
    say(plain(row.rstrip()))
