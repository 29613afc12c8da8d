"""Translations, usage patterns and phrase tables from parallel text.

>>> import xgrasp
>>> xgrasp.open().translate_query("扮演角色").translations[0].text
'play a role'
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from xgrasp.errors import XgraspError as XgraspError

if TYPE_CHECKING:
    from xgrasp.api.alignment_quality import evaluate_links as evaluate_links
    from xgrasp.api.annotation import annotate as annotate
    from xgrasp.api.annotation import annotate_file as annotate_file
    from xgrasp.api.annotation import evaluate_tagger as evaluate_tagger
    from xgrasp.api.building import align as align
    from xgrasp.api.building import index_corpus as index_corpus
    from xgrasp.api.building import remove_inputs as remove_inputs
    from xgrasp.api.building import upgrade as upgrade
    from xgrasp.api.fetching import fetch_corpus as fetch_corpus
    from xgrasp.api.fetching import list_corpora as list_corpora
    from xgrasp.api.model import Model as Model
    from xgrasp.api.opening import open_model
    from xgrasp.api.quickstart import quickstart as quickstart
    from xgrasp.api.sentences import align_sentences as align_sentences
    from xgrasp.api.sentences import evaluate_sentences as evaluate_sentences
    from xgrasp.build.runtime.progress import Progress as Progress
    from xgrasp.results import to_dict as to_dict
    from xgrasp.results import to_json as to_json

    open = open_model

__version__ = "0.3.0"

# Imported on first use, so that a command loads only what it needs.
_PUBLIC = {
    "open": "api.opening:open_model",
    "Model": "api.model:Model",
    "align": "api.building:align",
    "align_sentences": "api.sentences:align_sentences",
    "evaluate_sentences": "api.sentences:evaluate_sentences",
    "index_corpus": "api.building:index_corpus",
    "remove_inputs": "api.building:remove_inputs",
    "upgrade": "api.building:upgrade",
    "quickstart": "api.quickstart:quickstart",
    "fetch_corpus": "api.fetching:fetch_corpus",
    "list_corpora": "api.fetching:list_corpora",
    "annotate": "api.annotation:annotate",
    "annotate_file": "api.annotation:annotate_file",
    "evaluate_tagger": "api.annotation:evaluate_tagger",
    "evaluate_links": "api.alignment_quality:evaluate_links",
    "Progress": "build.runtime.progress:Progress",
    "to_dict": "results:to_dict",
    "to_json": "results:to_json",
}


def __getattr__(name: str) -> Any:
    if name not in _PUBLIC:
        raise AttributeError(f"module 'xgrasp' has no attribute {name!r}")
    module, attribute = _PUBLIC[name].split(":")
    return getattr(import_module(f"xgrasp.{module}"), attribute)


def __dir__() -> list[str]:
    return [*_PUBLIC, "XgraspError", "errors", "__version__"]
