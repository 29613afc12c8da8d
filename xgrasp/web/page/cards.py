"""Each view's result as flashcards, in the text file that Anki imports."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from xgrasp.check.results import Check
from xgrasp.grasp.results import Citation, ClassPattern, Comparison, Concordance, Search
from xgrasp.thesaurus.results import Synonym
from xgrasp.translate.results import Span, Translation
from xgrasp.web.page.lookup import Lookup
from xgrasp.web.page.pieces import marked_pieces

_HEADER = "#separator:tab\n#html:true\n#tags:xgrasp\n"


class Card(NamedTuple):
    """The lines on each side. Those that are not `Markup` are escaped."""

    front: Sequence[str]
    back: Sequence[str]


def anki_bytes(cards: Iterable[Card]) -> bytes:
    """Return one line for each distinct card."""
    lines = dict.fromkeys(f"{_side(card.front)}\t{_side(card.back)}\n" for card in cards)
    return (_HEADER + "".join(lines)).encode()


def of_lookup(found: Lookup) -> Iterator[Card]:
    """Yield a card for each translation that may be imitated, each collocation and each pattern."""
    if translations := found.translations:
        for each in translations.translations:
            if each.usage != "unattested":
                yield _translation(translations.query, each, found.asks_source)
    if sketch := found.sketch:
        for collocation in sketch.collocations:
            yield _gap_fill(sketch.query, collocation.example, collocation.phrase)
    if patterns := found.patterns:
        for pattern in (*patterns.between, *patterns.after, *patterns.before):
            if pattern.citations and not isinstance(pattern, ClassPattern):
                yield _gap_fill(patterns.query, pattern.citations[0], pattern.gloss)


def of_lines(found: Concordance | Search) -> Iterator[Card]:
    """Yield each sentence with its match left out."""
    for line in found.lines:
        span = len(line.left), len(line.left + line.match)
        citation = Citation(line.left + line.match + line.right, (span,), line.document)
        yield _gap_fill(found.query, citation, line.match)


def of_synonym(found: Synonym) -> Iterator[Card]:
    """Yield the question, if it has an answer."""
    if found.answer:
        yield Card([f"{found.problem} ≈ ?", " / ".join(sorted(found.scores))], [found.answer])


def of_comparison(found: Comparison) -> Iterator[Card]:
    """Yield a choice between the two words for each collocate that prefers one."""
    for each in (*found.first, *found.second):
        hint = f"{' / '.join(found.words)} + {each.collocate}"
        yield _gap_fill(hint, each.example, each.phrase)


def of_check(found: Check) -> Iterator[Card]:
    """Yield each doubtful wording, with its best replacement on the back."""
    for each in found.suggestions:
        for better in each.evidence.replacements[:1]:
            example = [_bold(better.example.text, better.example.spans)] if better.example else []
            yield Card([f"✗ {each.evidence.found.phrase}"], [f"✓ {better.phrase}", *example])


def _translation(query: str, translation: Translation, asks_source: bool) -> Card:
    if not translation.examples:
        return Card([query], [translation.text])
    example = translation.examples[0]
    source = _bold(example.source, example.source_marks)
    target = _bold(example.target, example.target_marks)
    asked, answered = (source, target) if asks_source else (target, source)
    return Card([query, asked], [translation.text, answered])


def _gap_fill(hint: str, citation: Citation, answer: str) -> Card:
    pieces = marked_pieces(citation.text, citation.spans)
    gapped = "".join("_____" if piece.marked else piece.text for piece in pieces)
    return Card([hint, gapped], [answer, _bold(citation.text, citation.spans)])


def _bold(text: str, spans: Sequence[Span]) -> Markup:
    return Markup().join(
        Markup("<b>{}</b>").format(piece.text) if piece.marked else piece.text
        for piece in marked_pieces(text, spans)
    )


def _side(lines: Sequence[str]) -> str:
    """Beginning with a tag, a field can be taken for neither a comment nor a formula."""
    html = "".join(Markup("<div>{}</div>").format(line) for line in lines)
    return " ".join(html.split())
