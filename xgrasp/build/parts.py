"""The parts of each half that are made from its stored text.

Each function keeps the parts that it is given and builds the rest. So a part that is added here is
made by `align` and `index`, and for an older model by `upgrade`.
"""

from collections.abc import Callable, Mapping
from functools import partial

from xgrasp.build.collocations.stage import collocation_stage
from xgrasp.build.links.equivalents import equivalents_stage
from xgrasp.build.links.stage import link_stage
from xgrasp.build.runtime.stages import Build
from xgrasp.build.tables.stage import least_room, table_stage
from xgrasp.build.tokens.characters import character_stage
from xgrasp.build.vectors.stage import vector_stage
from xgrasp.languages import get_language
from xgrasp.readers.bitext.glossary import Entry
from xgrasp.settings import Settings
from xgrasp.store.folder import Stage
from xgrasp.store.snapshot import collocations_part

Parts = dict[str, Stage]

MADE_FROM_LEMMAS = ("equivalents",)


def bitext_parts(build: Build, given: Parts, settings: Settings, glossary: list[Entry]) -> Parts:
    """Return all the parts of a bitext, of which at least `tokens` is given."""
    parts, tokens = dict(given), given["tokens"]
    if "tables" not in parts:
        build.afford(least_room(tokens))
    if tokens.facts["given_links"]:
        parts["links"] = tokens
    stages = {
        "links": lambda: link_stage(build, tokens, settings, glossary),
        "tables": lambda: table_stage(build, tokens, parts["links"], settings),
        "equivalents": lambda: equivalents_stage(build, tokens, parts["links"]),
    }
    for side, code in (("source", settings.text.src_lang), ("target", settings.text.tgt_lang)):
        if get_language(code).is_found_by_characters:
            stages["characters"] = lambda: character_stage(build, tokens, settings)
        if get_language(code).is_analysed:
            stage = partial(collocation_stage, build, tokens, side, settings, code)
            stages[collocations_part(code)] = stage
    return _completed(parts, stages)


def corpus_parts(build: Build, given: Parts, settings: Settings, language: str) -> Parts:
    """Return all the parts of a general corpus, of which at least `tokens` is given."""
    tokens, stages = given["tokens"], {}
    if get_language(language).is_analysed:
        stages["collocations"] = lambda: collocation_stage(build, tokens, "", settings, language)
        if settings.association.vectors:
            stages["vectors"] = lambda: vector_stage(build, tokens, language)
    return _completed(dict(given), stages)


def _completed(parts: Parts, stages: Mapping[str, Callable[[], Stage]]) -> Parts:
    for name, stage in stages.items():
        if name not in parts:
            parts[name] = stage()
    return parts
