"""Whole pages, pieces of pages and downloads, as the workers make them."""

import re
from http import HTTPStatus
from itertools import islice
from typing import Any, NamedTuple
from urllib.parse import quote

from xgrasp.api.memory import MAX_SENTENCE_CHARACTERS
from xgrasp.api.model import Model
from xgrasp.errors import ModelError, UsageError
from xgrasp.export.spreadsheet import csv_bytes
from xgrasp.results import MAX_QUERY_CHARACTERS, checked_query
from xgrasp.web.errors import Error, status_of
from xgrasp.web.page import lists
from xgrasp.web.page.address import Address, url
from xgrasp.web.page.cards import anki_bytes
from xgrasp.web.page.causes import cause_of_nothing
from xgrasp.web.page.checking import Checked, Upload
from xgrasp.web.page.destination import destination
from xgrasp.web.page.examples import examples_for
from xgrasp.web.page.exercises import Exercise
from xgrasp.web.page.lookup import Lookup
from xgrasp.web.page.messages import Preferences
from xgrasp.web.page.rendering import render
from xgrasp.web.page.views import VIEWS

_PHRASE_SENTENCES = 4
_WORKSHEET_ITEMS = 25
_NAME_CHARACTERS = 40


class Answer(NamedTuple):
    """The arguments of a response."""

    content: str | bytes
    status_code: int = HTTPStatus.OK
    headers: dict[str, str] | None = None
    media_type: str = "text/html"


class Asked(NamedTuple):
    """A request for a view."""

    view: str
    address: Address
    preferences: Preferences
    is_posted: bool = False
    upload: Upload | None = None


def answer(asked: Asked, model: Model) -> Answer:
    """Return a view, a download of it, or the way to the view that suits the query better."""
    try:
        if asked.upload:
            address = asked.address.model_copy(update={"q": asked.upload.text()})
            asked = asked._replace(address=address)
        return _moved(asked, model) or _answered(asked, model)
    except (UsageError, ModelError) as error:
        return refusal(asked, status_of(error), Error.of(error), model)


def refusal(asked: Asked, status: int, error: Error, model: Model | None = None) -> Answer:
    """Return the view that was asked for, with what was typed and what is wrong."""
    return Answer(_page(asked, model, error=error, status=status), status)


def sentences(address: Address, preferences: Preferences, model: Model) -> str:
    """Return the few sentences that a row opens to."""
    scope = VIEWS["concordance"].scope(model, address)
    found = lists.concordance(model, address, scope, _PHRASE_SENTENCES)
    return render("sentences", preferences, model, found=found, scope=scope)


def warm_up(model: Model) -> None:
    """Load every view's engines and templates, which its first visitor would otherwise wait for."""
    for view in VIEWS:
        for example in examples_for(model, view)[:1]:
            answer(Asked(view, Address.model_validate(example), Preferences()), model)


def _moved(asked: Asked, model: Model) -> Answer | None:
    """A form is posted, and then gets an address. Only a text to check never has one."""
    view, address = asked.view, asked.address
    options = address.options
    if view == "lookup" and not (address.as_typed or address.t or address.download):
        view, changes = destination(model, address.q)
        options |= changes
    if view == "check" and asked.is_posted:
        again = Answer("", HTTPStatus.TEMPORARY_REDIRECT, {"Location": url(view)})
        return None if view == asked.view else again
    if view == asked.view and not asked.is_posted:
        return None
    if view != "check":
        checked_query(
            address.q, MAX_SENTENCE_CHARACTERS if view == "match" else MAX_QUERY_CHARACTERS
        )
    return Answer("", HTTPStatus.SEE_OTHER, {"Location": url(view, **options)})


def _answered(asked: Asked, model: Model) -> Answer:
    view, address = VIEWS[asked.view], asked.address
    scope = view.scope(model, address)
    if view.needs_query and not address.q.strip():
        return Answer(_page(asked, model, examples=examples_for(model, asked.view)))
    found = view.ask(model, address, scope)
    scopes = found.scopes if isinstance(found, Lookup) else [scope]
    if address.download:
        return _download(asked, model, found)
    shown: dict[str, Any]
    if view.is_answer(found):
        shown = {"is_answered": True, "can_practise": any(view.exercises(found))}
    else:
        cause = view.words and cause_of_nothing(
            model,
            address,
            scope,
            view.words(address),
            lambda changed: view.is_answer(view.answer(model, changed)),
        )
        shown = {"cause": cause, "examples": examples_for(model, asked.view)}
    return Answer(_page(asked, model, found=found, scope=scope, scopes=scopes, **shown))


def _page(asked: Asked, model: Model | None, **values: Any) -> str:
    blank: dict[str, Any] = {
        "found": None,
        "is_answered": False,
        "examples": [],
        "scopes": [],
        "error": None,
    }
    values = {"view": asked.view, "address": asked.address, "is_posted": asked.is_posted} | values
    return render(asked.view, asked.preferences, model, **blank | values)


def _download(asked: Asked, model: Model, found: Any) -> Answer:
    view, address = VIEWS[asked.view], asked.address
    if address.download == "worksheet":
        distinct: dict[str, Exercise] = {}
        for each in view.exercises(found):
            distinct.setdefault(each.sentence.text if each.sentence else each.hint, each)
        items = list(islice(distinct.values(), _WORKSHEET_ITEMS))
        values = {"items": items, "view": asked.view, "address": address}
        return Answer(render("worksheet", asked.preferences, model, **values))
    if address.download == "csv":
        content, media_type, suffix = csv_bytes(view.rows(found)), "text/csv", ".csv"
    elif address.download == "text" and isinstance(found, Checked):
        content, media_type, suffix = found.mended.encode(), "text/plain", ".txt"
    else:
        content, media_type, suffix = anki_bytes(view.exercises(found)), "text/plain", ".anki.txt"
    # A file's name is kept in the browser's history too, so it has nothing of a checked text.
    words = "" if asked.view == "check" else address.q[:_NAME_CHARACTERS]
    name = re.sub(r"\W+", "-", f"{asked.view} {words}").strip("-")
    disposition = f"attachment; filename*=UTF-8''{quote(name)}{suffix}"
    return Answer(content, HTTPStatus.OK, {"Content-Disposition": disposition}, media_type)
