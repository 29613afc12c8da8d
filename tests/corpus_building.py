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
from xgrasp.languages import get_language
from xgrasp.languages.tagset import CHUNKS
from xgrasp.readers.corpus.blocks import CorpusOptions
from xgrasp.readers.corpus.formats import annotated_tokens, raw_texts, read_blocks
from xgrasp.readers.files.opening import single_file
from xgrasp.settings import load_settings
from xgrasp.store.folder import Stage
from xgrasp.store.left_out import LeftOutList
from xgrasp.store.origins import Origins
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
    language: str

    @property
    def store(self):
        return TokenStore(self.stage, self.language)

    @property
    def texts(self):
        return self.store.texts.tolist()

    @property
    def documents(self):
        """Each document's name and its sentences."""
        texts, names = self.texts, self.store.document_names.tolist()
        bounds = pairwise(self.store.document_offsets)
        return [(name, texts[a:b]) for name, (a, b) in zip(names, bounds, strict=True)]

    @property
    def origins(self):
        origins = Origins(self.stage / "origins")
        return [origins[document] for document in range(len(origins))]

    @property
    def left_out(self):
        return [(each.file, each.line, each.reason) for each in LeftOutList(self.stage)]

    def annotation(self, sentence):
        """A sentence as form/lemma/TAG."""
        store = self.store
        return " ".join(
            f"{store.forms[store.word_forms[word]]}/{store.lemmas[store.word_lemmas[word]]}"
            f"/{store.language.tagset.names[store.word_tags[word]]}"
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
    return Indexed(stage, progress.messages, plan.inputs, lang)


def _blocks(path, language, options):
    options = CorpusOptions(**options)
    return list(read_blocks(single_file(path, encoding=options.encoding), options, language))


def records(path, lang="en", **options):
    """The start and the text of each record of a raw file, with no build."""
    blocks = _blocks(path, get_language(lang), options)
    return [record for block in blocks for record in raw_texts(block, options.get("columns"))]


def tagged(path, lang="en", **options):
    """The tokens and the starts of an annotated file, with no build."""
    language = get_language(lang)
    blocks = _blocks(path, language, options)
    return annotated_tokens(blocks, blocks[0].layout, language)
