"""`index`: from documents to a model's general corpus of their language."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from xgrasp.build.parts import corpus_parts
from xgrasp.build.runtime.inputs import Argument, NewInput, check_inputs
from xgrasp.build.runtime.job import BuildOptions, building, fields_to_set, half_of, with_options
from xgrasp.build.tokens.corpus.stage import corpus_token_stage
from xgrasp.build.tokens.records import counted_inputs
from xgrasp.build.upgrade import upgraded_text
from xgrasp.errors import DataError, UsageError
from xgrasp.languages import get_language
from xgrasp.readers.corpus.blocks import CorpusOptions
from xgrasp.readers.files.opening import Notice, input_files
from xgrasp.settings import Layer, load_settings
from xgrasp.store.origins import Where


def build_corpus(
    paths: Sequence[str | Path],
    language: str,
    reading: CorpusOptions,
    fields: Where,
    layers: Sequence[Layer],
    options: BuildOptions,
) -> dict[str, float]:
    """Build and publish a general corpus, and return the time of each stage that ran."""
    if not paths:
        raise UsageError("no-corpus-given", "give files or folders of text")
    # A language that cannot be cut is refused before anything is written.
    get_language(language).analysis.cut([""], load_settings(*layers).text.tokens == "raw")
    check_inputs(paths)
    with building(language, options) as job, job.build.scratch() as scratch:
        build, settings, old = job.build, job.settings(language, layers), job.extended(language)
        arguments = (Argument(path, scratch, build.model) for path in paths)
        named = with_options(
            [new for each in arguments for new in inputs_in(each, reading.encoding, job.notice)],
            fields_to_set(fields),
            format=reading.format,
            encoding=reading.encoding,
            columns=reading.columns,
        )
        if not named:
            raise DataError("no-files", "{file} is empty: it has no files", file=str(paths[0]))
        parts, kept = upgraded_text(build, language, old) if old else ({}, [])
        plan = job.plan(language, kept, named)
        is_same = old and old.inputs == plan.inputs and load_settings(old.settings) == settings
        if is_same and not plan.to_read:
            return build.seconds

        tokens = parts.get("tokens")
        if plan.to_read or tokens is None:
            tokens = corpus_token_stage(build, plan, language, settings.text, reading, tokens)
        inputs = counted_inputs(tokens, plan)
        parts = corpus_parts(build, {"tokens": tokens}, settings, language)
        job.publish_built(language, half_of(parts, settings, inputs), plan)
        return build.seconds


def inputs_in(argument: Argument, encoding: str | None, notice: Notice) -> Iterator[NewInput]:
    """Yield a file, or each file of a folder or archive, as an input."""
    for file in input_files(argument.path, argument.name, encoding, notice):
        yield argument.input([file], None if file.name == argument.name else argument.name)
