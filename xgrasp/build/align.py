"""`align`: from parallel text to the bilingual half of a model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from msgspec.structs import replace as changed

from xgrasp.build.links.stage import stored_glossary
from xgrasp.build.parts import bitext_parts
from xgrasp.build.runtime.inputs import Argument, NewInput, check_inputs
from xgrasp.build.runtime.job import BuildOptions, building, fields_to_set, half_of, with_options
from xgrasp.build.runtime.plan import Plan
from xgrasp.build.tokens.bitext.given_links import fit_spaced_tokens
from xgrasp.build.tokens.bitext.inputs import BitextInputs
from xgrasp.build.tokens.bitext.stage import bitext_token_stage
from xgrasp.build.tokens.records import counted_inputs
from xgrasp.build.upgrade import upgraded_text
from xgrasp.errors import UsageError
from xgrasp.languages.codes import language_code
from xgrasp.readers.bitext.glossary import Entry, read_glossary
from xgrasp.readers.bitext.inputs import find_inputs, twins_among
from xgrasp.readers.bitext.language_tags import (
    completed,
    declared_tag,
    pair_in_name,
    pair_in_twin_names,
)
from xgrasp.readers.bitext.pairs import ReadOptions
from xgrasp.readers.files.formats import FORMAT_OF_SUFFIX
from xgrasp.readers.files.opening import Notice, single_file, unheard
from xgrasp.settings import Layer, Settings, load_settings
from xgrasp.store.folder import Stage
from xgrasp.store.manifest import BITEXT, Half, Input
from xgrasp.store.origins import Where
from xgrasp.store.snapshot import Bitext

PathLike = str | Path


@dataclass(frozen=True)
class BitextFiles:
    """The files that the user named, with what they said of them."""

    pairs: Sequence[PathLike] = ()
    src: PathLike | None = None
    tgt: PathLike | None = None
    links: PathLike | None = None
    dictionary: PathLike | None = None
    format: str | None = None
    encoding: str | None = None
    columns: str | None = None
    fields: Where = ()
    tags: tuple[str, str] = ("", "")
    """The languages as they were named, such as zh_TW."""
    documents: bool = False


def build_bitext(
    files: BitextFiles, layers: Sequence[Layer], options: BuildOptions
) -> dict[str, float]:
    """Build and publish the bilingual half, and return the time of each stage that ran."""
    if (files.src is None) != (files.tgt is None):
        raise UsageError("src-without-tgt", "--src and --tgt go together")
    if not files.pairs and files.src is None:
        raise UsageError("no-bitext-given", "give a file of sentence pairs, or --src and --tgt")
    if files.documents and files.links:
        raise UsageError(
            "documents-with-links", "--links needs line-parallel text, so leave --documents out"
        )
    load_settings(*layers)
    check_inputs([*files.pairs, files.src, files.tgt, files.links, files.dictionary])
    with building(BITEXT, options) as job, job.build.scratch() as scratch:
        build, old = job.build, job.extended(BITEXT)
        previous = None if options.force and not old else job.manifest.bitext
        settings = job.settings(BITEXT, [_implied_languages(files, layers, previous), *layers])
        take = partial(Argument, scratch=scratch, model=build.model)
        links, dictionary = (take(it) if it else None for it in (files.links, files.dictionary))
        reading = _read_options(files, settings)
        named = _named_inputs(files, take, links, reading, job.notice)
        parts, kept = upgraded_text(build, BITEXT, old) if old else ({}, [])
        base = Bitext(parts, settings) if old else None
        plan = job.plan(BITEXT, kept, named, in_step=links is not None)
        before = load_settings(old.settings) if old else None
        is_same = old and old.inputs == plan.inputs and before == settings
        if is_same and not plan.to_read and not dictionary:
            return build.seconds

        required = not old or any(each.found_in is None for each in plan.to_read)
        inputs = BitextInputs(plan.to_read, links, reading, job.notice, required)
        if base is None and _links_index_spaced_tokens(inputs):
            settings = settings.changed(text={"tokens": "pretokenized"})
            inputs = replace(inputs, options=replace(reading, tokens="pretokenized"))
        glossary = _glossary(dictionary, inputs, base)
        if plan.to_read:
            if base and base.parts["tokens"].facts["given_links"] and not links:
                raise UsageError(
                    "add-needs-links",
                    "this model's links were given with --links, so --add needs them too",
                )
            parts = {"tokens": bitext_token_stage(build, plan, inputs, settings.text, base)}
        elif dictionary or (before and before.alignment != settings.alignment):
            del parts["links"]
        records = _with_tags(
            counted_inputs(parts["tokens"], plan), plan, parts["tokens"], files.tags
        )
        half = half_of(bitext_parts(build, parts, settings, glossary), settings, records)
        used = dictionary.file if dictionary else old and old.dictionary
        job.publish_built(BITEXT, changed(half, dictionary=used), plan)
        return build.seconds


def _implied_languages(files: BitextFiles, layers: Sequence[Layer], previous: Half | None) -> Layer:
    """Return the languages that were not given, from the model or else the files' names."""
    usual = load_settings(previous.settings if previous else {}).text
    named = None if previous else _named_languages(files, load_settings(*layers).text.tokens)
    given = {key: value for layer in layers for key, value in layer.get("text", {}).items()}
    source, target = completed(
        given.get("src_lang"), given.get("tgt_lang"), (usual.src_lang, usual.tgt_lang), named
    )
    return {"text": {"src_lang": source, "tgt_lang": target}}


