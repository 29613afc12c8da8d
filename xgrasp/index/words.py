"""From a word as it was typed, inflected or not, to the store's lemmas."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.matcher import any_order, phrase_starts, words_at
from xgrasp.index.slots import Slot, spelling_slot, word_slot
from xgrasp.languages.english.tagset import NAMES, PARTS_OF_SPEECH, TAGS
from xgrasp.store.tokens import TokenStore

WORD_CLASSES = {**PARTS_OF_SPEECH, "preposition": ("IN", "TO"), "particle": ("RP",)}
"""The tags of each part of speech that takes part in a collocation."""
PART_OF_TAG = {tag: part for part, tags in WORD_CLASSES.items() for tag in tags}

_PUNCTUATION = ".,:;!?…-–—~\"'`“”‘’()[]"
_PLACEHOLDERS = ("sb", "sth")
"""A learner's dictionary writes these for "somebody" and "something"."""
_ATTACHED = re.compile(r"(?<![…~]) (?=n't\b|'(?:s|re|ve|ll|d|m)\b|[,;:.!?](?: |$))")
_MINOR_SHARE = 0.05
"""A reading that is rarer than this is taken for a tagger's slip."""
_USUAL_CASE_SHARE = 0.9
_ENOUGH_FOR_CASE = 100


def query_tokens(store: TokenStore, query: str) -> list[str]:
    """Cut a query as the store's text was cut, be it by xgrasp or by the corpus's makers."""
    tokens: list[str] = []
    for typed in query.split():
        pieces = _pieces(typed)
        if pieces != [typed] and _is_one_token(store, typed, pieces):
            pieces = [typed]
        for piece in filter(None, pieces):
            is_cut = "-" in piece[1:-1] and not _frequency(store, piece)
            tokens += filter(None, re.split("(-)", piece)) if is_cut else [piece]
    return tokens


def query_words(store: TokenStore, query: str) -> list[str]:
    """Return a query's tokens without punctuation and placeholders, unless it has nothing else."""
    tokens = query_tokens(store, query)
    return [
        token for token in tokens if token.strip(_PUNCTUATION) not in ("", *_PLACEHOLDERS)
    ] or tokens


def lemmas_of(store: TokenStore, typed: str, *parts: str) -> list[int]:
    """Return the lemmas that a word can be a form of, commonest first: "saw" gives see and saw.

    With `parts`, only its readings as one of those parts of speech count.
    """
    slot = spelling_slot(store, typed)
    if parts:
        slot = slot.tagged(tag for part in parts for tag in WORD_CLASSES[part])
    counts: Counter[int] = Counter()
    for word in slot.words.tolist():
        counts[int(store.word_lemmas[word])] += int(store.word_counts[word])
    least = max(1, _MINOR_SHARE * counts.total())
    found = [lemma for lemma, count in counts.most_common() if count >= least]
    if not found and (own := store.lemma_id(typed.lower())):
        return [own]
    return found


def parts_of_speech(store: TokenStore, words: Array) -> Counter[str]:
    """Count the tokens of some words by part of speech."""
    counts: Counter[str] = Counter()
    tags, frequencies = store.word_tags[words].tolist(), store.word_counts[words].tolist()
    for tag, frequency in zip(tags, frequencies, strict=True):
        if frequency and (part := PART_OF_TAG.get(TAGS[tag])):
            counts[part] += frequency
    return counts


def headwords(store: TokenStore, typed: Sequence[str], proximity: int) -> list[str]:
    """Return one lemma for each word of a query, or the word itself if the store lacks it.

    An ambiguous form gets its commonest lemma near the other words: "left" is "leave" in
    "left early" and "left" in "left hand".
    """
    readings = [lemmas_of(store, word) for word in typed]
    chosen = [lemmas[0] if lemmas else None for lemmas in readings]
    names = [
        word.lower() if lemma is None else store.lemmas[lemma]
        for word, lemma in zip(typed, chosen, strict=True)
    ]
    ambiguous = [index for index, lemmas in enumerate(readings) if len(lemmas) > 1]
    if len(typed) == 1 or not ambiguous:
        return names
    slots = word_slots(store, names)
    spelled = {word.lower(): spelling_slot(store, word) for word in typed}
    for index in ambiguous:
        slots[index] = spelled[typed[index].lower()]
    placements = any_order(store, slots, proximity)
    for index in ambiguous if placements else ():
        words = [words_at(store.words, each.starts, each.offsets[index]) for each in placements]
        lemmas = store.word_lemmas[np.concatenate(words)]
        names[index] = store.lemmas[max(readings[index], key=lambda one: (lemmas == one).sum())]
    return names


def word_slots(store: TokenStore, names: Sequence[str]) -> list[Slot]:
    """Return a slot for each headword; a repeated one has the same slot, as `any_order` needs."""
    slots = {name: word_slot(store, name) for name in set(names)}
    return [slots[name] for name in names]


def usual_case(store: TokenStore, name: str, words: Array) -> str:
    """Return a lemma with the capitals that nearly all of some of its tokens have: "Jan.", "I"."""
    forms: Counter[str] = Counter()
    for word, count in Counter(words.tolist()).items():
        forms[shown_form(store, word)] += count
    form, count = forms.most_common(1)[0]
    return form if count >= _USUAL_CASE_SHARE * len(words) and form.lower() == name else name


def shown_form(store: TokenStore, word: int) -> str:
    """Return a word's form, in lower case unless it is a name or nearly always has capitals."""
    form = store.forms[store.word_forms.item(word)]
    if form in (form.lower(), "I") or TAGS[store.word_tags.item(word)] in NAMES:
        return form
    # Only a first capital, unlike that of "R&D", may come from starting a sentence.
    if form[1:] != form[1:].lower() or store.word_counts.item(word) >= _ENOUGH_FOR_CASE:
        words = store.words_spelled(form)
        alike = words[store.word_forms[words] == store.word_forms.item(word)]
        if store.word_counts[alike].sum() >= _USUAL_CASE_SHARE * store.word_counts[words].sum():
            return form
    return form.lower()


def closed_up(spaced: str) -> str:
    """Join clitics and punctuation to the tokens before them: "ca n't ," becomes "can't,"."""
    return _ATTACHED.sub("", spaced)


def _pieces(typed: str) -> list[str]:
    if typed.isascii() and typed.isalpha():
        return [typed]
    # Most queries are plain words, and need not wait for the tokenizer's patterns to compile.
    from xgrasp.languages.english.query import split_query

    return split_query(typed)


def _frequency(store: TokenStore, text: str) -> int:
    return spelling_slot(store, text).count or store.lemma_count(text.lower())


def _is_one_token(store: TokenStore, typed: str, pieces: Sequence[str]) -> bool:
    """Say whether the store mostly has something whole, as it may "jan." or "C++"."""
    whole = _frequency(store, typed)
    if not (whole and pieces):
        return bool(whole)
    if pieces[-1] == ".":
        # A word may end a query without ever ending a sentence of the store.
        return whole > min(_frequency(store, piece) for piece in pieces)
    return whole > len(phrase_starts(store, [spelling_slot(store, piece) for piece in pieces]))
