"""Finding the files of a folder whose names say that they translate each other.

`train_zh_CN_1.txt` has the *frame* `train_*.txt`, and after its language the *ending* `cn_1`.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import product

from xgrasp.languages.codes import is_known_language, language_code
from xgrasp.readers.bitext.language_tags import REGIONS, SCRIPTS
from xgrasp.readers.bitext.pairs import ReadOptions
from xgrasp.readers.files.formats import FORMAT_OF_SUFFIX
from xgrasp.readers.files.opening import InputFile, Notice

_NAME_PARTS = re.compile(r"([./\\])")
_SUBTAGS = re.compile(
    f"^(?:(?:{SCRIPTS}|ch[st]|simplified|traditional)(?:_|$))?(?:(?:{REGIONS})(?:_|$))?"
)


def find_twins(
    files: list[InputFile], options: ReadOptions, notice: Notice
) -> dict[InputFile, InputFile]:
    """Return each source file's twin, with a notice if names differ in more than language."""
    sources, targets = (_by_frame_and_ending(files, language) for language in options.languages)
    twins, guesses = {}, []
    for frame in sources:
        for ours, theirs in _paired_endings(sources[frame], targets[frame]).items():
            source, target = sources[frame][ours], targets[frame][theirs]
            if source is not target:
                twins[source] = target
                if {ours, _without_subtags(ours)}.isdisjoint({theirs, _without_subtags(theirs)}):
                    guesses.append(f"{source.name} and {target.name}")
    if guesses:
        notice(
            f"Taking {guesses[0]} for twins, though their names differ in more than language "
            f"({len(guesses):,} in all)."
        )
    return twins


def _by_frame_and_ending(files: list[InputFile], language: str) -> dict[str, dict[str, InputFile]]:
    found = defaultdict[str, dict[str, InputFile]](dict)
    for file in files:
        for frame, ending in _names_without(file, language):
            found[frame][ending] = file
    return found


def _names_without(file: InputFile, language: str) -> Iterator[tuple[str, str]]:
    """Yield a frame and an ending for each place of the language: `a.zh`, `a_zh.txt`, `zh/a`."""
    if file.suffix in FORMAT_OF_SUFFIX:
        return
    parts = _NAME_PARTS.split(str(file.plain_name))
    for place, part in enumerate(parts):
        words = re.split("[-_]", part)
        codes = list(map(language_code, words))
        # "en-zh" names the pair of languages, not this file's.
        if language in codes and set(filter(is_known_language, codes)) <= {language}:
            start = codes.index(language)
            stem = "_".join([*words[:start], "*"])
            frame = "".join([*parts[:place], stem, *parts[place + 1 :]])
            yield frame, "_".join(words[start + 1 :]).lower()


def _paired_endings(sources: Iterable[str], targets: Iterable[str]) -> dict[str, str]:
    """Pair the endings of one frame: equal ones first, then those that are ever less alike."""
    ours, theirs = dict.fromkeys(sources), dict.fromkeys(targets)
    forms: list[Callable[[str], str | None]] = [str, _without_subtags]
    pairs = {}
    for our_key, their_key in [*product(forms, forms), (_numbers, _numbers)]:
        partners = {their_key(ending): ending for ending in theirs}
        for key, ending in {our_key(ending): ending for ending in ours}.items():
            if key is not None and key in partners:
                pairs[ending] = partners[key]
                del ours[ending], theirs[partners[key]]
    # `seg` may go with `tok`, but a shard that has lost its twin goes with no other.
    has_shards = any(map(_without_subtags, pairs))
    if min(len(ours), len(theirs)) == 1 and not has_shards:
        pairs[next(reversed(ours))] = next(reversed(theirs))
    return pairs


def _without_subtags(ending: str) -> str:
    return _SUBTAGS.sub("", ending)


def _numbers(ending: str) -> str | None:
    return "_".join(filter(str.isdecimal, ending.split("_"))) or None
