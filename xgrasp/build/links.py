"""The stage that links the words of each sentence pair."""

from pathlib import Path

from alignment import eflomal
from alignment.eflomal_files import Priors
from alignment.errors import AlignmentError
from alignment.ragged import Ragged
from alignment.symmetrize import symmetrize
from xgrasp.build.stages import Build, Facts
from xgrasp.errors import BuildError
from xgrasp.settings import Settings
from xgrasp.store.folder import Stage
from xgrasp.store.tokens import TokenStore
from xgrasp.store.writing import save


def link_stage(build: Build, tokens: Stage, settings: Settings, glossary: Path | None) -> Stage:
    """Align the tokens, and save the Ragged `links`."""

    def lemmas(side: str, language: str) -> Ragged:
        store = TokenStore(tokens / side, language)
        words = store.sentences()
        return Ragged(store.word_lemmas[words.values], words.offsets)

    def run(folder: Path) -> Facts:
        source = lemmas("source", settings.text.src_lang)
        target = lemmas("target", settings.text.tgt_lang)
        sweeps = max(2, min(20, round(1200 / len(source) ** 0.5)))
        sampling = eflomal.Sampling((sweeps, sweeps, sweeps), threads=build.jobs)
        with build.scratch() as scratch:
            try:
                directions = eflomal.align(source, target, Priors(), sampling, scratch)
            except AlignmentError as error:
                raise BuildError(str(error)) from error
        links = symmetrize(*directions, settings.alignment.symmetrize)
        save(folder, links=links)
        return {"links": len(links.values)}

    return build.stage("links", [tokens, settings.alignment], run)
