"""Two words that the stored collocations cannot tell apart, compared token by token.

The tables count lemmas as the tagger gave them. They leave out words such as "much" and "many",
merge "fewer" with "few", and give "lay eggs" to "lie" wherever "lay" was taken for its past.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.grasp.collocations import measures
from xgrasp.grasp.examples import Examples
from xgrasp.grasp.results import Contrast
from xgrasp.index.counting import largest, tally
from xgrasp.index.relations import Relations, word_roles
from xgrasp.index.slots import Slot, lemma_slot, spelling_slot
from xgrasp.index.threads import mapped
from xgrasp.index.words import shown_form, shown_keys
from xgrasp.languages.arcs import LABEL_IDS, Role, distances_in, labels_in
from xgrasp.languages.tagset import WordClass
from xgrasp.store.collocations import FIRST, RELATIONS, SECOND
from xgrasp.store.snapshot import Corpus
from xgrasp.store.sorted_keys import values_of
from xgrasp.store.tokens import TokenStore

PREFERENCE = 3
"""A collocate prefers the word with which its share is this many times larger."""

_MODIFIERS: tuple[WordClass, ...] = ("adjective", "adverb", "determiner", "number")
_BY_HEAD = {
    "adjective-noun": (Role.NOUN, ("amod", "det", "nummod")),
    "adverb-verb": (Role.VERB, ("advmod", "xcomp")),
    "adverb-adjective": (Role.ADJECTIVE, ("advmod",)),
}
"""What a modifier's head is in each relation, and the arcs to it: "feel good" is an `xcomp`."""
_USUAL_SHARE, _LEAST_SHARE = 0.25, 0.05
"""The share of a word's uses that makes a class usual for it, and more than a tagger's slip."""
_OWNING = 20
"""A collocate is one word's alone if its other forms have it this many times more often."""
_USES_AT_ONCE = 1 << 14
"""The sentences of so many stay in the processor's cache."""


class Uses(NamedTuple):
    """Where a word stands with a collocate, and a number that tells the collocates apart."""

    own: Array
    others: Array
    collocates: Array

    def take(self, rows: Array) -> "Uses":
        """Return some of the uses."""
        return Uses(*(column[rows] for column in self))


Pairing = tuple[str, tuple[Uses, Uses]]
"""A relation, and each word's uses on one side of it."""


def classes_of(slot: Slot) -> Counter[str]:
    """Count a slot's tokens by their class."""
    store, tagset = slot.store, slot.store.language.tagset
    counts: Counter[str] = Counter()
    for word in slot.words.tolist():
        part = tagset.class_of(tagset.names[store.word_tags[word]], *_MODIFIERS)
        counts[part or ""] += int(store.word_counts[word])
    return +counts


def as_modifiers(store: TokenStore, words: Sequence[str], pos: str | None) -> list[Slot] | None:
    """Return the slots of two modifiers that must be compared as they are written, or else None."""
    tagset, slots = store.language.tagset, [spelling_slot(store, word) for word in words]
    tags = tagset.tags(*(part for part in _MODIFIERS if pos in (None, part)))
    kept = [slot.tagged(tags) for slot in slots]
    if store.arcs is None or words[0].lower() == words[1].lower():
        return None
    shares = [own.count / max(slot.count, 1) for own, slot in zip(kept, slots, strict=True)]
    if not min(shares) or (not pos and (max(shares) < 0.5 or min(shares) < _LEAST_SHARE)):
        return None
    commonest = np.array([each.words[store.word_counts[each.words].argmax()] for each in kept])
    is_listed = word_roles(store)[commonest] & (Role.ADJECTIVE | Role.ADVERB).value != 0
    is_graded = tagset.mask("graded")[store.word_tags[commonest]]
    first, second = (
        {part for part, count in classes_of(each).items() if count >= _USUAL_SHARE * each.count}
        for each in kept
    )
    return None if first & second and is_listed.all() and not is_graded.any() else kept


def modified(slots: Sequence[Slot]) -> Iterator[Pairing]:
    """Yield the words that each of two modifies. Nouns keep their form: much time, many times."""
    store = slots[0].store
    assert store.arcs is not None
    places = [np.asarray(slot.positions(), np.int64) for slot in slots]
    for relation, (role, labels) in _BY_HEAD.items():
        numbers = store.word_lemmas if role == Role.VERB else shown_keys(store)[0]
        found = []
        for own in places:
            arcs = store.arcs.take(own)
            heads = own + distances_in(arcs)
            words = store.words.take(heads)
            kept = np.isin(labels_in(arcs), [LABEL_IDS[each] for each in labels]) & (heads != own)
            kept &= word_roles(store).take(words) & role.value != 0
            found.append(Uses(own, heads, numbers.take(words)).take(kept))
        yield relation, (found[FIRST], found[SECOND])


def shared_spellings(store: TokenStore, lemmas: Sequence[int], pos: str) -> Array:
    """Return the spellings that are forms of both of two lemmas, as "lay" is of lie and lay."""
    forms = (_as_part(store, lemma, pos).words for lemma in lemmas)
    first, second = (store.word_spellings[each[store.word_counts[each] > 0]] for each in forms)
    return np.intersect1d(first, second)


