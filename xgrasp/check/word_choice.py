"""The remedies that put another verb or adjective with a noun, and what speaks for each."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.check.confusions import Confusions
from xgrasp.check.edits import Advice, Remedy
from xgrasp.check.literal import Literalness
from xgrasp.check.passage import Passage
from xgrasp.check.reference import Likenesses, Reference, size_of
from xgrasp.check.results import Fault, Usage
from xgrasp.check.rivals import Rivals
from xgrasp.check.weighing import Features, Options, options_of
from xgrasp.index.counting import largest
from xgrasp.languages.arcs import Role
from xgrasp.languages.tagset import PartOfSpeech, WordClass
from xgrasp.languages.typical_faults import ALWAYS
from xgrasp.store.collocations import FIRST, SECOND

PARTS: dict[str, PartOfSpeech] = {"verb-object": "verb", "adjective-noun": "adjective"}

_OPTIONS, _REMEMBERED_WORDS = 10, 4096
_NEAREST, _USUAL_NOUNS, _LIKEST = 6, 300, np.array([1, 4, 20])
_PROMISE = np.array([1000, 0.1, 0.1])
"""How many literal uses the first three counts of `Confusions` are worth, in choosing options."""
# To save time, a pair is weighed only if the corpora could be quoted against it.
_LEAST_COUNT, _LEAST_LEAD, _ESTABLISHED_COUNT = 5, 5, 25
_BETWEEN: tuple[WordClass, ...] = (
    "determiner", "possessive", "adjective", "noun", "name", "number", "verb", "punctuation",
    "conjunction", "pronoun",
)  # fmt: skip


class WordChoice:
    """Judges verb-object and adjective-noun pairs."""

    name = "words"

    def __init__(
        self,
        references: Sequence[Reference],
        literal: Literalness | None,
        likeness: Likenesses,
        confusions: dict[str, Confusions],
    ) -> None:
        self._references, self._main, self._likeness = references, references[0], likeness
        self.rivals = lru_cache(_REMEMBERED_WORDS)(partial(Rivals, references, literal))
        self._confusions = confusions
        self._usual_nouns = lru_cache(_REMEMBERED_WORDS)(partial(_usual_nouns, self._main))
        self._variety = lru_cache(_REMEMBERED_WORDS)(partial(_variety, self._main))

    def options(self, passage: Passage) -> Iterator[Options]:
        """Yield the options for the verbs that have a far commoner rival, then the adjectives."""
        for relation in PARTS:
            firsts, nouns = pairs_in(passage, relation)
            if kept := self._doubtful(relation, *map(passage.lemmas_at, (firsts, nouns))):
                firsts, nouns = firsts[kept], nouns[kept]
                lemmas = map(passage.lemmas_at, (firsts, nouns))
                words, own, shared = self._evidence(relation, *lemmas)
                context = _context(passage, firsts, nouns)
                context["ornaments"] = passage.ornaments(self._main)[firsts]
                context["corpus size"] = np.full(len(firsts), size_of(self._references))
                yield options_of(firsts, words, words != "", own, shared, context)

    def advice(self, passage: Passage, place: int, ranked: list[str]) -> Advice | None:
        """Inflect the chosen words, and quote the corpora for each."""
        word, tag = passage.lemma(place), passage.tag(place)
        inflect = passage.language.morphology.inflect
        is_verb = passage.language.tagset.has(tag, "verb")
        relation = "verb-object" if is_verb else "adjective-noun"
        firsts, nouns = pairs_in(passage, relation)
        noun = passage.lemma(nouns[firsts.searchsorted(place)])
        rivals, remedies = self._rivals_of(relation, word, noun), []
        count = int(self._counts(relation, [word], [noun]).sum())
        for rival in ranked:
            forms = (inflect(each.store, rival, tag) for each in self._references)
            particle = rivals.particle(rival, word) if is_verb else None
            usage = rivals.usage(rival, particle, word)
            if usage.count > count and (form := next(filter(None, forms), None)):
                remedies.append(Remedy(f"{form} {particle}" if particle else form, usage))
        kind: Fault = "verb" if is_verb else "adjective"
        return Advice(kind, place, Usage(f"{word} {noun}", count), remedies) if remedies else None

    def _rivals_of(self, relation: str, word: str, noun: str) -> Rivals:
        return self.rivals(relation, noun, self._confusions[relation].rights(word, noun))

    def _counts(self, relation: str, words: list[str], nouns: list[str]) -> Array:
        return np.array([each.counts(relation, words, nouns) for each in self._references])

    def _doubtful(self, relation: str, words: list[str], nouns: list[str]) -> list[int]:
        counts = self._counts(relation, words, nouns)
        uses = sum(e.table.totals(relation, FIRST, e.lemma_ids(words)) for e in self._references)
        needed = np.maximum(counts.sum(axis=0) * _LEAST_LEAD, _LEAST_COUNT)
        is_open = (counts[0] < _ESTABLISHED_COUNT) & (np.asarray(uses) >= _LEAST_COUNT)
        return [
            pair
            for pair, (word, noun) in enumerate(zip(words, nouns, strict=True))
            if self._confusions[relation].rights(word, noun)
            or (is_open[pair] and self.rivals(relation, noun, ()).may_be_meant(word, needed[pair]))
        ]

    def _evidence(
        self, relation: str, written: list[str], nouns: list[str]
    ) -> tuple[Array, Features, Features]:
        """Return each pair's options, their features, and its own."""
        rows, chances = [], np.zeros((len(nouns), _OPTIONS, 5))
        all_rivals = list(map(partial(self._rivals_of, relation), written, nouns))
        confusions = self._confusions[relation]
        for pair, (word, rivals) in enumerate(zip(written, all_rivals, strict=True)):
            found = rivals.chances(word)
            # "long-term" is no mend for "long", but shares its translations.
            counts = rivals.counts * [f"-{word}-" not in f"-{each}-" for each in rivals.words]
            literal_uses = counts * found[1:3].mean(axis=0)
            listed = confusions.counts([word, *rivals.words], nouns[pair])[1:]
            promise = literal_uses + counts / 1000 + (counts > 0) * ((listed[:, :3] > 0) @ _PROMISE)
            best = largest(promise, min(_OPTIONS - 1, (counts > 0).sum()))
            rows.append([word, *(rivals.words[at] for at in best), *[""] * _OPTIONS][:_OPTIONS])
            chances[pair, 1 : len(best) + 1] = np.vstack([found, literal_uses / 100]).T[best]
            chances[pair, 0, -1] = literal_uses.sum() / 100
        language = self._main.store.language
        alike = np.array(list(map(confusions.counts, rows, nouns)))
        own: Features = {
            "listed": alike[..., :3] > 0,
            "listed as always wrong": alike[..., 0] == ALWAYS,
            "like listed faults": np.log1p(alike[..., 1:]) / 2,
            "put as the written word": np.log1p(chances * 1000) / 3,
        }
        classes = self._main.table.lemma_classes.take(self._main.lemma_ids(nouns))
        shared: Features = {
            "word's variety": np.array([self._variety(relation, word) for word in written]),
            "noun's classes": classes[:, None] >> np.arange(len(language.usage.noun_classes)) & 1,
            "is a verb": np.full(len(nouns), relation == "verb-object"),
            "noun's listed uses": _log(np.array([each.listed for each in all_rivals])),
            "noun's best rival": _log(
                np.array([each.counts.max(initial=0) for each in all_rivals])
            ),
        }
        like_nouns = self._likeness("noun").neighbours(nouns)
        for label in ("general", "bitext"):
            # A corpus that the model lacks is one that has none of the words.
            present = [each for each in self._references if each.corpus.label == label]
            reference, lemmas = (*present, self._main)[0], (rows, [[n] for n in nouns], like_nouns)
            ids = (reference.id_rows(each) * len(present) for each in lemmas)
            counted = _counted(reference, relation, *ids)
            for features, found_here in zip((own, shared), counted, strict=True):
                features |= {f"{label} {name}": each for name, each in found_here.items()}
            shared[f"has {label}"] = np.full(len(nouns), len(present))
        vectors = self._likeness(PARTS[relation]).vectors(self._main.id_rows(rows))
        noun_vectors = self._likeness("noun").vectors(self._main.lemma_ids(nouns))
        own["like the written word"] = 3 * (vectors * vectors[:, :1]).sum(axis=2)
        own["like the noun"] = 3 * (vectors * noun_vectors[:, None]).sum(axis=2)
        own["listed with a like noun"] = np.zeros(alike.shape[:2])
        for pair, at in np.argwhere(alike[..., 1]).tolist():
            others = confusions.other_partners(written[pair], rows[pair][at], nouns[pair])
            cosines = self._cosines(self._main.lemma_ids(others), noun_vectors[pair])
            own["listed with a like noun"][pair, at] = 3 * cosines[0]
        usual = (self._usual_nouns(relation, *pair) for pair in zip(written, nouns, strict=True))
        shared["like the word's nouns"] = 3 * np.array([*map(self._cosines, usual, noun_vectors)])
        return np.array(rows, object), own, shared

    def _cosines(self, nouns: Array, vector: Array) -> Array:
        """Return how like a vector the likest of some nouns are: one, a few, and many."""
        cosines = np.append(self._likeness("noun").vectors(nouns) @ vector, np.zeros(_LIKEST[-1]))
        return np.asarray(-np.sort(-cosines).cumsum()[_LIKEST - 1] / _LIKEST)