def _named_languages(files: BitextFiles, tokens: str) -> tuple[str, str] | None:
    paths = [Path(each) for each in (files.src, files.tgt, *files.pairs) if each is not None]
    # Two files that each have both sides are no twins, whatever their names.
    is_lone = FORMAT_OF_SUFFIX.keys().isdisjoint(path.suffix for path in paths)
    if len(paths) == 2 and (files.src or is_lone) and (pair := pair_in_twin_names(*paths)):
        return pair
    # A name may list a table's languages in either order, and given tokens keep the file's.
    pairs = set(map(pair_in_name, paths)) if tokens == "raw" and not files.links else set()
    return pairs.pop() if len(pairs) == 1 else None


def _read_options(files: BitextFiles, settings: Settings) -> ReadOptions:
    return ReadOptions(
        src_lang=settings.text.src_lang,
        tgt_lang=settings.text.tgt_lang,
        format=files.format,
        encoding=files.encoding,
        columns=files.columns,
        tokens=settings.text.tokens,
        may_swap=files.links is None,
        documents=files.documents,
        builtin_dictionary=settings.alignment.builtin_dictionary,
    )


def _named_inputs(
    files: BitextFiles,
    take: Callable[[PathLike], Argument],
    links: Argument | None,
    reading: ReadOptions,
    notice: Notice,
) -> list[NewInput]:
    inputs = {
        found: argument.input(found.files, found.found_in)
        for argument in map(take, files.pairs)
        for found in find_inputs(argument.path, argument.name, reading, notice)
    }
    twins = twins_among(list(inputs), reading, notice)
    # One file may be the twin of several, as a program's English is of each Chinese.
    targets = set(twins.values())
    named = [
        _as_twins(new, inputs[twins[found]]) if found in twins else new
        for found, new in inputs.items()
        if found in twins or found not in targets
    ]
    if files.src is not None and files.tgt is not None:
        source, target = (
            argument.input([single_file(argument.path, argument.name, files.encoding)])
            for argument in (take(files.src), take(files.tgt))
        )
        named.append(_as_twins(source, target))
    if links:
        named = [
            replace(new, record=changed(new.record, beside=(*new.record.beside, links.file)))
            for new in named
        ]
    return with_options(
        named,
        fields_to_set(files.fields),
        format=files.format,
        encoding=files.encoding,
        columns=files.columns,
        links=links.file.sha256 if links else None,
        documents="yes" if files.documents else None,
    )


def _as_twins(source: NewInput, target: NewInput) -> NewInput:
    both = changed(
        source.record,
        files=source.record.files + target.record.files,
        beside=source.record.beside + target.record.beside,
    )
    return replace(source, record=both, files=source.files + target.files)


def _with_tags(
    inputs: list[Input], plan: Plan, tokens: Stage, named: tuple[str, str]
) -> list[Input]:
    """Give each input that was read its language tags: the file's, the options' or its old ones."""
    read = {each.record.name for each in plan.to_read}

    def tagged(each: Input) -> Input:
        declared = tokens.facts["tags"].get(each.name, ("", ""))
        choices = zip(declared, named, each.languages or ("", ""), strict=True)
        tags = [next(filter(None, map(_full_tag, names)), "") for names in choices]
        return changed(each, languages=tuple(tags) if any(tags) else ())

    return [tagged(each) if each.name in read else each for each in inputs]


def _full_tag(name: str) -> str:
    """Return zh-TW for zh_tw, and nothing for a name with no script or region."""
    tag = declared_tag(name, language_code(name))
    return tag if "-" in tag else ""


def _links_index_spaced_tokens(inputs: BitextInputs) -> bool:
    """Tell another aligner's links, over text cut for it, from links over xgrasp's own tokens."""
    if inputs.links is None or inputs.options.tokens != "raw":
        return False
    spaced = replace(inputs, notice=unheard)
    if fit_spaced_tokens(spaced.pairs(), spaced.link_lines()):
        inputs.notice("The links fit the text's space-separated tokens, so these are kept.")
        return True
    inputs.notice("The links do not fit the text's space-separated tokens, so xgrasp's are used.")
    return False


def _glossary(
    dictionary: Argument | None, inputs: BitextInputs, base: Bitext | None
) -> list[Entry]:
    """Return the glossary that was given, or else the one that the extended model has."""
    if dictionary is None:
        return [] if base is None else stored_glossary(base.parts["links"])
    if inputs.links:
        inputs.notice("--dictionary is not used, since --links gives the alignment.")
        return []
    return read_glossary(dictionary.path, inputs.options.languages, inputs.notice)
