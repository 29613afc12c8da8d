"""One document in two languages: alternating paragraphs, a table, or both in each cue."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from xgrasp.readers.bitext.pairs import NoBitextError, Pair, ReadOptions, untranslated
from xgrasp.readers.bitext.rows import pairs_of_table
from xgrasp.readers.documents.formats import document_format
from xgrasp.readers.documents.paragraphs import Paragraph, one_line
from xgrasp.readers.documents.reading import read_paragraphs
from xgrasp.readers.documents.sides import side_of, sides_of
from xgrasp.readers.files.opening import InputFile, Notice, unheard
from xgrasp.readers.files.other_kinds import UnreadableError, require_text
from xgrasp.readers.tables.headers import meaning_of
from xgrasp.readers.tables.table import Table

_LEAST_SHARE = 0.25
"""Of the text, for the lesser language. Below it a document only quotes that language."""


class Bilingual(NamedTuple):
    """What a document has in the two languages."""

    pairs: list[Pair]
    """Those that its layout pairs beyond doubt, and entries for text that has no translation."""
    source: list[Paragraph]
    target: list[Paragraph]
    """The rest of each language, to be aligned by sentence. Neighbours share clues."""


def read_bilingual(file: InputFile, options: ReadOptions, notice: Notice) -> Bilingual:
    """Sort a document's text by language. One in a single language raises `NoBitextError`."""
    read = _subtitles if document_format(file) == "subtitles" else _running_text
    try:
        found = read(file, options, notice)
    except UnreadableError as error:
        # A scan that lies beside a bitext is passed over, as a picture is.
        raise NoBitextError.like(error) from error
    sizes = [
        sum(language.size_of(each.text) for each in paragraphs)
        for language, paragraphs in zip(options.sides, found[1:], strict=True)
    ]
    if min(sizes) > _LEAST_SHARE * sum(sizes):
        return found
    if not any(pair.source and pair.target for pair in found.pairs):
        raise NoBitextError(
            "one-language",
            "{file} is not in both {source} and {target}; give it and its translation with "
            "--src and --tgt, or name its languages with --src-lang and --tgt-lang",
            file=file.name,
            source=options.src_lang,
            target=options.tgt_lang,
        )
    alone = (untranslated(file.input_name, each.line) for each in (*found.source, *found.target))
    return Bilingual([*found.pairs, *alone], [], [])


def _running_text(file: InputFile, options: ReadOptions, notice: Notice) -> Bilingual:
    # Only a language with spaces breaks its words at the ends of lines.
    language = max(reversed(options.sides), key=lambda each: each.is_spaced)
    numbered = (
        each._replace(place={**each.place, "paragraph": str(number)})
        for number, each in enumerate(read_paragraphs(file, language, notice), 1)
    )
    found, turn, previous = Bilingual([], [], []), 0, None
    for table, run in groupby(numbered, lambda each: each.cell and each.cell[0]):
        paragraphs = list(run)
        if table is not None and _add_table(found, file, paragraphs, options):
            continue
        sides = sides_of([each.text for each in paragraphs], options.sides)
        for each, side in zip(paragraphs, sides, strict=True):
            if side is not None and side != previous:
                turn, previous = turn + 1, side
            # Its translation is the other language's turn before it, or the one after it.
            each = each._replace(clues=(f"turn {turn}", f"turn {turn + 1}"))
            if side is None:
                found.pairs.append(untranslated(file.input_name, each.line))
            else:
                (found.target if side else found.source).append(each)
    return found


