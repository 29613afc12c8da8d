"""What XLIFF and PO share: originals, their translations, and languages declared for them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from xgrasp.readers.bitext import NoBitextError, Pair, ReadOptions, Row, wrong_languages
from xgrasp.readers.columns import take_sample
from xgrasp.readers.language_codes import is_known_language, language_code
from xgrasp.readers.opening import Notice
from xgrasp.readers.orientation import target_comes_first


def translated_pairs(
    name: str, entries: Iterable[Row], target_tag: str, options: ReadOptions, notice: Notice
) -> Iterator[Pair]:
    """Yield the [original, translation] entries that have a translation, source language first.

    Tools declare English as the original's language whatever it is, so only the translation's
    language is heeded, and then only where the text does not speak against it.
    """
    language = language_code(target_tag)
    if is_known_language(language) and language not in options.languages:
        raise wrong_languages(name, options, f"it is translated into {target_tag}")
    rows = _translated(name, entries, notice)
    sample = take_sample(rows)
    swap = language == options.src_lang != options.tgt_lang
    sources, targets = ([cells[side] for _, cells in sample] for side in (swap, not swap))
    swap ^= target_comes_first(
        name, sources, targets, replace(options, tokens="raw"), lambda _: None
    )
    for line, cells in chain(sample, rows):
        yield Pair(cells[swap], cells[not swap], name, line)


def _translated(name: str, entries: Iterable[Row], notice: Notice) -> Iterator[Row]:
    translated = untranslated = 0
    for line, cells in entries:
        if cells[1].strip():
            translated += 1
            yield line, cells
        else:
            untranslated += 1
    if not translated:
        raise NoBitextError(f"{name} has no translated entries")
    if untranslated:
        notice(f"{name}: untranslated and fuzzy entries are passed over ({untranslated:,}).")
