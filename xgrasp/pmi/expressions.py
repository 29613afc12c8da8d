"""The language of `hits`: words, quoted phrases, AND, OR, NOT, NEAR and brackets."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from xgrasp.errors import QueryError

MAX_DEPTH = 32
"""How deep brackets and NOTs may be nested."""

_QUOTES = '"“”'
_TOKEN = re.compile(rf"[{_QUOTES}][^{_QUOTES}]*[{_QUOTES}]?|[()]|[^\s(){_QUOTES}]+")
_OPERATORS = ("AND", "OR", "NOT", "NEAR")
_SHOWN_CHARACTERS = 30
_FAULTS = {
    "unopened-bracket": "this bracket was never opened",
    "unclosed-bracket": "this bracket is never closed",
    "unclosed-quote": "this quote is never closed",
    "empty-quotes": "these quotes are empty",
    "no-operand": "expected a word, a quoted phrase or a bracket",
    "no-operator": "expected AND, OR or NEAR (a phrase needs quotes)",
    "lower-case-operator": "expected AND, OR or NEAR (operators are in capitals)",
    "deep-expression": "the expression is nested over {limit} deep",
    "bad-near-operand": "NEAR joins only words, phrases and OR-groups of them",
}


@dataclass(frozen=True)
class Words:
    """A word, or words that follow one another."""

    text: str

    def __str__(self) -> str:
        # "not" is quoted as in the paper, so that nobody takes it for the operator.
        is_bare = self.text.isalnum() and self.text.upper() not in _OPERATORS
        return self.text if is_bare else '"{}"'.format(re.sub(f"[{_QUOTES}]", "", self.text))


@dataclass(frozen=True)
class Near:
    """One of the phrases in `left` close to one of those in `right`."""

    left: tuple[Words, ...]
    right: tuple[Words, ...]

    def __str__(self) -> str:
        sides = (side[0] if len(side) == 1 else Or(side) for side in (self.left, self.right))
        return " NEAR ".join(map(_bracketed, sides))


@dataclass(frozen=True)
class Not:
    operand: "Expression"

    def __str__(self) -> str:
        return f"NOT {_bracketed(self.operand)}"


@dataclass(frozen=True)
class And:
    operands: tuple["Expression", ...]

    def __str__(self) -> str:
        return " AND ".join(map(_bracketed, self.operands))


@dataclass(frozen=True)
class Or:
    operands: tuple["Expression", ...]

    def __str__(self) -> str:
        return " OR ".join(map(_bracketed, self.operands))


Expression = Words | Near | Not | And | Or


def parse(text: str) -> Expression:
    """Read an expression. NEAR binds most tightly, then NOT, AND and OR."""
    return _Parser(text).whole()


def _bracketed(expression: Expression) -> str:
    return str(expression) if isinstance(expression, Words | Not) else f"({expression})"


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = text
        found = [(match.start(), match[0]) for match in _TOKEN.finditer(text)]
        self._pending = [(len(text), ""), *reversed(found)]
        self._depth = 0

    @property
    def _place(self) -> int:
        return self._pending[-1][0]

    @property
    def _next(self) -> str:
        return self._pending[-1][1]

    def whole(self) -> Expression:
        expression = self._any_of()
        if self._next == ")":
            raise self._fault("unopened-bracket", self._place)
        return expression

    def _take(self, token: str) -> bool:
        if self._next != token:
            return False
        self._pending.pop()
        return True

    def _any_of(self) -> Expression:
        operands = [self._all_of()]
        while self._take("OR"):
            operands.append(self._all_of())
        if self._next not in (")", ""):
            is_operator = self._next.upper() in _OPERATORS
            raise self._fault("lower-case-operator" if is_operator else "no-operator", self._place)
        return Or(tuple(operands)) if len(operands) > 1 else operands[0]

    def _all_of(self) -> Expression:
        operands = [self._negation()]
        while self._take("AND") or self._next == "NOT":
            operands.append(self._negation())
        return And(tuple(operands)) if len(operands) > 1 else operands[0]

    def _negation(self) -> Expression:
        return Not(self._inside(self._negation)) if self._next == "NOT" else self._nearness()

    def _nearness(self) -> Expression:
        left_place, expression = self._place, self._operand()
        while self._take("NEAR"):
            left = self._phrases(expression, left_place)
            right_place = self._place
            expression = Near(left, self._phrases(self._operand(), right_place))
        return expression

    def _operand(self) -> Expression:
        place, token = self._pending[-1]
        if token == "(":
            expression = self._inside(self._any_of)
            if not self._take(")"):
                raise self._fault("unclosed-bracket", place)
            return expression
        if token in ("", ")", *_OPERATORS):
            raise self._fault("no-operand", place)
        if token[0] in _QUOTES and (len(token) == 1 or token[-1] not in _QUOTES):
            raise self._fault("unclosed-quote", place)
        if not (words := token.strip(_QUOTES).strip()):
            raise self._fault("empty-quotes", place)
        self._pending.pop()
        return Words(words)

    def _inside(self, read: Callable[[], Expression]) -> Expression:
        """Pass an opening bracket or a NOT, and read what it governs."""
        if self._depth == MAX_DEPTH:
            raise self._fault("deep-expression", self._place)
        self._pending.pop()
        self._depth += 1
        expression = read()
        self._depth -= 1
        return expression

    def _phrases(self, operand: Expression, place: int) -> tuple[Words, ...]:
        if isinstance(operand, Words):
            return (operand,)
        if not isinstance(operand, Or):
            raise self._fault("bad-near-operand", place)
        return tuple(phrase for each in operand.operands for phrase in self._phrases(each, place))

    def _fault(self, code: str, place: int) -> QueryError:
        before = self._text[max(0, place - _SHOWN_CHARACTERS) : place]
        shown = " ".join(f"{before} >>> {self._text[place : place + _SHOWN_CHARACTERS]}".split())
        wording = _FAULTS[code] + ", at character {place}: {text}"
        return QueryError(code, wording, place=place + 1, text=shown, limit=MAX_DEPTH)