def pairs_in(passage: Passage, relation: str) -> tuple[Array, Array]:
    """Return the pairs whose first word could be replaced alone, each with its first noun."""
    trees = passage.trees
    firsts, nouns = trees.collocations(relation)
    if relation == "verb-object":
        # A wrong verb can mislead the parser, so the phrase right after a verb is tried first.
        verbs, heads = passage.adjacent_objects()
        firsts, nouns = np.append(verbs, firsts), np.append(heads, nouns)
        inner = trees.dependent(nouns, "nmod")
        is_reached = passage.are(nouns, passage.language.checking.quantities) & (inner > nouns)
        nouns = np.where(is_reached & trees.have(inner, Role.NOUN), inner, nouns)
    order = firsts.argsort(kind="stable")
    firsts, nouns = firsts[order], nouns[order]
    kept = (np.diff(firsts, prepend=0) > 0) & (trees.particles[firsts] == 0)
    kept &= firsts != nouns + 1  # "Something new" and "ten years old" are no choice of word.
    return firsts[kept], nouns[kept]


def _log(counts: Array) -> Array:
    return np.asarray(np.log1p(counts) / 3)


def _usual_nouns(reference: Reference, relation: str, word: str, but: str) -> Array:
    lemmas, counts = reference.table.collocates(relation, FIRST, reference.lemma_id(word))
    usual = lemmas[largest(counts, _USUAL_NOUNS)]
    return np.asarray(usual[usual != reference.lemma_id(but)])


