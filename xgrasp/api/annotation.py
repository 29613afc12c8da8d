"""Annotating English text, which needs no model."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Literal

import msgspec

from xgrasp.errors import DataError
from xgrasp.languages.english.sentences import split_sentences
from xgrasp.languages.english.tagset import CHUNKS, TAGS
from xgrasp.languages.registry import analyzer
from xgrasp.languages.tokens import Tokens
from xgrasp.readers.bitext.screening import clean
from xgrasp.readers.corpus.blocks import ANNOTATED_FORMATS, Block, CorpusOptions, read_blocks
from xgrasp.readers.corpus.conllu import Row, Sentence, parse_conllu
from xgrasp.readers.corpus.records import parse_record
from xgrasp.readers.files.opening import input_files, rereadable
from xgrasp.settings import TextSettings, load_settings, read_config


def annotate(
    text: str, *, config: str | Path | None = None, annotator: str | None = None
) -> list[Sentence]:
    """Return an English text's sentences with lemmas, Penn tags and chunks; `str` gives CoNLL-U.

    >>> [(row.lemma, row.xpos) for row in annotate("She played a role.")[0].rows]
    [('she', 'PRP'), ('play', 'VBD'), ('a', 'DT'), ('role', 'NN'), ('.', '.')]
    """
    settings = text_settings(config, annotator)
    return list(_annotate_texts(_sentence_texts(text, settings), settings))


def annotate_file(
    path: str | Path,
    *,
    config: str | Path | None = None,
    annotator: str | None = None,
    pretokenized: bool = False,
    format: Literal["text", "jsonl", "conllu"] | None = None,
    encoding: str | None = None,
) -> Iterator[Sentence]:
    """Yield the annotated sentences of a file, a folder or `-`. CoNLL-U keeps its tokens."""
    settings = text_settings(config, annotator, pretokenized)
    number = 0
    for block in input_blocks(path, CorpusOptions(format, encoding)):
        if block.format == "conllu":
            yield from (new for _, new in annotate_again(block, settings))
            continue
        texts = [text for each in _documents(block) for text in _sentence_texts(each, settings)]
        for sentence in _annotate_texts(texts, settings):
            number += 1
            sentence.comments.insert(0, f"# sent_id = {number}")
            yield sentence


def text_settings(
    config: str | Path | None, annotator: str | None, pretokenized: bool = False
) -> TextSettings:
    """Return the settings of a config, with the options that are given laid over them."""
    options = {"annotator": annotator, "tokens": "pretokenized" if pretokenized else None}
    return load_settings(read_config(config), {"text": options}).text


def input_blocks(argument: str | Path, options: CorpusOptions) -> Iterator[Block]:
    """Yield the blocks of a file, a folder or `-`."""
    with rereadable(argument) as (path, name):
        for file in input_files(path, name, options.encoding):
            yield from read_blocks(file, options)


def _documents(block: Block) -> Iterator[str]:
    if block.format in ANNOTATED_FORMATS:
        raise DataError(
            f"{block.file} looks like a corpus in the format {block.format}, which `index` reads "
            "as it is; if it is plain text, give --format text"
        )
    if block.format == "text":
        yield block.text()
        return
    for number, line in enumerate(block.text().split("\n"), block.line):
        if line.strip():
            try:
                yield parse_record(line, None)[0] or ""
            except ValueError as error:
                raise DataError(f"{block.file}, line {number}: not JSON; try --format") from error


def _sentence_texts(text: str, settings: TextSettings) -> list[str]:
    if settings.tokens == "raw":
        return split_sentences("\n".join(map(clean, text.split("\n"))))
    return [line.strip() for line in text.split("\n")]


def _annotate_texts(texts: Sequence[str], settings: TextSettings) -> Iterator[Sentence]:
    tokens = analyzer("en", settings).analyze(texts)
    starts = iter(tokens.starts.tolist())
    for text, rows in zip(texts, _rows(tokens), strict=True):
        for place, start in enumerate(islice(starts, len(rows))):
            if place and not text[start - 1].isspace():
                row = rows[place - 1]
                rows[place - 1] = row._replace(misc=f"{row.misc}|SpaceAfter=No")
        if rows:
            yield Sentence([f"# text = {' '.join(text.split())}"], rows)


def annotate_again(block: Block, settings: TextSettings) -> Iterator[tuple[Sentence, Sentence]]:
    """Yield each sentence of some CoNLL-U, as it is and with our annotation."""
    english = analyzer("en", msgspec.structs.replace(settings, tokens="pretokenized"))
    sentences = list(parse_conllu(block.text().split("\n"), block.file, block.line))
    texts = [" ".join(_one_token(row.form) for row in old.words) for old in sentences]
    for old, rows in zip(sentences, _rows(english.analyze(texts)), strict=True):
        yield old, Sentence(old.comments, _relabelled(old.rows, rows))


def _one_token(form: str) -> str:
    return "".join(form.split()) or "_"


def _relabelled(rows: Sequence[Row], words: Iterable[Row]) -> list[Row]:
    """Replace each word's lemma, tag and chunk, and leave all else as it is."""
    remaining, relabelled = iter(words), list(rows)
    for place, row in enumerate(rows):
        if row.is_word:
            new = next(remaining)
            kept = [item for item in row.misc.split("|") if item.partition("=")[0] != "Chunk"]
            misc = "|".join([new.misc, *(item for item in kept if item not in ("_", ""))])
            relabelled[place] = row._replace(lemma=new.lemma, xpos=new.xpos, misc=misc)
    return relabelled


def _rows(tokens: Tokens) -> Iterator[list[Row]]:
    """Yield each sentence's rows."""
    forms, lemmas, tags = tokens.forms, tokens.lemmas, [TAGS[tag] for tag in tokens.tags.tolist()]
    labels = [f"Chunk={chunk}" for chunk in CHUNKS]
    stream = zip(tokens.sentences.values.tolist(), tokens.chunks.tolist(), strict=True)
    for length in tokens.sentences.lengths.tolist():
        yield [
            Row(str(number), forms[word], lemmas[word], xpos=tags[word], misc=labels[chunk])
            for number, (word, chunk) in enumerate(islice(stream, length), 1)
        ]
