"""How alike two words are, from all the kinds of evidence that a model has."""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from zlib import crc32

import numpy as np

from xgrasp.languages.tagset import PartOfSpeech
from xgrasp.pmi.terms import Term
from xgrasp.store.snapshot import DEFAULT_LANGUAGE, Snapshot
from xgrasp.store.vectors import ROUNDING_NOISE
from xgrasp.thesaurus.contrast import are_of_other_sorts, company, is_negation
from xgrasp.thesaurus.model import Evidence, fitted
from xgrasp.thesaurus.pivoting import Pivot
from xgrasp.thesaurus.profiles import CollocateProfiles, NeighbourProfiles, Profile, pooled
from xgrasp.thesaurus.results import SimilarWord
from xgrasp.thesaurus.spaces import Spaces
from xgrasp.thesaurus.term_reader import TermReader

ENOUGH_USES = 20
"""A rarer word shares its translations by luck, so all the guesses are listed."""
_MIN_CANDIDATES = 25
_LEAST_CHANCE = 0.005
_LEAST_SHARE = 0.25
"""A word is listed only if it has this share of the best word's probability."""
_COMPANY, _TELLING_USES = 0.15, 200
_MISSPELT_SHARE = 0.05
_DOUBTFUL_SHARE = 3e-7
_RELATIVE_WEIGHT = 0.7
_RIVALS = 3
_RIVAL_COSINE = 0.25
"""A rival is often set against a word, and has few of its translations."""
_LOG_OF_MANY = 10
"""Brings the log of a count to about the range of a cosine."""


