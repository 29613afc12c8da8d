"""Answers a synonym question by any of the methods."""

import math
from collections.abc import Sequence
from dataclasses import replace

from xgrasp.errors import ModelError, QueryError
from xgrasp.pmi import pmi_ir
from xgrasp.pmi.hits import HitCounter
from xgrasp.settings import AssociationSettings
from xgrasp.store.snapshot import DEFAULT_LANGUAGE, Snapshot
from xgrasp.store.vectors import ROUNDING_NOISE
from xgrasp.thesaurus.context import Context
from xgrasp.thesaurus.results import Synonym
from xgrasp.thesaurus.senses import Sense
from xgrasp.thesaurus.similarity import Thesaurus
from xgrasp.thesaurus.spaces import Spaces
from xgrasp.thesaurus.term_reader import TermReader

# The powers were fitted to questions made from SemEval-2007, and then rounded down.
_CONTEXT_POWER = 0.8
_SENSE_POWER = 1.5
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
    if settings.method == "best":
        return _by_all_evidence(Thesaurus(snapshot, language), problem, choices, context)
    reader = TermReader(snapshot, language)
    if settings.method == "lsa":
        return _by_lsa(reader, problem, choices)
    return _by_hits(reader, problem, choices, context, settings)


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


def _by_lsa(reader: TermReader, problem: str, choices: Sequence[str]) -> Synonym:
    if "vectors" not in reader.corpus.parts:
        raise ModelError(
            "no-vectors",
            "lsa needs word vectors, and the model has none; `xgrasp index` builds them",
        )
    spaces, terms = Spaces(reader.corpus), reader.question([problem, *choices])
    vectors = {text: spaces.lsa(term) for text, term in terms.items()}
    scores = {each: _denoised(vectors[problem].cosine(vectors[each])) for each in choices}
    return Synonym(problem, _answer(scores), scores, "lsa")


def _by_all_evidence(
    thesaurus: Thesaurus, problem: str, choices: Sequence[str], sentence: str | None
) -> Synonym:
    reader = thesaurus.reader
    terms = reader.question([problem, *choices])
    context = Context(reader, sentence, problem) if sentence else None
    sense = Sense(thesaurus.pivot, context, terms[problem]) if context and thesaurus.pivot else None
    scores, evidence = {}, {}
    for choice in choices:
        found = thesaurus.evidence(terms[problem], terms[choice])
        score = thesaurus.score(found)
        if context:
            found["context"] = context.fit(terms[choice])
            score *= math.exp(_CONTEXT_POWER * found["context"])
        if sense:
            found["sense"] = sense.fit(thesaurus.translations(terms[choice]))
            score *= math.exp(_SENSE_POWER * found["sense"])
        scores[choice] = round(score, _DIGITS)
        evidence[choice] = {name: round(value, _DIGITS) for name, value in found.items()}
    chosen = Synonym(problem, _answer(scores), scores, "best", evidence=evidence)
    note = thesaurus.note
    return replace(chosen, note=note, note_code="without-vectors") if note else chosen


def _denoised(cosine: float) -> float:
    return round(cosine, _DIGITS) if abs(cosine) >= ROUNDING_NOISE else 0.0


def _answer(scores: dict[str, float]) -> str | None:
    highest = max(scores.values())
    leaders = [choice for choice, score in scores.items() if score == highest]
    return leaders[0] if highest > 0 and len(leaders) == 1 else None
