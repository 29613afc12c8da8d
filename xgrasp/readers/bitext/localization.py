"""What XLIFF and PO share: originals, their translations, and languages declared for them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import tee

from xgrasp.languages.codes import is_known_language, language_code
from xgrasp.readers.bitext.orientation import target_comes_first
from xgrasp.readers.bitext.pairs import (
    NoBitextError,
    Pair,
    ReadOptions,
    Row,
    Untranslated,
    wrong_languages,
)
from xgrasp.readers.bitext.screening import is_name_or_number
from xgrasp.readers.files.opening import InputFile
from xgrasp.readers.tables.table import take_sample


def translated_pairs(
    file: InputFile, entries: Iterable[Row], target_tag: str, options: ReadOptions
) -> Iterator[Pair]:
    """Yield the [original, translation] entries, source language first.

    Tools declare English as the original's language whatever it is, so only the translation's
    language is heeded, and then only where the text does not speak against it.
    """
    name, language = file.name, language_code(target_tag)
    if is_known_language(language) and language not in options.languages:
        raise wrong_languages(name, options, f"it is translated into {target_tag}")
    # Sampling may read far ahead, so entries with no translation give up their text.
    entries, ahead = tee(
        (line, cells if _is_translated(cells[0], cells[1], options) else [])
        for line, cells in entries
    )
    sample = take_sample(entry for entry in ahead if entry[1])
    del ahead  # It would keep every later entry in memory.
    if not sample:
        raise NoBitextError(f"{name} has no translated entries")
    # Where no language is declared, the original is most likely the English side.
    swap = language == options.src_lang if language else options.tgt_lang == "en"
    swap &= options.src_lang != options.tgt_lang
    sources, targets = ([cells[side] for _, cells in sample] for side in (swap, not swap))
    swap ^= target_comes_first(
        name, sources, targets, replace(options, tokens="raw"), lambda _: None
    )
    for line, cells in entries:
        if cells:
            yield Pair(cells[swap], cells[not swap], file.input_name, line)
        else:
            yield Untranslated("", "", file.input_name, line)


def _is_translated(original: str, translation: str, options: ReadOptions) -> bool:
    """Tools leave an entry that awaits translation blank, or fill it with the original."""
    if (
        translation == original
        and options.tokens == "raw"
        and not is_name_or_number(original.strip())
    ):
        return False
    return bool(translation.strip())
