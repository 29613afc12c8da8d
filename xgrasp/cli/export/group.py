"""The list of exports."""

from xgrasp.cli.groups import LazyGroup

_MODULES = dict.fromkeys(
    ("phrase-table", "reordering", "lexicon", "links", "bitext"), "export.tables"
)

export = LazyGroup(
    "export",
    modules=_MODULES | {"terms": "export.terms"},
    help="Write phrase tables, links, a TMX file or a glossary.",
    advice="The commands are bitext (the pairs, as TMX, XLSX or tokens), terms (a glossary), "
    "links (word alignments), phrase-table, reordering and lexicon.",
)
