"""Chooses the wording in which a dictionary would give a translation: "keep one's promise".

The translation's own uses vote, and so does other text in its language. A wording that wins is one
that occurs. Only a leading verb's ending, an owner and a gap are ever changed.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from xgrasp.translate.cite.text import GAP, UNSEEN, Sightings, Text, Word, Wording
from xgrasp.translate.roles import (
    ADJECTIVE,
    ADVERB,
    ARTICLE,
    COPULA,
    DETERMINER,
    NOUN,
    OTHER,
    PARTICLE,
    POSSESSIVE,
    PREPOSITION,
    REFLEXIVE,
    VERB,
)

# What a vote counts for, beside that of a use which has the wording just as it is cited.
_TEXT_VOTES = 2.0
"""Of all other text together. It has half the votes on an object, where translators slip."""
_CLOSED_GAP = 0.4
_LAST_RESORT = 0.01
_UNCONJUGATED = 0.03
"""Of a participle, for its base form."""
_INFLECTION_VOTES = {"gerund": 0.1, "participle": 0.12, "plural": 0.7}
_LONE_PLURAL_VOTE = 0.15
_BARE_OBJECT = 0.22
"""Translators drop articles: "test theory" is doubted unless this share of text has it so."""
_SMALL_LETTERS = 2.5
"""Titles write any phrase with capitals, so a use without them counts for more."""
_PARTICIPLES_OF_A_STATE = 0.8
"""With this share of participles, a verb is cited as one: "used to", and not "use to"."""
_LITTLE_TEXT = 300_000
"""In fewer tokens, "play a role" may be missing beside "play a key role", and is still cited."""
_BEFORE_NOUNS = (ARTICLE, POSSESSIVE, DETERMINER)
_USUAL_ARTICLE_SHARE, _USUAL_ARTICLE_COUNT = 0.8, 4


class Use(NamedTuple):
    """A translation as one sentence has it, with a gap for the words that are not its own."""

    words: Wording
    count: int  # type: ignore[assignment]
    has_slot: bool = False
    """Whether a gap holds an argument, as in "take … as an example", and not a mere modifier."""
    is_crossed: bool = False
    """Whether the query's first word is translated after its last."""
    article: Word | None = None
    """The article or determiner before it."""


class Citation(NamedTuple):
    """A translation as it is shown."""

    text: str
    words: Wording
    in_bitext: float
    """How often the bitext has its words together, whatever they translate."""
    in_general: float
    as_cited: tuple[float, ...] = 0, 0
    """How often each of the two has it letter for letter, by a sample."""
    participles: float = 0.0
    """The share of its uses whose verb is a participle, as that of "used to" is."""

    @property
    def content(self) -> list[Word]:
        """Its content words, or all its words if it has none."""
        return [word for word in self.words if word.role >= PARTICLE] or list(self.words)

    @property
    def said(self) -> Sequence[Word]:
        """Its words, without articles and owners."""
        return [word for word in self.words if not word.is_optional] or self.words

    @property
    def lemmas(self) -> list[str]:
        """Its lemmas, without articles, owners, "be" and punctuation."""
        return [word.lemma for word in self.said if word.role > COPULA] or [self.words[0].lemma]


def by_word_order(uses: Sequence[Use], text: Text, native: Text | None) -> list[list[Use]]:
    """Group uses by their lemmas in order, commonest first. A passive counts as an active."""
    groups: dict[tuple[str, ...], list[Use]] = defaultdict(list)
    for use in uses:
        turned = _verb_first(use)
        if turned and (
            _is_little(text, native)
            or any(each.total for each in _sightings(turned.words, text, native))
        ):
            use = turned
        groups[skeleton(use.words)].append(use)
    return sorted(groups.values(), key=lambda alike: -sum(use.count for use in alike))


def cite(uses: Sequence[Use], text: Text, native: Text | None) -> Citation:
    """Vote on the articles and endings of some uses that have the same lemmas."""
    seen = _sightings(uses[0].words, text, native)
    elsewhere = (native if native and seen[1].total else text).wordings(skeleton(uses[0].words))

    votes: dict[str, Counter[Wording]] = defaultdict(Counter)
    bare_share = sum(share for words, share in elsewhere.items() if _has_bare_object(words))
    needs_article = elsewhere and bare_share < _BARE_OBJECT
    for words, weight in _ballots(uses, elsewhere, text):
        weight *= _BARE_OBJECT if needs_article and _has_bare_object(words) else 1
        letters = " ".join([word.text for word in words]).lower()
        votes[letters][words] += weight * _preference(words, text)  # type: ignore[assignment]
    cases = max(votes.values(), key=Counter.total)
    words = max(cases, key=lambda each: cases[each] * _SMALL_LETTERS ** each[-1].text.islower())
    words = _with_usual_article(words, uses)
    words = text.in_usual_case(words)
    if _is_little(text, native) and GAP in words and not any(use.has_slot for use in uses):
        words = _closed(words, uses[0].words, text)
    return _counted(text.written(words), words, text, native)._replace(
        participles=_participles(uses)
    )


