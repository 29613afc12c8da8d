"""Turns advice into a span, replacements that fit the words around it, and a reason."""

import re
from typing import NamedTuple

from xgrasp.check.passage import Passage
from xgrasp.check.results import Evidence, Fault, Suggestion, Usage
from xgrasp.index.matcher import phrase_starts
from xgrasp.index.sampling import evenly
from xgrasp.index.slots import spelling_slot
from xgrasp.store.tokens import TokenStore

_ARTICLE_SAMPLE = 2000
_SPACE = re.compile(r"\s+")


class Remedy(NamedTuple):
    """What to write, and how the corpora use it."""

    words: str
    usage: Usage


class Advice(NamedTuple):
    """A fault at a word of a passage, or before it if a word is missing."""

    kind: Fault
    position: int
    found: Usage
    remedies: list[Remedy]


def suggestion_of(
    advice: Advice, is_doubt: bool, passage: Passage, text: str, store: TokenStore
) -> Suggestion:
    """Say what to change in `text`, which has the passage's sentence with all its markup."""
    kind, position, found, remedies = advice
    token = passage.token(position)
    start, end = token.start, token.end
    if kind == "missing-preposition":
        left = passage.token(position - 1)
        space = _SPACE.search(text, left.end, start)
        start = end = space.end() if space else start
        written = [
            f"{each.words.upper() if left.written.isupper() else each.words} " for each in remedies
        ]
    elif kind == "needless-preposition":
        written, (start, end) = [""], _with_space(passage, position, text)
    else:
        written = [_in_case_of(token.written, each.words) for each in remedies]
        if passage.lemma(position - 1) in store.language.checking.articles:
            # The span takes in "a" or "an" if the best word needs the other.
            article = passage.token(position - 1)
            needed = [_article_of(store, each.words) for each in remedies]
            if needed[0] == article.written.lower():
                fitting = [index for index, each in enumerate(needed) if each == needed[0]]
                written, remedies = [written[i] for i in fitting], [remedies[i] for i in fitting]
            else:
                start, between = article.start, text[article.end : token.start]
                model = token.written if token.written.isupper() else article.written.capitalize()
                model = model if article.written[0].isupper() else article.written
                pairs = zip(needed, written, strict=True)
                written = [_in_case_of(model, each) + between + words for each, words in pairs]
    evidence = Evidence(found, tuple(each.usage for each in remedies))
    reason = _reason(evidence, is_doubt)
    return Suggestion(start, end, text[start:end], tuple(written), kind, reason, evidence, is_doubt)


def _with_space(passage: Passage, position: int, text: str) -> tuple[int, int]:
    """Return the span of a word with one of its spaces, and any markup that is its alone."""
    left, word, right = (passage.token(position + step) for step in (-1, 0, 1))
    if text[word.end].isspace():
        return word.start, right.start - len(text[word.end : right.start].lstrip())
    if text[word.start - 1].isspace():
        return left.end + len(text[left.end : word.start].rstrip()), word.end
    before, after = (
        _SPACE.search(text, left.end, word.start),
        _SPACE.search(text, word.end, right.start),
    )
    return (before.end(), after.end()) if before and after else (word.start, word.end)


def _reason(evidence: Evidence, is_doubt: bool) -> str:
    found, best = evidence.found, evidence.replacements[0]
    opening = "This may be right, but the" if is_doubt else "The"
    rarer = f'"{found.phrase}" {"" if is_doubt else "only "}{_times(found.count)}'
    rarer = rarer if found.count else f'never "{found.phrase}"'
    reason = f'{opening} corpus has "{best.phrase}" {_times(best.count)}, and {rarer}.'
    return f"{reason} Both words can translate {best.via}." if best.via else reason


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


def _in_case_of(model: str, words: str) -> str:
    if len(model) > 1 and model.isupper():
        return words.upper()
    return words.capitalize() if model[0].isupper() else words


def _article_of(store: TokenStore, words: str) -> str:
    """Ask the corpus, since spelling does not tell "an honest" from "a useful"."""
    places = phrase_starts(store, [spelling_slot(store, words.split()[0])])
    before = store.words.take(evenly(places, _ARTICLE_SAMPLE) - 1)
    articles = store.language.checking.articles
    likely = store.language.citing.agreeing(articles[0], words)
    return max(
        articles,
        key=lambda each: (spelling_slot(store, each).accepts(before).sum(), each == likely),
    )
