"""The Chinese parser, its relations, and the words that jieba makes of two."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from alignment.arrays.ragged import Array, Ragged
from xgrasp.languages.arcs import LABEL_IDS, Role, distances_in, labels_in, pack_arcs
from xgrasp.languages.chinese.tagset import TAGSET
from xgrasp.languages.generic import grammar

_COUNTING = re.compile(r"[第这那哪每某各该此整]?[一二两三四五六七八九十百千万亿几半数多]*(?=.)")
_GRAMMATICAL_ADVERBS = """
    不 没 没有 未 别 不要 非 也 都 就 还 又 再 才 只 仅 亦 均 皆 则 即 便 却 而 但 并 且 更 最 很
    太 较 已 已经 曾 曾经 将 正 正在 在 仍 仍然 会 要 是 就是 不是 还是 只是 但是 可是 不过 然而
    而且 并且 所以 因此 于是 然后 此外 另外 同时 其中 这么 那么 这样 那样 如此 怎么 怎样 如何
    为什么 是否 是不是 一 到底 究竟 请 应 得 不得 不能 不会 可能 也许 其实 当然 总是 一直 从未
    从来 从不 从没 一下 一边
"""
_QUANTIFIERS = "多 少 许多 很多 不少 其他 其它 所有 一样"
_LONGEST_FUSED = 5


def bare_measure(folded: str) -> str:
    """Return a measure word without the number or the "this" that it was cut with.

    >>> bare_measure("一项"), bare_measure("这两本"), bare_measure("条")
    ('项', '本', '条')
    """
    counting = _COUNTING.match(folded)
    return folded[counting.end() :] if counting else folded


class Grammar(grammar.Grammar):
    """Parses with the weights that `scripts/train_chinese.py` made."""

    weights = Path(__file__).with_name("data") / "parser.npz"
    relations = {  # noqa: RUF012
        "verb-object": "{} {}",
        "subject-verb": "{} {}",
        "verb-preposition": "{} {}",
        "adjective-noun": "{} {}",
        "noun-noun": "{} {}",
        "adverb-verb": "{} {}",
        "adverb-adjective": "{} {}",
        "measure-noun": "一{} {}",
        "coverb-verb": "{} … {}",
        "coverb-adjective": "{} … {}",
        "subject-adjective": "{} {}",
    }
    fuses_words = True
    with_role = {Role.INDEFINITE: "时候 时 些"}  # noqa: RUF012
    without_role = {  # noqa: RUF012
        Role.VERB: "是 为 不是 就是 这是 也是 都是 那是 而是 还是 只是",
        Role.ADJECTIVE: _QUANTIFIERS,
        Role.ADVERB: f"{_QUANTIFIERS} {_GRAMMATICAL_ADVERBS}",
        Role.MEASURE: "些 一些 这些 那些 哪些 某些",
    }

    def parse(self, sentences: Ragged, lemmas: Sequence[str], tags: Array) -> Array:
        """Parse, and then doubt an object that a comma parts from its verb, as few are right."""
        arcs = super().parse(sentences, lemmas, tags)
        commas = np.cumsum((tags == TAGSET.ids[","]).take(sentences.values), dtype=np.int32)
        objects = np.flatnonzero(labels_in(arcs) == LABEL_IDS["obj"])
        parted = objects[commas[objects] != commas[objects + distances_in(arcs[objects])]]
        arcs[parted] = pack_arcs(distances_in(arcs[parted]), np.full(len(parted), LABEL_IDS["dep"]))
        return arcs

    def bare_measure(self, lemma: str) -> str:
        """Return 项 for 一项."""
        return bare_measure(lemma)

    def cuts_before_noun(self, lemma: str) -> Iterator[tuple[str, str]]:
        """Yield each way to cut a word such as 打电话 or 本书 after one or two characters."""
        if len(lemma) <= _LONGEST_FUSED:
            yield from ((lemma[:size], lemma[size:]) for size in (1, 2) if 2 * size <= len(lemma))