def cite_as_given(phrase: str, spaced: str, text: Text, native: Text | None) -> Citation:
    """Return a dictionary's wording with its counts. `spaced` has spaces between its words."""
    return _counted(phrase, text.read(spaced), text, native)


def head_of(words: Wording) -> int | None:
    """Return the index of the verb that a phrase begins with, perhaps after an adverb."""
    index = int(len(words) > 1 and words[0].role in (ADVERB, OTHER))
    return index if words[index].role in (VERB, COPULA) else None


def _counted(phrase: str, words: Wording, text: Text, native: Text | None) -> Citation:
    seen, letters = _sightings(words, text, native), [word.text.lower() for word in words]
    as_cited = tuple(
        sum(
            share * sightings.total
            for row, share in sightings.shares.items()
            if [each.word(word).text.lower() for word in row] == letters
        )
        for sightings, each in zip(seen, (text, native or text), strict=True)
    )
    return Citation(phrase, words, seen[0].total, seen[1].total, as_cited)


def _participles(uses: Sequence[Use]) -> float:
    verbs = (use.words[head_of(use.words) or 0] for use in uses)
    counts = [
        use.count for use, verb in zip(uses, verbs, strict=True) if verb.inflection == "participle"
    ]
    return sum(counts) / (sum(use.count for use in uses) + 1)


def _closed(words: Wording, used: Wording, text: Text) -> Wording:
    """Close the gap between a verb and its object, with the article that a use has."""
    gap = words.index(GAP)
    if head_of(words) is None or any(word.role != NOUN for word in words[gap + 1 :]):
        return words
    articles = [word for word in used if word.role == ARTICLE and words[-1].inflection is None][-1:]
    agreeing = text.language.citing.agreeing
    fitted = (each._replace(text=agreeing(each.lemma, words[gap + 1].text)) for each in articles)
    return (*words[:gap], *fitted, *words[gap + 1 :])


def _is_little(text: Text, native: Text | None) -> bool:
    return all(each.store.token_count < _LITTLE_TEXT for each in (text, native or text))


def skeleton(words: Wording) -> tuple[str, ...]:
    """Return the lemmas by which a wording is looked for."""
    said = [word.lemma for word in words if not word.is_optional and word is not GAP]
    return tuple(said or [words[0].lemma])


def _sightings(words: Wording, text: Text, native: Text | None) -> tuple[Sightings, Sightings]:
    lemmas = skeleton(words)
    return text.sightings(lemmas), native.sightings(lemmas) if native else UNSEEN


def _verb_first(use: Use) -> Use | None:
    """Turn "agreement was reached" and "rain is heavy" round, if the query has that order."""
    words = [word for word in use.words if word.role >= PARTICLE]
    count = 1 + (len(words) > 2 and words[-1].role == PARTICLE)
    noun, verb = words[:-count], words[-count:]
    if not (
        use.is_crossed and noun and noun[-1].role == NOUN and verb[0].role in (VERB, ADJECTIVE)
    ):
        return None
    if verb[0].role == VERB:
        verb[0] = verb[0]._replace(inflection="finite")
    return Use((*verb, *filter(None, [use.article]), GAP, *noun), use.count)


def _ballots(
    uses: Sequence[Use], elsewhere: dict[Wording, float], text: Text
) -> Iterator[tuple[Wording, float]]:
    """Yield each wording that may be cited, with its votes."""
    model = [word for word in uses[0].words if not word.is_optional and word is not GAP]
    is_state = _participles(uses) > _PARTICIPLES_OF_A_STATE
    head = head_of(tuple(model)) if model and not is_state else None
    others = {
        words: share for words, share in elsewhere.items() if _has_same_forms(words, model, head)
    }
    is_verb = any(_is_conjugated(words) for words in (*others, *(use.words for use in uses)))
    is_verb &= not is_state
    whole = [(use.words, float(use.count)) for use in uses if GAP not in use.words]
    # A use with a gap votes for the wordings that have its articles, and none in the gap's place.
    closed: dict[tuple[str, ...], float] = defaultdict(float)
    for use in uses:
        if GAP in use.words:
            bare = tuple(word for word in use.words if word.role != ARTICLE or use.has_slot)
            weight = use.count * (1 if use.has_slot else _LAST_RESORT)
            yield from _general_forms(bare, weight, is_verb, text)
            closed[_articles(use.words)] += use.count * _CLOSED_GAP * (not use.has_slot)
    # A phrase without a verb knows best: "in the world" is not mended by "in world affairs".
    is_mended = head is not None or all(word.role >= PARTICLE for word in model) or not whole
    if is_mended and any(not use.has_slot for use in uses):
        votes = max(_TEXT_VOTES, sum(use.count for use in uses) * (head is not None))
        whole += [(words, share * votes) for words, share in others.items()]
    for words, weight in whole:
        yield from _general_forms(words, weight + closed.pop(_articles(words), 0), is_verb, text)


