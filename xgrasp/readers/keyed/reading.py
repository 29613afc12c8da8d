"""A file in any keyed format as a stream of messages."""

import re
from collections.abc import Iterator

from xgrasp.readers.cleaning.lines import GAP
from xgrasp.readers.files.opening import InputFile
from xgrasp.readers.files.other_kinds import require_text
from xgrasp.readers.keyed.formats import keyed_format
from xgrasp.readers.keyed.messages import MAX_CHARACTERS, Message, as_shown, bad_resource, unescaped
from xgrasp.readers.keyed.trees import json_messages, yaml_messages

_QUOTED = r'"(?:[^"\\]++|\\.)*+"'
_BETWEEN = r"(?:\s++|//[^\n]*+|/\*.*?\*/)*+"
_APPLE_SPACE = re.compile(_BETWEEN, re.DOTALL)
_APPLE_ENTRY = re.compile(
    rf"({_QUOTED}|[\w.$:/-]++){_BETWEEN}(?:={_BETWEEN}({_QUOTED}){_BETWEEN})?;", re.DOTALL
)
_BARE_QUOTE = re.compile(r'(\\.)|"')
_SGML = re.compile(
    r"""<doc\s[^<>]*?docid=["']?([^"'<>]*+)|<seg\s+id=["']?(\w++)[^<>]*+>(.*?)(?:</seg>|$)""",
    re.IGNORECASE | re.MULTILINE,
)
_NUMBERED_ARGUMENT = re.compile(r"\{\d")


def read_messages(file: InputFile) -> Iterator[Message]:
    """Yield the messages of a file that `is_keyed`."""
    require_text(file)
    format = keyed_format(file)
    if format == "sgml":
        return _segments(file)
    readers = {
        "json": json_messages,
        "yaml": yaml_messages,
        "android": _android,
        "properties": _properties,
        "strings": _apple,
    }
    return (each._replace(text=as_shown(each.text)) for each in readers[str(format)](file))


def _android(file: InputFile) -> Iterator[Message]:
    from xgrasp.readers.files.safe_xml import elements

    for resource in elements(file, "string", "plurals", "string-array", outermost=True):
        name, items = resource.get("name", ""), resource.findall("item")
        if product := resource.get("product"):
            name += f".{product}"
        sizes = (len(items),) if resource.tag == "string-array" else ()
        for number, item in enumerate(items if resource.tag != "string" else [resource]):
            key = name if item is resource else f"{name}.{item.get('quantity', number)}"
            for placeholder in item.iterfind(".//{*}g"):
                placeholder.text = GAP if "%" in (placeholder.text or "") else placeholder.text
            text = "".join(item.itertext()).strip()
            # A text that starts so refers to another resource.
            if resource.get("translatable") == "false" or text.startswith(("@", "?")):
                text = ""
            yield Message(key, unescaped(_BARE_QUOTE.sub(r"\1", text)), item.sourceline, sizes)


def _properties(file: InputFile) -> Iterator[Message]:
    import javaproperties

    line = 1
    try:
        for entry in javaproperties.parse(file.whole_text(MAX_CHARACTERS)):
            if isinstance(entry, javaproperties.KeyValue):
                # Java's MessageFormat doubles an apostrophe in a message that has arguments.
                is_format = _NUMBERED_ARGUMENT.search(entry.value)
                text = entry.value.replace("''", "'") if is_format else entry.value
                yield Message(entry.key, text, line)
            line += entry.source.count("\n")
    except javaproperties.InvalidUEscapeError as error:
        raise bad_resource(file.name, ".properties", f"line {line}: {error}") from error


def _apple(file: InputFile) -> Iterator[Message]:
    text, position, counted, line = file.whole_text(MAX_CHARACTERS), 0, 0, 1
    while (space := _APPLE_SPACE.match(text, position)) and space.end() < len(text):
        line, counted = line + text.count("\n", counted, space.end()), space.end()
        if not (entry := _APPLE_ENTRY.match(text, counted)):
            raise bad_resource(file.name, ".strings", f'line {line} is not "key" = "text";')
        key, value = (
            unescaped(each[1:-1] if each[0] == '"' else each)
            for each in (entry[1], entry[2] or entry[1])
        )
        yield Message(key, value, line)
        position = entry.end()


def _segments(file: InputFile) -> Iterator[Message]:
    """Read the SGML of WMT's older sets and the XML of IWSLT's. The first is not well formed."""
    document = ""
    for line, text in enumerate(file.lines(), 1):
        for found in _SGML.finditer(text):
            if found[2] is None:
                document = found[1]
            else:
                yield Message(f"{document}.{found[2]}", found[3].strip(), line)
