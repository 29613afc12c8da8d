"""Checking that two sides are text in the two languages, and which comes first."""

from xgrasp.errors import DataError
from xgrasp.languages import Language
from xgrasp.languages.scripts import LETTER
from xgrasp.readers.bitext.interface_text import is_key
from xgrasp.readers.bitext.pairs import NoBitextError, ReadOptions, wrong_languages
from xgrasp.readers.files.opening import Notice

_MIN_SHARE_IN_LANGUAGE = 0.1


def has_both_languages(first: list[str], second: list[str], options: ReadOptions) -> bool:
    """Say whether two sides are written in the two languages' scripts, in either order."""
    if any(map(_is_numbers, (first, second))):
        return False
    return max(_fit(first, second, options), _fit(second, first, options)) >= _MIN_SHARE_IN_LANGUAGE


def target_comes_first(
    name: str, first: list[str], second: list[str], options: ReadOptions, notice: Notice
) -> bool:
    """Say whether two sides are the wrong way round. Refuse them if they are other languages."""
    if options.tokens == "raw":
        _refuse_keys(name, first, second)
        _refuse_keys(name, second, first)
    if not has_both_languages(first, second, options):
        example = next((pair for pair in zip(first, second, strict=False) if all(pair)), ("", ""))
        error = wrong_languages(name, options, [repr(text[:30]) for text in example])
        if options.tokens == "raw":
            raise error
        notice(f"{error}.")
        return False
    swap = _is_reversed(first, second, options)
    if swap and options.tokens == "verbatim":
        notice(f"{name} has {options.tgt_lang} first; say so with --src-lang and --tgt-lang.")
        return False
    if swap and not options.may_swap:
        raise DataError(
            "target-first",
            "{file} has {target} first, so its links may point either way; say which "
            "side they count first with --columns, or with --src-lang and --tgt-lang",
            file=name,
            target=options.tgt_lang,
        )
    if swap:
        notice(f"{name} has {options.tgt_lang} first; reading it the other way round.")
    sides = (second, first) if swap else (first, second)
    for texts, language, option in zip(sides, options.sides, ("src", "tgt"), strict=True):
        if _is_foreign_prose(texts, language):
            notice(
                f"{name} does not look like {language.code}; "
                f"name its language with --{option}-lang."
            )
    return swap


def _refuse_keys(name: str, texts: list[str], translations: list[str]) -> None:
    """Refuse a program's file for one language, whose other side only names each message."""
    pairs = [pair for pair in zip(texts, translations, strict=False) if all(pair)]
    keys = [text for text, translation in pairs if is_key(text) and text not in translation]
    if 2 * len(keys) > len(pairs):
        raise NoBitextError(
            "keys-for-text",
            "{file} has keys such as {key} where one language's text should be; "
            "give it and the other language's file with --src and --tgt, or their folder",
            file=name,
            key=keys[0][:40],
        )


def _is_numbers(texts: list[str]) -> bool:
    """Say whether a side has hardly any letters, as a column of ids below its label has."""
    filled = list(filter(str.strip, texts))
    return sum(map(bool, map(LETTER.search, filled))) < _MIN_SHARE_IN_LANGUAGE * len(filled)


def _is_foreign_prose(texts: list[str], language: Language) -> bool:
    recognition = language.recognition
    words = sum(len(text.split()) for text in texts)
    is_prose = words > max(200, 6 * len(texts))
    return recognition.knows_words and is_prose and recognition.common_word_share(texts) < 0.01


def _is_reversed(first: list[str], second: list[str], options: ReadOptions) -> bool:
    source, target = (language.recognition for language in options.sides)
    if source.letter is not target.letter:
        return _fit(second, first, options) > 2 * _fit(first, second, options)
    known, own, other = (source, first, second) if source.knows_words else (target, second, first)
    return known.has_common_words(other, beyond=2 * known.common_word_share(own))


def _fit(sources: list[str], targets: list[str], options: ReadOptions) -> float:
    source, target = options.sides
    return min(
        source.recognition.share_written(sources, target),
        target.recognition.share_written(targets, source),
    )
