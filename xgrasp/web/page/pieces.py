"""Cuts results into the pieces that a page styles. All of it is plain text, to be escaped."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from xgrasp.grasp.notation import notation_of
from xgrasp.languages import get_language
from xgrasp.store.snapshot import DEFAULT_LANGUAGE
from xgrasp.translate.results import Span

Kind = Literal["word", "tag", "gap"]

_LANGUAGE = get_language(DEFAULT_LANGUAGE)
_NOTATION = notation_of(_LANGUAGE)
_ITEM = re.compile(r"(?:\\.|\S)+")
_REFINED_TAG = re.compile(r"[A-Z]+\((?P<word>.+)\)|(?P<tag>[A-Z]+)\[(?P<noun_class>[A-Z]+)\]")


class PatternItem(NamedTuple):
    """An item of a pattern, in Penn's notation and in plain words."""

    kind: Kind
    penn: str
    plain: str


class Piece(NamedTuple):
    """A stretch of a sentence."""

    text: str
    marked: bool


def pattern_items(pattern: str, messages: dict[str, Any]) -> list[PatternItem]:
    """Read a pattern such as `play ~ role IN(in) NN[ACT]`, naming its tags from `messages`."""
    return [_pattern_item(written, messages) for written in _ITEM.findall(pattern)]


def joined(items: Sequence[PatternItem]) -> Iterator[tuple[str, PatternItem]]:
    """Yield each item after what joins it in plain words: `play … role + in + article`."""
    for index, item in enumerate(items):
        if index == 0:
            yield "", item
        else:
            yield " " if "gap" in (item.kind, items[index - 1].kind) else " + ", item


def exact_search(phrase: str) -> str:
    """Return the wildcard pattern that finds just these forms of a phrase's words."""
    return " ".join(f'"{_NOTATION.word(word).notation}"' for word in phrase.split())


def marked_pieces(text: str, spans: Sequence[Span], start: int = 0) -> Iterator[Piece]:
    """Cut text, which stands at `start` in its sentence, at the edges of ascending spans."""
    done = 0
    for span in spans:
        first, last = (min(max(edge - start, done), len(text)) for edge in span)
        if first < last:
            if done < first:
                yield Piece(text[done:first], False)
            yield Piece(text[first:last], True)
            done = last
    if done < len(text):
        yield Piece(text[done:], False)


def token_runs(
    text: str, tokens: Sequence[Span], marks: Sequence[Span]
) -> Iterator[tuple[int | None, list[Piece]]]:
    """Yield each token's number and pieces, and under None those of the text between tokens."""
    done = 0
    for number, (start, end) in enumerate(tokens):
        if done < start:
            yield None, list(marked_pieces(text[done:start], marks, done))
        start = max(start, done)
        yield number, list(marked_pieces(text[start:end], marks, start))
        done = max(end, done)
    yield None, list(marked_pieces(text[done:], marks, done))


def _pattern_item(written: str, messages: dict[str, Any]) -> PatternItem:
    if written == "~":
        return PatternItem("gap", written, "…")
    if written in _NOTATION.tags:
        kind: Kind = "word" if _LANGUAGE.tagset.has(written, "infinitive marker") else "tag"
        return PatternItem(kind, written, messages["tags"][_NOTATION.tags[written]])
    refined = _REFINED_TAG.fullmatch(written)
    if refined is None:
        return PatternItem("word", _unescaped(written), _unescaped(written))
    if refined["word"]:
        return PatternItem("word", written, _unescaped(refined["word"]))
    noun, noun_class = messages["tags"][refined["tag"]], messages["classes"][refined["noun_class"]]
    return PatternItem("tag", written, f"{noun} ({noun_class})")


def _unescaped(word: str) -> str:
    return re.sub(r"\\(.)", r"\1", word)
