"""Answers a synonym question by any of the methods."""

from collections.abc import Sequence
from dataclasses import replace

from xgrasp.errors import ModelError, QueryError
from xgrasp.pmi import pmi_ir
from xgrasp.pmi.hits import HitCounter
from xgrasp.pmi.terms import occurrences
from xgrasp.settings import AssociationSettings
from xgrasp.store.snapshot import DEFAULT_LANGUAGE, Snapshot
from xgrasp.store.vectors import ROUNDING_NOISE
from xgrasp.thesaurus.context import Context, Sense
from xgrasp.thesaurus.model import Evidence, fitted, shares
from xgrasp.thesaurus.results import Synonym
from xgrasp.thesaurus.similarity import Thesaurus
from xgrasp.thesaurus.term_reader import TermReader

_LIKELY, _LIKELY_UNTRANSLATED = 0.73, 0.87
"""A sentence chooses only among the words that have this chance of being synonyms."""
_FAR_BEHIND = 4
"""Nor does it choose a word whose log-odds are so far below the best word's."""
_DIGITS = 4


def choose_synonym(
    snapshot: Snapshot,
    problem: str,
    choices: Sequence[str],
    context: str | None,
    settings: AssociationSettings,
    language: str = DEFAULT_LANGUAGE,
) -> Synonym:
    """Score each choice by `settings.method`. Only `score4` and `best` read the context."""
    method, thesaurus = settings.method, Thesaurus(snapshot, language)
    reader, corpora = thesaurus.reader, thesaurus.reader.corpora[: None if method == "best" else 1]
    if method == "best":
        found = _by_all_evidence(thesaurus, problem, choices, context)
    elif method == "lsa":
        found = _by_lsa(thesaurus, problem, choices)
    else:
        found = _by_hits(reader, problem, choices, context, settings)
    unknown = [
        text
        for text, term in reader.question([problem, *choices]).items()
        if not any(len(occurrences(each.tokens, term._replace(part=None), 1)) for each in corpora)
    ]
    corpus = "both" if len(corpora) > 1 else corpora[0].label
    is_ignored = bool(context) and method not in ("best", "score4")
    return replace(found, corpus=corpus, unknown=unknown, context_ignored=is_ignored)


def _by_hits(
    reader: TermReader,
    problem: str,
    choices: Sequence[str],
    context: str | None,
    settings: AssociationSettings,
) -> Synonym:
    counter = HitCounter(reader.corpus.tokens, settings.near, settings.exact)
    word = note = None
    if settings.method == "score4":
        if not context:
            raise QueryError(
                "no-context", "score4 needs a context sentence; give --context, or use score3"
            )
        candidates = Context(reader, context, problem).content_words([problem, *choices])
        if (word := pmi_ir.context_word(counter, problem, candidates)) is None:
            note = f"No word of the context occurs near {problem}, so this is score 3."
    ratios = {each: pmi_ir.ratio(counter, settings.method, problem, each, word) for each in choices}
    scores = {choice: ratio.score for choice, ratio in ratios.items()}
    found = Synonym(problem, _answer(scores), scores, settings.method, word, ratios)
    return replace(found, note=note, note_code="without-context") if note else found


def _by_lsa(thesaurus: Thesaurus, problem: str, choices: Sequence[str]) -> Synonym:
    if not thesaurus.spaces:
        raise ModelError(
            "no-vectors",
            "lsa needs word vectors, and the model has none; `xgrasp index` builds them",
        )
    terms = thesaurus.reader.question([problem, *choices])
    vectors = {text: thesaurus.spaces.lsa(term) for text, term in terms.items()}
    scores = {each: _denoised(vectors[problem].cosine(vectors[each])) for each in choices}
    return Synonym(problem, _answer(scores), scores, "lsa")


def described_choices(
    thesaurus: Thesaurus, problem: str, choices: Sequence[str], sentence: str | None
) -> list[Evidence]:
    """Return the evidence for each choice, with how it suits the sentence if there is one."""
    terms = thesaurus.reader.question([problem, *choices])
    pairs = thesaurus.evidence(terms[problem], [terms[choice] for choice in choices])
    if sentence:
        context = Context(thesaurus.reader, sentence, problem)
        sense = thesaurus.pivot and Sense(thesaurus.pivot, context, terms[problem])
        for choice, pair in zip(choices, pairs, strict=True):
            pair["context"] = context.fit(terms[choice])
            if sense:
                pair["sense"] = sense.fit(thesaurus.kinds["translations"](terms[choice]))
    return pairs


def _by_all_evidence(
    thesaurus: Thesaurus, problem: str, choices: Sequence[str], sentence: str | None
) -> Synonym:
    choices = list(dict.fromkeys(choices))
    pairs = described_choices(thesaurus, problem, choices, sentence)
    # As in `similar`, an opposite is no candidate: "lend" and "borrow" even share a translation.
    is_open = [any(map(pair.get, thesaurus.kinds)) and not pair["antonym"] for pair in pairs]
    chances = fitted("choices").chances(pairs) * is_open
    merits = fitted("choices").log_odds(pairs)
    # Without translations an opposite looks much like a synonym, so more is asked of a choice.
    is_likely = chances >= (_LIKELY if thesaurus.pivot else _LIKELY_UNTRANSLATED)
    is_likely &= merits >= merits.max() - _FAR_BEHIND
    if sentence and is_likely.sum() > 1:
        suits = fitted("in context").log_odds(pairs)[is_likely]
        merits[is_likely] = suits - suits.min() + merits[is_likely].min()
    found = shares(chances, merits)
    scores, evidence = {}, {}
    for choice, pair, chance, share in zip(choices, pairs, chances, found, strict=True):
        scores[choice] = float(f"{share:.{_DIGITS}g}")
        shown = {name: pair[name] for name in pair if "uses" not in name} | {"synonym": chance}
        evidence[choice] = {name: round(float(value), _DIGITS) for name, value in shown.items()}
    return Synonym(problem, _answer(scores), scores, "best", evidence=evidence)


def _denoised(cosine: float) -> float:
    return round(cosine, _DIGITS) if abs(cosine) >= ROUNDING_NOISE else 0.0


def _answer(scores: dict[str, float]) -> str | None:
    highest = max(scores.values())
    leaders = [choice for choice, score in scores.items() if score == highest]
    return leaders[0] if highest > 0 and len(leaders) == 1 else None
