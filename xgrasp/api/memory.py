"""The stored pairs that are nearest to a sentence, as a translation memory gives them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from xgrasp.api.translation import TranslationQueries
from xgrasp.languages import Language, get_language
from xgrasp.languages.codes import language_code
from xgrasp.results import check_range, checked_query
from xgrasp.store.origins import Where

if TYPE_CHECKING:
    from xgrasp.memory.results import Matches
    from xgrasp.readers.files.opening import InputFile

MAX_MATCHES = 100
MAX_SENTENCE_CHARACTERS = 5000
TOP_MATCHES = 5
MIN_SIMILARITY = 0.3


class MemoryQueries(TranslationQueries):
    """Matches in either language of the bitext; the script tells which, unless `lang` does."""

    def match(
        self,
        sentence: str,
        *,
        top: int = TOP_MATCHES,
        min_similarity: float = MIN_SIMILARITY,
        lang: str | None = None,
        where: Where | None = None,
    ) -> "Matches":
        """Return the stored pairs that are nearest to a sentence, with the differences marked."""
        from xgrasp.index.nearest.memory import Memory
        from xgrasp.memory.results import Matches

        check_range("top", top, 1, MAX_MATCHES)
        check_range("min_similarity", min_similarity, 0, 1)
        sentence = checked_query(sentence, MAX_SENTENCE_CHARACTERS)
        bitext, answers = self._snapshot.require_bitext(), []
        for direction in self._translator.directions(sentence, lang and language_code(lang)):
            side = bitext.sides[direction.is_reversed]
            memory = Memory(
                bitext, self._part(side, where) if where else side, direction.characters
            )
            found = memory.nearest(sentence, top, min_similarity)
            answers.append(Matches(sentence, direction.source.language.code, found))
        return max(answers, key=lambda each: each.matches[0].similarity if each.matches else 0)

    def match_file(
        self, path: str | Path, *, lang: str | None = None, **options: Any
    ) -> "Iterator[Matches]":
        """Yield what `match` gives for each sentence of a document or a text file."""
        from xgrasp.readers.bitext.running.texts import split_paragraphs
        from xgrasp.readers.documents.reading import read_paragraphs
        from xgrasp.readers.documents.sides import is_foreign
        from xgrasp.readers.files.opening import rereadable, single_file, unheard

        def sentences(file: "InputFile", language: Language) -> Sequence[str]:
            paragraphs = read_paragraphs(file, language, unheard)
            return split_paragraphs(paragraphs, language).text.sentences

        sides = [side.tokens.language for side in self._snapshot.require_bitext().sides]
        with rereadable(path) as (place, name):
            file = replace(single_file(place, name), languages=tuple(each.code for each in sides))
            found = sentences(file, get_language(lang) if lang else sides[0])
            if not lang and sum(is_foreign(each, sides[0]) for each in found) >= len(found) / 2:
                found = sentences(file, sides[1])
        for sentence in found:
            yield self.match(sentence[:MAX_SENTENCE_CHARACTERS], lang=lang, **options)
