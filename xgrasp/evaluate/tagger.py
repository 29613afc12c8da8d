"""How well the annotator agrees with a gold file."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from xgrasp.errors import DataError
from xgrasp.export.conllu import annotate_again
from xgrasp.languages import Language
from xgrasp.readers.corpus.conllu import Sentence
from xgrasp.results import Result
from xgrasp.settings import TextSettings

TagPairs = Counter[tuple[str, str]]
"""How often each gold tag was given each tag."""

_CONFUSIONS = 10


@dataclass(frozen=True)
class Confusion(Result):
    """How often one tag was given in place of another."""

    gold: str
    given: str
    count: int


@dataclass(frozen=True)
class TaggerScore(Result):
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


def score_tagger(
    gold: Iterable[Sequence[Sentence]], name: str, language: Language, settings: TextSettings
) -> TaggerScore:
    """Annotate the tokens of some batches of sentences, and compare with their XPOS and LEMMA."""
    sentences, marks = 0, language.tagset.tags("punctuation")
    words: TagPairs = Counter()
    punctuation: TagPairs = Counter()
    lemmas: Counter[bool] = Counter()
    for batch in gold:
        for old, new in zip(batch, annotate_again(batch, language, settings), strict=True):
            sentences += 1
            for right, given in zip(old.words, new.words, strict=True):
                is_word = right.upos != "PUNCT" and right.xpos not in marks
                if right.xpos != "_":
                    (words if is_word else punctuation)[right.xpos, given.xpos] += 1
                if is_word and right.lemma != "_":
                    lemmas[right.lemma.lower() == given.lemma.lower()] += 1
    if not any(right in language.tagset.ids for right, _ in words):
        raise DataError(
            "no-gold-tags",
            "{file} has no words with xgrasp's tags for `{language}` in XPOS, the fifth column of "
            "CoNLL-U",
            file=name,
            language=language.code,
        )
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
