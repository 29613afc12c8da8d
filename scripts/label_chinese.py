"""Tag and parse what cut_chinese.py printed with spaCy: model-labelled text to train on.

It needs only spaCy and the model, so it can run in an environment of its own.
"""

import argparse
import json
import re
import sys

import spacy
from spacy.tokens import Doc

# The model's segmenter keeps these whole, but its tagger and parser learned them as two words.
FUSED = re.compile(r"([一二两三四五六七八九十几半])([个种次])|([这那不就也都则正便即而])(是)")


def main() -> None:
    """Read a sentence a line, and print one JSON object for each."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="zh_core_web_md")
    pipeline = spacy.load(parser.parse_args().model, enable=["tok2vec", "tagger", "parser"])

    def document(line: str) -> Doc:
        # The model cuts the text anew, as it parses its own words much better than jieba's.
        words: list[str] = []
        for token in pipeline.make_doc("".join(line.split())):
            fused = FUSED.fullmatch(token.text)
            words += filter(None, fused.groups()) if fused else [token.text]
        starts = [not index for index in range(len(words))]
        return Doc(pipeline.vocab, words, [False] * len(words), sent_starts=starts)

    for parsed in pipeline.pipe(map(document, sys.stdin), batch_size=128):
        labelled = {
            "forms": [token.text for token in parsed],
            "tags": [token.tag_ for token in parsed],
            "heads": [token.head.i for token in parsed],
            "labels": [token.dep_ for token in parsed],
        }
        print(json.dumps(labelled, ensure_ascii=False))


if __name__ == "__main__":
    main()
