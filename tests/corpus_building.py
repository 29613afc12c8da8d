"""Runs the stage that reads a corpus, and shows what it stored."""

import tempfile
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from xgrasp.budget.bound import MemoryBound
from xgrasp.build.index import inputs_in
from xgrasp.build.runtime.inputs import Argument
from xgrasp.build.runtime.plan import plan_inputs
from xgrasp.build.runtime.progress import Progress
from xgrasp.build.runtime.stages import Build
from xgrasp.build.runtime.workers import Workers
from xgrasp.build.tokens.corpus.stage import corpus_token_stage
from xgrasp.languages.english.tagset import CHUNKS, TAGS
from xgrasp.readers.corpus.blocks import CorpusOptions
from xgrasp.settings import load_settings
from xgrasp.store.folder import Stage
from xgrasp.store.tokens import TokenStore


class Notices(Progress):
    def __init__(self):
        self.messages = []

    def notice(self, message):
        self.messages.append(message)


@dataclass
class Indexed:
    stage: Stage
    notices: list[str]
    inputs: list

    @property
    def store(self):
        return TokenStore(self.stage, "en")

    @property
    def texts(self):
        return self.store.texts.tolist()

    @property
    def documents(self):
        """Each document's name, without its folder, and its sentences."""
        texts, folder = self.texts, f"{self.stage.path.parents[2]}/"
        names = [name.removeprefix(folder) for name in self.store.document_names.tolist()]
        bounds = pairwise(self.store.document_offsets)
        return [(name, texts[a:b]) for name, (a, b) in zip(names, bounds, strict=True)]

    def annotation(self, sentence):
        """A sentence as form/lemma/TAG."""
        store = self.store
        return " ".join(
            f"{store.forms[store.word_forms[word]]}/{store.lemmas[store.word_lemmas[word]]}"
            f"/{TAGS[store.word_tags[word]]}"
            for word in store.sentences()[sentence]
        )

    def tags(self, sentence):
        return " ".join(token.rpartition("/")[2] for token in self.annotation(sentence).split())

    def chunks(self, sentence):
        first, following = self.store.sentence_offsets[sentence : sentence + 2]
        return " ".join(CHUNKS[chunk] for chunk in self.store.chunks[first : following - 1])

    def written(self, sentence):
        """A sentence's tokens, as their offsets cut its text."""
        store = self.store
        return [store.texts[sentence][start:end] for start, end in store.spans(sentence)]

    @property
    def arrays(self):
        return {name: file["sha256"] for name, file in self.stage.files.items()}


def indexed(*paths, base=None, jobs=1, **options):
    model, progress, workers = Path(tempfile.mkdtemp(dir=paths[0].parent)), Notices(), Workers(jobs)
    arguments = [Argument(path, model, model) for path in paths]
    encoding, lang = options.get("encoding"), options.pop("lang", "en")
    named = [new for each in arguments for new in inputs_in(each, encoding, progress.notice)]
    plan = plan_inputs(base.inputs if base else [], named, progress.notice, in_step=False)
    build = Build(model, workers, MemoryBound.of("1G", "corpus"), progress)
    try:
        stage = corpus_token_stage(
            build, plan, lang, load_settings().text, CorpusOptions(**options), base and base.stage
        )
    finally:
        workers.close()
    return Indexed(stage, progress.messages, plan.inputs)
