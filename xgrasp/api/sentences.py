"""Aligning the sentences of a text and its translation, and scoring such alignments."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from xgrasp.api.model import Model
from xgrasp.api.opening import open_model
from xgrasp.build.runtime.progress import Progress
from xgrasp.errors import UsageError
from xgrasp.languages.codes import language_code
from xgrasp.results import Result, to_json
from xgrasp.settings import load_settings

if TYPE_CHECKING:
    from xgrasp.evaluate.sentences import SentenceScore
    from xgrasp.export.output import Destination, Output
    from xgrasp.readers.bitext.pairs import ReadOptions
    from xgrasp.store.snapshot import Snapshot

PathLike = str | Path
FORMATS = ("tsv", "tmx", "xlsx", "jsonl")

_SAMPLED_GROUPS = 1000


@dataclass(frozen=True, slots=True)
class SentenceGroup(Result):
    """Sentences that translate each other, or one that has no translation."""

    source: list[int]
    target: list[int]
    """The sentences' numbers, from 0."""
    source_text: str
    target_text: str
    score: float
    """The probability that the group is exactly right."""
    doubtful: bool
    """Whether `align` would leave it out, for its score or for its empty side."""
    origin: dict[str, str]
    """The paragraph, page or time at which it starts. The target's keys start with `target_`."""


@dataclass(frozen=True)
class SentenceAlignment(Result):
    """Groups in order. Unless `min_score` was given, they cover both texts."""

    src_lang: str
    tgt_lang: str
    groups: list[SentenceGroup]


def align_sentences(
    source: PathLike,
    target: PathLike,
    output: "Output" = None,
    *,
    model: Model | PathLike | None = None,
    src_lang: str | None = None,
    tgt_lang: str | None = None,
    lines: bool = False,
    min_score: float | None = None,
    no_dictionary: bool = False,
    encoding: str | None = None,
    format: str | None = None,
    progress: Progress | None = None,
) -> SentenceAlignment:
    """Align two files. The arguments are the options of `xgrasp align-sentences`.

    The groups are also written if `output` is a file's name, a binary stream, or "-" for stdout.
    """
    from alignment.arrays.kernels import on_compiling
    from xgrasp.build.runtime.inputs import check_inputs
    from xgrasp.index.word_translations import word_translations
    from xgrasp.readers.bitext.running.pairing import aligned_groups
    from xgrasp.readers.bitext.running.texts import read_twins
    from xgrasp.readers.files.opening import rereadable, single_file

    notice = (progress or Progress()).notice
    check_inputs([source, target])
    snapshot = _snapshot_of(model)
    destination = None if output is None else _destination(output, snapshot, format, source, target)
    options = _read_options(snapshot, src_lang, tgt_lang, source, target)
    options = replace(options, builtin_dictionary=not no_dictionary)
    with ExitStack() as stack:
        named = (stack.enter_context(rereadable(each)) for each in (source, target))
        files = [single_file(path, name, encoding) for path, name in named]
        first, second, _ = read_twins(files[0], files[1], options, notice, lines)
    codes = first.text.language.code, second.text.language.code
    lexicon = word_translations(snapshot.require_bitext(), *codes) if snapshot else None
    with on_compiling(notice):
        groups = [
            SentenceGroup(
                list(first.numbers[group.rows]),
                list(second.numbers[group.columns]),
                *group.texts,
                round(group.score, 3),
                group.left_out is not None,
                group.place,
            )
            for group in aligned_groups(first, second, options, lexicon)
            if min_score is None or (all(group.texts) and group.score >= min_score)
        ]
    alignment = SentenceAlignment(*codes, groups)
    if destination:
        _write(alignment, destination)
    return alignment


