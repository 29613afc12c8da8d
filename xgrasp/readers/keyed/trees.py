"""JSON and YAML, where a message's key is the path to it, as in `menu.file.open`."""

from collections.abc import Iterator
from typing import Any

from xgrasp.languages.codes import is_known_language
from xgrasp.readers.files.json_parsing import MAX_DEPTH, parse_line
from xgrasp.readers.files.opening import InputFile
from xgrasp.readers.keyed.messages import MAX_CHARACTERS, Message, bad_resource

MAX_YAML_CHARACTERS = 4_000_000
MAX_KEY_CHARACTERS = 1000

_TEXT_KEYS = ("message", "defaultMessage", "translation", "string")
_NOTE_KEYS = {"description", "placeholders", "context", "developer_comment", "meaning"}
_ID_KEYS = ("id", "key")


class _Text(str):
    """A string that knows its line."""

    __slots__ = ("line",)
    line: int


def json_messages(file: InputFile) -> Iterator[Message]:
    """Yield each string of a JSON document."""
    try:
        return _messages(file.name, parse_line(file.whole_text(MAX_CHARACTERS)))
    except ValueError as error:
        raise bad_resource(file.name, "JSON", str(error)) from error


def yaml_messages(file: InputFile) -> Iterator[Message]:
    """Yield each scalar as it is written, so that `No` stays a word. Aliases are not followed."""
    import yaml

    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    # Each open collection's items; those of a mapping are its keys and values in turn.
    items: list[list[Any]] = [[]]
    try:
        for event in yaml.parse(file.whole_text(MAX_YAML_CHARACTERS), loader):
            if isinstance(event, yaml.CollectionStartEvent):
                items.append([])
                _check_depth(file.name, len(items))
            elif isinstance(event, yaml.CollectionEndEvent):
                own = items.pop()
                members = zip(own[::2], own[1::2], strict=False)
                is_list = isinstance(event, yaml.SequenceEndEvent)
                items[-1].append(
                    own if is_list else {k: v for k, v in members if isinstance(k, str)}
                )
            elif isinstance(event, yaml.ScalarEvent):
                items[-1].append(text := _Text(event.value))
                text.line = event.start_mark.line + 1 if event.start_mark else 0
            elif isinstance(event, yaml.AliasEvent):
                items[-1].append(None)
    except yaml.YAMLError as error:
        raise bad_resource(
            file.name, "YAML", str(error).replace('in "<unicode string>", ', "at ")
        ) from error
    for document in items[0]:
        yield from _messages(file.name, document)


def _messages(name: str, root: Any) -> Iterator[Message]:
    def walk(value: Any, path: tuple[str, ...], sizes: tuple[int, ...]) -> Iterator[Message]:
        _check_depth(name, len(path))
        if isinstance(value, str):
            if sum(map(len, path)) > MAX_KEY_CHARACTERS + len(path[-1] if path else ""):
                raise bad_resource(
                    name, "as a resource", f"a key is over {MAX_KEY_CHARACTERS:,} long"
                )
            yield Message(".".join(path), str(value), getattr(value, "line", 0), sizes)
        elif isinstance(value, list):
            for number, item in enumerate(value):
                ids = [key for key in _ID_KEYS if isinstance(item, dict) and key in item]
                if ids:
                    own = str(item.pop(ids[0]))
                    yield from walk(item, (*path, own), sizes)
                else:
                    yield from walk(item, (*path, str(number)), (*sizes, len(value)))
        elif isinstance(value, dict):
            # A message may be an object, with notes for the translator beside its text.
            texts = [key for key in value if key not in _NOTE_KEYS]
            if path and len(texts) == 1 and texts[0] in _TEXT_KEYS and "message" not in path[-1:]:
                yield from walk(value[texts[0]], path, sizes)
                return
            for key, member in value.items():
                if not key.startswith("@"):  # Flutter's and MediaWiki's notes
                    yield from walk(member, (*path, key), sizes)

    # Rails puts everything under the language's code.
    if isinstance(root, dict) and len(root) == 1 and is_known_language(key := next(iter(root))):
        root = root[key] if isinstance(root[key], dict) else root
    return walk(root, (), ())


def _check_depth(name: str, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise bad_resource(name, "as a resource", f"it nests past the limit of {MAX_DEPTH} levels")
