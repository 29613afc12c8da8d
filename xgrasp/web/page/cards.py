"""Exercises as flashcards, in the text file that Anki imports."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from xgrasp.web.page.exercises import Exercise, Sentence

_HEADER = "#separator:tab\n#html:true\n#tags:xgrasp\n"


def anki_bytes(exercises: Iterable[Exercise]) -> bytes:
    """Return one line for each distinct front, as Anki takes a repeated one for the same note."""
    cards: dict[str, str] = {}
    for exercise in exercises:
        cards.setdefault(*map(_side, _card(exercise)))
    return (_HEADER + "".join(f"{front}\t{back}\n" for front, back in cards.items())).encode()


def _card(exercise: Exercise) -> tuple[list[str], list[str]]:
    """Return the lines of the front and of the back. Those that are not `Markup` get escaped."""
    hint, answer, sentence, counterpart = exercise
    if sentence is None:
        return [hint], [answer]
    gapped = "".join("_____" if piece.marked else piece.text for piece in sentence.pieces)
    return [hint, _bold(counterpart) if counterpart else gapped], [answer, _bold(sentence)]


def _bold(sentence: Sentence) -> Markup:
    return Markup().join(
        Markup("<b>{}</b>").format(piece.text) if piece.marked else piece.text
        for piece in sentence.pieces
    )


def _side(lines: Sequence[str]) -> str:
    """Beginning with a tag, a field can be taken for neither a comment nor a formula."""
    html = "".join(Markup("<div>{}</div>").format(line) for line in lines)
    return " ".join(html.split())
