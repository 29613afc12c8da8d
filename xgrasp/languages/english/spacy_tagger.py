"""Tags and lemmas from a spaCy model, on our tokens, so that queries are still cut alike."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from alignment.arrays.ragged import Ragged
from xgrasp.errors import UsageError
from xgrasp.languages.english.tagset import TAG_IDS
from xgrasp.languages.tokens import Tokens


class SpacyTagger:
    """An English pipeline of spaCy's, by its package's name or its folder."""

    def __init__(self, model: str) -> None:
        try:
            import spacy
        except ImportError as error:
            raise UsageError(
                "no-spacy",
                "the annotator spacy:{model} needs spaCy; install xgrasp's extra `spacy`",
                model=model,
            ) from error
        try:
            self._pipeline = spacy.load(model, exclude=["parser", "ner", "senter"])
        except OSError as error:
            raise UsageError(
                "no-spacy-model",
                "spaCy has no model {model}; try `python -m spacy download {model}`",
                model=model,
            ) from error
        if self._pipeline.lang != "en" or "tagger" not in self._pipeline.pipe_names:
            raise UsageError(
                "not-a-tagger",
                "spaCy's {model} is no English tagger; try spacy:en_core_web_sm",
                model=model,
            )
        self._document = spacy.tokens.Doc

    def __call__(self, tokens: Tokens, readings: Sequence[str], sentences: Ragged) -> Tokens:
        """Label the tokens, shown to spaCy as their `readings`. A tag that we lack becomes 0."""
        rows = ([readings[word] for word in sentences[row]] for row in range(len(sentences)))
        documents = (self._document(self._pipeline.vocab, words=row) for row in rows)
        labelled = (token for document in self._pipeline.pipe(documents) for token in document)
        words: dict[tuple[str, str, int], int] = {}
        values = []
        for word, token in zip(tokens.sentences.values.tolist(), labelled, strict=True):
            triple = (tokens.forms[word], token.lemma_, TAG_IDS.get(token.tag_, 0))
            values.append(words.setdefault(triple, len(words)))
        return replace(
            tokens,
            sentences=Ragged(np.array(values, np.int32), sentences.offsets),
            forms=[form for form, _, _ in words],
            lemmas=[lemma for _, lemma, _ in words],
            tags=np.array([tag for _, _, tag in words], np.uint8),
        )
