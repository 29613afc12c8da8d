"""Annotating English text, and scoring the annotator. Neither needs a model."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import TypeVar

import msgspec

from xgrasp.errors import DataError
from xgrasp.readers.conllu import Row, Sentence, looks_like_conllu, parse_conllu
from xgrasp.readers.opening import InputFile, input_files, rereadable
from xgrasp.settings import TextSettings, load_settings, read_config
from xgrasp.text.languages import analyzer
from xgrasp.text.sentences import split_sentences
from xgrasp.text.tagset import CHUNKS, PUNCTUATION, TAGS
from xgrasp.text.tokens import Tokens

Item = TypeVar("Item")

_SENTENCES_AT_ONCE = 5000
_LINES_AT_ONCE = 20_000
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
    encoding: str | None = None,
) -> Iterator[Sentence]:
    """Yield the annotated sentences of a file, a folder or `-`. CoNLL-U keeps its tokens."""
    settings = _text_settings(config, annotator, pretokenized)
    number = 0
    for file in _files(path, encoding):
        if _is_conllu(file):
            yield from (new for _, new in _annotate_again(file, settings))
            continue
        texts = (text for block in _blocks(file) for text in _sentence_texts(block, settings))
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
    for file in _files(gold, encoding):
        for old, new in _annotate_again(file, settings):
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


def _files(argument: str | Path, encoding: str | None) -> Iterator[InputFile]:
    with rereadable(argument) as (path, name):
        yield from input_files(path, name, encoding)


def _is_conllu(file: InputFile) -> bool:
    return file.suffix == ".conllu" or looks_like_conllu(file.preview)


def _blocks(file: InputFile) -> Iterator[str]:
    """Yield a file's text in parts that end, if at all possible, where a paragraph does."""
    lines: list[str] = []
    for line in file.lines():
        lines.append(line)
        if len(lines) >= _LINES_AT_ONCE * (2 if line.strip() else 1):
            yield "\n".join(lines)
            lines = []
    yield "\n".join(lines)


def _sentence_texts(text: str, settings: TextSettings) -> list[str]:
    if settings.tokens == "raw":
        return split_sentences(text)
    return [line.strip() for line in text.split("\n")]


def _batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, _SENTENCES_AT_ONCE)):
        yield batch


def _annotate_texts(texts: Iterable[str], settings: TextSettings) -> Iterator[Sentence]:
    english = analyzer("en", settings)
    for batch in _batches(texts):
        tokens = english.analyze(batch)
        starts = iter(tokens.starts.tolist())
        for text, rows in zip(batch, _rows(tokens), strict=True):
            for place, start in enumerate(islice(starts, len(rows))):
                if place and not text[start - 1].isspace():
                    row = rows[place - 1]
                    rows[place - 1] = row._replace(misc=f"{row.misc}|SpaceAfter=No")
            if rows:
                yield Sentence([f"# text = {' '.join(text.split())}"], rows)


def _annotate_again(file: InputFile, settings: TextSettings) -> Iterator[tuple[Sentence, Sentence]]:
    """Yield each sentence of a CoNLL-U file, as it is and with our annotation."""
    english = analyzer("en", msgspec.structs.replace(settings, tokens="pretokenized"))
    for batch in _batches(parse_conllu(file.lines(), file.name)):
        texts = [" ".join(_one_token(row.form) for row in old.words) for old in batch]
        for old, rows in zip(batch, _rows(english.analyze(texts)), strict=True):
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