def disentangled(store: TokenStore, lemmas: Sequence[int], pos: str) -> Iterator[Pairing]:
    """Yield two lemmas' pairs. A shared form's go to a word that alone has them elsewhere."""
    shared = shared_spellings(store, lemmas, pos)
    for relation, uses in _uses_of(store, lemmas, pos):
        words = store.words.take(uses.own)
        owners = [store.word_lemmas.take(words) == lemma for lemma in lemmas]
        is_doubtful = np.isin(store.word_spellings.take(words), shared)
        first, second = (
            values_of(*tally(uses.collocates[owner & ~is_doubtful]), uses.collocates)
            for owner in owners
        )
        to_first = is_doubtful & (first > _OWNING * second + 1)
        to_second = is_doubtful & (second > _OWNING * first + 1)
        firsts = uses.take(owners[FIRST] & ~to_second | to_first)
        yield relation, (firsts, uses.take(owners[SECOND] & ~to_first | to_second))


def _uses_of(store: TokenStore, lemmas: Sequence[int], pos: str) -> Iterator[tuple[str, Uses]]:
    """Yield some lemmas' uses on each side of a relation that their part of speech can take."""
    sides = [
        (relation, side)
        for relation in store.language.grammar.relations
        for side in (FIRST, SECOND)
        if RELATIONS[relation][side] == pos
    ]

    def uses_near(places: Array) -> list[Uses]:
        relations, found = Relations(store, places), []
        for relation, side in sides:
            pairs = relations.pairs(relation)
            own, other = (store.word_lemmas.take(store.words.take(each)) for each in pairs)
            own, other = (own, other) if side == FIRST else (other, own)
            found.append(Uses(pairs[side], pairs[1 - side], other).take(np.isin(own, lemmas)))
        return found

    lists = [np.asarray(_as_part(store, lemma, pos).positions(), np.int64) for lemma in lemmas]
    places = np.sort(np.concatenate(lists), kind="stable")
    starts = store.sentence_offsets.take(store.sentence_of(places[_USES_AT_ONCE::_USES_AT_ONCE]))
    blocks = mapped(uses_near, np.split(places, places.searchsorted(starts)), len(places))
    for (relation, _), *parts in zip(sides, *blocks, strict=True):
        yield relation, Uses(*map(np.concatenate, zip(*parts, strict=True)))


def preferences(counts: Array, others: Array, total: int, other_total: int) -> Array:
    """Return how many times larger each collocate's share is with one word than with the other."""
    # Half a count each keeps a collocate that was never seen with a rare word from proving much.
    ratios = (counts + 0.5) / (others + 0.5)
    return np.asarray(ratios * (other_total / max(total, 1) if other_total else PREFERENCE))


class Contrasting(NamedTuple):
    """Two words, with how often each occurs."""

    corpus: Corpus
    names: Sequence[str]
    frequencies: Sequence[int]
    min_count: int
    top: int
    keeps_forms: bool
    """Whether the collocates other than verbs were counted as they are written."""

    def lists(self, pairing: Pairing) -> list[list[Contrast]]:
        """Return the commonest collocates that prefer the first word, the second, and neither."""
        relation, both = pairing
        tallies = [tally(uses.collocates) for uses in both]
        lists: list[list[Contrast]] = [[], [], []]
        for word, uses in enumerate(both):
            collocates, counts = tallies[word]
            others = values_of(*tallies[1 - word], collocates)
            ratios = preferences(counts, others, self.frequencies[word], self.frequencies[1 - word])
            # A shared collocate is described once, by the word that has it less often.
            is_shared = (
                (ratios < PREFERENCE) & (ratios * PREFERENCE > 1) & (counts + word <= others)
            )
            for chosen, wanted in ((lists[word], ratios >= PREFERENCE), (lists[-1], is_shared)):
                rows = (wanted & (counts >= self.min_count)).nonzero()[0]
                for row in rows[largest(counts[rows], self.top)].tolist():
                    alike = uses.take(uses.collocates == collocates[row])
                    chosen.append(self._contrast(relation, word, alike, others.item(row)))
        return lists

    def _contrast(self, relation: str, word: int, uses: Uses, other_count: int) -> Contrast:
        store, examples, name = self.corpus.tokens, Examples(self.corpus), self.names[word]
        words, seen = tally(store.words.take(uses.others))
        partner, count = int(words[seen.argmax()]), len(uses.own)
        lemma, shown = store.lemmas[store.word_lemmas.item(partner)], shown_form(store, partner)
        is_verb = word_roles(store).item(partner) & Role.VERB
        if store.language.fold(shown) != lemma and (is_verb or not self.keeps_forms):
            shown = lemma
        steps = uses.others - uses.own
        leads = 2 * int(np.count_nonzero(steps < 0)) > count
        near = examples.sample((abs(steps) == abs(steps).min()).nonzero()[0], 1)
        firsts, lasts = np.sort([uses.own[near], uses.others[near]], axis=0)
        # Without the tables' totals, all four measures set the pair against the whole text.
        cells = (
            np.array(count),
            np.array(self.frequencies[word]),
            np.array(store.lemma_count(lemma)),
        )
        return Contrast(
            relation,
            shown,
            f"{shown} {name}" if leads else f"{name} {shown}",
            count,
            mi=_rounded(measures.mutual_information(*cells, store.token_count)),
            log_dice=_rounded(measures.log_dice(*cells)),
            log_likelihood=_rounded(measures.log_likelihood(*cells, store.token_count)),
            t_score=_rounded(measures.t_score(*cells, store.token_count)),
            example=examples.best(firsts, lasts, 1)[0],
            collocate_first=leads,
            lemmas=(lemma, name) if leads else (name, lemma),
            first_count=other_count if word == SECOND else count,
            second_count=count if word == SECOND else other_count,
        )


def _rounded(score: Array) -> float:
    return round(float(score), 3)


def _as_part(store: TokenStore, lemma: int, pos: str) -> Slot:
    tagset = store.language.tagset
    return lemma_slot(store, [lemma]).tagged(t for t in tagset.names if tagset.class_of(t) == pos)
