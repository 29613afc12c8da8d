"""Pairs from running text: twins, one bilingual document, or columns that are out of step."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from xgrasp.readers.bitext.pairs import (
    DOUBTFUL,
    UNMATCHED,
    NoBitextError,
    Pair,
    ReadOptions,
    untranslated,
)
from xgrasp.readers.bitext.running.texts import PlacedText, read_twins, split_paragraphs, take_whole
from xgrasp.readers.bitext.screening import is_name_or_number
from xgrasp.readers.documents.bilingual import read_bilingual
from xgrasp.readers.documents.paragraphs import Paragraph
from xgrasp.readers.files.opening import InputFile, Notice

if TYPE_CHECKING:
    from xgrasp.sentences.word_pairs import Translations

SCORE_FIELD = "sentence_score"
_DOUBTFUL_BELOW = 0.5


class Group(NamedTuple):
    """Runs of sentences that translate each other, or one sentence that has no translation."""

    rows: slice
    columns: slice
    texts: tuple[str, str]
    score: float
    place: dict[str, str]
    """Where it starts. The target's keys have a prefix."""
    left_out: str | None


def aligned_groups(
    source: PlacedText,
    target: PlacedText,
    options: ReadOptions,
    translations: "Translations | None" = None,
) -> Iterator[Group]:
    """Yield groups that cover both texts, in order."""
    from xgrasp.sentences.align import align_running_texts

    groups, scores = align_running_texts(
        source.text, target.text, translations, options.builtin_dictionary
    )
    for top, bottom, left, right, score in zip(
        *(a.tolist() for a in (*groups, scores)), strict=True
    ):
        place = source.place(top) if bottom > top else {}
        if right > left:
            place |= {f"target_{key}": value for key, value in target.place(left).items()}
        texts = source.joined(top, bottom), target.joined(left, right)
        left_out = UNMATCHED if not all(texts) else DOUBTFUL if score < _DOUBTFUL_BELOW else None
        yield Group(slice(top, bottom), slice(left, right), texts, score, place, left_out)


def pairs_of_texts(
    first: InputFile, second: InputFile, input: str, options: ReadOptions, notice: Notice
) -> Iterator[Pair]:
    """Yield a pair for each group of sentences in a text and its translation."""
    # Text that was cut beforehand has a sentence on each line.
    source, target, is_reversed = read_twins(
        first, second, options, notice, options.tokens != "raw"
    )
    if is_reversed:
        source, target = target, source
    name = f"{first.name} with {second.name}"
    return iter(_require_some(name, _aligned(source, target, input, options, is_reversed)))


def pairs_of_bilingual(file: InputFile, options: ReadOptions, notice: Notice) -> Iterator[Pair]:
    """Yield the pairs of a document that has both languages."""
    pairs, *sides = read_bilingual(file, options, notice)
    if all(sides):
        source, target = map(split_paragraphs, sides, options.sides)
        pairs = [*pairs, *_aligned(source, target, file.input_name, options)]
    return iter(_require_some(file.name, pairs))


def realigned(pairs: Iterable[Pair], input: str, options: ReadOptions) -> Iterator[Pair]:
    """Yield new pairs for the rows of a table whose two columns are out of step."""
    columns: tuple[list[Paragraph], list[Paragraph]] = [], []
    for pair in pairs:
        if pair.left_out:
            yield pair
            continue
        for column, text in zip(columns, (pair.source, pair.target), strict=True):
            column.append(Paragraph(text.strip(), pair.fields or {}, line=pair.line))
    source, target = map(take_whole, columns, options.sides)
    yield from _aligned(source, target, input, options)


def _aligned(
    source: PlacedText,
    target: PlacedText,
    input: str,
    options: ReadOptions,
    is_named_for_target: bool = False,
) -> list[Pair]:
    pairs, named = [], target if is_named_for_target else source
    for group in aligned_groups(source, target, options):
        # Each group is placed in the file that the input goes by, even if it has no text there.
        start = (group.columns if is_named_for_target else group.rows).start
        owner = named.owners[min(start, len(named.owners) - 1)]
        paragraph = named.paragraphs[owner]
        number = paragraph.line or int(paragraph.place.get("paragraph", owner + 1))
        fields = group.place | {SCORE_FIELD: f"{group.score:.2f}"}
        is_record = not paragraph.line
        pair = Pair(*group.texts, input, number, fields, group.left_out, is_record=is_record)
        # Code, and chapters that await translation, are the same in both and are no fault.
        if pair.source == pair.target and not is_name_or_number(pair.source):
            pair = untranslated(input, number)
        pairs.append(pair)
    return pairs


def _require_some(name: str, pairs: list[Pair]) -> list[Pair]:
    """Refuse texts of which next to nothing matches, as the little that does is chance."""
    kept = sum(not pair.left_out for pair in pairs)
    if not kept or 4 * kept < sum(pair.left_out == DOUBTFUL for pair in pairs):
        raise NoBitextError(
            "not-translations",
            "{file}: the two texts do not seem to translate each other; "
            "`xgrasp align-sentences` shows what could be matched",
            file=name,
        )
    return pairs
