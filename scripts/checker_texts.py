"""Holds correct English back from a model, for `train_checker.py`.

A sentence that a model has is evidence for itself, and the correct text outside the corpora is too
little to show the many ways in which a right wording can be rare.
"""

import json
import random
from pathlib import Path

import xgrasp
from xgrasp.languages import get_language
from xgrasp.readers.files.opening import read_lines

ONE_IN = 8
"""Of the pairs and of the documents, one in so many is held back."""
SENTENCES, TRANSLATED_SENTENCES = 14_000, 70_000
"""The most that are used of each general corpus, and of the bitext."""


def hold_back(data: Path, model: Path) -> dict[str, list[str]]:
    """Build a model of most of the data, and return sentences from the rest of each input.

    The bitext's come first.
    """
    held, kept = {}, []
    for path in data / "bitext" / "general.zh-en.tsv.xz", *sorted(data.glob("english/*.xz")):
        lines = list(read_lines(path))
        rest = lines[::ONE_IN]
        del lines[::ONE_IN]
        kept.append(model.with_name(path.stem))
        kept[-1].write_text("".join(f"{line.rstrip()}\n" for line in lines), encoding="utf-8")
        if kept[-1].suffix == ".tsv":
            texts, most = [line.split("\t")[1].strip() for line in rest], TRANSLATED_SENTENCES
        else:
            split, most = get_language("en").sentences.split, SENTENCES
            texts = [text for line in rest for text in split(json.loads(line)["text"])]
        held[path.stem] = random.Random(0).sample(texts, min(most, len(texts)))
    # The checker reads no phrase table.
    xgrasp.align(kept[0], model, max_phrase_length=1, jobs=1)
    xgrasp.index_corpus(kept[1:], model, jobs=1)
    for path in kept:
        path.unlink()
    return held
