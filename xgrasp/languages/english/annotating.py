"""Gives English tokens their tags, lemmas and chunks."""

import html
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from alignment.arrays.ragged import Array, Ragged, offsets_of
from xgrasp.languages import get_language
from xgrasp.languages.english.chunker import find_chunks
from xgrasp.languages.english.lemmatizer import lemmatize
from xgrasp.languages.english.tagger import tag as tag_readings
from xgrasp.languages.english.tagset import TAGS
from xgrasp.languages.escapes import BRACKETS
from xgrasp.languages.generic.normalizing import normalize
from xgrasp.languages.tokens import Tokens, number_words

# How Moses and the Penn Treebank write some tokens.
_CONVENTIONS = {"'t": "n't", "'T": "n't", "@-@": "-", "@/@": "/", "''": '"', **BRACKETS}
_NEGATED = (
    "ai are ca could dare did do does had has have is might must need ought sha should was were "
    "wo would"
)
# Before one of the first words, a form is read as another: Moses cuts "won't" as "won 't".
_REREADINGS = (
    ({"n't"}, {f"{verb}n": verb for verb in _NEGATED.split()}),
    ({"been", "got", "had"}, {"'s": "has"}),
)
_REREAD = frozenset(word for after, readings in _REREADINGS for word in (*after, *readings))


def annotator(name: str) -> Callable[[Tokens], Tokens]:
    """Return the function that the setting `text.annotator` names."""
    if name == "builtin":
        return annotate
    from xgrasp.languages.english.spacy_tagger import SpacyTagger

    label = SpacyTagger(name.removeprefix("spacy:"))

    def annotate_with_spacy(tokens: Tokens) -> Tokens:
        readings, sentences, _ = _readings(tokens)
        return complete(label(tokens, readings, sentences))

    return annotate_with_spacy


def annotate(tokens: Tokens) -> Tokens:
    """Tag, lemmatize and chunk tokens that have only been cut."""
    return complete(replace(tokens, lemmas=[""] * len(tokens.forms)))


def complete(tokens: Tokens) -> Tokens:
    """Fill in what tokens lack: tags that are 0, lemmas that are "", chunks and arcs.

    A sentence keeps its own chunks and arcs. The words may be numbered anew.
    """
    readings, sentences, origins = _readings(tokens)
    tags = tokens.tags[tokens.sentences.values]
    if not tags.all():
        tags = np.where(tags, tags, tag_readings(readings, sentences))
    words, word_readings, word_tags = number_words(sentences.values, tags)
    sources = origins[word_readings].tolist()
    lemmas = [
        tokens.lemmas[source] or lemmatize(readings[reading], TAGS[tag])
        for source, reading, tag in zip(
            sources, word_readings.tolist(), word_tags.tolist(), strict=True
        )
    ]
    sentences = Ragged(words, sentences.offsets)
    chunks = find_chunks(sentences, lemmas, word_tags)
    if tokens.chunks.any():
        has_own = np.diff(offsets_of(tokens.chunks)[sentences.offsets]) > 0
        chunks = np.where(np.repeat(has_own, sentences.lengths), tokens.chunks, chunks)
    forms = [tokens.forms[source] for source in sources]
    tagged = replace(
        tokens, sentences=sentences, chunks=chunks, forms=forms, lemmas=lemmas, tags=word_tags
    )
    return get_language("en").grammar.complete(tagged)


def reading_of(form: str) -> str:
    """Return a form as the tagger was trained to see it."""
    if form.isascii() and form.isalnum():
        return form
    is_escaped = form.endswith(";") or "&apos;" in form
    plain = normalize(html.unescape(form) if is_escaped else form) or form
    return _CONVENTIONS.get(plain, plain)


def _readings(tokens: Tokens) -> tuple[list[str], Ragged, Array]:
    """Return the distinct readings, each token's reading, and each reading's word in `tokens`."""
    readings = list(map(reading_of, tokens.forms))
    origins = list(range(len(readings)))
    words, offsets = tokens.sentences.values, tokens.sentences.offsets
    known = {word: form for word, form in enumerate(map(str.lower, readings)) if form in _REREAD}
    values = words.copy()
    for after, others in _REREADINGS:
        is_trigger = np.zeros(len(readings), np.bool_)
        is_trigger[[word for word, form in known.items() if form in after]] = True
        places = np.setdiff1d(np.flatnonzero(is_trigger[words]), offsets, assume_unique=True) - 1
        for word in np.unique(words[places]).tolist():
            if other := others.get(known.get(word, "")):
                values[places[words[places] == word]] = len(readings)
                readings.append(other.capitalize() if readings[word][0].isupper() else other)
                origins.append(word)
    return readings, Ragged(values, offsets), np.array(origins, np.int64)
