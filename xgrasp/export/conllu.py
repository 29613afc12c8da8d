"""Text with our annotation, as sentences of CoNLL-U."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import msgspec

from xgrasp.languages import Language
from xgrasp.languages.tagset import CHUNKS
from xgrasp.languages.tokens import Tokens
from xgrasp.readers.corpus.conllu import Row, Sentence
from xgrasp.settings import TextSettings


def annotate_texts(
    texts: Sequence[str], language: Language, settings: TextSettings
) -> Iterator[Sentence]:
    """Yield a sentence for each text that has tokens."""
    tokens = language.analysis.analyze(texts, settings)
    starts = iter(tokens.starts.tolist())
    for text, rows in zip(texts, _rows(tokens, language), strict=True):
        for place, start in enumerate(islice(starts, len(rows))):
            if place and not text[start - 1].isspace():
                row = rows[place - 1]
                rows[place - 1] = row._replace(misc=_misc(row.misc, "SpaceAfter=No"))
        if rows:
            yield Sentence([f"# text = {' '.join(text.split())}"], rows)


def annotate_again(
    sentences: Sequence[Sentence], language: Language, settings: TextSettings
) -> Iterator[Sentence]:
    """Yield each sentence with its own tokens, but our lemmas, tags and chunks."""
    texts = [" ".join(_one_token(row.form) for row in old.words) for old in sentences]
    as_given = msgspec.structs.replace(settings, tokens="pretokenized")
    tokens = language.analysis.analyze(texts, as_given)
    for old, rows in zip(sentences, _rows(tokens, language), strict=True):
        yield Sentence(old.comments, _relabelled(old.rows, rows))


def _one_token(form: str) -> str:
    return "".join(form.split()) or "_"


def _misc(*items: str) -> str:
    return "|".join(item for item in items if item not in ("_", "")) or "_"


def _relabelled(rows: Sequence[Row], words: Iterable[Row]) -> list[Row]:
    """Replace each word's lemma, tag and chunk, and leave all else as it is."""
    remaining, relabelled = iter(words), list(rows)
    for place, row in enumerate(rows):
        if row.is_word:
            new = next(remaining)
            kept = [item for item in row.misc.split("|") if item.partition("=")[0] != "Chunk"]
            misc = _misc(new.misc, *kept)
            relabelled[place] = row._replace(lemma=new.lemma, xpos=new.xpos, misc=misc)
    return relabelled


def _rows(tokens: Tokens, language: Language) -> Iterator[list[Row]]:
    """Yield each sentence's rows."""
    forms, lemmas = tokens.forms, tokens.lemmas
    tags = [language.tagset.names[tag] or "_" for tag in tokens.tags.tolist()]
    labels = [f"Chunk={chunk}" if language.grammar.has_chunks else "_" for chunk in CHUNKS]
    stream = zip(tokens.sentences.values.tolist(), tokens.chunks.tolist(), strict=True)
    for length in tokens.sentences.lengths.tolist():
        yield [
            Row(str(number), forms[word], lemmas[word], xpos=tags[word], misc=labels[chunk])
            for number, (word, chunk) in enumerate(islice(stream, length), 1)
        ]
