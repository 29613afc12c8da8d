"""Which words go together and which mean the same: hit counts, synonyms and similar words."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from xgrasp.api.base import ModelBase
from xgrasp.errors import QueryError
from xgrasp.results import check_choice, check_range, checked_query

if TYPE_CHECKING:
    from xgrasp.evaluate.results import QuestionsScore, RatingsScore
    from xgrasp.pmi.results import Hits
    from xgrasp.store.origins import Where
    from xgrasp.thesaurus.results import Similar, Synonym

MAX_CHOICES = 50
MAX_SIMILAR = 500


class AssociationQueries(ModelBase):
    """Queries after Turney's PMI-IR. An option left at None has the value in the settings."""

    def hits(
        self,
        expression: str,
        *,
        near: int | None = None,
        exact: bool | None = None,
        corpus: str | None = None,
        lang: str | None = None,
        where: "Where | None" = None,
    ) -> "Hits":
        """Count the documents that satisfy an expression such as `levied NEAR (tax OR duty)`."""
        from xgrasp.pmi.expressions import parse
        from xgrasp.pmi.hits import HitCounter
        from xgrasp.pmi.results import Hits

        query = checked_query(expression)
        settings = self._with("association", near=near, exact=exact).association
        text = self._corpus(corpus, lang, where)
        hits = HitCounter(text.tokens, settings.near, settings.exact).hits(parse(query))
        return Hits(query, hits, text.tokens.document_count, text.label)

    def synonym(
        self,
        problem: str,
        choices: Sequence[str],
        *,
        method: str | None = None,
        context: str | None = None,
        near: int | None = None,
        exact: bool | None = None,
    ) -> "Synonym":
        """Choose the word or phrase that is closest in meaning to `problem`.

        `method` is "best", "lsa", or "score1" to "score4". `context` is a sentence with `problem`.
        """
        from xgrasp.thesaurus.synonyms import choose_synonym

        if isinstance(choices, str) or not 1 <= len(choices) <= MAX_CHOICES:
            raise QueryError(
                "choice-count",
                "give a problem word and a list of 1 to {limit} choices",
                limit=MAX_CHOICES,
            )
        problem, *choices = map(checked_query, (problem, *choices))
        if not (problem and all(choices)):
            raise QueryError("empty-choice", "the problem word or one of the choices is empty")
        settings = self._with("association", method=method, near=near, exact=exact).association
        sentence = checked_query(context or "")
        return choose_synonym(self._snapshot, problem, choices, sentence, settings)

    def similar(self, word: str, *, pos: str | None = None, top: int = 20) -> "Similar":
        """Return the words most like a word or phrase, in its commonest part of speech or `pos`."""
        from xgrasp.languages.tagset import PARTS_OF_SPEECH
        from xgrasp.thesaurus.results import Similar
        from xgrasp.thesaurus.similarity import Thesaurus

        check_range("top", top, 1, MAX_SIMILAR)
        check_choice("part of speech", pos, PARTS_OF_SPEECH)
        word, thesaurus = checked_query(word), Thesaurus(self._snapshot)
        parts = thesaurus.reader.usual_parts(word)
        found = thesaurus.similar(word, pos, top)
        pos = pos or next((each.pos for each in found), next(iter(parts), None))
        note = thesaurus.note or (thesaurus.doubt(word, found[0].pos) if found else None)
        return Similar(word, pos, found, [part for part in parts if part != pos], note)

    def evaluate_synonyms(
        self,
        gold: str | Path,
        *,
        method: str | None = None,
        use_context: bool = True,
        near: int | None = None,
        exact: bool | None = None,
        encoding: str | None = None,
    ) -> "QuestionsScore | RatingsScore":
        """Score a method on a file of synonym questions, or of pairs rated for similarity."""
        from xgrasp.evaluate.synonyms import evaluate
        from xgrasp.readers.files.opening import rereadable, single_file

        def ask(problem: str, choices: Sequence[str], sentence: str | None) -> "Synonym":
            context = sentence if use_context else None
            return self.synonym(
                problem, choices, method=method, context=context, near=near, exact=exact
            )

        settings = self._with("association", method=method, near=near, exact=exact).association
        conditions = {
            "near": settings.near,
            "exact": settings.exact,
            "use_context": use_context,
            "corpora": [corpus.label for corpus in self._snapshot.corpora],
            "vectors": "vectors" in self._snapshot.require_english().parts,
        }
        with rereadable(gold) as (path, name):
            return evaluate(single_file(path, name, encoding), ask, conditions)
