"""Whole pages, pieces of pages and downloads, as the workers make them."""

from xgrasp.api.model import Model
from xgrasp.export.spreadsheet import csv_bytes
from xgrasp.web.page.address import Address
from xgrasp.web.page.cards import anki_bytes
from xgrasp.web.page.examples import examples_for
from xgrasp.web.page.messages import Preferences
from xgrasp.web.page.rendering import render
from xgrasp.web.page.views import VIEWS, concordance

_PHRASE_SENTENCES = 4


def page(view: str, address: Address, preferences: Preferences, model: Model) -> str:
    """Return a view with its answer, or with example queries if there is none."""
    found = VIEWS[view].ask(model, address) if address.q.strip() else None
    is_answered = found is not None and bool(VIEWS[view].is_answer(found))
    return render(
        view,
        preferences,
        view=view,
        address=address,
        info=model.info(),
        found=found,
        is_answered=is_answered,
        examples=[] if is_answered else examples_for(model, view),
    )


def sentences(address: Address, preferences: Preferences, model: Model) -> str:
    """Return the few sentences that a phrase opens to."""
    found = concordance(model, address, _PHRASE_SENTENCES)
    return render("sentences", preferences, address=address, found=found)


def download(view: str, address: Address, model: Model) -> bytes:
    """Return a view's answer as CSV or as cards."""
    found = VIEWS[view].ask(model, address)
    if address.download == "csv":
        return csv_bytes(VIEWS[view].rows(found))
    return anki_bytes(VIEWS[view].cards(found))


def warm_up(model: Model) -> None:
    """Load every view's engines and templates, which its first visitor would otherwise wait for."""
    for view in VIEWS:
        for example in examples_for(model, view)[:1]:
            page(view, Address.model_validate(example), Preferences(), model)
