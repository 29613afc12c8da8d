"""Checks English texts against a model's corpora."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

import numpy as np

from xgrasp.check.confusions import Confusions
from xgrasp.check.edits import Advice, suggestion_of
from xgrasp.check.literal import Literalness
from xgrasp.check.passage import Passage, Sentence, sentences_of
from xgrasp.check.prepositions import Prepositions
from xgrasp.check.reference import Likeness, Reference
from xgrasp.check.results import Caveat, Check, Suggestion
from xgrasp.check.weighing import probabilities, shipped_network
from xgrasp.check.word_choice import WordChoice
from xgrasp.index.counting import largest
from xgrasp.languages.typical_faults import listed_faults
from xgrasp.settings import Settings
from xgrasp.store.snapshot import Snapshot

ENOUGH_TOKENS = 5_000_000
"""In less English than this, most good pairs of words are missing too."""
SURE, DOUBTFUL = 0.5, 0.15
"""The probability that the listed remedies must reach together, for advice and for a doubt."""
MOST_REPLACEMENTS = 3
LEAST_SHARE = 0.05
"""Of the best remedy's probability, for another to be listed after it."""

_CHARACTERS_AT_ONCE = 100_000
_NOTES: dict[Caveat, str] = {
    "small-corpus": "The model has only {tokens:,} tokens of English, too few to judge most "
    "wordings, so faults will be missed; add English text with `xgrasp index`.",
    "bitext-only": "The only English is that of the parallel text, which may have the faults of "
    "translation itself; add text written in English with `xgrasp index`.",
    "no-bitext": "The model has no parallel text with English, so words that were translated too "
    "literally will mostly be missed; add some with `xgrasp align`.",
    "not-english": "The text does not seem to be English. Only English sentences are checked.",
}


class Checker:
    """Finds faults of word choice and of prepositions. It remembers what it has looked up."""

    def __init__(self, snapshot: Snapshot, settings: Settings) -> None:
        self._store = snapshot.require_english().tokens
        self.language = self._store.language
        self._text_settings = settings.text
        self.references = [Reference(corpus) for corpus in snapshot.corpora]
        main, last = self.references[0], self.references[-1]
        literal = None if last.corpus.general else Literalness(snapshot.require_bitext(), last)
        assert self.language.checking.typical_faults
        listed = listed_faults(self.language.checking.typical_faults)
        self.confusions = {heading: Confusions(faults) for heading, faults in listed.items()}
        self.prepositions = Prepositions(self.references, self.confusions)
        likeness = cache(partial(Likeness, main))
        self.words = WordChoice(self.references, literal, likeness, self.confusions)
        self._tokens = sum(reference.store.token_count for reference in self.references)
        self._applies: dict[str, bool] = {
            "small-corpus": self._tokens < ENOUGH_TOKENS,
            "bitext-only": not main.corpus.general,
            "no-bitext": literal is None,
        }

    def check(self, texts: Sequence[str], thorough: bool) -> list[Check]:
        """Check each of some texts by itself."""
        found: list[list[Suggestion]] = [[] for _ in texts]
        english, foreign_lead = [], [0] * len(texts)
        for sentence in sentences_of(self.language, texts):
            is_foreign = self.language.recognition.foreign_share([sentence.prose]) > 0
            foreign_lead[sentence.owner] += len(sentence.prose) * (1 if is_foreign else -1)
            if not is_foreign:
                english.append(sentence)
        for passage in self.passages(english):
            for advice, is_doubt in self._advice(passage, thorough):
                owner = passage.token(advice.position).owner
                suggestion = suggestion_of(advice, is_doubt, passage, texts[owner], self._store)
                found[owner].append(suggestion)
        return list(map(self._result, texts, found, (lead > 0 for lead in foreign_lead)))

    def passages(self, sentences: Sequence[Sentence]) -> Iterator[Passage]:
        """Annotate sentences, a batch at a time."""
        start = size = 0
        for stop, sentence in enumerate(sentences, 1):
            size += len(sentence.prose)
            if size >= _CHARACTERS_AT_ONCE or stop == len(sentences):
                yield Passage(sentences[start:stop], self.language, self._text_settings)
                start, size = stop, 0

    def _advice(self, passage: Passage, thorough: bool) -> Iterator[tuple[Advice, bool]]:
        """Yield advice, surest first, and whether each is only a doubt."""
        found = [
            (judge, options, shipped_network(self.language, judge.name).odds(options))
            for judge in (self.prepositions, self.words)
            for options in judge.options(passage)
        ]
        if not found:
            return
        shares = probabilities([each[1].places for each in found], [each[2] for each in found])
        bar, likely = DOUBTFUL if thorough else SURE, []
        for (judge, options, _), chances in zip(found, shares, strict=True):
            sums = np.sort(chances)[:, -MOST_REPLACEMENTS:].sum(axis=1)
            for row in (sums >= bar).nonzero()[0].tolist():
                best = largest(chances[row], MOST_REPLACEMENTS)
                best = best[chances[row, best] > LEAST_SHARE * chances[row].max()]
                ranked = options.words[row, best].tolist()
                likely.append((sums.item(row), judge, options.places.item(row), ranked))
        taken: set[int] = set()
        for chance, judge, place, ranked in sorted(likely, key=lambda each: -each[0]):
            # One cure is enough for two words that stand together.
            advice = judge.advice(passage, place, ranked)
            if advice and taken.isdisjoint(range(advice.position - 1, advice.position + 2)):
                taken.add(advice.position)
                yield advice, chance < SURE

    def _result(self, text: str, suggestions: list[Suggestion], is_foreign: bool) -> Check:
        suggestions.sort(key=lambda each: each.start)
        pieces, end = [], 0
        for each in suggestions:
            pieces += [text[end : each.start], each.replacements[0]]
            end = each.end
        applies = self._applies | {"not-english": is_foreign}
        caveats = tuple(caveat for caveat in _NOTES if applies[caveat])
        notes = tuple(_NOTES[caveat].format(tokens=self._tokens) for caveat in caveats)
        return Check(text, tuple(suggestions), caveats, notes, "".join(pieces) + text[end:])
