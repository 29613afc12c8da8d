"""Prepares two texts for `alignment.sentences`, and aligns them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from alignment.arrays.ragged import Array
from alignment.sentences.align import align_texts
from alignment.sentences.evidence import Matrix
from alignment.sentences.texts import Groups, Text
from xgrasp.sentences import marks
from xgrasp.sentences.running_text import Break, RunningText
from xgrasp.sentences.word_pairs import Translations, word_strengths
from xgrasp.sentences.words import Words

_SURE = 0.9
_MOST_APART = 0.2
"""The share of sure groups whose two sides may have no clue in common."""


def align_running_texts(
    source: RunningText,
    target: RunningText,
    translations: Translations | None = None,
    builtin_dictionary: bool = True,
) -> tuple[Groups, Array]:
    """Return groups that cover both texts in order, and how probable each is."""
    if any(source.clues) and any(target.clues):
        groups, scores = align_running_texts(
            replace(source, clues=()), replace(target, clues=()), translations, builtin_dictionary
        )
        if _contradict_clues(groups.take(groups.is_matched & (scores > _SURE)), source, target):
            return groups, scores
    return align_texts(*prepared(source, target, translations, builtin_dictionary))


def _contradict_clues(sure: Groups, source: RunningText, target: RunningText) -> bool:
    """Say whether the words show the clues to be wrong, as the times of two releases of a film."""
    apart = sum(
        set(chain(*source.clues[top:bottom])).isdisjoint(chain(*target.clues[left:right]))
        for top, bottom, left, right in zip(*sure, strict=True)
    )
    return apart > _MOST_APART * len(sure.heights)


def prepared(
    source: RunningText,
    target: RunningText,
    translations: Translations | None,
    builtin_dictionary: bool,
) -> tuple[Text, Text, Sequence[Matrix]]:
    """Return the arguments of `align_texts`."""
    words = [Words(text.sentences, text.clues, text.language) for text in (source, target)]
    strengths = word_strengths(words[0], words[1], translations, builtin_dictionary)
    return _as_numbers(source, words[0]), _as_numbers(target, words[1]), strengths


def _as_numbers(text: RunningText, words: Words) -> Text:
    sentences = text.sentences
    endings = marks.endings(sentences)
    return Text(
        layers=(words.sentences, words.sentences_of_parts()),
        sizes=np.fromiter(map(text.language.size_of, sentences), np.int64, len(sentences)),
        clauses=marks.clauses(sentences),
        endings=endings,
        quotes=marks.quotes(sentences),
        breaks=np.array(text.breaks or [Break.NONE] * len(sentences), np.uint8),
        is_open=marks.open_ends(sentences, endings),
        is_noise=marks.noise(sentences),
    )
