"""`xgrasp eval`."""

from xgrasp.cli.groups import LazyGroup

_MODULES = {name: f"eval_{name}" for name in ("alignment", "translation", "synonyms", "tagger")}

eval = LazyGroup(
    "eval",
    modules=_MODULES,
    help="Score results against a gold file.",
)
