"""How well the annotator agrees with a gold file."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from xgrasp.api.annotation import annotate_again, input_blocks, text_settings
from xgrasp.errors import DataError
from xgrasp.languages.english.tagset import PUNCTUATION, TAGS
from xgrasp.readers.corpus.blocks import CorpusOptions

TagPairs = Counter[tuple[str, str]]
"""How often each gold tag was given each tag."""

_CONFUSIONS = 10


@dataclass(frozen=True)
class Confusion:
    """How often one tag was given in place of another."""

    gold: str
    given: str
    count: int


@dataclass(frozen=True)
class TaggerScore:
    """The shares of tags and lemmas that agree with a gold file, on its own tokens."""

    sentences: int
    words: int
    """The tokens that are not punctuation. The accuracies are over these."""
    tag_accuracy: float
    lemma_accuracy: float | None
    """Ignoring case, over the words that have a gold lemma; None if none has."""
    tokens: int
    token_tag_accuracy: float
    """With punctuation."""
    confusions: list[Confusion]
    settings: dict[str, str]


def evaluate_tagger(
    gold: str | Path,
    *,
    config: str | Path | None = None,
    annotator: str | None = None,
    encoding: str | None = None,
) -> TaggerScore:
    """Annotate the tokens of a CoNLL-U file, and compare with its XPOS and LEMMA."""
    settings = text_settings(config, annotator)
    sentences = 0
    words: TagPairs = Counter()
    punctuation: TagPairs = Counter()
    lemmas: Counter[bool] = Counter()
    for block in input_blocks(gold, CorpusOptions("conllu", encoding)):
        for old, new in annotate_again(block, settings):
            sentences += 1
            for right, given in zip(old.words, new.words, strict=True):
                is_word = right.upos != "PUNCT" and right.xpos not in PUNCTUATION
                if right.xpos != "_":
                    (words if is_word else punctuation)[right.xpos, given.xpos] += 1
                if is_word and right.lemma != "_":
                    lemmas[right.lemma.lower() == given.lemma.lower()] += 1
    if not any(right in TAGS for right, _ in words):
        raise DataError(f"{gold} has no words with Penn tags in XPOS, the fifth column of CoNLL-U")
    tokens = words + punctuation
    confusions = [Confusion(*tags, count) for tags, count in words.most_common()]
    return TaggerScore(
        sentences=sentences,
        words=words.total(),
        tag_accuracy=_agreement(words),
        lemma_accuracy=lemmas[True] / lemmas.total() if lemmas else None,
        tokens=tokens.total(),
        token_tag_accuracy=_agreement(tokens),
        confusions=[each for each in confusions if each.gold != each.given][:_CONFUSIONS],
        settings={"annotator": settings.annotator},
    )


def _agreement(tags: TagPairs) -> float:
    return sum(count for (right, given), count in tags.items() if right == given) / tags.total()
