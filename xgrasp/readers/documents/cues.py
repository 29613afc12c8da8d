"""The cues of SubRip, SubStation and WebVTT files, with only what is spoken in them."""

import re
from collections import defaultdict
from typing import NamedTuple

import pysubs2

from xgrasp.readers.cleaning.lines import without_entities
from xgrasp.readers.documents.paragraphs import one_line
from xgrasp.readers.files.opening import InputFile
from xgrasp.readers.files.other_kinds import UnreadableError

MAX_CHARACTERS = 16_000_000

_TIMES = re.compile(r"^ *+[\d:]{4,}+[,.]\d++ *+--> *+[\d:]{4,}+[,.]\d++", re.MULTILINE)
_DIALOGUE = re.compile(r"^Dialogue:", re.MULTILINE)
_BLANK_LINE = re.compile(r"\n\n+")
_DRAWING = re.compile(r"\\p[1-9]")
_CODES = re.compile(r"\{[^{}]*+\}|<rt>[^<]*+|</?[A-Za-z][^<>]*+>|<[\d:.]++>")
_LINE_END = re.compile(r"\\[Nn]")
_SOUND = re.compile(r"\[[^\][]*+\]|【[^【】]*+】|^[- ]*+[(（][^()（）]*+[)）]|[♪♫]+")
_SPEAKER = re.compile(r"^(?:[-–—]++(?!\d)|>>++)? *+(?:[A-Z][A-Z .]{1,20}: )?")
_WORD = re.compile(r"\w")
# Automatic captions time each word, and show each line again as it scrolls up.
_TIMED_WORD = re.compile(r"<[\d:.]{9,12}><c>")


class Cue(NamedTuple):
    """What is shown between two times, which are in milliseconds."""

    start: int
    end: int
    lines: list[str]


def read_cues(file: InputFile) -> list[Cue]:
    """Return the cues in order of time. Those with the same times, as of two styles, are one."""
    text = file.whole_text(MAX_CHARACTERS)
    events = _events(file.name, text)
    shown = defaultdict[tuple[int, int], dict[str, None]](dict)
    for event in events:
        if not (event.is_comment or _DRAWING.search(event.text)):
            shown[event.start, event.end] |= dict.fromkeys(_spoken_lines(event.text))
    cues, previous = [], dict[str, None]()
    is_scrolling = _TIMED_WORD.search(text) is not None
    for (start, end), lines in sorted(shown.items()):
        if new := [line for line in lines if line not in previous]:
            cues.append(Cue(start, end, new))
        previous = lines if is_scrolling and lines else previous
    return cues


def _events(name: str, text: str) -> list[pysubs2.SSAEvent]:
    if _DIALOGUE.search(text) and not _TIMES.search(text):
        # Styles and fonts say nothing of the text.
        format = "ass"
        text = "\n".join(line for line in text.split("\n") if line.startswith("Dialogue:"))
        text = text.replace("Dialogue: Marked=", "Dialogue: ")
    elif text.lstrip().startswith("WEBVTT"):
        # The parser would add a note, or the name of the next cue, to a cue's text.
        starts = ((block, _TIMES.search(block)) for block in _BLANK_LINE.split(text))
        format, text = "vtt", "\n\n".join(block[at.start() :] for block, at in starts if at)
    else:
        # The parser's time would grow with the square of a run of blank lines.
        format = "srt"
        text = _BLANK_LINE.sub("\n\n", text)
    try:
        events = pysubs2.SSAFile.from_string(
            text, format, keep_html_tags=True, keep_unknown_html_tags=True
        ).events
        if text.strip() and not events:
            raise ValueError("it has no cue with a time")
    except (ValueError, pysubs2.exceptions.Pysubs2Error) as error:
        raise UnreadableError(
            "bad-subtitles",
            "{file} is not valid SRT, ASS or VTT ({cause}); save it again from a subtitle editor",
            file=name,
            cause=str(error)[:200],
        ) from error
    return events


def _spoken_lines(text: str) -> list[str]:
    plain = without_entities(_CODES.sub("", text)).replace("\\h", " ")
    lines = (_SOUND.sub("", line.strip()).strip() for line in _LINE_END.split(plain))
    return [one_line([_SPEAKER.sub("", line)]) for line in lines if _WORD.search(line)]
