"""Subtitles as paragraphs: cues are merged where a sentence runs on."""

from collections.abc import Iterator, Sequence

from xgrasp.languages import Language
from xgrasp.readers.documents.cues import Cue, read_cues
from xgrasp.readers.documents.paragraphs import Paragraph, ends_with_mark, one_line
from xgrasp.readers.documents.sides import is_foreign
from xgrasp.readers.files.opening import InputFile, Notice

_LONGEST_PAUSE_MS = 2000
_MOST_CUES = 6
_MOST_SECONDS = 60
_LEAST_SHARE_WITH_STOPS = 0.2
_ELLIPSES = ("...", "…", "--")


def subtitle_paragraphs(file: InputFile, language: Language, notice: Notice) -> Iterator[Paragraph]:
    """Yield the sentences of a language, each with its time."""
    cues = read_cues(file)
    own = [
        cue._replace(lines=lines)
        for cue in cues
        if (lines := [line for line in cue.lines if not is_foreign(line, language)])
    ]
    # If none is in the language, the build refuses the file and says what it has.
    own = own or cues
    if others := sum(len(cue.lines) for cue in cues) - sum(len(cue.lines) for cue in own):
        notice(f"Left out of {file.name}, as not in `{language.code}`: {others:,} lines.")
    return (merged(own[run]) for run in sentence_runs(own))


def merged(cues: Sequence[Cue]) -> Paragraph:
    """Return a run of cues as one paragraph, whose clues are the seconds that it spans."""
    texts = [one_line(cue.lines) for cue in cues]
    # Dots at the end of one cue and the start of the next only say that the sentence goes on.
    for place in range(1, len(texts)):
        for dots in _ELLIPSES:
            texts[place - 1] = texts[place - 1].removesuffix(dots)
            texts[place] = texts[place].removeprefix(dots)
    first, last = cues[0].start // 1000, (cues[-1].end - 1) // 1000
    time = f"{first // 3600:02}:{first // 60 % 60:02}:{first % 60:02}"
    seconds = range(first, max(first, min(last, first + _MOST_SECONDS)) + 1)
    return Paragraph(one_line(texts), {"time": time}, clues=tuple(f"{each}s" for each in seconds))


def sentence_runs(*tracks: Sequence[Cue]) -> Iterator[slice]:
    """Yield the runs of cues that make sentences. Several tracks have the same times.

    A track without full stops, as Chinese ones often are, does not show where sentences end.
    """
    times = tracks[0]
    texts = [[one_line(cue.lines) for cue in track] for track in tracks]
    punctuated = [
        track
        for track in texts
        if sum(text.endswith((".", "。")) for text in track) > _LEAST_SHARE_WITH_STOPS * len(track)
    ]
    first = 0
    for place in range(1, len(times) + 1):
        if not (
            place < min(len(times), first + _MOST_CUES)
            and times[place].start - times[place - 1].end <= _LONGEST_PAUSE_MS
            and any(_runs_on(track[place - 1], track[place]) for track in punctuated)
        ):
            yield slice(first, place)
            first = place


def _runs_on(text: str, following: str) -> bool:
    if text.endswith(_ELLIPSES):
        return following.startswith(_ELLIPSES) or following[:1].islower()
    return text.endswith((";", "；")) or not ends_with_mark(text)
