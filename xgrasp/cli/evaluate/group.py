"""The list of evaluations."""

from xgrasp.cli.groups import LazyGroup

_MODULES = {
    name: f"evaluate.{name}"
    for name in ("alignment", "sentences", "translation", "synonyms", "tagger")
}

eval = LazyGroup(
    "eval",
    modules=_MODULES,
    help="Score results against a gold file.",
)