def evaluate_sentences(
    gold: PathLike | Sequence[PathLike],
    *,
    source: PathLike | None = None,
    target: PathLike | None = None,
    groups: PathLike | None = None,
    model: Model | PathLike | None = None,
    src_lang: str | None = None,
    tgt_lang: str | None = None,
    no_dictionary: bool = False,
    progress: Progress | None = None,
) -> "SentenceScore":
    """Score the aligner on gold files, all counted together, as `xgrasp eval sentences` does.

    The texts of NAME.gold are `source` and `target`, by default NAME.LANGUAGE.txt beside it.
    `groups` is another aligner's file, to score in its place.
    """
    from xgrasp.evaluate.sentences import Group, gold_files, read_gold, score_groups, texts_beside

    paths = gold_files([gold] if isinstance(gold, str | Path) else gold)
    if len(paths) > 1 and (source or target or groups):
        raise UsageError("several-golds", "--src, --tgt and --groups go with one gold file")
    if groups:
        return score_groups([(read_gold(Path(groups)), read_gold(paths[0]))])
    model = open_model(model) if isinstance(model, str | Path) else model
    codes = _read_options(_snapshot_of(model), src_lang, tgt_lang).languages

    def aligned(path: Path) -> list[Group]:
        alignment = align_sentences(
            *texts_beside(path, codes, (source, target)),
            model=model,
            src_lang=codes[0],
            tgt_lang=codes[1],
            lines=True,
            no_dictionary=no_dictionary,
            progress=progress,
        )
        return [(tuple(group.source), tuple(group.target)) for group in alignment.groups]

    answers = list(map(read_gold, paths))
    score = score_groups(zip(map(aligned, paths), answers, strict=True))
    settings = {"src_lang": codes[0], "tgt_lang": codes[1], "model": model is not None}
    return replace(score, settings=settings | {"builtin_dictionary": not no_dictionary})


def _snapshot_of(model: Model | PathLike | None) -> "Snapshot | None":
    if model is None:
        return None
    return (model if isinstance(model, Model) else open_model(model))._snapshot


def _read_options(
    snapshot: "Snapshot | None", src_lang: str | None, tgt_lang: str | None, *texts: PathLike
) -> "ReadOptions":
    """Return the languages that were named, or else the model's, or else the default ones."""
    from xgrasp.readers.bitext.language_tags import completed, pair_in_twin_names
    from xgrasp.readers.bitext.pairs import ReadOptions

    text = (snapshot.require_bitext().settings if snapshot else load_settings()).text
    source, target = (name and language_code(name) for name in (src_lang, tgt_lang))
    named = pair_in_twin_names(*map(Path, texts)) if texts and not snapshot else None
    return ReadOptions(*completed(source, target, (text.src_lang, text.tgt_lang), named))


def _destination(
    output: "Output", snapshot: "Snapshot | None", format: str | None, *inputs: PathLike
) -> "Destination":
    from xgrasp.export.output import Destination
    from xgrasp.export.protection import check_not_same

    destination = Destination(output, snapshot, format, FORMATS)
    for each in inputs:
        check_not_same(destination.file, each)
    return destination


def _write(alignment: SentenceAlignment, destination: "Destination") -> None:
    from xgrasp.export.units import SCORE, Unit, write_units
    from xgrasp.languages import get_language

    groups = alignment.groups
    with destination.opened() as file:
        if destination.format == "jsonl":
            file.writelines(f"{to_json(group)}\n".encode() for group in groups)
            return
        units = (
            Unit(
                each.source_text,
                each.target_text,
                {SCORE: each.score, **each.origin},
                each.doubtful,
            )
            for each in groups
        )
        sample = groups[:: 1 + len(groups) // _SAMPLED_GROUPS]
        source, target = (get_language(code) for code in (alignment.src_lang, alignment.tgt_lang))
        tags = (
            source.recognition.regional_tag([each.source_text for each in sample]),
            target.recognition.regional_tag([each.target_text for each in sample]),
        )
        keys = dict.fromkeys([SCORE, *(key for group in groups for key in group.origin)])
        write_units(units, tags, list(keys), destination.format, file)