def _variety(reference: Reference, relation: str, word: str) -> tuple[float, float]:
    """Say how freely a word takes nouns: a new one is no surprise after "like" or "afford".

    The figures are the share of its uses that are with a noun seen once, and its nouns' entropy.
    """
    lemma = reference.lemma_ids([word])
    counts = reference.table.collocates(relation, FIRST, lemma.item())[1]
    total = reference.table.totals(relation, FIRST, lemma).item() + 1
    shares = counts / total
    single = 1 - shares.sum()
    return 4 * single, (single * np.log(total) - shares @ np.log(shares)) / 2


def _counted(
    reference: Reference, relation: str, words: Array, nouns: Array, like_nouns: Array
) -> tuple[Features, Features]:
    """Return what one corpus says of each option, and of each place, given lemmas' ids."""
    table = reference.table
    size = table.total(relation) + 1
    counts = table.counts(relation, words, nouns)
    word_totals, word_uses = table.margins(relation, FIRST, words)
    noun_totals, noun_uses = table.margins(relation, SECOND, nouns)
    by_chance = word_totals * noun_totals / size
    with_like = table.counts(relation, words[:, :, None], like_nouns[:, None])
    like_totals = table.totals(relation, SECOND, like_nouns)[:, None]
    # If the word went with this noun as it does with those like it, how often would it be seen?
    like_shares = np.sqrt(with_like / (like_totals + 20)).mean(axis=2) ** 2
    own = {
        "count": _log(counts) * 2,
        "seen": counts > 0,
        "word's total": _log(word_totals),
        "count over chance": np.log((counts + 0.3) / (by_chance + 0.3)) / 2,
        "count by chance": np.log(by_chance + 0.02) / 2,
        "with like nouns": _log(with_like.sum(axis=2)),
        "like nouns seen with": _log((with_like > 0).sum(axis=2)) * 2,
        "likest nouns seen with": (with_like[..., :_NEAREST] > 0).sum(axis=2) / 3,
        "count by like nouns": np.log(like_shares * noun_totals + 0.02) / 2,
    }
    shared = {
        "noun's total": _log(noun_totals),
        "noun's uses": _log(noun_uses),
        "word's uses": _log(word_uses[:, 0]),
        "like nouns' total": _log(like_totals.sum(axis=2)),
        "as two nouns": _log(table.counts("noun-noun", words[:, :1], nouns)),
        "noun as subject": _log(table.counts("subject-verb", nouns, words[:, :1])),
    }
    return own, shared


