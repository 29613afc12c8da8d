"""The same pairs, or the same sentences, saved in each format that xgrasp reads."""

import csv
import json
import zipfile
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import numpy as np
import xlsxwriter
from xopen import xopen

from alignment.arrays.ragged import Array
from xgrasp.store.tokens import TokenStore

Pairs = list[tuple[str, str]]

_SENTENCES_PER_DOCUMENT = 50
_quoted = partial(json.dumps, ensure_ascii=False)


def write_bitexts(pairs: Pairs, folder: Path) -> list[Path]:
    """Save Chinese and English pairs in each format, TSV first."""
    tabbed = "".join(f"{zh}\t{en}\n" for zh, en in pairs)
    records = [_quoted({"zh": zh, "en": en}) for zh, en in pairs]
    escaped = [(escape(zh), escape(en)) for zh, en in pairs]
    tmx = "".join(
        f'<tu><tuv xml:lang="zh"><seg>{zh}</seg></tuv>'
        f'<tuv xml:lang="en"><seg>{en}</seg></tuv></tu>\n'
        for zh, en in escaped
    )
    xliff = "".join(
        f'<trans-unit id="{number}"><source>{zh}</source><target>{en}</target></trans-unit>\n'
        for number, (zh, en) in enumerate(escaped)
    )
    xliff_2 = "".join(
        f"<unit><segment><source>{zh}</source><target>{en}</target></segment></unit>\n"
        for zh, en in escaped
    )
    languages = 'source-language="zh" target-language="en"'
    texts = {
        **dict.fromkeys((f"pairs.tsv{packing}" for packing in ("", ".gz", ".xz", ".zst")), tabbed),
        "pairs.txt": "".join(f"{zh} ||| {en}\n" for zh, en in pairs),
        "pairs.jsonl": "\n".join(records),
        "pairs.json": f"[{','.join(records)}]",
        "pairs.tmx": f"<tmx><body>{tmx}</body></tmx>",
        "pairs.xlf": f'<xliff version="1.2"><file {languages}><body>{xliff}</body></file></xliff>',
        "pairs.2.xlf": f'<xliff version="2.0" trgLang="en"><file>{xliff_2}</file></xliff>',
        "pairs.po": "".join(f"msgid {_quoted(en)}\nmsgstr {_quoted(zh)}\n\n" for zh, en in pairs),
    }
    return [
        *_write_texts(texts, folder),
        *(_write_encoded(tabbed, encoding, folder) for encoding in ("gb18030", "utf-16")),
        _write_twins(pairs, folder / "pairs.zip"),
        *_write_tables(pairs, folder / "pairs"),
    ]


def write_corpora(store: TokenStore, count: int, folder: Path) -> list[Path]:
    """Save a store's first `count` sentences in each format."""
    sentences = [" ".join(text.split()) for text in store.texts.take(np.arange(count))]
    documents = [
        " ".join(sentences[first : first + _SENTENCES_PER_DOCUMENT])
        for first in range(0, count, _SENTENCES_PER_DOCUMENT)
    ]
    records = [_quoted({"text": document}) for document in documents]
    rows = store.sentences(0, count)
    tagged = [_tagged(store, rows[sentence]) for sentence in range(count)]
    conllu = (
        "".join(
            f"{number}\t{form}\t{lemma}\t_\t{tag}\t_\t_\t_\t_\t_\n"
            for number, (form, tag, lemma) in enumerate(words, 1)
        )
        for words in tagged
    )
    vertical = ("".join(map(_vertical_line, words)) for words in tagged)
    # The BNC has other tags, of which one will do for timing.
    bnc = (
        "".join(
            f'<w c5="NN1" hw={quoteattr(lemma)}>{escape(form)} </w>' for form, _, lemma in words
        )
        for words in tagged
    )
    texts = {
        "corpus.txt": "\n\n".join(documents),
        "corpus.jsonl": "\n".join(records),
        "corpus.json": f"[{','.join(records)}]",
        "corpus.conllu": "\n".join(conllu) + "\n",
        "corpus.vrt": "".join(f"<s>\n{lines}</s>\n" for lines in vertical),
        "corpus.xml": f"<bncDoc><wtext><s>{'</s><s>'.join(bnc)}</s></wtext></bncDoc>",
    }
    table = [("id", "text"), *((str(number), text) for number, text in enumerate(documents))]
    return [*_write_texts(texts, folder), *_write_tables(table, folder / "corpus")]


def write_vertical(store: TokenStore, path: Path) -> None:
    """Write a whole store as word, tag and lemma columns, in `<text>` and `<s>` elements."""
    entries = _tagged(store, np.arange(len(store.word_tags)))
    lines = np.array([_vertical_line(entry) for entry in entries], object)
    lines[0] = "</s>\n<s>\n"
    bounds = store.sentence_offsets[store.document_offsets]
    with path.open("w", encoding="utf-8") as file:
        for document, name in enumerate(store.document_names.tolist()):
            body = "".join(lines[store.words[bounds[document] : bounds[document + 1] - 1]].tolist())
            file.write(f"<text id={quoteattr(name)}>\n<s>\n{body}</s>\n</text>\n")


def _tagged(store: TokenStore, words: Array) -> list[tuple[str, str, str]]:
    """Return each word's form, tag and lemma."""
    forms = store.forms.take(store.word_forms[words])
    tags = [store.language.tagset.names[tag] for tag in store.word_tags[words].tolist()]
    return list(zip(forms, tags, store.lemmas.take(store.word_lemmas[words]), strict=True))


def _vertical_line(columns: Iterable[str]) -> str:
    return escape("\t".join(columns)) + "\n"


def _write_texts(texts: dict[str, str], folder: Path) -> list[Path]:
    for name, text in texts.items():
        with xopen(folder / name, "wb", compresslevel=1, threads=0) as file:
            file.write(text.encode())
    return [folder / name for name in texts]


def _write_encoded(text: str, encoding: str, folder: Path) -> Path:
    path = folder / f"pairs.{encoding}.tsv"
    path.write_bytes(text.encode(encoding))
    return path


def _write_twins(pairs: Pairs, path: Path) -> Path:
    """Zip a file for each language, as OPUS does."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for side, language in enumerate(("zh", "en")):
            archive.writestr(f"pairs.{language}", "".join(f"{pair[side]}\n" for pair in pairs))
    return path


def _write_tables(rows: Sequence[Sequence[str]], stem: Path) -> list[Path]:
    paths = [stem.with_suffix(".csv"), stem.with_suffix(".xlsx")]
    with paths[0].open("w", encoding="utf-8", newline="") as table:
        csv.writer(table).writerows(rows)
    with xlsxwriter.Workbook(paths[1]) as workbook:
        sheet = workbook.add_worksheet()
        for number, row in enumerate(rows):
            for column, cell in enumerate(row):
                sheet.write_string(number, column, cell)
    return paths
