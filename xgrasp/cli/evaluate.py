"""`xgrasp eval`."""

from xgrasp.cli.main import LazyGroup

_MODULES = {name: f"eval_{name}" for name in ("alignment", "translation", "synonyms", "tagger")}

eval = LazyGroup(
    "eval",
    modules=_MODULES,
    help="Measure alignments, translations, synonyms or tags against a gold file.",
)
