"""`xgrasp export`."""

from xgrasp.cli.groups import LazyGroup

_MODULES = dict.fromkeys(
    ("phrase-table", "reordering", "lexicon", "links", "bitext"), "export_tables"
)

export = LazyGroup(
    "export",
    modules=_MODULES | {"terms": "export_terms"},
    help="Write phrase tables, links, tokens or a glossary.",
)
