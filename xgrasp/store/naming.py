"""How a model names its inputs and knows them again, with no absolute path in it."""

import os
from collections.abc import Container, Iterator, Sequence
from itertools import count
from pathlib import Path

from xgrasp.system import relative_path

_LOCATION_DIGITS = 16
_NAMES_SHOWN = 3


def free_name(name: str, folders: Sequence[str], taken: Container[str]) -> str:
    """Return `name`, or if that is taken, the name after as few of its folders as will do.

    >>> free_name("tm.tmx", ["home", "clientB"], {"tm.tmx"})
    'clientB/tm.tmx'
    >>> free_name("<stdin>", [], {"<stdin>"})
    '2/<stdin>'
    """

    def names() -> Iterator[str]:
        for first in range(len(folders), 0, -1):
            yield "/".join([*folders[first:], name])
        yield "/".join([*folders, name])
        # The number goes first, because the end of a name tells the file's format.
        yield from (f"{number}/{name}" for number in count(2))

    return next(each for each in names() if each not in taken)


def listed(names: Sequence[str]) -> str:
    """Name some inputs in a few words."""
    shown, others = names[:_NAMES_SHOWN], names[_NAMES_SHOWN:]
    return ", ".join(shown) + (f" and {len(others):,} more" if others else "")


def place_of(path: Path) -> Path:
    """Return where a path leads. A link to a file stays the same place when it is pointed anew."""
    return path.resolve() if path.is_dir() else path.parent.resolve() / path.name


def locations(path: Path, model: Path) -> tuple[str, ...]:
    """Return digests of where a file is: on the machine, and as seen from the model's folder.

    The second still holds when a project is moved as a whole. Both paths are absolute.
    """
    return location(str(path)), location(relative_path(path, model))


def location(path: str) -> str:
    """Return the digest of one way to write a path."""
    import hashlib

    # With slashes, so that a project may be moved from one system to another.
    written = os.path.normpath(path).replace(os.sep, "/")
    return hashlib.sha256(os.fsencode(written)).hexdigest()[:_LOCATION_DIGITS]


def file_digest(path: Path) -> str:
    """Return the SHA-256 of a file."""
    import hashlib

    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