def _add_table(
    found: Bilingual, file: InputFile, paragraphs: list[Paragraph], options: ReadOptions
) -> bool:
    """Add a table's rows if it has a column for each language, and say whether it has."""
    rows = [list(row) for _, row in groupby(paragraphs, lambda each: each.cell and each.cell[1])]
    cells = list(map(_cells, rows))
    if not _has_both_columns(cells, options):
        return False
    table = Table(file.name, enumerate(cells))
    try:
        pairs = list(pairs_of_table(table, file.input_name, options, unheard))
    except NoBitextError:
        return False
    source, target = options.sides
    for pair in pairs:
        first, clues = rows[pair.line][0], (f"row {rows[pair.line][0].place['paragraph']}",)
        pair.line, pair.fields = first.line, {**(pair.fields or {}), **first.place}
        if not (pair.source and pair.target):
            # A heading over both columns may have both languages.
            found.pairs.append(untranslated(file.input_name, first.line))
        elif source.sentences.starts(pair.source) and target.sentences.starts(pair.target):
            found.source.append(Paragraph(pair.source, pair.fields, line=first.line, clues=clues))
            found.target.append(Paragraph(pair.target, pair.fields, line=first.line, clues=clues))
        else:
            found.pairs.append(pair)
    return True


def _cells(row: list[Paragraph]) -> list[str]:
    texts = defaultdict[int, list[str]](list)
    for each in row:
        texts[each.cell[2] if each.cell else 0].append(each.text)
    return [one_line(texts.get(column, ())) for column in range(max(texts) + 1)]


def _has_both_columns(rows: list[list[str]], options: ReadOptions) -> bool:
    """Say whether a table's header, or most of its rows, has the languages in different cells."""
    labels = {meaning_of(cell, options.languages) for cell in rows[0]}
    if options.columns or labels >= set(options.languages):
        return True
    sample = rows[:200]
    source, target = (language.recognition for language in options.sides)
    if source.letter is target.letter:
        # A single cell has too few words to tell by.
        width = max(map(len, sample))
        sample = [[" ".join(row[at] for row in sample if at < len(row)) for at in range(width)]]
    mixed = sum({side_of(cell, options.sides) for cell in row} >= {0, 1} for row in sample)
    return 2 * mixed > len(sample)


def _subtitles(file: InputFile, options: ReadOptions, notice: Notice) -> Bilingual:
    from xgrasp.readers.documents.cues import Cue, read_cues
    from xgrasp.readers.documents.subtitles import merged, sentence_runs

    require_text(file, notice)
    cues = read_cues(file)
    both: tuple[list[Cue], list[Cue]] = [], []
    alone: tuple[list[Cue], list[Cue]] = [], []
    for cue, halves in zip(cues, _halves([cue.lines for cue in cues], options), strict=True):
        for track, lines in zip(both if all(halves) else alone, halves, strict=True):
            track += [cue._replace(lines=lines)] if lines else []
    source, target = ([merged(each[run]) for run in sentence_runs(each)] for each in alone)
    # Subtitles in one language have a few cues with a name or a sign in the other.
    if len(both[0]) < _LEAST_SHARE * len(cues):
        return Bilingual([untranslated(file.input_name, 0)] * len(both[0]), source, target)
    pairs = []
    for number, run in enumerate(sentence_runs(*both), 1):
        first, second = (merged(track[run]) for track in both)
        pairs.append(
            Pair(first.text, second.text, file.input_name, number, first.place, is_record=True)
        )
    return Bilingual(pairs, source, target)


def _halves(cues: list[list[str]], options: ReadOptions) -> Iterator[tuple[list[str], list[str]]]:
    """Yield each cue's lines in the source language, and those in the target language."""
    source, target = (language.recognition for language in options.sides)
    if source.letter is target.letter:
        # A line has too few words to tell by, but one language is always above the other.
        doubles = [lines for lines in cues if len(lines) == 2]
        order = [side_of(" ".join(each), options.sides) for each in zip(*doubles, strict=True)]
        for lines in cues:
            is_double = len(lines) == 2 and set(order) == {0, 1}
            yield ([lines[order.index(0)]], [lines[order.index(1)]]) if is_double else (lines, [])
        return
    for lines in cues:
        sides = [side_of(line, options.sides) for line in lines]
        yield (
            [line for line, side in zip(lines, sides, strict=True) if side != 1],
            [line for line, side in zip(lines, sides, strict=True) if side == 1],
        )
