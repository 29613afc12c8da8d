"""How a result shows itself: briefly at a prompt, and as tables in a notebook."""

from collections.abc import Iterable, Sequence
from dataclasses import fields, is_dataclass
from html import escape
from typing import Any

Span = tuple[int, int]

_REPR_CHARACTERS, _TEXT_CHARACTERS = 300, 60
_ROWS, _NESTED_ITEMS = 20, 3
_CELL = '<td style="text-align:left;vertical-align:top">'
# The drawing of a pair's links, in pixels.
_LETTER, _WIDE_LETTER, _SPACE, _HEIGHT = 8.5, 15, 12, 96


def short_repr(result: Any) -> str:
    """Return a result's class, and as many of its fields as fit in a few lines."""
    shown = []
    for name, value in _fields(result):
        shown.append(f"{name}={_brief(value)}")
        if sum(map(len, shown)) > _REPR_CHARACTERS:
            shown[-1] = "…"
            break
    return f"{type(result).__name__}({', '.join(shown)})"


def as_html(result: Any) -> str:
    """Return a result's plain fields on one line, then a table for each of its lists of rows."""
    facts, tables = [], []
    for name, value in _fields(result):
        if _is_rows(value):
            tables.append(f"<p><b>{name}</b> ({len(value):,})</p>{_table(value)}")
        elif cell := _cell(result, name, value):
            facts.append(f"<b>{name}</b> {cell}")
    return f"<div><p>{' · '.join(facts)}</p>{_drawing(result)}{''.join(tables)}</div>"


def _fields(result: Any) -> list[tuple[str, Any]]:
    return [(field.name, getattr(result, field.name)) for field in fields(result)]


def _is_rows(value: object) -> bool:
    return isinstance(value, tuple | list) and bool(value) and is_dataclass(value[0])


def _brief(value: Any) -> str:
    if _is_rows(value):
        names = ", ".join(_brief(_label(each)) for each in value[:_NESTED_ITEMS])
        return f"<{len(value):,}: {names}{', …' * (len(value) > _NESTED_ITEMS)}>"
    if is_dataclass(value):
        return f"<{type(value).__name__}>"
    text = repr(round(value, 4) if isinstance(value, float) else value)
    return text if len(text) <= _TEXT_CHARACTERS else f"{text[: _TEXT_CHARACTERS - 2]}…{text[-1]}"


def _label(row: Any) -> object:
    """Return what tells a row from its neighbours: as a rule, its first field."""
    own = (getattr(row, name, None) for name in ("phrase", "match"))
    return next(filter(None, own), _fields(row)[0][1])


def _table(rows: Sequence[Any]) -> str:
    cells = [
        {name: _cell(row, name, value) for name, value in _fields(row)} for row in rows[:_ROWS]
    ]
    names = list(dict.fromkeys(name for row in cells for name in row if row[name]))
    head = "".join(f'<th style="text-align:left">{name}</th>' for name in names)
    lines = ["".join(f"{_CELL}{row.get(name, '')}</td>" for name in names) for row in cells]
    if len(rows) > _ROWS:
        lines.append(f"{_CELL}… and {len(rows) - _ROWS:,} more</td>")
    return f"<table><tr>{head}</tr>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"


def _cell(row: Any, name: str, value: Any) -> str:
    """Return a field as HTML. Offsets give nothing, as they are shown by marking their text."""
    if isinstance(value, str):
        marks = getattr(row, "spans" if name == "text" else f"{name}_marks", ())
        return _marked(value, [(0, len(value))] if name == "match" else marks)
    if _is_rows(value):
        return "<br>".join(_cell(row, name, each) for each in value[:_NESTED_ITEMS])
    if is_dataclass(value):
        return _cell(value, *_fields(value)[0])
    if isinstance(value, dict):
        return escape(", ".join(f"{key}={each}" for key, each in value.items()))
    if isinstance(value, tuple | list):
        return escape(", ".join(str(each) for each in value if not isinstance(each, tuple | list)))
    if value is None:
        return ""
    return f"{value:.4g}" if isinstance(value, float) and abs(value) < 1000 else escape(str(value))


def _marked(text: str, spans: Iterable[Span]) -> str:
    pieces, done = [], 0
    for start, end in spans:
        pieces += [escape(text[done:start]), f"<mark>{escape(text[start:end])}</mark>"]
        done = end
    return "".join(pieces) + escape(text[done:])


def _drawing(pair: Any) -> str:
    """Draw an aligned pair as two rows of tokens, with a line for each link."""
    if not isinstance(getattr(pair, "links", None), tuple):
        return ""
    shapes, centres, width = [], [], 0.0
    for side, baseline in (("source", 16), ("target", _HEIGHT - 6)):
        tokens = getattr(pair, side)
        if isinstance(tokens, str):
            tokens = [tokens[start:end] for start, end in getattr(pair, f"{side}_tokens")]
        left, own = 0.0, []
        for token in tokens:
            size = _SPACE + sum(_WIDE_LETTER if each > "\u10ff" else _LETTER for each in token)
            own.append(left + size / 2)
            shapes.append(f'<text x="{own[-1]:.0f}" y="{baseline}">{escape(token)}</text>')
            left += size
        centres.append(own)
        width = max(width, left)
    shapes += [
        f'<line x1="{centres[0][i]:.0f}" y1="22" x2="{centres[1][j]:.0f}" y2="{_HEIGHT - 22}" '
        'stroke="#3b82c4"/>'
        for i, j in pair.links
    ]
    return (
        f'<div style="overflow-x:auto"><svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" '
        f'height="{_HEIGHT}" font-family="monospace" font-size="14" text-anchor="middle" '
        f'fill="currentColor">{"".join(shapes)}</svg></div>'
    )
