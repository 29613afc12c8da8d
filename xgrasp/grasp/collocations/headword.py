"""Reads the word whose collocations are wanted, which may be a phrasal verb."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from xgrasp.errors import QueryError
from xgrasp.grasp.collocations.compounds import compound_ends
from xgrasp.index.words import (
    COLLOCATING,
    count_in_a_row,
    lemmas_of,
    parts_of_speech,
    query_words,
    shown_lemma,
)
from xgrasp.languages.arcs import distances_in
from xgrasp.results import check_choice
from xgrasp.store.collocations import PHRASAL_VERB, RELATIONS
from xgrasp.store.particles import ParticleTable
from xgrasp.store.snapshot import Corpus, needs_upgrade
from xgrasp.store.tokens import BOUNDARY, TokenStore

_LEAST_PARTICLE_SHARE = 0.1


@dataclass(frozen=True)
class Headword:
    """A lemma, with a phrasal verb's particle. That of a word which the text lacks is 0."""

    lemma: int = BOUNDARY
    particle: int = BOUNDARY
    parts: Counter[str] = field(default_factory=Counter, compare=False)
    """How often the word, as it was typed, has each part of speech."""
    modifiers: tuple[int, ...] = ()
    """The lemmas before `lemma`, in a compound noun that is written as one word."""

    def name(self, store: TokenStore) -> str:
        """Return the lemma, and the particle if there is one."""
        lemmas = filter(None, (*self.modifiers, self.lemma, self.particle))
        return store.language.join(shown_lemma(store, each) for each in lemmas)

    def frequency(self, store: TokenStore, pos: str | None) -> int:
        """Return how often the word, in any form, has a part of speech."""
        if self.particle or self.modifiers:
            return self.parts[pos or ""]
        return parts_of_speech(store, store.lemma_words[self.lemma])[pos or ""]


def allowed_parts(pos: str | None, relation: str | None) -> list[str]:
    """Return the parts of speech that a word may be taken as, refusing what makes no sense."""
    check_choice("part of speech", pos, COLLOCATING)
    check_choice("relation", relation, RELATIONS)
    if pos and relation and pos not in RELATIONS[relation]:
        raise QueryError(
            "pos-not-in-relation",
            "the relation {relation} has no {pos}",
            relation=relation,
            pos=pos,
        )
    return [pos] if pos else list(RELATIONS[relation] if relation else COLLOCATING)


def check_relation(store: TokenStore, relation: str | None) -> None:
    """Refuse a relation that a text's language lacks."""
    own = store.language.grammar.relations
    if relation and relation not in own:
        raise QueryError(
            "relation-not-in-language",
            "the language `{language}` has no relation {relation}; it has {relations}",
            language=store.language.code,
            relation=relation,
            relations=", ".join(own),
        )


def readings(corpus: Corpus, query: str, allowed: list[str]) -> list[Headword]:
    """Return what a typed word can be, likeliest first; at least an empty headword."""
    store, usage = corpus.tokens, corpus.tokens.language.usage
    words = query_words(store, query)
    # A dictionary cites "to play" and "a role".
    if len(words) > 1 and store.language.fold(words[0]) in (*usage.articles, *usage.vague_words):
        words = words[1:]
    if len(words) == 2 and (verbs := _phrasal_verbs(corpus, *words)):
        return verbs
    if len(words) > 1 and not store.language.is_spaced:
        if min(map(len, words)) == 1 and not count_in_a_row(store, words):
            # A word that the text lacks has fallen into its characters.
            return [Headword()]
        if compound := _compound(store, words):
            return [compound]
    if len(words) > 1:
        raise QueryError(
            "one-word", "`{query}` is more than one word; ask for its patterns instead", query=query
        )
    if not words:
        return [Headword()]
    own = store.lemma_id(store.language.fold(words[0]))
    parts = parts_of_speech(store, store.lemma_words[own])
    if 2 * parts["measure"] > parts.total() and "measure" in allowed:
        # 一项 is counted as 项.
        bare = store.lemma_id(store.language.grammar.bare_measure(store.lemmas[own]))
        if bare not in (BOUNDARY, own):
            return [Headword(bare, parts=Counter(measure=parts["measure"]))]
    found = []
    for lemma in dict.fromkeys(filter(None, [*lemmas_of(store, words[0], *allowed), own])):
        forms = store.lemma_words[lemma]
        if lemma != own:
            # An inflected form tells which part of speech is meant.
            spelled = store.words_spelled(words[0])
            forms = spelled[store.word_lemmas[spelled] == lemma]
        found.append(Headword(lemma, parts=parts_of_speech(store, forms)))
    return found or [Headword()]


def _compound(store: TokenStore, words: list[str]) -> Headword | None:
    """Return the noun that some tokens make, unless they are mostly a verb and its object."""
    *modifiers, head = store.lemma_ids(map(store.language.fold, words)).tolist()
    ends = compound_ends(store, [*modifiers, head])
    assert store.arcs is not None
    is_object = distances_in(store.arcs.take(ends)) == -len(modifiers)
    if 2 * np.count_nonzero(is_object) >= len(ends):
        return None
    return Headword(head, parts=Counter(noun=len(ends)), modifiers=tuple(modifiers))


def _phrasal_verbs(corpus: Corpus, verb: str, following: str) -> list[Headword]:
    """Return the phrasal verbs that two words can be, likeliest first."""
    store, table = corpus.tokens, ParticleTable(corpus.parts["collocations"])
    particle = store.lemma_id(store.language.fold(following))
    found = [
        Headword(lemma, particle, Counter(verb=count))
        for lemma in lemmas_of(store, verb, "verb")
        # A preposition is now and then mistaken for a particle: "depend on".
        if (count := table.whole.count(PHRASAL_VERB, lemma, particle))
        > _LEAST_PARTICLE_SHARE * table.whole.count("verb-preposition", lemma, particle)
    ]
    if found and not table.is_stored:
        raise needs_upgrade("phrasal verbs")
    return found
