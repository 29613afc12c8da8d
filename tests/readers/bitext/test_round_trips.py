"""Any pairs that a format's standard writer writes come back equal."""

import csv
import io
import json
import random

import polib
import pytest
import xlsxwriter
from bitext_files import records, save
from lxml import etree

PIECES = [
    *'\t\n",;|\\{[<# ',
    "& ",
    '""',
    "\n\n",
    '"\n',
    '\t"',
    '","',
    "|||",
    "msgstr",
    "\\101",
    "x",
]


def random_pairs(seed, longest):
    """Return pairs with syntax in a few of their cells, in most, or in a long one."""
    chance = random.Random(seed)
    density = chance.choice([0.03, 0.3, 1])

    def text(word):
        size = chance.randrange(1, 6) if chance.random() < density else 0
        inner = "".join(chance.choice([*PIECES, word]) for _ in range(size))
        quote = '"' * (size == 1)
        return f"{quote}{word * 3}{inner}{word * 3}{quote}"

    pairs = [(text("茶"), text("tea")) for _ in range(chance.choice([1, 3, 30]))]
    if seed % 4 == 0:
        filler = chance.choice(["tea ", "tea\n", "tea;\n", 'a\t"tea", b\n'])
        long = "茶" * 9, filler * (longest // len(filler)) + "end"
        pairs.insert(chance.choice([0, len(pairs)]), long)
    return pairs


def delimited(header, **dialect):
    def write(pairs):
        text = io.StringIO()
        rows = [("zh", "en", "id"), *((*pair, "7") for pair in pairs)] if header else pairs
        csv.writer(text, **dialect).writerows(rows)
        return text.getvalue()

    return write


def objects(pairs):
    return [{"zh": zh, "en": en} for zh, en in pairs]


def workbook(pairs):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        for rows in ([("zh", "en"), *pairs[:2]], [("en", "zh"), *(p[::-1] for p in pairs[2:])]):
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return content.getvalue()


def memory(pairs):
    root = etree.Element("tmx")
    for pair in pairs:
        unit = etree.SubElement(root, "tu")
        for language, text in zip(("zh", "en"), pair, strict=True):
            etree.SubElement(etree.SubElement(unit, "tuv", lang=language), "seg").text = text
    return etree.tostring(root, encoding="utf-8")


def xliff(pairs):
    root = etree.Element("xliff", trgLang="zh")
    for zh, en in pairs:
        unit = etree.SubElement(root, "trans-unit")
        etree.SubElement(unit, "source").text = en
        etree.SubElement(unit, "target").text = zh
    return etree.tostring(root, encoding="utf-8")


def catalogue(pairs):
    entries = polib.POFile()
    entries.extend(polib.POEntry(msgid=en, msgstr=zh) for zh, en in pairs)
    return str(entries)


WRITERS = {
    "a.csv": delimited(False),
    "header.csv": delimited(True),
    "semicolons.csv": delimited(True, delimiter=";"),
    "quoted.csv": delimited(False, quoting=csv.QUOTE_ALL),
    "a.tsv": delimited(False, delimiter="\t"),
    "header.tsv": delimited(True, delimiter="\t"),
    "a.json": lambda pairs: json.dumps({"train": objects(pairs[:2]), "test": objects(pairs[2:])}),
    "a.jsonl": lambda pairs: "\n".join(map(json.dumps, objects(pairs))),
    "a.tmx": memory,
    "a.xlf": xliff,
    "a.po": catalogue,
    "a.xlsx": workbook,
}


@pytest.mark.parametrize("name", WRITERS)
def test_what_was_written_comes_back(tmp_path, name):
    # A workbook takes a process to read, and Excel's cells end at 32,767 characters.
    seeds, longest = {"a.xlsx": (2, 30_000), "a.po": (12, 5000)}.get(name, (16, 140_000))
    for seed in range(seeds):
        pairs = random_pairs(seed, longest)
        path = save(tmp_path, name, WRITERS[name](pairs))
        found = records(path, encoding="utf-8")
        assert [(pair.source, pair.target) for pair in found] == pairs, seed
        assert not any(pair.left_out for pair in found), seed
