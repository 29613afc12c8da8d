"""The stage that links the words of each sentence pair."""

import math
import shutil
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

import numpy as np

from alignment.arrays.ragged import offsets_of
from alignment.errors import AlignmentError
from alignment.words import eflomal
from alignment.words.warm_start import Counts, Matrix, Seeds, estimate
from xgrasp.budget import costs
from xgrasp.budget.freeing import return_freed_memory
from xgrasp.build.links.seeds import find_seeds, read_dictionaries
from xgrasp.build.links.shards import LinkShard, Round, count_shard, link_shard
from xgrasp.build.links.traits import corpus_traits
from xgrasp.build.links.words import LinkWords
from xgrasp.build.runtime.stages import Build, Facts
from xgrasp.errors import BuildError
from xgrasp.readers.bitext.glossary import Entry
from xgrasp.settings import AlignmentSettings, Settings, load_settings
from xgrasp.store.folder import Stage
from xgrasp.store.strings import Strings, pack_strings
from xgrasp.store.tokens import SIDES, TokenStore
from xgrasp.store.writing import RaggedWriter, save

TRUSTWORTHY_PAIRS = 1000

# A round learns more from more text, so a large corpus needs only half as many.
_TOKENS_FOR_HALF_THE_ROUNDS = 500_000
_ROUNDS_TO_SETTLE = 4
# The last two rounds read all the text. Each one before reads a smaller sample.
_SAMPLE_GROWTH = 4.0
_LEAST_TOKENS_PER_SAMPLE = 800_000

# Shards are measured in cells, one for each source and target token of a pair, with each token
# counted as so many more.
_CELLS_PER_TOKEN = 16
# Small shards stay in the processor's cache, but each reads the table, which grows with the corpus.
_WARM_SHARD_CELLS, _MOST_WARM_SHARD_CELLS = 12_000_000, 32_000_000
_MANY_SHARDS = 100
_CELLS_WORTH_A_WORKER = 4_000_000


def link_stage(build: Build, tokens: Stage, settings: Settings, glossary: list[Entry]) -> Stage:
    """Align the tokens, and save the Ragged `links` and the glossary that guided them."""
    source = TokenStore(tokens / "source", settings.text.src_lang)
    target = TokenStore(tokens / "target", settings.text.tgt_lang)
    if source.sentence_count < TRUSTWORTHY_PAIRS:
        build.progress.notice(
            f"Under {TRUSTWORTHY_PAIRS:,} distinct sentence pairs, word links and translations "
            f"have more errors, and this text has {source.sentence_count:,}. More text helps, and "
            "so does a glossary (--dictionary)."
        )
    has_eflomal = eflomal.is_installed()
    if not has_eflomal:
        _do_without_eflomal(build, settings.alignment)

    def run(folder: Path) -> Facts:
        if glossary:
            sources, targets, weights = zip(*glossary, strict=True)
            terms = {"sources": pack_strings(sources), "targets": pack_strings(targets)}
            save(folder / "glossary", weights=np.array(weights), **terms)
        try:
            if has_eflomal:
                eflomal.program()
            with build.scratch() as scratch:
                return _link(build, (source, target), glossary, settings, folder, scratch)
        except AlignmentError as error:
            raise BuildError("aligner-failed", "{cause}", cause=str(error)) from error

    made_from = [tokens, settings.alignment, settings.text, glossary, has_eflomal]
    return build.stage("links", made_from, run)


def _do_without_eflomal(build: Build, settings: AlignmentSettings) -> None:
    """Say that the warm start's links are taken, or refuse settings that leave none."""
    if not settings.warm_start_rounds:
        raise BuildError(
            "needs-eflomal",
            "warm_start_rounds = 0, as in the config `paper`, needs eflomal; {remedy}",
            remedy=eflomal.HOW_TO_INSTALL,
        )
    build.progress.notice(
        "eflomal is not installed, so words are aligned by xgrasp's warm start alone, which makes "
        "slightly more errors."
    )
    default = load_settings().alignment
    if (settings.samplers, settings.effort) != (default.samplers, default.effort):
        build.progress.notice(
            f"The settings `samplers` and `effort` need eflomal; {eflomal.HOW_TO_INSTALL}."
        )


def stored_glossary(links: Stage) -> list[Entry]:
    """Return the glossary that some links were made with."""
    folder = links / "glossary"
    if "weights" not in folder:
        return []
    terms = (Strings(folder.ragged(side)).tolist() for side in ("sources", "targets"))
    return list(map(Entry, *terms, folder["weights"].tolist()))


