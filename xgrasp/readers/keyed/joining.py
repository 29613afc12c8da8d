"""Two keyed resources as pairs."""

from collections.abc import Iterator

from xgrasp.readers.bitext.language_tags import tags_in_names
from xgrasp.readers.bitext.orientation import target_comes_first
from xgrasp.readers.bitext.pairs import NoBitextError, Pair, ReadOptions, untranslated
from xgrasp.readers.bitext.tools.localization import Entry, readable, sampled_sides
from xgrasp.readers.documents.paragraphs import check_count
from xgrasp.readers.files.opening import InputFile, Notice
from xgrasp.readers.keyed.formats import is_keyed
from xgrasp.readers.keyed.messages import Message
from xgrasp.readers.keyed.reading import read_messages


def are_keyed(source: InputFile, target: InputFile) -> bool:
    """Say whether twins are joined by key."""
    return is_keyed(source) and is_keyed(target)


def keyed_pairs(
    source: InputFile, target: InputFile, input: str, options: ReadOptions, notice: Notice
) -> Iterator[Pair]:
    """Yield a pair for each key of either file. One that only one of them has is untranslated."""
    name = f"{source.name} with {target.name}"
    ours, theirs = _by_key(source, notice), _by_key(target, notice)
    entries = [
        readable(Entry(each.line or number, each.text, twin.text if twin else ""), options)
        for number, (key, each) in enumerate(ours.items(), 1)
        for twin in [theirs.get(key)]
    ]
    first, second = sampled_sides(entries)
    if not first:
        raise NoBitextError(
            "no-common-keys",
            "{file}: no key has a text in one and its translation in the other",
            file=name,
        )
    order = -1 if target_comes_first(name, first, second, options, notice) else 1
    names = (source.input_name, target.input_name)[::order]
    tags = tags_in_names(names[0], names[1], options.languages)
    for message, entry in zip(ours.values(), entries, strict=True):
        texts = (entry.original, entry.translation)[::order]
        pair = Pair(texts[0], texts[1], input, entry.line, {"key": message.key}, None, tags)
        pair = pair if entry.original else untranslated(input, entry.line)
        pair.is_record = not message.line
        yield pair
    yield from (untranslated(input, 0) for key in theirs if key not in ours)


def _by_key(file: InputFile, notice: Notice) -> dict[tuple[str, tuple[int, ...]], Message]:
    """Of a key that is repeated the last text holds, as it does in the program."""
    messages, characters = {}, 0
    for message in read_messages(file):
        messages[message.key, message.list_sizes] = message
        characters += len(message.key) + len(message.text)
        check_count(file.name, len(messages), characters)
    file.announce_encoding(notice)
    return messages
