"""Annotating text, and scoring the annotator. Neither needs a model."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Literal

from xgrasp.errors import DataError
from xgrasp.evaluate.tagger import TaggerScore, score_tagger
from xgrasp.export.conllu import annotate_again, annotate_texts
from xgrasp.languages import Language, get_language
from xgrasp.readers.cleaning.documents import sentences_of
from xgrasp.readers.corpus.blocks import ANNOTATED_FORMATS, Block, CorpusOptions
from xgrasp.readers.corpus.conllu import Sentence, conllu_sentences
from xgrasp.readers.corpus.documents import FAULTS
from xgrasp.readers.corpus.formats import raw_texts, read_blocks
from xgrasp.readers.files.opening import input_files, rereadable
from xgrasp.settings import TextSettings, load_settings, read_config
from xgrasp.store.snapshot import DEFAULT_LANGUAGE

_NO_TEXT_LOST = ("empty", "other_data", "above_header")


def annotate(
    text: str,
    *,
    config: str | Path | None = None,
    annotator: str | None = None,
    lang: str | None = None,
) -> list[Sentence]:
    """Return a text's sentences with lemmas, tags and chunks; `str` gives CoNLL-U.

    >>> [(row.lemma, row.xpos) for row in annotate("She played a role.")[0].rows]
    [('she', 'PRP'), ('play', 'VBD'), ('a', 'DT'), ('role', 'NN'), ('.', '.')]
    """
    language, settings = get_language(lang or DEFAULT_LANGUAGE), _settings(config, annotator)
    return list(annotate_texts(sentences_of(text, language, settings), language, settings))


def annotate_file(
    path: str | Path,
    *,
    config: str | Path | None = None,
    annotator: str | None = None,
    pretokenized: bool = False,
    format: Literal["text", "jsonl", "conllu"] | None = None,
    encoding: str | None = None,
    lang: str | None = None,
) -> Iterator[Sentence]:
    """Yield the annotated sentences of a file, a folder or `-`. CoNLL-U keeps its tokens."""
    language = get_language(lang or DEFAULT_LANGUAGE)
    settings = _settings(config, annotator, pretokenized)
    number = 0
    for block in _blocks(path, CorpusOptions(format, encoding), language):
        if block.format == "conllu":
            yield from annotate_again(conllu_sentences(block), language, settings)
            continue
        texts = [each for text in _texts(block) for each in sentences_of(text, language, settings)]
        for sentence in annotate_texts(texts, language, settings):
            number += 1
            sentence.comments.insert(0, f"# sent_id = {number}")
            yield sentence


def evaluate_tagger(
    gold: str | Path,
    *,
    config: str | Path | None = None,
    annotator: str | None = None,
    encoding: str | None = None,
    lang: str | None = None,
) -> TaggerScore:
    """Annotate the tokens of a CoNLL-U file, and compare with its XPOS and LEMMA."""
    language = get_language(lang or DEFAULT_LANGUAGE)
    batches = map(conllu_sentences, _blocks(gold, CorpusOptions("conllu", encoding), language))
    return score_tagger(batches, str(gold), language, _settings(config, annotator))


def _settings(
    config: str | Path | None, annotator: str | None, pretokenized: bool = False
) -> TextSettings:
    options = {"annotator": annotator, "tokens": "pretokenized" if pretokenized else None}
    return load_settings(read_config(config), {"text": options}).text


def _blocks(argument: str | Path, options: CorpusOptions, language: Language) -> Iterator[Block]:
    with rereadable(argument) as (path, name):
        for file in input_files(path, name, options.encoding):
            yield from read_blocks(replace(file, languages=(language.code,)), options, language)


def _texts(block: Block) -> Iterator[str]:
    """Yield a block's raw texts. Nothing counts what is left out here, so that is an error."""
    if block.format in ANNOTATED_FORMATS:
        raise DataError(
            "already-annotated",
            "{file} looks like a corpus in the format {format}, which `index` reads as it is; "
            "if it is plain text, give --format text",
            file=block.file,
            format=block.format,
        )
    for start, text in raw_texts(block, None):
        if start and start.fault and start.fault not in _NO_TEXT_LOST:
            raise DataError(
                "unreadable-record",
                "{file}, line {line}: {cause}",
                file=block.file,
                line=start.line or start.record,
                cause=FAULTS[start.fault].partition(" (")[0],
            )
        yield text
