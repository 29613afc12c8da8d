"""Which words go together and which mean the same: hit counts, synonyms and similar words."""

from collections.abc import Sequence
from dataclasses import replace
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

_SPARE_WORDS = 2
"""Under `where`, so many times `top` words are found, since those not in the part are dropped."""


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
        text = self._corpus(corpus, lang, where, query)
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
        where: "Where | None" = None,
        lang: str | None = None,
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
        if where and settings.method == "lsa":
            raise QueryError(
                "vectors-of-whole",
                "lsa reads only word vectors, which are made from the whole corpus; choose another "
                "method, or index that part as a model of its own",
            )
        language = self._corpus(lang=lang, query=problem).tokens.language.code
        snapshot = self._snapshot_of(where, lang, problem)
        found = choose_synonym(snapshot, problem, choices, sentence, settings, language)
        if settings.method == "best" and (note := self._vectors_note(language)):
            found = replace(found, note=note, note_code="without-vectors")
        if where and settings.method == "best" and (note := self._unrestricted_note()):
            return replace(found, note=_joined(found.note, note))
        return found

    def similar(
        self,
        word: str,
        *,
        pos: str | None = None,
        top: int = 20,
        lang: str | None = None,
        where: "Where | None" = None,
    ) -> "Similar":
        """Return the words most like a word or phrase, in its commonest part of speech or `pos`."""
        from xgrasp.index.words import shown_name
        from xgrasp.languages.tagset import PARTS_OF_SPEECH
        from xgrasp.thesaurus.results import Similar
        from xgrasp.thesaurus.similarity import ENOUGH_USES, Thesaurus

        check_range("top", top, 1, MAX_SIMILAR)
        check_choice("part of speech", pos, PARTS_OF_SPEECH)
        word = checked_query(word)
        text = self._corpus(lang=lang, query=word).tokens
        thesaurus = Thesaurus(self._snapshot_of(where, lang, word), text.language.code)
        parts = thesaurus.reader.usual_parts(word)
        unrestricted = self._unrestricted_note() if where else None
        part = pos if pos in PARTS_OF_SPEECH else thesaurus.reader.common_part([word])
        found = thesaurus.similar(word, part, _SPARE_WORDS * top if unrestricted else top)
        if unrestricted:
            store = thesaurus.reader.corpus.tokens
            found = [each for each in found if store.lemma_count(store.language.fold(each.word))]
            del found[top:]
        pos = pos or next((each.pos for each in found), next(iter(parts), None))
        uses = thesaurus.reader.frequency(thesaurus.reader.term(word, part))
        doubt = f"`{word}` is seen fewer than {ENOUGH_USES} times, so these are only guesses."
        note = self._vectors_note(text.language.code)
        note = _joined(note, doubt if found and uses < ENOUGH_USES else None, unrestricted)
        found = [replace(each, word=shown_name(text, each.word)) for each in found]
        return Similar(word, pos, found, [part for part in parts if part != pos], note)

    def _vectors_note(self, language: str) -> str | None:
        """Say what is compared if the model has no vectors for a language."""
        corpora = self._snapshot.corpora_in(language)
        if "vectors" in corpora[0].parts:
            return None
        used = "collocates" if corpora[-1].general else "translations, collocates"
        return (
            f"The model has no word vectors, so only {used} and neighbouring words were compared; "
            "`xgrasp index` builds vectors."
        )

    def _unrestricted_note(self) -> str | None:
        """Say which evidence of similarity is stored only for the whole text."""
        snapshot = self._snapshot
        has_vectors = any("vectors" in corpus.parts for corpus in snapshot.generals.values())
        kinds = ["word vectors"] * has_vectors + ["translations"] * bool(snapshot.bitext)
        if not kinds:
            return None
        return (
            "Collocates and neighbouring words were counted in the part, but "
            f"{' and '.join(kinds)} come from all of the model's text."
        )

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
        snapshot = self._snapshot
        conditions = {
            "near": settings.near,
            "exact": settings.exact,
            "use_context": use_context,
            "corpora": [each.label for each in snapshot.corpora or snapshot.all_corpora],
            "vectors": any("vectors" in each.parts for each in snapshot.generals.values()),
        }
        with rereadable(gold) as (path, name):
            return evaluate(single_file(path, name, encoding), ask, conditions)


def _joined(*notes: str | None) -> str | None:
    return " ".join(filter(None, notes)) or None
