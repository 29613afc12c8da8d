"""How well each candidate suits the sentence that it is wanted for."""

from collections.abc import Sequence

import numpy as np

from xgrasp.errors import QueryError
from xgrasp.pmi.terms import Term
from xgrasp.thesaurus.context import Context
from xgrasp.thesaurus.term_reader import TermReader
from xgrasp.translate.cite.text import GAP
from xgrasp.translate.direction import Direction
from xgrasp.translate.project.candidates import Candidate
from xgrasp.translate.project.windows import Windows
from xgrasp.translate.rank.features import Features
from xgrasp.translate.roles import reads_tags


def context_features(
    direction: Direction, windows: Windows, candidates: Sequence[Candidate], sentence: str
) -> Features:
    """Describe each candidate as the filling of a sentence's gap."""
    if not reads_tags(direction.target):
        raise QueryError(
            "context-not-usable",
            "a context cannot choose among translations into `{language}`",
            language=direction.target.language.code,
        )
    reader = TermReader(direction.snapshot)
    context = Context(reader, sentence)
    fits, resemblances = np.zeros((2, len(candidates)))
    for index, each in enumerate(candidates):
        words = tuple(word.lemma for word in each.citation.words if word is not GAP)
        fits[index] = context.fit(Term(words, None))
        if len(each.uses.rows):
            starts = windows.positions[each.uses.rows, each.uses.kept.argmax(axis=1)]
            scores = context.resemblance(direction.target, Term(words, None), starts)
            resemblances[index] = np.logaddexp.reduce(scores) - np.log(len(scores))
    return {
        "context_fit": fits - np.median(fits),
        "context_like_its_uses": resemblances - np.median(resemblances),
    }
