"""Each view's result as things to practise, from which cards and worksheets are made."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from xgrasp.grasp.results import Citation, Comparison, Concordance, Line, Search
from xgrasp.languages import get_language
from xgrasp.memory.results import Matches, ParallelLine
from xgrasp.thesaurus.results import Synonym
from xgrasp.translate.results import Span, Translation
from xgrasp.web.page.checking import Checked
from xgrasp.web.page.lists import Terms, WordList
from xgrasp.web.page.lookup import Lookup
from xgrasp.web.page.pieces import Piece, marked_pieces


class Sentence(NamedTuple):
    """A text in which some stretches are marked."""

    text: str
    spans: Sequence[Span] = ()

    @property
    def pieces(self) -> list[Piece]:
        """The text, cut at the marks."""
        return list(marked_pieces(self.text, self.spans))


class Exercise(NamedTuple):
    """A question, with a sentence that has its answer marked, and that sentence's counterpart."""

    hint: str
    answer: str
    sentence: Sentence | None = None
    counterpart: Sentence | None = None

    @property
    def key(self) -> str:
        """What fills the sentence's gaps, or else the answer."""
        pieces = self.sentence.pieces if self.sentence else []
        return " … ".join(piece.text for piece in pieces if piece.marked) or self.answer


def of_lookup(found: Lookup) -> Iterator[Exercise]:
    """Yield the translations, collocations and patterns, but none of a wording to avoid."""
    if (translations := found.translations) and not found.is_to_avoid(found.language):
        query = translations.corrected or translations.query
        listed = [(query, each) for each in translations.translations]
        listed += [(part.query, each) for part in translations.parts for each in part.translations]
        for asked, each in listed:
            if each.usage != "unattested":
                yield from _translated(asked, each, found.asks_source, each is found.chosen)
        for entry in translations.entries if not listed else ():
            yield Exercise(query, "; ".join(entry.definitions))
    if (sketch := found.sketch) and not found.is_to_avoid(found.language):
        for each_pair in sketch.found.collocations:
            yield Exercise(sketch.found.query, each_pair.phrase, _cited(each_pair.example))
    if (usage := found.usage) and not found.is_to_avoid(usage.scope.language):
        # The words that were asked for are the hint, so the gap is the word that they take.
        for main in usage.patterns.main:
            for citation, word in product(main.citations, main.pattern.split(" + ")[1:2]):
                own = usage.words.split().count(word)
                if sentence := _only(_cited(citation), word, own, usage.scope.language):
                    yield Exercise(usage.words, main.pattern, sentence)


def of_lines(found: Concordance | Search) -> Iterator[Exercise]:
    """Yield each sentence, with its match as the answer."""
    for line in found.lines:
        hint = line.translation if isinstance(line, ParallelLine) else found.query
        yield Exercise(hint, line.match, _lined(line))


def of_matches(found: Matches) -> Iterator[Exercise]:
    """Yield each stored pair, to be translated."""
    for each in found.matches:
        yield Exercise(each.source, each.target)


def of_synonym(found: Synonym) -> Iterator[Exercise]:
    """Yield the question, if it has an answer."""
    if found.answer:
        yield Exercise(f"{found.problem} ≈ {' / '.join(sorted(found.scores))}?", found.answer)


def of_comparison(found: Comparison) -> Iterator[Exercise]:
    """Yield a choice between the two words for each collocate that prefers one, in turn."""
    ranked = [*enumerate(found.first), *enumerate(found.second)]
    for _, each in sorted(ranked, key=lambda pair: pair[0]):
        hint = f"{' / '.join(found.words)} + {each.collocate}"
        yield Exercise(hint, each.phrase, _cited(each.example))


def of_check(checked: Checked) -> Iterator[Exercise]:
    """Yield each wording that the writer agreed to change, with the chosen replacement."""
    for each, pick, _ in checked.choices:
        if pick:
            better = each.evidence.replacements[pick - 1]
            sentence = _cited(better.example) if better.example else None
            yield Exercise(f"✗ {each.evidence.found.phrase}", better.phrase, sentence)


def of_word_list(listed: WordList) -> Iterator[Exercise]:
    """Yield each item in a sentence, with its first letter as the hint."""
    for each in listed.found.items:
        line = listed.lines.get(each.text)
        yield Exercise(f"{each.text[0]}…", each.text, _lined(line) if line else None)


def of_terms(terms: Terms) -> Iterator[Exercise]:
    """Yield each term, to be translated."""
    for each in terms.found.terms:
        target = _with(each.target, each.target_example)
        yield Exercise(each.source, each.target, target, _with(each.source, each.source_example))


def _translated(
    query: str, translation: Translation, asks_source: bool, is_chosen: bool
) -> Iterator[Exercise]:
    """The chosen translation is practised with every example that is shown, another with one."""
    if not translation.examples:
        yield Exercise(query, translation.text)
    for example in translation.examples[: None if is_chosen else 1]:
        source = Sentence(example.source, example.source_marks)
        target = Sentence(example.target, example.target_marks)
        sides = (target, source) if asks_source else (source, target)
        yield Exercise(query, translation.text, *sides)


def _cited(citation: Citation) -> Sentence:
    return Sentence(citation.text, citation.spans)


def _lined(line: Line) -> Sentence:
    span = len(line.left), len(line.left + line.match)
    return Sentence(line.left + line.match + line.right, [span])


def _only(sentence: Sentence, word: str, skipped: int, code: str) -> Sentence | None:
    """Mark just one word of a match, if it has that, passing over its first few uses."""
    edge = r"\b" if get_language(code).is_spaced else ""
    wanted = re.compile(edge + re.escape(word) + edge)
    spans = [
        found.span()
        for start, end in sentence.spans
        for found in wanted.finditer(sentence.text, start, end)
    ]
    return sentence._replace(spans=[spans[skipped]]) if len(spans) > skipped else None


def _with(words: str, text: str) -> Sentence:
    found = re.finditer(re.escape(words), text, re.IGNORECASE)
    return Sentence(text, [each.span() for each in found])