def _context(passage: Passage, firsts: Array, nouns: Array) -> Features:
    """Return the signs that a pair was misread, or that the words around it call for it."""
    trees, have, everywhere = passage.trees, passage.have, np.arange(len(passage.words))
    between = {name: have(everywhere, name).cumsum() for name in _BETWEEN}
    return {f"{name} between": sums[nouns - 1] > sums[firsts] for name, sums in between.items()} | {
        "passive": nouns < firsts,
        "distance": np.log(abs(nouns - firsts)),
        "capital": passage.are_capitalized(firsts) | passage.are_capitalized(nouns),
        "hyphen": have(firsts - 1, "hyphen") | have(firsts + 1, "hyphen"),
        "auxiliary": passage.are(firsts, passage.language.auxiliaries),
        "gerund": have(firsts, "gerund"),
        "participle": have(firsts, "participle"),
        "graded": have(firsts, "graded"),
        "after an adverb": have(firsts - 1, "adverb"),
        "after a determiner": have(firsts - 1, "determiner", "possessive", "adjective"),
        "plural": have(nouns, "plural"),
        "amount": trees.have(nouns, Role.AMOUNT),
        "before of": trees.have(nouns + 1, Role.PARTITIVE),
        "before a preposition": have(nouns + 1, "preposition"),
        "before a verb": have(nouns + 1, "verb", "modal", "infinitive marker"),
        "before a modifier": have(nouns + 1, "adjective", "noun", "name", "genitive", "hyphen"),
        "complement": trees.dependent(firsts, "xcomp", "ccomp", "iobj") > 0,
        "parsed so": trees.heads(np.maximum(firsts, nouns)) == np.minimum(firsts, nouns),
        "object": trees.are(nouns, "obj"),
        "time or measure": trees.are(nouns, "obl:unmarked"),
        "has a subject": trees.dependent(firsts, "nsubj") > 0,
        "after a preposition": have(firsts - 1, "preposition", "conjunction", "punctuation"),
        "infinitive": have(firsts - 1, "infinitive marker", "modal"),
        "bare noun": nouns == firsts + 1,
        "last in its clause": have(nouns + 1, "punctuation", "untagged", "conjunction"),
        "conjunct": trees.dependent(nouns, "conj") > 0,
    }
