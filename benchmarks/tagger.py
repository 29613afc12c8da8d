"""Accuracy and speed of the English annotator, beside plain sacremoses and, if asked, spaCy."""

import argparse
import json
import time
from collections.abc import Callable
from pathlib import Path

from sacremoses import MosesTokenizer

from xgrasp import evaluate_tagger
from xgrasp.languages import get_language
from xgrasp.readers.files.opening import read_lines
from xgrasp.settings import load_settings

SENTENCES_FOR_SLOW_RUNS = 1000


def count_words(texts: list[str]) -> int:
    """Count what stands between spaces."""
    return sum(len(text.split()) for text in texts)


def read_documents(path: Path, words: int) -> list[str]:
    """Return the first documents of a JSON Lines file, about `words` words in all."""
    documents = []
    for line in read_lines(path):
        documents.append(json.loads(line)["text"])
        words -= count_words(documents[-1:])
        if words <= 0:
            break
    return documents


def split(documents: list[str]) -> list[str]:
    """Return the documents' sentences."""
    return [
        sentence
        for document in documents
        for sentence in get_language("en").sentences.split(document)
    ]


def speed(work: Callable[[list[str]], object], texts: list[str]) -> float:
    """Return the words done in a second of CPU, once all is loaded and compiled."""
    work(texts[:1])
    started = time.process_time()
    work(texts)
    return count_words(texts) / (time.process_time() - started)


def measure_speeds(documents: list[str], spacy_annotator: str | None) -> dict[str, float]:
    """Return the speed of each way to do the work, with ours first."""
    analyze = get_language("en").analysis.analyze
    ours, moses = load_settings().text, MosesTokenizer("en")
    few = split(documents)[:SENTENCES_FOR_SLOW_RUNS]
    speeds = {
        "xgrasp, from documents to chunks": speed(
            lambda texts: analyze(split(texts), ours), documents
        ),
        "xgrasp, a sentence a call": speed(
            lambda texts: [analyze([one], ours) for one in texts], few
        ),
        "sacremoses, only tokenizing": speed(lambda texts: list(map(moses.tokenize, texts)), few),
    }
    if spacy_annotator:
        theirs = load_settings({"text": {"annotator": spacy_annotator}}).text
        speeds[spacy_annotator] = speed(lambda texts: analyze(texts, theirs), few)
    return speeds


def main() -> None:
    """Print the figures."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("documents", type=Path, help="JSON Lines with `text`")
    parser.add_argument("gold", type=Path, nargs="*", help="CoNLL-U files")
    parser.add_argument("--words", type=int, default=500_000)
    parser.add_argument("--spacy", metavar="MODEL")
    arguments = parser.parse_args()
    spacy_annotator = arguments.spacy and f"spacy:{arguments.spacy}"
    for gold in arguments.gold:
        for annotator in filter(None, ["builtin", spacy_annotator]):
            score = evaluate_tagger(gold, annotator=annotator)
            lemmas = f", lemmas {score.lemma_accuracy:.2%}" if score.lemma_accuracy else ""
            print(f"{gold.name}, {annotator}: tags {score.tag_accuracy:.2%}{lemmas}")
    speeds = measure_speeds(read_documents(arguments.documents, arguments.words), spacy_annotator)
    ours = next(iter(speeds.values()))
    for name, words in speeds.items():
        print(f"{name:34}{words:>11,.0f} words a CPU second, {ours / words:5.1f} times the time")


if __name__ == "__main__":
    main()
