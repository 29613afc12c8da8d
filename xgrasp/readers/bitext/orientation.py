"""Checking that two sides are in the two languages, and which comes first."""

from xgrasp.errors import DataError
from xgrasp.languages.scripts import LEAST_ENGLISH_SHARE, english_share, letter_of, share_written_in
from xgrasp.readers.bitext.pairs import ReadOptions, wrong_languages
from xgrasp.readers.files.opening import Notice

_MIN_SHARE_IN_LANGUAGE = 0.1


def has_both_languages(first: list[str], second: list[str], options: ReadOptions) -> bool:
    """Say whether two sides are written in the two languages' scripts, in either order."""
    return max(_fit(first, second, options), _fit(second, first, options)) >= _MIN_SHARE_IN_LANGUAGE


def target_comes_first(
    name: str, first: list[str], second: list[str], options: ReadOptions, notice: Notice
) -> bool:
    """Say whether two sides are the wrong way round. Refuse them if they are other languages."""
    if not has_both_languages(first, second, options):
        example = next((pair for pair in zip(first, second, strict=False) if all(pair)), ("", ""))
        error = wrong_languages(name, options, f"it has {example[0][:30]!r}, {example[1][:30]!r}")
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
            f"{name} has {options.tgt_lang} first, so its links may point either way; say which "
            "side they count first with --columns, or with --src-lang and --tgt-lang"
        )
    if swap:
        notice(f"{name} has {options.tgt_lang} first; reading it the other way round.")
    sides = (second, first) if swap else (first, second)
    for texts, language, option in zip(sides, options.languages, ("src", "tgt"), strict=True):
        if language == "en" and _is_foreign_prose(texts):
            notice(f"{name} does not look like English; name its language with --{option}-lang.")
    return swap


def _is_foreign_prose(texts: list[str]) -> bool:
    words = sum(len(text.split()) for text in texts)
    return words > max(200, 6 * len(texts)) and english_share(texts) < 0.01


def _is_reversed(first: list[str], second: list[str], options: ReadOptions) -> bool:
    if letter_of(options.src_lang) is not letter_of(options.tgt_lang):
        return _fit(second, first, options) > 2 * _fit(first, second, options)
    english, other = (first, second) if options.src_lang == "en" else (second, first)
    needed = LEAST_ENGLISH_SHARE + 2 * english_share(english)
    return "en" in options.languages and english_share(other) > needed


def _fit(sources: list[str], targets: list[str], options: ReadOptions) -> float:
    return min(
        share_written_in(sources, options.src_lang, options.tgt_lang),
        share_written_in(targets, options.tgt_lang, options.src_lang),
    )
