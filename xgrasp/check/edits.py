"""Turns a fault into a span and replacements that fit the words around them."""

from collections.abc import Sequence
from typing import NamedTuple

from xgrasp.check.passage import Passage, Token
from xgrasp.check.results import Evidence, Fault, Suggestion, Usage
from xgrasp.index.matcher import phrase_starts
from xgrasp.index.sampling import evenly
from xgrasp.index.slots import spelling_slot
from xgrasp.store.tokens import TokenStore

MOST_REPLACEMENTS = 3

_ARTICLE_SAMPLE = 2000


class Remedy(NamedTuple):
    """What to write, and how the corpora use it."""

    words: str
    usage: Usage


class Finding(NamedTuple):
    """A suggestion, and the number of the text that it is for."""

    owner: int
    suggestion: Suggestion


def replace_word(
    store: TokenStore,
    passage: Passage,
    position: int,
    kind: Fault,
    found: Usage,
    remedies: Sequence[Remedy],
) -> Finding:
    """Suggest other words for one, with the "a" or "an" before it if the best needs the other."""
    token = passage.token(position)
    start, written = token.start, [_in_case_of(token.written, each.words) for each in remedies]
    if passage.lemma(position - 1) in store.language.checking.articles:
        article = passage.token(position - 1)
        needed = [_article_of(store, each.words) for each in remedies]
        if needed[0] == article.written.lower():
            fitting = [index for index, each in enumerate(needed) if each == needed[0]]
            written, remedies = [written[at] for at in fitting], [remedies[at] for at in fitting]
        else:
            start = article.start
            space = passage.texts[token.owner][article.end : token.start]
            model = token.written if token.written.isupper() else article.written.capitalize()
            model = model if article.written[0].isupper() else article.written
            articles = (_in_case_of(model, each) + space for each in needed)
            written = [before + words for before, words in zip(articles, written, strict=True)]
    return _finding(passage, token, (start, token.end), written, kind, found, remedies)


def insert_before(
    passage: Passage, position: int, found: Usage, remedies: Sequence[Remedy]
) -> Finding:
    """Suggest a preposition before a word."""
    token, is_shouted = passage.token(position), passage.token(position - 1).written.isupper()
    written = [f"{each.words.upper() if is_shouted else each.words} " for each in remedies]
    span = token.start, token.start
    return _finding(passage, token, span, written, "missing-preposition", found, remedies)


def delete(passage: Passage, position: int, found: Usage, remedy: Remedy) -> Finding:
    """Suggest leaving out a preposition, with the space after it."""
    token = passage.token(position)
    span = token.start, passage.token(position + 1).start
    return _finding(passage, token, span, [""], "needless-preposition", found, [remedy])


def _finding(
    passage: Passage,
    token: Token,
    span: tuple[int, int],
    written: list[str],
    kind: Fault,
    found: Usage,
    remedies: Sequence[Remedy],
) -> Finding:
    start, end = span
    evidence = Evidence(found, tuple(each.usage for each in remedies))
    text = passage.texts[token.owner][start:end]
    suggestion = Suggestion(start, end, text, tuple(written), kind, _reason(evidence), evidence)
    return Finding(token.owner, suggestion)


def _reason(evidence: Evidence) -> str:
    found, best = evidence.found, evidence.replacements[0]
    reason = f'"{found.phrase}" {_occurs(found.count)}, but "{best.phrase}" {_occurs(best.count)}'
    return f"{reason}; both translate {best.via}" if best.via else reason


def _occurs(count: int) -> str:
    return {0: "never occurs", 1: "occurs once"}.get(count, f"occurs {count:,} times")


def _in_case_of(model: str, words: str) -> str:
    if len(model) > 1 and model.isupper():
        return words.upper()
    return words.capitalize() if model[0].isupper() else words


def _article_of(store: TokenStore, words: str) -> str:
    """Ask the corpus, since spelling does not tell "an honest" from "a useful"."""
    places = phrase_starts(store, [spelling_slot(store, words.split()[0])])
    before = store.words.take(evenly(places, _ARTICLE_SAMPLE) - 1)
    checking = store.language.checking
    likely = checking.likely_article(words)
    return max(
        checking.articles,
        key=lambda each: (spelling_slot(store, each).accepts(before).sum(), each == likely),
    )