class Thesaurus:
    """Compares words and phrases, given in any form. It remembers all that it looks up."""

    def __init__(self, snapshot: Snapshot, language: str = DEFAULT_LANGUAGE) -> None:
        self.reader = TermReader(snapshot, language)
        main, stores = self.reader.corpus, self.reader.stores
        self._relative = cache(self.reader.relative)
        self._company = cache(lambda word: [company(store, word) for store in stores])
        self._collocates = CollocateProfiles(main)
        self.spaces = Spaces(main) if "vectors" in main.parts else None
        self.pivot: Pivot | None = None
        self.kinds = {"collocates": cache(self._collocates.profile)}
        """Each kind of likeness, which is the cosine of two such profiles."""
        self.kinds["dictionary"] = cache(self._entry)
        for corpus in self.reader.corpora:
            name = "neighbours" if corpus is main else "bitext neighbours"
            self.kinds[name] = cache(NeighbourProfiles(corpus).profile)
        if self.spaces:
            self.kinds["vectors"] = cache(self.spaces.pmi)
        side = snapshot.bitext.side(language) if snapshot.bitext else None
        if snapshot.bitext and side and not side.tokens.lacks_tags:
            self._add_pivot(Pivot(snapshot.bitext, side.tokens))

    def evidence(
        self, problem: Term, choices: Sequence[Term], kinds: Collection[str] = ()
    ) -> list[Evidence]:
        """Compare a term with each of some others, by some kinds of likeness or else by all."""
        found = [self._likeness(problem, choice, kinds or self.kinds) for choice in choices]
        words, language = [" ".join(choice.lemmas) for choice in choices], self.reader.language
        word, stores = " ".join(problem.lemmas), self.reader.stores
        lemmas = [store.lemma_ids(words) for store in stores]
        met = list(zip(self._company(word), lemmas, strict=True))
        columns = {
            name: np.log1p(sum(profiles[name].weights_of(ids) for profiles, ids in met))
            for name in met[0][0]
        }
        counts = np.array([self.reader.frequency(term) for term in (problem, *choices)])
        uses = np.log1p(counts) / _LOG_OF_MANY
        columns |= {"problem uses": np.full(len(words), uses[0]), "uses": uses[1:]}
        opposite = self._opposite(problem) if "translations" in self.kinds else None
        antonyms = language.semantics.opposites(word)
        for row, (pair, choice, other) in enumerate(zip(found, choices, words, strict=True)):
            pair |= {name: float(column[row]) for name, column in columns.items()}
            pair["negation"] = float(is_negation(language, word, other))
            pair["antonym"] = float(other in antonyms)
            is_noun = problem.part == choice.part == "noun"
            pair["other sort"] = float(is_noun and are_of_other_sorts(language, word, other))
            if opposite is not None and "translations" in pair:
                own, theirs = map(self.kinds["translations"], (problem, choice))
                pair["opposite"] = opposite.cosine(theirs)
                pair["best translation"] = max(
                    own.weights_of(theirs.keys) * theirs.weights, default=0
                )
            if language.is_found_by_characters:
                pair["spelling"] = len({*word} & {*other}) / len({*word, *other})
        return found

    def similar(
        self, word: str, part: PartOfSpeech | None = None, top: int = 20
    ) -> list[SimilarWord]:
        """Return a word's likeliest synonyms, in its commonest part of speech or `part`."""
        part = part or self.reader.common_part([word])
        described = self.described_candidates(word, part, top)
        found = {each: pair for each, pair in described.items() if not pair["antonym"]}
        if (uses := self.reader.frequency(self.reader.term(word, part))) >= _TELLING_USES:
            # A word that shares translations but no company is a mere neighbour: 看病 for 医生.
            found = {w: e for w, e in found.items() if e.get("relative neighbours", 1) >= _COMPANY}
        chances = dict(zip(found, fitted("lists").chances([*found.values()]).tolist(), strict=True))
        best = max(chances.values(), default=0) if uses >= ENOUGH_USES else 0
        least = max(_LEAST_CHANCE, _LEAST_SHARE * best)
        affirmatives = self.reader.language.semantics.affirmatives
        # Of "willingly" and "unwillingly", only one can be meant.
        pairs = [(each, other) for each in found for other in affirmatives(each) if other in found]
        weaker = {min(pair, key=chances.__getitem__) for pair in pairs}
        kept = [each for each in found if chances[each] >= least and each not in weaker]
        kept.sort(key=lambda each: -chances[each])
        return [SimilarWord(each, round(chances[each], 4), part) for each in kept[:top]]

    def described_candidates(
        self, word: str, part: PartOfSpeech, top: int = 20
    ) -> dict[str, Evidence]:
        """Return the evidence for each word that may be listed."""
        reader = self.reader
        term = reader.term(word, part)
        if term.part != part:
            return {}
        found, kinds = self._candidates(term, part, max(_MIN_CANDIDATES, top + top // 4))
        found -= {*reader.language.auxiliaries, *reader.language.negations, *reader.words(word)}
        found = {each for each in found if {each, *each.split("-")}.isdisjoint(term.lemmas)}
        counts = {each: reader.frequency(Term((each,), part)) for each in {*found, *term.lemmas}}
        if reader.language.is_spaced:
            # Most very rare words that no dictionary vouches for are misspelt too.
            least = _DOUBTFUL_SHARE * sum(store.token_count for store in reader.stores)
            entry = self.kinds["dictionary"]
            found = {each for each in found if counts[each] >= least or entry(Term((each,), part))}
            found -= set(_misspelt(counts))
        elif (entries := reader.language.dictionary.entries)(text := "".join(term.lemmas)):
            # Some unspaced tokens are phrases, and a compound of the word names something else.
            found = {
                each for each in found if entries(each) and (len(text) < 2 or text not in each)
            }
        words = sorted(found)
        pairs = self.evidence(term, [Term((each,), part) for each in words], kinds)
        # A cosine says more beside the best that the word has.
        for kind in kinds:
            best = max((pair.get(kind, 0) for pair in pairs), default=0)
            for pair in pairs if best else ():
                pair[f"relative {kind}"] = pair.get(kind, 0) / best
        return dict(zip(words, pairs, strict=True))

    def _candidates(self, term: Term, part: PartOfSpeech, count: int) -> tuple[set[str], list[str]]:
        """Return some promising words, and the few kinds of likeness that will rank them."""
        if self.spaces and (found := self.spaces.nearest(term, count)):
            kinds = ["vectors"]
        else:
            found = self._collocates.sharing(self.kinds["collocates"](term), count)
            kinds = ["neighbours"] if self.pivot else ["neighbours", "collocates"]
        if self.pivot:
            found += self.pivot.sharing(self.kinds["translations"](term), part, count)
        return set(found), [
            *kinds,
            *self.kinds.keys() & {"translations", "characters", "dictionary"},
        ]

    def _entry(self, term: Term) -> Profile:
        """Return a term's translations in a dictionary of either language, the first heaviest."""
        text = self.reader.language.join(term.lemmas)
        senses = self.reader.language.dictionary.senses(text)
        senses = senses or (self.pivot.foreign.dictionary.headwords(text) if self.pivot else [])
        keys = np.array([crc32(each.spellings[0].encode()) for each in senses], np.int64)
        return pooled([Profile(keys, np.array([(1 + each.rank) ** -0.5 for each in senses]))])

    def _add_pivot(self, pivot: Pivot) -> None:
        @cache
        def translations(term: Term) -> Profile:
            own = pivot.translations(term)
            if (relative := self._relative(term)) is None or (len(term.lemmas) > 1 and own):
                return own
            return pooled([own, pivot.translations(relative).times(_RELATIVE_WEIGHT)])

        self.pivot = pivot
        self.kinds["translations"] = translations
        if pivot.foreign.is_found_by_characters:
            self.kinds["characters"] = cache(lambda term: pivot.characters(translations(term)))

    def _likeness(self, problem: Term, choice: Term, kinds: Collection[str]) -> Evidence:
        relatives = self._relative(problem), self._relative(choice)
        stand_ins = relatives[0] or problem, relatives[1] or choice
        # "Quickly" and "swiftly" are also judged by "quick" and "swift".
        is_derived = all(relatives) and len(problem.lemmas) == len(choice.lemmas) == 1
        found = {}
        for name in kinds:
            cosines = _cosines(self.kinds[name], problem, choice)
            if is_derived or not cosines:
                cosines += _cosines(self.kinds[name], *stand_ins)
            if cosines:
                found[name] = min(1.0, sum(cosines) / len(cosines))
        return found

    def _opposite(self, term: Term) -> Profile:
        """Return the translations that a term's opposite would have.

        "Slow" is set against "fast" and seldom against "rapid", but the two are translated alike.
        And 便宜 is "inexpensive", so its opposite is "expensive".
        """
        assert self.pivot is not None
        translations, word = self.kinds["translations"], " ".join(term.lemmas)
        own = translations(term)
        rivals = dict.fromkeys(self.reader.language.semantics.affirmatives(word), 1.0)
        for store, met in zip(self.reader.stores, self._company(word), strict=True):
            paired = pooled([met["contrasted"], met["joined"].times(0.5)])
            keys = paired.strongest(_RIVALS)
            rivals |= zip(store.lemmas.take(keys), paired.weights_of(keys).tolist(), strict=True)
        found = [self.pivot.negated(own)]
        for rival, strength in rivals.items():
            profile = translations(Term((rival,), term.part))
            if profile.cosine(own) < _RIVAL_COSINE:
                found.append(profile.times(math.log1p(strength)))
        opposite = pooled(found)
        shared = own.weights_of(opposite.keys) * opposite.length
        return opposite.times(shared < opposite.weights * own.length)


def _misspelt(counts: dict[str, int]) -> Iterator[str]:
    """Yield the words that are one slip away from a far commoner one, as "cheep" from "cheap"."""
    commonest: dict[str, int] = {}
    for word in sorted(counts, key=counts.__getitem__, reverse=True):
        # Two such words are the same once a letter is dropped from one or both.
        keys = [word[:at] + word[at + 1 :] for at in range(1, len(word) + 2)]
        most = max(commonest.setdefault(key, counts[word]) for key in keys)
        if counts[word] < _MISSPELT_SHARE * most:
            yield word


def _cosines(profile: Callable[[Term], Profile], first: Term, second: Term) -> list[float]:
    """Return the cosine of two terms, or nothing if either is unknown."""
    one, other = profile(first), profile(second)
    if not (one and other):
        return []
    cosine = one.cosine(other)
    return [cosine if cosine > ROUNDING_NOISE else 0.0]
