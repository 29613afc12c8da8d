import random
from pathlib import Path

import pytest

from xgrasp.languages import get_language

SAMPLE = Path(__file__).parents[2] / "corpora" / "sample.zh-en.tsv"


@pytest.fixture(scope="session")
def pairs():
    """Pairs of one sentence each, in no order of length or subject."""
    zh, en = get_language("zh").sentences, get_language("en").sentences
    rows = [tuple(line.split("\t")[:2]) for line in SAMPLE.read_text("utf-8").splitlines()]
    rows = [row for row in rows if not zh.starts(row[0]) and not en.starts(row[1])]
    rows = [row for row in rows if row[0][-1] in "。？！" and row[1][-1] in ".?!"]
    return random.Random(0).sample(rows, 300)
