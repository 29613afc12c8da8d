"""`xgrasp compare`."""

import re
from typing import TYPE_CHECKING, Any

import click

from xgrasp.api.display import by_relation
from xgrasp.cli.shared.answering import answer, with_model
from xgrasp.cli.shared.options import (
    corpus_option,
    json_option,
    lang_option,
    pos_option,
    relation_option,
    save_option,
    where_option,
)
from xgrasp.cli.shared.printing import columns_of, notice, padded, plain, say, say_list, styled
from xgrasp.cli.shared.usage_output import corpus_name, found_in, hint
from xgrasp.errors import QueryError

if TYPE_CHECKING:
    from xgrasp.api.model import Model
    from xgrasp.grasp.results import Comparison

_BETWEEN_WORDS = re.compile(r"[,，、]|\t(?:vs\.?\t)?| vs\.? ")


@click.command()
@click.argument("query", nargs=-1, required=True, metavar="WORD WORD")
@pos_option
@relation_option
@click.option("--top", type=int, help="Collocates for each relation and list  [default: 8]")
@corpus_option
@lang_option
@where_option
@json_option
@save_option
@with_model
def compare(model: "Model", query: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Show how two words differ in what goes with them.

    For example: xgrasp compare strong powerful. - reads two words a line.
    """

    def ask(*words: str) -> "Comparison":
        if len(words) != 2:
            raise QueryError("two-words", "give two words to compare, such as: strong, powerful")
        found = model.compare(*words, **options)
        for word, count in zip(found.words, found.counts, strict=True):
            if count and word in found.rare:
                uses = found_in(count, "time", found.corpus, word)
                notice(f"`{word}` occurs only {uses}, so this says little; check its spelling.")
        if not (found.first or found.second or found.both):
            counts = zip(found.words, found.counts, strict=True)
            unused = " and ".join(word for word, count in counts if not count)
            missing = f"uses as {found.pos}" if unused and found.pos else "collocations"
            hint(missing, unused or " ".join(words), found.corpus, "try another --pos or more text")
        return found

    def ask_line(line: str) -> "Comparison":
        return ask(*_words(line))

    answer("\t".join(query), ask_line, _show, as_json, first=[], second=[], both=[])


def _words(line: str) -> list[str]:
    """Split a line at spaces only if nothing else parts it, as a word may be a phrasal verb."""
    words = list(filter(None, map(str.strip, _BETWEEN_WORDS.split(line))))
    return words if len(words) > 1 else line.split()


def _show(found: "Comparison") -> None:
    first, second = found.words
    lists = [(first, found.first), ("both", found.both), (second, found.second)]
    relations = by_relation(found.first + found.both + found.second)
    if relations:
        read = zip(found.lemmas, found.parts_of_speech, strict=True)
        names = " : ".join(f"{styled(lemma or '', bold=True)} ({pos})" for lemma, pos in read)
        uses = ":".join(f"{count:,}" for count in found.counts)
        say(f"{names}: {uses} times in {corpus_name(found.corpus, first)}")
        parts = zip(found.words, found.parts_of_speech, found.usual_parts, strict=True)
        for word, pos, usual in parts:
            if usual != pos:
                say(plain(f"`{word}` is more often used as {usual}; see `xgrasp collocations`."))
    width = max(columns_of(label) for label, _ in lists)
    for relation in relations:
        say()
        totals = ":".join(f"{total:,}" for total in found.totals[relation])
        say(f"{styled(relation, underline=True)} ({totals})")
        for label, entries in lists:
            items = (
                f"{each.collocate} ({each.first_count:,}:{each.second_count:,})"
                for each in entries
                if each.relation == relation
            )
            say_list(f"  {padded(label, width)}  ", items)
