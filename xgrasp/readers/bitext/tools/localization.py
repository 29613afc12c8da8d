"""What XLIFF, PO and Qt share: originals, their translations, and the languages declared."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import tee
from typing import NamedTuple

from xgrasp.languages.codes import is_known_language, language_code
from xgrasp.readers.bitext.interface_text import is_key, without_access_keys
from xgrasp.readers.bitext.language_tags import declared_tag
from xgrasp.readers.bitext.markup import without_paired_html
from xgrasp.readers.bitext.orientation import target_comes_first
from xgrasp.readers.bitext.pairs import (
    Fields,
    NoBitextError,
    Pair,
    ReadOptions,
    Tags,
    untranslated,
    wrong_languages,
)
from xgrasp.readers.bitext.screening import is_name_or_number
from xgrasp.readers.files.opening import InputFile, unheard
from xgrasp.readers.tables.table import take_sample


class Entry(NamedTuple):
    """An original and its translation, which is blank unless it is finished."""

    line: int
    original: str = ""
    translation: str = ""
    fields: Fields | None = None


def translated_pairs(
    file: InputFile, entries: Iterable[Entry], tags: Tags, options: ReadOptions
) -> Iterator[Pair]:
    """Yield a pair for each entry. `tags` are those of the originals and the translations.

    Tools declare English as the original's language whatever it is, so only the translation's
    language is heeded, and then only where the text does not speak against it.
    """
    language = language_code(tags[1])
    if is_known_language(language) and language not in options.languages:
        raise wrong_languages(file.name, options, [f"translations into {tags[1]}"])
    # Sampling may read far ahead, so entries with no translation give up their text.
    entries, ahead = tee(readable(entry, options) for entry in entries)
    sample = sampled_sides(ahead)
    del ahead  # It would keep every later entry in memory.
    if not sample[0]:
        raise NoBitextError(
            "no-translations",
            "{file} has no translated entries; fuzzy, draft and rejected ones do not count",
            file=file.name,
        )
    # Where no language is declared, the original is most likely in the target language.
    swap = language != options.tgt_lang and options.src_lang != options.tgt_lang
    sources, targets = sample[swap], sample[not swap]
    as_raw = replace(options, tokens="raw")
    swap ^= target_comes_first(file.name, sources, targets, as_raw, unheard)
    declared = (
        declared_tag(tags[swap], options.src_lang),
        declared_tag(tags[not swap], options.tgt_lang),
    )
    for line, original, translation, fields in entries:
        if not original or _stands_for_its_text(original, translation):
            yield untranslated(file.input_name, line)
        elif swap:
            yield Pair(translation, original, file.input_name, line, fields, None, declared)
        else:
            yield Pair(original, translation, file.input_name, line, fields, None, declared)


def readable(entry: Entry, options: ReadOptions) -> Entry:
    """Return an entry as the program's user reads it, or a blank one if it is not translated."""
    line, original, translation, fields = entry
    if not translation.strip():
        return Entry(line)
    if options.tokens != "raw":
        return entry
    original, translation = without_access_keys(
        without_paired_html(original), without_paired_html(translation), is_catalogue=True
    )
    # Tools fill an entry that awaits translation with its original.
    if translation == original and not is_name_or_number(original.strip()):
        return Entry(line)
    return Entry(line, original, translation, fields)


def sampled_sides(entries: Iterable[Entry]) -> tuple[list[str], list[str]]:
    """Return the originals and the translations of the first entries that are not blank."""
    rows = take_sample((0, [each.original, each.translation]) for each in entries if each.original)
    return [cells[0] for _, cells in rows], [cells[1] for _, cells in rows]


def _stands_for_its_text(original: str, translation: str) -> bool:
    """Recognise a key among real originals. One in camel case could be a name."""
    return not original.isalnum() and is_key(original) and original not in translation
