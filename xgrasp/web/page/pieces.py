"""Cuts results into the pieces that a page styles. All of it is plain text, to be escaped."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from xgrasp.api.display import caveats
from xgrasp.grasp.notation import notation_of
from xgrasp.grasp.results import Collocation
from xgrasp.languages import Language, get_language
from xgrasp.translate.results import Span, Translation

Kind = Literal["word", "tag", "gap"]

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


def pattern_items(pattern: str, code: str, messages: dict[str, Any]) -> list[PatternItem]:
    """Read a pattern such as `play ~ role IN(in) NN[ACT]`, naming its tags from `messages`."""
    return [_pattern_item(each, get_language(code), messages) for each in _ITEM.findall(pattern)]


def main_items(pattern: str, messages: dict[str, Any]) -> list[PatternItem]:
    """Read a main pattern such as `look forward to + -ing form`, which begins with the query."""
    names = messages["complements"]
    return [
        PatternItem("tag", *[names[each]] * 2)
        if place and each in names
        else PatternItem("word", each, each)
        for place, each in enumerate(pattern.split(" + "))
    ]


def joined(items: Sequence[PatternItem]) -> Iterator[tuple[str, PatternItem]]:
    """Yield each item after what joins it in plain words: `play … role + in + article`."""
    for index, item in enumerate(items):
        if index == 0:
            yield "", item
        else:
            yield " " if "gap" in (item.kind, items[index - 1].kind) else " + ", item


def labels_of(translation: Translation) -> list[str]:
    """Return what qualifies a translation, by the names of their messages."""
    is_listed = translation.dictionary and not translation.composed
    return ["dictionary"] * is_listed + caveats(translation)


def collocate_pieces(collocation: Collocation) -> Iterator[Piece]:
    """Cut a collocation's phrase in two, marking the collocate, which may be inflected there."""
    words, size = collocation.phrase.split(), len(collocation.collocate.split())
    cut = size if collocation.collocate_first else len(words) - size
    yield Piece(" ".join(words[:cut]), collocation.collocate_first)
    yield Piece(" ", False)
    yield Piece(" ".join(words[cut:]), not collocation.collocate_first)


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


def _pattern_item(written: str, language: Language, messages: dict[str, Any]) -> PatternItem:
    if written == "~":
        return PatternItem("gap", written, "…")
    # Where the messages have no names, as in English, the engine's own are used.
    names = messages.get("tags", {}).get(language.code, language.tagset.glosses)
    if (tag := notation_of(language).tags.get(written)) is not None:
        kind: Kind = "word" if language.tagset.has(tag, "infinitive marker") else "tag"
        return PatternItem(kind, written, names[tag])
    refined = _REFINED_TAG.fullmatch(written)
    if refined is None:
        return PatternItem("word", _unescaped(written), _unescaped(written))
    if refined["word"]:
        return PatternItem("word", written, _unescaped(refined["word"]))
    noun_class = messages.get("classes", language.usage.noun_classes)[refined["noun_class"]]
    return PatternItem("tag", written, f"{names[refined['tag']]} ({noun_class})")


def _unescaped(word: str) -> str:
    return re.sub(r"\\(.)", r"\1", word)
