"""`align`: from parallel text to the bilingual half of a model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from xgrasp.build.collocations import collocation_stage
from xgrasp.build.links.equivalents import equivalents_stage
from xgrasp.build.links.stage import link_stage, stored_glossary
from xgrasp.build.runtime.inputs import check_inputs, take_input
from xgrasp.build.runtime.job import BuildOptions, Job, building
from xgrasp.build.runtime.stages import Build
from xgrasp.build.tables.stage import least_room, table_stage
from xgrasp.build.tokens.bitext.given_links import fit_spaced_tokens
from xgrasp.build.tokens.bitext.inputs import BitextInputs, Source
from xgrasp.build.tokens.bitext.stage import bitext_token_stage
from xgrasp.build.tokens.characters import character_stage
from xgrasp.errors import UsageError
from xgrasp.readers.bitext.glossary import Entry, read_glossary
from xgrasp.readers.bitext.reading import ReadOptions
from xgrasp.settings import Layer, Settings, load_settings
from xgrasp.store.folder import Stage
from xgrasp.store.snapshot import Bitext

PathLike = str | Path


@dataclass(frozen=True)
class BitextFiles:
    """The files that the user named, with what they said of their format."""

    pairs: Sequence[PathLike] = ()
    src: PathLike | None = None
    tgt: PathLike | None = None
    links: PathLike | None = None
    dictionary: PathLike | None = None
    format: str | None = None
    encoding: str | None = None
    columns: str | None = None


def build_bitext(
    files: BitextFiles, layers: Sequence[Layer], options: BuildOptions
) -> dict[str, float]:
    """Build and publish the bilingual half, and return the time of each stage that ran."""
    if (files.src is None) != (files.tgt is None):
        raise UsageError("--src and --tgt go together")
    if not files.pairs and files.src is None:
        raise UsageError("give a file of sentence pairs, or --src and --tgt")
    load_settings(*layers)
    check_inputs([*files.pairs, files.src, files.tgt, files.links, files.dictionary])
    with building("bitext", options) as job, job.build.scratch() as scratch:
        settings = job.settings(layers)
        extended = job.extended_parts()
        base = Bitext(extended, settings) if extended else None
        inputs = _take_inputs(job, files, settings, scratch)
        if base is None and _links_index_spaced_tokens(inputs):
            settings = settings.changed(text={"tokens": "pretokenized"})
            inputs = replace(inputs, options=replace(inputs.options, tokens="pretokenized"))
        glossary = _glossary(files, inputs, base, scratch)
        tokens = _tokens(job.build, inputs, settings, base)
        job.publish(_parts(job.build, tokens, settings, glossary), settings)
        return job.build.seconds


def _take_inputs(job: Job, files: BitextFiles, settings: Settings, scratch: Path) -> BitextInputs:
    sources: list[Source] = [(take_input(path, scratch),) for path in files.pairs]
    if files.src is not None and files.tgt is not None:
        sources.append((take_input(files.src, scratch), take_input(files.tgt, scratch)))
    sources = [source for source in sources if job.lacks(*source)]
    job.accept([file for source in sources for file in source])
    text = settings.text
    options = ReadOptions(
        src_lang=text.src_lang,
        tgt_lang=text.tgt_lang,
        format=files.format,
        encoding=files.encoding,
        columns=files.columns,
        tokens=text.tokens,
        may_swap=files.links is None,
    )
    links = take_input(files.links, scratch) if files.links else None
    return BitextInputs(sources, links, options, job.build.progress.notice)


def _links_index_spaced_tokens(inputs: BitextInputs) -> bool:
    """Tell another aligner's links, over text cut for it, from links over xgrasp's own tokens."""
    if inputs.links is None or inputs.options.tokens != "raw":
        return False
    spaced = replace(inputs, notice=lambda _: None)
    if fit_spaced_tokens(spaced.pairs(), spaced.link_lines()):
        inputs.notice("The links fit the text's space-separated tokens, so these are kept.")
        return True
    inputs.notice("The links do not fit the text's space-separated tokens, so xgrasp's are used.")
    return False


def _glossary(
    files: BitextFiles, inputs: BitextInputs, base: Bitext | None, scratch: Path
) -> list[Entry]:
    """Return the glossary that was given, or else the one that the extended model has."""
    if files.dictionary is None:
        return [] if base is None else stored_glossary(base.parts["links"])
    if inputs.links:
        inputs.notice("--dictionary is not used, since --links gives the alignment.")
        return []
    path = take_input(files.dictionary, scratch).path
    return read_glossary(path, inputs.options.languages, inputs.notice)


def _tokens(build: Build, inputs: BitextInputs, settings: Settings, base: Bitext | None) -> Stage:
    if base is not None and not inputs.sources:
        return base.parts["tokens"]
    if base is not None and base.parts["tokens"].facts["given_links"] and not inputs.links:
        raise UsageError("this model's links were given with --links, so --add needs them too")
    return bitext_token_stage(build, inputs, settings.text, base)


def _parts(
    build: Build, tokens: Stage, settings: Settings, glossary: list[Entry]
) -> dict[str, Stage]:
    build.afford(least_room(tokens))
    given = tokens.facts["given_links"]
    links = tokens if given else link_stage(build, tokens, settings, glossary)
    parts = {"tokens": tokens, "links": links}
    parts["tables"] = table_stage(build, tokens, links, settings)
    parts["equivalents"] = equivalents_stage(build, tokens, links)
    sides = {settings.text.src_lang: "source", settings.text.tgt_lang: "target"}
    if "zh" in sides:
        parts["characters"] = character_stage(build, tokens, settings)
    if "en" in sides:
        parts["collocations"] = collocation_stage(build, tokens, sides["en"], settings)
    return parts
