"""A worker's part of reading a bitext: screening, splitting and cutting one batch of pairs."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from alignment.arrays.ragged import Array, Ragged
from xgrasp.build.tokens.bitext.given_links import LinkLines
from xgrasp.build.tokens.token_store import save_shard
from xgrasp.index.hashing import row_keys, scramble
from xgrasp.languages import get_language
from xgrasp.languages.tokens import MAX_SENTENCE_CHARACTERS, Tokens
from xgrasp.readers.bitext.screening import clean_pair, reason_to_skip
from xgrasp.readers.bitext.splitting import split_pair
from xgrasp.settings import TextSettings
from xgrasp.store.tokens import SIDES

_EMPTY_DIGEST = hashlib.blake2b(digest_size=8)


@dataclass(frozen=True)
class CutPairs:
    """What became of a batch. The shard has every piece, those of pairs left out too."""

    folder: Path
    piece_counts: Array
    """How many pieces each pair has in the model; 0 if it is left out."""
    pieces: Array
    """The shard's sentences that are those pieces."""
    fingerprints: Array
    """For each of them, a number that only the same tokens share."""
    links: Ragged | None
    reasons: dict[int, str]
    """Why pairs are left out, by their place in the batch."""


def cut_pairs(
    folder: Path,
    sources: list[str],
    targets: list[str],
    link_lines: LinkLines | None,
    settings: TextSettings,
) -> CutPairs:
    """Write a batch's two shards, `source` and `target`, into `folder`."""
    pieces, owners, reasons = _screen(sources, targets, settings, may_split=link_lines is None)
    sides = [
        get_language(language).analysis.analyze([piece[side] for piece in pieces], settings)
        for side, language in enumerate((settings.src_lang, settings.tgt_lang))
    ]
    for name, tokens in zip(SIDES, sides, strict=True):
        save_shard(folder / name, tokens)

    lengths = np.stack([tokens.sentences.lengths for tokens in sides], axis=1)
    if link_lines is None:
        too_long = lengths.max(axis=1) > settings.max_sentence_length
        reasons |= dict.fromkeys(owners[too_long].tolist(), "too_long")
    # Moses counts the words opposite an empty line as unlinked, which shows in its weights.
    as_moses = settings.tokens == "verbatim" and link_lines is not None
    empty = (lengths == 0).all(axis=1) if as_moses else (lengths == 0).any(axis=1)
    reasons |= dict.fromkeys(owners[empty].tolist(), "empty")
    kept = np.flatnonzero(~np.isin(owners, list(reasons)))

    rows = [_token_numbers(tokens, settings).take(kept) for tokens in sides]
    links = link_lines.parse(owners[kept], lengths[kept]) if link_lines else None
    piece_counts = np.bincount(owners[kept], minlength=len(sources))
    return CutPairs(folder, piece_counts, kept, _fingerprints(rows), links, reasons)


def _screen(
    sources: list[str], targets: list[str], settings: TextSettings, may_split: bool
) -> tuple[list[tuple[str, str]], Array, dict[int, str]]:
    """Return the pieces to cut, the pair that each is from, and why other pairs have none."""
    pieces: list[tuple[str, str]] = []
    owners: list[int] = []
    reasons: dict[int, str] = {}
    filtered = settings.tokens != "verbatim"
    pairs: Iterable[tuple[str, str]] = zip(sources, targets, strict=True)
    if settings.tokens == "raw":
        languages = get_language(settings.src_lang), get_language(settings.tgt_lang)
        pairs = (clean_pair(*pair, *languages) for pair in pairs)
    for index, pair in enumerate(pairs):
        if max(map(len, pair)) > MAX_SENTENCE_CHARACTERS:
            reasons[index] = "too_long"
        elif filtered and (reason := reason_to_skip(*pair, settings)):
            reasons[index] = reason
        else:
            parts = split_pair(*pair, settings) if filtered and may_split else [pair]
            pieces += parts
            owners += [index] * len(parts)
    return pieces, np.array(owners, np.int64), reasons


def _token_numbers(tokens: Tokens, settings: TextSettings) -> Ragged:
    """Replace each token by a digest of its exported text, which is the same in every batch."""
    texts = map(str.lower, tokens.forms) if settings.tokens == "raw" else tokens.forms
    digests = b"".join(map(_digest, texts))
    numbers = np.frombuffer(digests, np.uint64)
    return Ragged(numbers[tokens.sentences.values], tokens.sentences.offsets)


def _digest(text: str) -> bytes:
    digest = _EMPTY_DIGEST.copy()  # Which is quicker than making one.
    digest.update(text.encode())
    return digest.digest()


def _fingerprints(parts: list[Ragged]) -> Array:
    """Hash row `i` of all parts, in which the order of values and of parts matters."""
    fingerprints = np.zeros(len(parts[0]), np.uint64)
    for part in parts:
        keys = row_keys(part.row_numbers(), part.values, len(part), ordered=True)
        fingerprints = scramble(fingerprints) + keys
    return fingerprints