def _has_same_forms(words: Wording, model: list[Word], head: int | None) -> bool:
    """Say whether two wordings differ only in articles, number and the ending of their verb."""
    said = [word for word in words if not word.is_optional]
    return len(said) == len(model) and all(
        word.text == own.text
        or (word.role == own.role and word.text.islower() and (own.role == NOUN or index == head))
        for index, (word, own) in enumerate(zip(said, model, strict=True))
    )


def _articles(words: Wording) -> tuple[str, ...]:
    return tuple(
        ["" if word.role == POSSESSIVE else word.lemma for word in words if word.is_optional]
    )


def _has_bare_object(words: Wording) -> bool:
    is_singular = words[-1].role == NOUN and words[-1].inflection is None
    return is_singular and head_of(words) == 0 and all(word.role >= OTHER for word in words)


def _is_conjugated(words: Wording) -> bool:
    """Say whether a phrase begins with a true verb, unlike "soaking wet" or "revised version"."""
    head = head_of(words)
    if head is None:
        return False
    has_object = any(word.role in _BEFORE_NOUNS for word in words[head + 1 : head + 2])
    return has_object or words[head].inflection in ("base verb", "finite")


def _general_forms(
    words: Wording, weight: float, is_verb: bool, text: Text
) -> Iterator[tuple[Wording, float]]:
    """Yield a wording with its verb in the base form, and "one's" for an owner."""
    citing, usage, head = text.language.citing, text.language.usage, head_of(words)
    general = [words[0]._replace(text=citing.standing_alone(words[0].text))]
    for word in words[1:]:
        if word.role == REFLEXIVE and (head is not None or words[0].role == PREPOSITION):
            slot = next(iter(usage.stand_ins))
            word = word._replace(text=slot, lemma=slot)
        elif word.role == POSSESSIVE and word.is_optional:
            if head is None and words[0].role != PREPOSITION:
                weight *= _CLOSED_GAP
            else:
                word = word._replace(text=usage.owners[0], lemma=usage.owners[0])
        general.append(word)
    if head is not None and is_verb:
        verb = general[head]
        if not _is_conjugated(words):
            yield tuple(general), weight
            weight *= _UNCONJUGATED
        general[head] = verb._replace(text=verb.lemma, inflection="base verb")
    yield tuple(general), weight


def _preference(words: Wording, text: Text) -> float:
    preferences, preference = text.language.citing.preferences, 1.0
    for word in words:
        preference *= preferences.get(word.lemma, 1)
    if (head := head_of(words)) is not None:
        preference *= _INFLECTION_VOTES.get(words[head].inflection or "", 1)
    if words[-1].inflection == "plural":
        preference *= _INFLECTION_VOTES["plural"] if head is not None else _LONE_PLURAL_VOTE
    return preference


def _with_usual_article(words: Wording, uses: Sequence[Use]) -> Wording:
    """Put first an article that nearly every use has: "the same", "a piece of bread"."""
    counts: dict[Word, int] = defaultdict(int)
    for use in uses:
        if use.article and use.words[0].text == words[0].text:
            counts[use.article._replace(text=use.article.text.lower())] += use.count
    least = max(_USUAL_ARTICLE_COUNT, _USUAL_ARTICLE_SHARE * sum(use.count for use in uses))
    usual = [each for each, count in counts.items() if count >= least and each.role == ARTICLE]
    # A subject needs some determiner, whichever it is: "this paper proposes".
    if [word.role for word in words[:2]] == [NOUN, VERB] and sum(counts.values()) >= least:
        usual = [max(counts, key=counts.__getitem__)]
    is_needed = words[-1].role != NOUN or any(word.role <= PREPOSITION for word in words)
    return (*usual, *words) if is_needed else words