def _link(
    build: Build,
    stores: tuple[TokenStore, TokenStore],
    glossary: list[Entry],
    settings: Settings,
    folder: Path,
    scratch: Path,
) -> Facts:
    rounds = rounds_for(stores[0], settings.alignment)
    build.require(costs.LINKED_LEMMAS.of(sum(len(store.lemmas) for store in stores)))
    shards = _shards(build, *stores, scratch / "classes", warm=rounds > 0)
    # The workers have nothing to do yet, and Arrow releases the GIL.
    with ThreadPoolExecutor(min(build.jobs, 2)) as helpers:
        reading = helpers.submit(read_dictionaries, *stores, settings)
        source, target = helpers.map(LinkWords, stores)
        letters = scratch / "letters" if rounds and settings.alignment.revise else None
        saved = helpers.submit(_save_words, (source, target), scratch / "classes", letters)
        dictionaries = reading.result()
        return_freed_memory()  # Reading a dictionary leaves over 100 MB of it.
        seeds = find_seeds(source, target, dictionaries, glossary, settings)
        saved.result()
    del dictionaries, reading
    return_freed_memory()
    start: Round | Matrix = seeds.words
    if rounds:
        start = _warm_start(build, shards, (source, target), seeds, rounds, letters, scratch)
    sampling, threads = None, max(1, build.jobs // len(shards))
    if eflomal.is_installed():
        sampling = sampling_for(shards[-1].stop, settings.alignment, threads)
    tasks = [(shard, start, sampling, settings.alignment, scratch) for shard in shards]
    count = 0
    with RaggedWriter(folder, "links", np.uint16, (2,)) as writer:
        for links in build.map(link_shard, tasks):
            writer.append(links)
            count += len(links.values)
    return {
        "links": count,
        "shards": len(shards),
        "rounds": rounds,
        "eflomal_sweeps": sampling and sampling.sweeps,
    }


def _save_words(sides: tuple[LinkWords, LinkWords], classes: Path, letters: Path | None) -> None:
    for name, side in zip(SIDES, sides, strict=True):
        save(classes, **{name: side.classes.stored})
        if letters:
            save(letters / name, **side.letters()._asdict())


def rounds_for(source: TokenStore, settings: AlignmentSettings) -> int:
    """Return the number of rounds of the warm start."""
    rounds = settings.warm_start_rounds
    if source.token_count > _TOKENS_FOR_HALF_THE_ROUNDS and rounds > _ROUNDS_TO_SETTLE:
        return max(_ROUNDS_TO_SETTLE, rounds // 2)
    return rounds


def _shards(
    build: Build, source: TokenStore, target: TokenStore, classes: Path, warm: bool
) -> list[LinkShard]:
    """Cut the corpus into equal runs. Without a warm start they share little, so they are few."""
    heights, widths = (np.diff(store.sentence_offsets) - 1 for store in (source, target))
    cells = offsets_of(heights * widths + _CELLS_PER_TOKEN * (heights + widths))
    most = eflomal.MAX_TOKENS * _CELLS_PER_TOKEN
    if warm:
        most = min(max(_WARM_SHARD_CELLS, cells[-1] // _MANY_SHARDS), _MOST_WARM_SHARD_CELLS)
    batch = costs.BATCH_CELLS.of(int(heights.max() * widths.max())) if warm else 0
    build.require(2 * batch, 2 * batch)
    count = math.ceil(cells[-1] / min(most, costs.LINK_CELLS.fitting(build.room_per_job - batch)))
    if warm:
        busy_workers = min(build.jobs, max(1, cells[-1] // _CELLS_WORTH_A_WORKER))
        count = math.ceil(count / busy_workers) * busy_workers
    bounds = np.unique(np.searchsorted(cells, np.linspace(0, cells[-1], count + 1)))
    return [LinkShard(source, target, *run, classes) for run in pairwise(bounds.tolist())]


def _warm_start(
    build: Build,
    shards: list[LinkShard],
    sides: tuple[LinkWords, LinkWords],
    seeds: Seeds,
    rounds: int,
    letters: Path | None,
    scratch: Path,
) -> Round:
    """Run all rounds but the last, which each shard runs just before eflomal, and return that."""
    counts: Iterable[Counts] = []
    previous = None
    maps = build.jobs if build.workers.is_local else 1
    most_pairs = build.room // (costs.SUMMED_WORD_PAIRS.of(1) + costs.MAPPED_WORD_PAIRS.of(maps))
    for number in range(rounds):
        round = Round(scratch / f"round-{number}", previous, letters)
        round.save_model(estimate(sides[0].words, sides[1].words, seeds, counts, most_pairs))
        shutil.rmtree(scratch / f"round-{number - 2}", ignore_errors=True)
        if number < rounds - 1:
            read = _sample(shards, _SAMPLE_GROWTH ** (number + 2 - rounds), build.jobs)
            counts = build.map(count_shard, [(shard, round) for shard in read])
        previous = round.folder
    if letters:
        source, target = corpus_traits(*sides, round.load_model())
        save(round.folder / "traits", source=source, target=target)
    return round


def _sample(shards: list[LinkShard], share: float, jobs: int) -> list[LinkShard]:
    """Return evenly spread shards, enough to learn the common words and to keep every job busy."""
    share = max(share, _LEAST_TOKENS_PER_SAMPLE / shards[0].source.token_count)
    count = len(shards) if share >= 1 else max(1, round(share * len(shards) / jobs)) * jobs
    count = min(count, len(shards))
    return [shards[number * len(shards) // count] for number in range(count)]


def sampling_for(pairs: int, settings: AlignmentSettings, threads: int) -> eflomal.Sampling:
    """Scale the numbers of sweeps that eflomal would choose for itself."""
    last = max(1, round(settings.effort * 5000 / math.sqrt(pairs)))
    first = max(1, last // 4)
    # A warm start gives the jumps, so that the HMM needs no sweep of its own.
    second = last // 4 if settings.warm_start_rounds else first
    return eflomal.Sampling((first, second, last), settings.samplers, threads)
