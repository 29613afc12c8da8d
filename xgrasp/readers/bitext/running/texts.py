"""A document as sentences, each of which knows where it stands."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from xgrasp.languages import Language
from xgrasp.readers.bitext.orientation import target_comes_first
from xgrasp.readers.bitext.pairs import NoBitextError, ReadOptions
from xgrasp.readers.cleaning.lines import clean
from xgrasp.readers.documents.paragraphs import Paragraph
from xgrasp.readers.documents.reading import is_document, read_paragraphs
from xgrasp.readers.files.opening import InputFile, Notice, unheard
from xgrasp.readers.files.other_kinds import require_text
from xgrasp.sentences.running_text import Break, RunningText

_SAMPLED_SENTENCES = 1000


@dataclass(frozen=True)
class PlacedText:
    """A text's sentences, and the paragraphs that they are from."""

    text: RunningText
    paragraphs: Sequence[Paragraph]
    owners: Sequence[int]
    """The paragraph of each sentence."""
    numbers: Sequence[int]
    """What each sentence is called, from 0. Where lines are sentences, blank ones count too."""

    def joined(self, start: int, stop: int) -> str:
        """Return a run of sentences as one text."""
        sentences = self.text.sentences[start:stop]
        if self.text.language.is_spaced or len(sentences) < 2:
            return " ".join(sentences)
        # A full-width mark needs no space after it, unless the text is cut into tokens.
        spaced = (
            s + " " * (s[-1].isalnum() or s[-1].isascii() or " " in s[-2:]) for s in sentences
        )
        return "".join(spaced).rstrip()

    def place(self, sentence: int) -> dict[str, str]:
        """Return the fields that say where a sentence is, such as its paragraph and page."""
        owner = self.owners[sentence]
        return {"paragraph": str(owner + 1), **self.paragraphs[owner].place}


def split_paragraphs(paragraphs: Iterable[Paragraph], language: Language) -> PlacedText:
    """Cut paragraphs into sentences."""
    kept = list(paragraphs)
    sentences, owners, breaks, clues = [], [], [], []
    for owner, paragraph in enumerate(kept):
        text, hints = paragraph.text, paragraph.clues
        for start, stop in pairwise([0, *language.sentences.starts(text), len(text)]):
            sentences.append(text[start:stop].strip())
            owners.append(owner)
            breaks.append(Break.NONE)
            # Each sentence of a run of cues gets its share of the seconds.
            clues.append(
                hints[len(hints) * start // len(text) : -(-len(hints) * stop // len(text))]
            )
        if paragraph.is_heading:
            breaks[-1] = Break.AFTER_HEADING
        elif owner + 1 < len(kept) and kept[owner + 1].is_heading:
            breaks[-1] = Break.BEFORE_HEADING
        else:
            breaks[-1] = Break.PARAGRAPH
    running = RunningText(language, sentences, breaks, clues)
    return PlacedText(running, kept, owners, range(len(sentences)))


def take_whole(lines: Iterable[Paragraph], language: Language) -> PlacedText:
    """Take each line for one sentence. A blank one ends a paragraph."""
    kept: list[Paragraph] = []
    numbers, breaks = [], []
    for number, line in enumerate(lines):
        if line.text:
            kept.append(line)
            numbers.append(number)
            breaks.append(Break.NONE)
        elif breaks:
            breaks[-1] = Break.PARAGRAPH
    running = RunningText(language, [line.text for line in kept], breaks)
    return PlacedText(running, kept, range(len(kept)), numbers)


def read_twins(
    first: InputFile, second: InputFile, options: ReadOptions, notice: Notice, lines: bool = False
) -> tuple[PlacedText, PlacedText, bool]:
    """Return the two files' texts, and whether the first is the one in the target language."""
    files = [replace(file, languages=options.languages) for file in (first, second)]

    def read(languages: Sequence[Language], notice: Notice) -> list[PlacedText]:
        sides = zip(files, languages, strict=True)
        return [_read(file, language, options, notice, lines) for file, language in sides]

    texts = read(options.sides, notice)
    samples = [_sample(each.text.sentences) for each in texts]
    # Subtitles give only their lines in the language that is asked for, so they may give none.
    if not all(samples):
        samples = [_sample(each.text.sentences) for each in read(options.sides[::-1], unheard)]
    if not all(samples):
        empty = first if not texts[0].text.sentences else second
        raise NoBitextError(
            "no-running-text",
            "{file} has no text in {language}",
            file=empty.name,
            language=options.languages[empty is second],
        )
    name = f"{first.name} with {second.name}"
    is_reversed = target_comes_first(name, samples[0], samples[1], options, notice)
    if is_reversed:
        texts = read(options.sides[::-1], unheard)
    return texts[0], texts[1], is_reversed


def _read(
    file: InputFile, language: Language, options: ReadOptions, notice: Notice, lines: bool
) -> PlacedText:
    if not lines:
        return split_paragraphs(read_paragraphs(file, language, notice), language)
    if is_document(file):
        return take_whole(read_paragraphs(file, language, notice), language)
    return take_whole(_lines(file, language, options, notice), language)


def _lines(
    file: InputFile, language: Language, options: ReadOptions, notice: Notice
) -> Iterator[Paragraph]:
    require_text(file, notice)
    for number, line in enumerate(file.lines(), 1):
        text = clean(line, language) if options.tokens == "raw" else line
        yield Paragraph(text.strip(), line=number)


def _sample(sentences: Sequence[str]) -> list[str]:
    return list(sentences[:: 1 + len(sentences) // _SAMPLED_SENTENCES])
