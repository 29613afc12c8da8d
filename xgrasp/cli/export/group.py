"""The list of exports."""

from xgrasp.cli.groups import LazyGroup

_MODULES = dict.fromkeys(
    ("phrase-table", "reordering", "lexicon", "links", "bitext"), "export.tables"
)

export = LazyGroup(
    "export",
    modules=_MODULES | {"terms": "export.terms"},
    help="Write phrase tables, links, tokens or a glossary.",
)
