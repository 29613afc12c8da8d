"""`index`: from English documents to the general corpus of a model."""

from collections.abc import Sequence
from pathlib import Path

from xgrasp.build.collocations import collocation_stage
from xgrasp.build.runtime.inputs import check_inputs, expand_input
from xgrasp.build.runtime.job import BuildOptions, building
from xgrasp.build.tokens.corpus.stage import corpus_token_stage
from xgrasp.build.vectors.stage import vector_stage
from xgrasp.errors import DataError, UsageError
from xgrasp.readers.corpus.blocks import CorpusOptions
from xgrasp.settings import Layer, load_settings


def build_corpus(
    paths: Sequence[str | Path],
    reading: CorpusOptions,
    layers: Sequence[Layer],
    options: BuildOptions,
) -> dict[str, float]:
    """Build and publish the general corpus, and return the time of each stage that ran."""
    if not paths:
        raise UsageError("give files or folders of English text")
    load_settings(*layers)
    check_inputs(paths)
    with building("corpus", options) as job, job.build.scratch() as scratch:
        build, settings = job.build, job.settings(layers)
        found = [file for path in paths for file in expand_input(path, scratch)]
        if not found:
            raise DataError(f"{paths[0]} is empty: it has no files")
        inputs = [file for file in found if job.lacks(file)]
        job.accept(inputs)
        tokens = job.extended_parts().get("tokens")
        if inputs or tokens is None:
            tokens = corpus_token_stage(build, inputs, settings, reading, base=tokens)
        parts = {"tokens": tokens, "collocations": collocation_stage(build, tokens, "", settings)}
        if settings.association.vectors:
            parts["vectors"] = vector_stage(build, tokens)
        job.publish(parts, settings)
        return build.seconds
