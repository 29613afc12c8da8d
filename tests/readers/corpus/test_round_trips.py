"""Any documents, written by a format's standard writer, come back equal."""

import csv
import html
import json
import random

import pytest
import xlsxwriter
from corpus_building import records, tagged

from xgrasp.readers.corpus.conllu import Row, Sentence

PIECES = [
    *["the", "tea", "was", "hot", "and", "she", "drank", "it", "with", "you"] * 3,
    *",;|\t\"'\\#=<>&{}[]_/",
    *['""', '", "', "\n", "\n\n", " ||| ", "text", "1", "NA", "é", "茶", "😀", "\u2028", "id,text"],
]
TAGS = {"the": "DT", "tea": "NN", "was": "VBD", "hot": "JJ", "and": "CC", "she": "PRP", "it": "PRP"}
ODD_WORDS = ["and/or", "a_b", "x|y", "R&D", "<", "#", "é", "茶", "1/2", "@", "_", "/"]


def some_text(chance, most):
    return " ".join(["The", *chance.choices(PIECES, k=chance.randint(0, most)), "end."])


def some_documents(seed, longest=40_000):
    chance = random.Random(seed)
    keys = chance.sample(["id", "text", "genre"], 3)
    documents = [
        {
            "id": f"d{number}",
            "text": some_text(chance, chance.choice([3, 30, 30, 300, longest * (seed % 4 == 0)])),
            "genre": some_text(chance, 2),
        }
        for number in range(chance.choice([1, 2, 5, 12]))
    ]
    return [{key: document[key] for key in keys} for document in documents]


def as_csv(**dialect):
    def write(path, documents):
        with path.open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, list(documents[0]), **dialect)
            writer.writeheader()
            writer.writerows(documents)

    return write


def as_json(arrange, **options):
    return lambda path, documents: path.write_text(
        json.dumps(arrange(documents), **options), encoding="utf-8"
    )


def as_json_lines(path, documents):
    lines = [json.dumps(document, ensure_ascii=False) + "\n" for document in documents]
    path.write_text("".join(lines), encoding="utf-8")


def as_workbook(path, documents):
    """Two sheets, the second with its columns in another order."""
    with xlsxwriter.Workbook(path) as book:
        for part, step in ((documents[:1], 1), (documents[1:], -1)):
            sheet, keys = book.add_worksheet(), list(documents[0])[::step]
            for number, cells in enumerate([keys, *([each[key] for key in keys] for each in part)]):
                sheet.write_row(number, 0, cells)


def by_columns(documents):
    return {key: dict(enumerate(each[key] for each in documents)) for key in documents[0]}


WRITERS = {
    "a.jsonl": as_json_lines,
    "array.json": as_json(list),
    "indented.json": as_json(list, indent=1, sort_keys=True, ensure_ascii=False),
    "splits.json": as_json(lambda each: {"v": 1, "train": each[:1], "more": {"test": each[1:]}}),
    "keyed.json": as_json(lambda documents: {each["id"]: each for each in documents}),
    "pandas.json": as_json(by_columns),
    "excel.csv": as_csv(),
    "unix.csv": as_csv(dialect="unix"),
    "semicolons.csv": as_csv(delimiter=";"),
    "a.tsv": as_csv(dialect="excel-tab"),
}


def read_back(path):
    return [
        {"id": start.name, "text": text, "genre": start.fields.get("genre")}
        for start, text in records(path)
    ]


@pytest.mark.parametrize("name", WRITERS)
def test_raw_documents(tmp_path, name):
    for seed in range(12):
        documents = some_documents(seed)
        WRITERS[name](tmp_path / name, documents)
        assert read_back(tmp_path / name) == documents, seed


@pytest.mark.parametrize("seed", [4, 5])
def test_workbooks(tmp_path, seed):
    documents = some_documents(seed, longest=5000)
    as_workbook(tmp_path / "a.xlsx", documents)
    assert read_back(tmp_path / "a.xlsx") == documents


def as_conllu(name, genre, sentences):
    written = [
        Sentence(
            [], [Row(str(at), word, xpos=TAGS.get(word, "SYM")) for at, word in enumerate(words, 1)]
        )
        for words in sentences
    ]
    return f"# newdoc id = {name}\n# meta::genre = {genre}\n{''.join(map(str, written))}"


def in_elements(token, opening, closing):
    def write(name, genre, sentences):
        start = opening.format(name, html.escape(genre))
        body = ("".join(token(word) for word in words) for words in sentences)
        return start + "".join(f"<s>\n{words}</s>\n" for words in body) + closing

    return write


def inline(separator):
    def write(name, genre, sentences):
        lines = (" ".join(w + separator + TAGS.get(w, "SYM") for w in words) for words in sentences)
        return "\n".join([f'<text id="{name}" genre="{html.escape(genre)}">', *lines, "</text>\n"])

    return write


TAGGED_WRITERS = {
    "conllu": as_conllu,
    "vertical": in_elements(
        lambda word: f"{html.escape(word)}\t{TAGS.get(word, 'SYM')}\n",
        '<doc id="{}" genre="{}">\n',
        "</doc>\n",
    ),
    "bnc": in_elements(
        lambda word: f"<w>{html.escape(word)} </w>",
        '<bncDoc xml:id="{}"><teiHeader><classCode>{}</classCode></teiHeader>\n',
        "</bncDoc>\n",
    ),
    **{f"word{separator}TAG": inline(separator) for separator in "_/|"},
}


@pytest.mark.parametrize("format", TAGGED_WRITERS)
def test_tagged_documents(tmp_path, format, tiny_blocks):
    tiny_blocks()
    for seed in range(8):
        chance = random.Random(seed)
        documents = [
            (
                f"d{number}",
                chance.choice(["news", 'a "b" & c', "x = 'y'"]),
                [
                    ["Tea", *chance.choices([*TAGS] * 6 + ODD_WORDS, k=chance.randint(3, 20))]
                    for _ in range(chance.randint(1, 9))
                ],
            )
            for number in range(chance.randint(1, 6))
        ]
        path, text = tmp_path / "a", "".join(TAGGED_WRITERS[format](*each) for each in documents)
        path.write_text(text, encoding="utf-8")
        tokens, [_, *starts] = tagged(path)
        rows = [[tokens.forms[w] for w in tokens.sentences[at]] for at in range(len(tokens.texts))]
        ends = [sentence for sentence, _ in starts[1:]] + [len(rows)]
        found = [
            (start.name, start.fields["genre"], rows[first:end])
            for (first, start), end in zip(starts, ends, strict=True)
        ]
        assert found == documents, seed
        lines = text.split("\n")
        assert all(start.name in lines[start.line - 1] for _, start in starts), seed
