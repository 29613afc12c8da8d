"""From words as they were typed, inflected or not, to the store's tokens and lemmas."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, partial

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.index.matcher import any_order, phrase_starts, words_at
from xgrasp.index.remembering import per_item
from xgrasp.index.slots import Slot, typed_slot, word_slot
from xgrasp.languages import Language
from xgrasp.languages.tagset import PARTS_OF_SPEECH, WordClass
from xgrasp.store.tokens import TokenStore

COLLOCATING: tuple[WordClass, ...] = (*PARTS_OF_SPEECH, "preposition", "particle", "measure")
"""The classes of word that take part in collocations."""

_PUNCTUATION = ".,:;!?…-–—~\"'`“”‘’()[]。，、：；！？～（）"
_MINOR_SHARE = 0.05
"""A reading that is rarer than this is taken for a tagger's slip."""
_USUAL_CASE_SHARE = 0.9
_ENOUGH_FOR_CASE = 100


def query_tokens(store: TokenStore, query: str) -> list[str]:
    """Cut a query as the store's text was cut, be it by xgrasp or by the corpus's makers."""
    query = store.language.spelling.respaced(query)
    if len(typed := query.split()) == 1 or all(len(word_cuts(store, each)) == 1 for each in typed):
        return [token for word in typed for token in word_cuts(store, word)[0]]
    return store.language.query.cut(query, partial(count_in_a_row, store))


@per_item
def word_cuts(store: TokenStore, typed: str) -> Sequence[Sequence[str]]:
    """Return each way in which a store has cut a typed word, commonest first."""
    return store.language.query.cuts(typed, partial(count_in_a_row, store))


def query_words(store: TokenStore, query: str) -> list[str]:
    """Return a query's tokens without punctuation and placeholders, unless it has nothing else.

    So "keep one's promise", "(keep sb's) … promise" and "keep promise" have the same words.
    """
    language, written = store.language, query.split()
    typed = [
        word
        for index, word in enumerate(written)
        if not (is_placeholder(language, word) or is_owner(language, word))
        and not is_activity(language, written, index)
    ]
    words = [token for token in query_tokens(store, " ".join(typed)) if token.strip(_PUNCTUATION)]
    return words or query_tokens(store, query)


def is_placeholder(language: Language, typed: str) -> bool:
    """Say whether a word is a dictionary's "sb", "sth." or "sb/sth"."""
    return all(each.strip(_PUNCTUATION) in language.placeholders for each in typed.split("/"))


def is_activity(language: Language, typed: Sequence[str], index: int) -> bool:
    """Say whether one of a phrase's words is the verb of a dictionary's "… to do sth"."""
    pair = " ".join(typed[index : index + 2]).strip(_PUNCTUATION)
    return index > 0 and pair in language.usage.activities


def is_owner(language: Language, typed: str) -> bool:
    """Say whether a word is a dictionary's "one's" or "sb's"."""
    return language.fold(typed).strip(_PUNCTUATION).replace("’", "'") in language.usage.owners


def count_in_a_row(store: TokenStore, tokens: Sequence[str]) -> int:
    """Return how often a store has some tokens one after another, in any case."""
    slots = [typed_slot(store, token) for token in tokens]
    if len(slots) == 1:
        return slots[0].count or store.lemma_count(store.language.fold(tokens[0]))
    return len(phrase_starts(store, slots)) if slots and all(each.count for each in slots) else 0


def lemmas_of(store: TokenStore, typed: str, *parts: str) -> list[int]:
    """Return the lemmas that a word can be a form of, likeliest first: "saw" gives see and saw.

    With `parts`, only its readings as one of those parts of speech count. A word is usually typed
    in its dictionary form, so its own lemma is weighed by all its forms: "lay" is first the verb
    of "laid", although most of its tokens are the past of "lie".
    """
    own = store.lemma_id(store.language.fold(typed))
    counts = _by_lemma(store, typed_slot(store, typed).words, parts)
    least = max(1, _MINOR_SHARE * counts.total())
    if len(counts) > 1 and own in counts:
        counts[own] = _by_lemma(store, store.lemma_words[own], parts)[own]
    found = [lemma for lemma, count in counts.most_common() if count >= least]
    return found or ([own] if own else [])


def parts_of_speech(store: TokenStore, words: Array) -> Counter[str]:
    """Count the tokens of some words by their class, of those that collocate."""
    counts: Counter[str] = Counter()
    parts = _part_of_tag(store.language)
    tags, frequencies = store.word_tags[words].tolist(), store.word_counts[words].tolist()
    for tag, frequency in zip(tags, frequencies, strict=True):
        if frequency and (part := parts[tag]):
            counts[part] += frequency
    return counts


