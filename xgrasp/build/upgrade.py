"""`upgrade`: gives an older model what it lacks, from its stored text.

Links and tables stay as they are. `--add` and `remove` first upgrade the text that they keep.
"""

import shutil
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from alignment.arrays.blocks import runs
from alignment.arrays.ragged import Array
from xgrasp.batching import batched
from xgrasp.build.parts import MADE_FROM_LEMMAS, Parts, bitext_parts, corpus_parts
from xgrasp.build.runtime.inputs import NewInput
from xgrasp.build.runtime.job import BuildOptions, building, half_name, half_of
from xgrasp.build.runtime.plan import Plan
from xgrasp.build.runtime.stages import Build, Facts
from xgrasp.build.tokens.bitext.segments import segment_records
from xgrasp.build.tokens.inner_starts import write_inner_starts
from xgrasp.build.tokens.lemmas import write_with_lemmas
from xgrasp.build.tokens.records import counted_inputs, writing_records
from xgrasp.build.tokens.tagging import write_tags
from xgrasp.index.relations import arcs_between
from xgrasp.languages import get_language
from xgrasp.settings import Settings, load_settings
from xgrasp.store import format1
from xgrasp.store.folder import Stage
from xgrasp.store.manifest import BITEXT, Half, Input, read_manifest
from xgrasp.store.origins import has_origins
from xgrasp.store.snapshot import collocations_part, open_parts
from xgrasp.store.strings import Strings, pack_strings
from xgrasp.store.tokens import BOUNDARY, SIDES, TokenStore
from xgrasp.store.writing import ArrayWriter, RaggedWriter, save

_TOKENS_AT_ONCE = 500_000
_RECORDS_AT_ONCE = 100_000


def upgrade_model(options: BuildOptions) -> dict[str, float]:
    """Complete each half, and return the time of each stage that ran."""
    read_manifest(options.folder)
    with building(BITEXT, options) as job:
        build = job.build
        for key, half in job.manifest.halves.items():
            old, settings = open_parts(build.model, key, half), load_settings(half.settings)
            text, inputs = upgraded_text(build, key, half)
            stale = _stale_parts(key, settings, text["tokens"], old["tokens"])
            if not has_origins(old["tokens"]) and key == BITEXT and _gain_lemmas(settings):
                stale += MADE_FROM_LEMMAS
            kept = {name: old[name] for name in old if name not in (*text, *stale)}
            for stage in kept.values():
                stage.verify()
            if key == BITEXT:
                parts = bitext_parts(build, text | kept, settings, [])
            else:
                parts = corpus_parts(build, text | kept, settings, key)
            new = replace(half_of(parts, settings, inputs), dictionary=half.dictionary)
            if new.parts == half.parts:
                job.notice(f"The {half_name(key)} lacks nothing.")
            else:
                job.publish(key, new)
                job.notice(f"Upgraded the {half_name(key)}.")
        return build.seconds


def upgraded_text(build: Build, key: str, half: Half) -> tuple[Parts, list[Input]]:
    """Return a half's `tokens`, any `links`, and its inputs, verified and in the present format."""
    opened = open_parts(build.model, key, half)
    parts: Parts = {name: opened[name] for name in ("tokens", "links") if name in opened}
    for stage in set(parts.values()):
        stage.verify()
    tokens, text = parts["tokens"], load_settings(half.settings).text
    languages = dict(zip(SIDES, (text.src_lang, text.tgt_lang), strict=True))
    stores = (
        {side: TokenStore(tokens / side, code) for side, code in languages.items()}
        if key == BITEXT
        else {"": TokenStore(tokens, key)}
    )
    unparsed = [side for side, it in stores.items() if it.arcs is None and it.language.is_analysed]
    untagged = [side for side, it in stores.items() if it.lacks_tags]
    is_format_1 = not has_origins(tokens)
    if not (is_format_1 or unparsed or untagged):
        return parts, half.inputs
    recovered = format1.Recovered(half, tokens, is_bitext=key == BITEXT) if is_format_1 else None

    def run(folder: Path) -> Facts:
        for name in tokens.files:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(tokens.path / name, folder / name)
        for side in unparsed:
            _write_arcs(build, folder / side, stores[side])
        for side in untagged:
            write_tags(build, folder / side, stores[side])
        if recovered:
            _write_records(build, folder, recovered)
            if key == BITEXT:
                for side in _gain_lemmas(load_settings(half.settings)):
                    write_with_lemmas(build, folder / side, stores[side], text)
                _write_segment_details(build, folder, tokens, languages)
            else:
                _write_document_names(folder, stores[""].document_names, half)
        return tokens.facts

    upgraded = build.stage("upgrade", [tokens, half.inputs], run)
    inputs = counted_inputs(upgraded, Plan(recovered.inputs)) if recovered else half.inputs
    return {name: upgraded if it is tokens else it for name, it in parts.items()}, inputs


def _gain_lemmas(settings: Settings) -> list[str]:
    """Return the sides of a bitext that have lemmas now, and had none in format 1."""
    languages = map(get_language, (settings.text.src_lang, settings.text.tgt_lang))
    return [
        side for side, each in zip(SIDES, languages, strict=True) if each.morphology.is_untagged
    ]


def _stale_parts(key: str, settings: Settings, tokens: Stage, old: Stage) -> list[str]:
    """Return the collocations that were counted before their text had arcs."""
    languages = settings.text.src_lang, settings.text.tgt_lang
    parts = {
        f"{side}/arcs": collocations_part(code) for side, code in zip(SIDES, languages, strict=True)
    }
    parts = parts if key == BITEXT else {"arcs": "collocations"}
    return [part for arcs, part in parts.items() if arcs in tokens and arcs not in old]


def _write_arcs(build: Build, folder: Path, store: TokenStore) -> None:
    with ArrayWriter(folder, "arcs", np.uint16) as writer:
        writer.append(np.array([BOUNDARY]))
        tasks = [(store, run) for run in runs(store.sentence_offsets, _TOKENS_AT_ONCE)]
        for arcs in build.map(_parsed, tasks):
            writer.append(arcs)


def _parsed(store: TokenStore, sentences: range) -> Array:
    arcs = arcs_between(store, sentences.start, sentences.stop)
    store.folder.release()
    return arcs


def _write_records(build: Build, folder: Path, recovered: format1.Recovered) -> None:
    plan = Plan(recovered.inputs, [NewInput(each, ()) for each in recovered.inputs])
    with writing_records(build, plan) as writer:
        for batch in batched(recovered.places(), _RECORDS_AT_ONCE):
            writer.add((name, place, None) for name, place in batch)
        for record, name in recovered.left_out():
            writer.left_out.add(record, name)
        writer.finish(build, folder, None)


def _write_segment_details(
    build: Build, folder: Path, tokens: Stage, languages: dict[str, str]
) -> None:
    save(folder, segment_records=segment_records(tokens.ragged("segments")))
    # The wording of duplicates was not kept.
    save(folder / "variants", pieces=np.arange(0), **dict.fromkeys(SIDES, pack_strings([])))
    for side, language in languages.items():
        write_inner_starts(build, folder / side, language)


def _write_document_names(folder: Path, names: Strings, half: Half) -> None:
    renamed = half.renamed
    with RaggedWriter(folder, "document_names", np.uint8) as writer:
        for batch in batched(range(len(names)), _RECORDS_AT_ONCE):
            writer.append(pack_strings(format1.renamed(names[row], renamed) for row in batch))
