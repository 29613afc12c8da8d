"""What programs put in their messages and is no word: access keys, placeholders and markup.

Each of these can also be text, so it is removed on the evidence of both sides of a pair.
"""

import re
from itertools import takewhile

from xgrasp.readers.bitext.markup import without_paired_html
from xgrasp.readers.cleaning.lines import GAP

_KEY_IN_BRACKETS = re.compile(r" ?[(（]([_&~])([A-Za-z0-9])[)）]")
"""How Chinese, Japanese and Korean mark an access key: 退出(_X)."""
_MARKERS = {
    marker: re.compile(rf"(?<!{marker}){marker}(?=[^\W_])(?!(?<=&)\w+;)") for marker in "_&~"
}
_MAX_LABEL_CHARACTERS = 120
_ANY_SIGN = re.compile("[_&~%{<]")
_CLOSING_TAG = re.compile(r"</\w+>|<br ?/?>")

_PLACEHOLDER = re.compile(
    r"""
    %\{\w+\} | %[A-Za-z]\w+%(?!\w)
    | (?<!\d) % (?: \d+\$ | \(\w+\) )? [-+\#0']* (?:\d+|\*)? (?:\.(?:\d+|\*))?
      (?: (?:hh?|ll?|[Lzjt])? [sdiufFeEgGxXocprm@] | <\w+> )
    | (?<!\d) %L?\d{1,2} (?![\d.]\d|[A-F])
    | \{\{\ ?[\w.]+\ ?\}\}
    | (?<![A-Za-z}^_\\]) \$? \{ (?: \$?\w[\w.]* | \ \$\w+\ )? (?:![rs])? (?::[^{}\s]{1,12})? \}
    """,
    re.VERBOSE | re.ASCII,
)
_POSITION = re.compile(r"(?<=%)\d+\$")
_KEY = re.compile(
    r"[A-Za-z][A-Za-z\d]++(?:(?:[_.]|::)[A-Za-z\d][A-Za-z\d-]*+)++|[a-z]{2,}+(?:[A-Z][a-z\d]++)++"
)


def without_interface_codes(source: str, target: str) -> tuple[str, str]:
    """Return a pair without the access keys, placeholders and markup that both of its sides show.

    >>> without_interface_codes("删除 %d 个文件(_D)", "_Delete %d files")
    ('删除 … 个文件', 'Delete … files')
    """
    if not (_ANY_SIGN.search(source) and _ANY_SIGN.search(target)):
        return source, target
    if _CLOSING_TAG.search(source) and _CLOSING_TAG.search(target):
        source, target = without_paired_html(source).strip(), without_paired_html(target).strip()
    source, target = without_access_keys(source, target, is_catalogue=False)
    if "://" not in source and not _placeholders(source).isdisjoint(_placeholders(target)):
        return _PLACEHOLDER.sub(GAP, source), _PLACEHOLDER.sub(GAP, target)
    return source, target


def without_own_codes(message: str) -> str:
    """Return a text that is known to be a program's message without its codes.

    >>> without_own_codes("<b>_Delete</b> %d files")
    'Delete … files'
    """
    text, _ = without_access_keys(without_paired_html(message), "", is_catalogue=True)
    return text if "://" in text else _PLACEHOLDER.sub(GAP, text)


def without_access_keys(first: str, second: str, is_catalogue: bool) -> tuple[str, str]:
    """Remove the marks of `E_xit`, `&Copy` and `~Open`. In a catalogue, one side may have none."""
    for own, other, order in ((first, second, 1), (second, first, -1)):
        if key := _KEY_IN_BRACKETS.search(own):
            sides = [_without_bracketed_key(side, key[1], key[2]) for side in (own, other)]
            return (sides[0], sides[1]) if order == 1 else (sides[1], sides[0])
    if max(len(first), len(second)) > _MAX_LABEL_CHARACTERS:
        return first, second
    for marker in _MARKERS:
        if marker in first or marker in second:
            ours, theirs = _only_mark(first, second, marker), _only_mark(second, first, marker)
            are_keys = [mark is not None and _is_in_label(mark) for mark in (ours, theirs)]
            if any(are_keys) if is_catalogue else all(are_keys):
                return _without(first, second, ours), _without(second, first, theirs)
    return first, second


def is_key(text: str) -> bool:
    """Say whether a text is shaped like a program's name for a message: `btn_close`, `saveErr`."""
    return _KEY.fullmatch(text) is not None


def _without_bracketed_key(text: str, marker: str, letter: str) -> str:
    if _KEY_IN_BRACKETS.search(text):
        return _KEY_IN_BRACKETS.sub("", text)
    marks = list(_MARKERS[marker].finditer(text))
    same = [mark for mark in marks if text[mark.end()].lower() == letter.lower()]
    return _without(text, "", same[0] if same else marks[0] if len(marks) == 1 else None)


def _only_mark(text: str, other: str, marker: str) -> re.Match[str] | None:
    """Return a text's one marker, unless the other side has that very word, as with a name."""
    if text.replace(2 * marker, "").count(marker) != 1:
        return None
    mark = _MARKERS[marker].search(text)
    if mark is None:
        return None
    before, after = _around(mark)
    # A label such as `_Server` may be the same in both languages.
    is_name = f"{before}{marker}{after}" in other and (before or not after[:1].isupper())
    return None if is_name else mark


def _around(mark: re.Match[str]) -> tuple[str, str]:
    """Return the letters before and after a marker; those of an unspaced script do not count."""
    before = "".join(takewhile(_has_case, reversed(mark.string[: mark.start()])))[::-1]
    return before, "".join(takewhile(_has_case, mark.string[mark.end() :]))


def _has_case(character: str) -> bool:
    return character.isdigit() or character.lower() != character.upper()


def _is_in_label(mark: re.Match[str]) -> bool:
    """Tell `_Open` and `Pre&view` from `R&D`, `snake_case`, `~5` and `Tom&Jerry`."""
    before, after = _around(mark)
    if not before:
        return after[:1].isalpha() and mark.string[: mark.start()][-1:] in ("", " ", "(")
    return before.istitle() and before.isalpha() and after.isalpha() and after.islower()


def _without(text: str, other: str, mark: re.Match[str] | None) -> str:
    """Remove a marker, and the bracketed letter that some translators repeat it as: 文件(F)."""
    if mark is None:
        for marker in _MARKERS.values():
            if found := marker.search(other):
                return re.sub(rf" ?[(（]{other[found.end()].upper()}[)）](?=\W*$)", "", text)
        return text
    # A label that has an access key doubles the marker where it means the character itself.
    return (text[: mark.start()] + text[mark.end() :]).replace(2 * mark[0], mark[0])


def _placeholders(text: str) -> set[str]:
    return {_POSITION.sub("", found) for found in _PLACEHOLDER.findall(text)}