def headwords(store: TokenStore, typed: Sequence[str], proximity: int) -> list[str]:
    """Return one lemma for each word of a query, or the word itself if the store lacks it.

    An ambiguous form gets its commonest lemma near the other words: "left" is "leave" in
    "left early" and "left" in "left hand". Its own lemma counts with all its forms.
    """
    readings = [lemmas_of(store, word) for word in typed]
    names = [_name(store, word, lemmas[:1]) for word, lemmas in zip(typed, readings, strict=True)]
    ambiguous = [index for index, lemmas in enumerate(readings) if len(lemmas) > 1]
    if len(typed) == 1 or not ambiguous:
        return names
    slots = word_slots(store, names)
    as_typed = {word.lower(): word_slot(store, word) for word in typed}
    for index in ambiguous:
        slots[index] = as_typed[typed[index].lower()]
    placements = any_order(store, slots, proximity)
    for index in ambiguous if placements else ():
        words = [words_at(store.words, each.starts, each.offsets[index]) for each in placements]
        lemmas = store.word_lemmas[np.concatenate(words)]
        commonest = max(readings[index], key=lambda one: (lemmas == one).sum())
        names[index] = _name(store, typed[index], [commonest])
    return names


def word_slots(store: TokenStore, names: Sequence[str]) -> list[Slot]:
    """Return a slot for each headword; a repeated one has the same slot, as `any_order` needs."""
    slots = {name: word_slot(store, name) for name in set(names)}
    return [slots[name] for name in names]


def usual_case(store: TokenStore, name: str, words: Array) -> str:
    """Return a lemma with the capitals that nearly all of some of its tokens have: "Jan.", "I"."""
    if store.language.spelling.scripts:
        return shown_name(store, name)
    forms: Counter[str] = Counter()
    for word, count in Counter(words.tolist()).items():
        forms[shown_form(store, word)] += count
    form, count = forms.most_common(1)[0]
    is_usual = count >= _USUAL_CASE_SHARE * len(words) and form.lower() in (name, f"{name}.")
    return form[: len(name)] if is_usual else name


def shown_form(store: TokenStore, word: int) -> str:
    """Return a word's form, in lower case unless it is a name or nearly always has capitals."""
    if store.language.spelling.scripts:
        return shown_lemma(store, store.word_lemmas.item(word))
    form = store.forms[store.word_forms.item(word)]
    tagset = store.language.tagset
    if form == form.lower() or form in store.language.usage.capitalized:
        return form
    if tagset.has(tagset.names[store.word_tags.item(word)], "name"):
        return form
    # Only a first capital, unlike that of "R&D", may come from starting a sentence.
    if form[1:] != form[1:].lower() or store.word_counts.item(word) >= _ENOUGH_FOR_CASE:
        words = store.words_spelled(form)
        alike = words[store.word_forms[words] == store.word_forms.item(word)]
        if store.word_counts[alike].sum() >= _USUAL_CASE_SHARE * store.word_counts[words].sum():
            return form
    return form.lower()


def shown_lemma(store: TokenStore, lemma: int) -> str:
    """Return a lemma as its reader writes it. With two scripts, its name is only a key."""
    return _best_form(store, lemma) if store.language.spelling.scripts else store.lemmas[lemma]


def shown_name(store: TokenStore, name: str) -> str:
    """Return the `shown_lemma` for a lemma's name, which the store may lack."""
    spelling = store.language.spelling
    lemma = store.lemmas.find(store.language.fold(name)) if spelling.scripts else None
    return _best_form(store, lemma) if lemma else spelling.convert(name, store.script)


def in_script(store: TokenStore, script: str | None, text: str) -> str:
    """Return some of a store's text in a script; by default, in the one that most of it has."""
    spelling = store.language.spelling
    if not spelling.scripts or (not script and spelling.script_of(text) is None):
        return text
    return spelling.convert(text, script or store.usual_script)


def shown_keys(store: TokenStore) -> tuple[Array, int]:
    """Return a number for each word, the same for words that are listed as one, and a bound."""
    if store.language.spelling.scripts:
        return store.word_lemmas, len(store.lemmas)
    return store.word_spellings, len(store.spellings)


def _best_form(store: TokenStore, lemma: int) -> str:
    """Return a lemma's commonest form, in the reader's script."""
    words, script = store.lemma_words[lemma], store.script or store.usual_script
    forms, counts = store.word_forms[words], store.word_counts[words]
    share = counts[forms == forms[0]].sum() / max(counts.sum(), 1)
    form, spelling = store.forms[forms.item(0)], store.language.spelling
    # The text knows better than a converter does whether its 后 is 後.
    if script == store.usual_script and share >= _USUAL_CASE_SHARE and not spelling.script_of(form):
        return form
    return spelling.convert(form, script)


def _name(store: TokenStore, typed: str, lemmas: Sequence[int]) -> str:
    """Return the lemma's name, if one is given. "Mr" stays, as its slot takes "Mr." as well."""
    key = store.language.fold(typed)
    return next((name for each in lemmas if (name := store.lemmas[each]) != f"{key}."), key)


def _by_lemma(store: TokenStore, words: Array, parts: Sequence[str]) -> Counter[int]:
    counts: Counter[int] = Counter()
    part_of_tag = _part_of_tag(store.language)
    for word in words.tolist():
        if not parts or part_of_tag[store.word_tags.item(word)] in parts:
            counts[store.word_lemmas.item(word)] += store.word_counts.item(word)
    return counts


@cache
def _part_of_tag(language: Language) -> list[WordClass | None]:
    return [language.tagset.class_of(tag, *COLLOCATING) for tag in language.tagset.names]
