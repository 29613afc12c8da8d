"""Annotating English text, and scoring the annotator. Neither needs a model."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Literal

import msgspec

from xgrasp.errors import DataError
from xgrasp.readers.conllu import Row, Sentence, parse_conllu
from xgrasp.readers.documents import ANNOTATED_FORMATS, Block, CorpusOptions, read_blocks
from xgrasp.readers.opening import input_files, rereadable
from xgrasp.readers.records import parse_record
from xgrasp.readers.screening import clean
from xgrasp.settings import TextSettings, load_settings, read_config
from xgrasp.text.languages import analyzer
from xgrasp.text.sentences import split_sentences
from xgrasp.text.tagset import CHUNKS, PUNCTUATION, TAGS
from xgrasp.text.tokens import Tokens

_CONFUSIONS = 10


class Confusion(msgspec.Struct, frozen=True):
    """How often one tag was given in place of another."""

    gold: str
    given: str
    count: int


class TaggerScore(msgspec.Struct, frozen=True):
    """The shares of tags and lemmas that agree with a gold file, on its own tokens."""

    sentences: int
    words: int
    """The tokens that are not punctuation. The accuracies are over these."""
    tag_accuracy: float
    lemma_accuracy: float | None
    """Ignoring case, over the words that have a gold lemma; None if none has."""
    tokens: int
    token_tag_accuracy: float
    """With punctuation."""
    confusions: list[Confusion]
    settings: dict[str, str]


def annotate(
    text: str, *, config: str | Path | None = None, annotator: str | None = None
) -> list[Sentence]:
    """Return an English text's sentences with lemmas, Penn tags and chunks; `str` gives CoNLL-U.

    >>> [(row.lemma, row.xpos) for row in annotate("She played a role.")[0].rows]
    [('she', 'PRP'), ('play', 'VBD'), ('a', 'DT'), ('role', 'NN'), ('.', '.')]
    """
    settings = _text_settings(config, annotator)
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
    settings = _text_settings(config, annotator, pretokenized)
    number = 0
    for block in _blocks(path, CorpusOptions(format, encoding)):
        if block.format == "conllu":
            yield from (new for _, new in _annotate_again(block, settings))
            continue
        texts = [text for each in _documents(block) for text in _sentence_texts(each, settings)]
        for sentence in _annotate_texts(texts, settings):
            number += 1
            sentence.comments.insert(0, f"# sent_id = {number}")
            yield sentence


def evaluate_tagger(
    gold: str | Path,
    *,
    config: str | Path | None = None,
    annotator: str | None = None,
    encoding: str | None = None,
) -> TaggerScore:
    """Annotate the tokens of a CoNLL-U file, and compare with its XPOS and LEMMA."""
    settings = _text_settings(config, annotator)
    sentences = 0
    tags: Counter[tuple[str, str, bool]] = Counter()
    lemmas: Counter[bool] = Counter()
    for block in _blocks(gold, CorpusOptions("conllu", encoding)):
        for old, new in _annotate_again(block, settings):
            sentences += 1
            for right, given in zip(old.words, new.words, strict=True):
                is_word = right.upos != "PUNCT" and right.xpos not in PUNCTUATION
                tags[right.xpos, given.xpos, is_word] += right.xpos != "_"
                lemmas[right.lemma.lower() == given.lemma.lower()] += is_word and right.lemma != "_"
    words = Counter({key: count for key, count in tags.items() if key[2] and count})
    if not any(right in TAGS for right, _, _ in words):
        raise DataError(f"{gold} has no words with Penn tags in XPOS, the fifth column of CoNLL-U")
    confusions = [Confusion(*key[:2], count) for key, count in words.most_common()]
    return TaggerScore(
        sentences=sentences,
        words=words.total(),
        tag_accuracy=_agreement(words),
        lemma_accuracy=lemmas[True] / lemmas.total() if lemmas.total() else None,
        tokens=tags.total(),
        token_tag_accuracy=_agreement(tags),
        confusions=[each for each in confusions if each.gold != each.given][:_CONFUSIONS],
        settings={"annotator": settings.annotator},
    )


def _agreement(tags: Counter[tuple[str, str, bool]]) -> float:
    return sum(count for (right, given, _), count in tags.items() if right == given) / tags.total()


def _text_settings(
    config: str | Path | None, annotator: str | None, pretokenized: bool = False
) -> TextSettings:
    options = {"annotator": annotator, "tokens": "pretokenized" if pretokenized else None}
    return load_settings(read_config(config), {"text": options}).text


def _blocks(argument: str | Path, options: CorpusOptions) -> Iterator[Block]:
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


def _annotate_again(block: Block, settings: TextSettings) -> Iterator[tuple[Sentence, Sentence]]:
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
