"""Finding the files of a folder whose names say that they translate each other.

`train_zh_CN_1.txt` has the *frame* `train_*.txt`, and after its language the *ending* `cn_1`.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import product

from xgrasp.languages import Language
from xgrasp.languages.codes import is_known_language, language_code
from xgrasp.readers.bitext.language_tags import REGIONS, SCRIPTS
from xgrasp.readers.bitext.pairs import ReadOptions
from xgrasp.readers.documents.formats import FORMAT_OF_SUFFIX as _DOCUMENT_SUFFIXES
from xgrasp.readers.files.formats import FORMAT_OF_SUFFIX, SUFFIXES
from xgrasp.readers.files.opening import InputFile, Notice
from xgrasp.readers.keyed.formats import KEYED_SUFFIXES
from xgrasp.readers.tables.headers import SOURCE, TARGET, meaning_of

_JSON_KEY = re.compile(r'"(\w{1,30})"\s*:')
_NAME_PARTS = re.compile(r"([./\\])")
_BETWEEN_WORDS = re.compile(r"[-_ ()（）\[\]+]+")
_LANGUAGE_MARK = re.compile(r"[._](?:b_)?\*|(?<![^/\\])\*[/\\]")
_SUBTAGS = re.compile(
    f"^(?:(?:{SCRIPTS}|ch[st]|simplified|traditional)(?:_|$))?(?:r?(?:{REGIONS})(?:_|$))?"
)

_Frames = dict[str, dict[str, InputFile]]


def find_twins(
    files: list[InputFile], options: ReadOptions, notice: Notice
) -> dict[InputFile, InputFile]:
    """Return each source file's twin, with a notice if names differ in more than language."""
    files = _candidates(files, options)
    resources = _by_variety([file for file in files if file.suffix in KEYED_SUFFIXES], options)
    files = _others(files, resources)
    twins = _by_ending(files, options, notice)
    documents = [file for file in _others(files, twins) if file.suffix in _DOCUMENT_SUFFIXES]
    return resources | twins | _by_variety(documents, options)


def _others(files: list[InputFile], twins: dict[InputFile, InputFile]) -> list[InputFile]:
    taken = {*twins, *twins.values()}
    return [file for file in files if file not in taken]


def _by_ending(
    files: list[InputFile], options: ReadOptions, notice: Notice
) -> dict[InputFile, InputFile]:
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


def _candidates(files: list[InputFile], options: ReadOptions) -> list[InputFile]:
    """Leave out bitexts, and documents that a translation tool has made a bitext of."""
    bitexts = {file.plain_name.stem for file in files if file.suffix in SUFFIXES["xliff"]}
    return [
        file
        for file in files
        if file.suffix in KEYED_SUFFIXES or file.suffix not in FORMAT_OF_SUFFIX
        if not (file.suffix in _DOCUMENT_SUFFIXES and file.plain_name.name in bitexts)
        if not (file.suffix == ".json" and _has_both_sides(file, options))
    ]


def _has_both_sides(file: InputFile, options: ReadOptions) -> bool:
    """Say whether JSON has records with a key for each side."""
    with file.binary() as content:
        keys = Counter(_JSON_KEY.findall(content.read(1 << 14).decode(errors="ignore")))
    meanings = {meaning_of(key, options.languages) for key, count in keys.items() if count > 1}
    return meanings >= set(options.languages) or meanings >= {SOURCE, TARGET}


def _by_variety(files: list[InputFile], options: ReadOptions) -> dict[InputFile, InputFile]:
    """Pair resources or documents, of which a language may have several varieties, or no mark.

    An app has two Chinese files for its one English file, whose name may not say English:
    `values/strings.xml`, `messages.properties`, `Base.lproj`, `README.md`.
    """
    unmarked = {"".join(_parts(file)): file for file in files}
    sides = [_by_frame_and_ending(files, language) for language in options.languages]
    twins: dict[InputFile, InputFile] = {}
    for frame in sides[0] | sides[1]:
        names = _LANGUAGE_MARK.sub("", frame), frame.replace("*", "Base")
        originals = [unmarked[name] for name in names if name in unmarked]
        sources, targets = (
            _varieties(side.get(frame, {}), originals, language)
            for side, language in zip(sides, options.sides, strict=True)
        )
        if targets and targets[0] not in sources:
            twins |= dict.fromkeys(sources, targets[0])
    return twins


def _varieties(
    files: dict[str, InputFile], originals: list[InputFile], language: Language
) -> list[InputFile]:
    """Return a language's files. One such as en-GB has only what differs from the main one."""
    own = [file for ending, file in sorted(files.items()) if not _without_subtags(ending)]
    if "" in files:
        return own[:1] if language.recognition.knows_words else own
    if language.recognition.knows_words:
        return originals or own
    # Without a script of its own, an original could not be told from one in a third language.
    return own or (originals if language.recognition.has_own_script else [])


def _by_frame_and_ending(files: list[InputFile], language: str) -> _Frames:
    found = defaultdict[str, dict[str, InputFile]](dict)
    for file in files:
        for frame, ending in _names_without(file, language):
            found[frame][ending] = file
    return found


def _parts(file: InputFile) -> list[str]:
    """Cut a name at dots and slashes, with `_` between words, and no sign of the kind of file."""
    name = file.plain_name
    if file.suffix in _DOCUMENT_SUFFIXES:
        name = name.with_suffix(".document")
    elif file.suffix == ".sgm":
        # WMT's zhen-src.zh.sgm goes with zhen-ref.en.sgm.
        name = name.with_name(name.name.replace("-ref.", "-src."))
    return [_BETWEEN_WORDS.sub("_", part).strip("_") for part in _NAME_PARTS.split(str(name))]


def _names_without(file: InputFile, language: str) -> Iterator[tuple[str, str]]:
    """Yield a frame and an ending for each place of the language: `a.zh`, `a_zh.txt`, `zh/a`."""
    parts = _parts(file)
    for place, part in enumerate(parts):
        words = part.split("_")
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
