"""Brings spaCy's Chinese trees to our tags and labels, and from its tokens to jieba's."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate, groupby
from pathlib import Path

from parser_examples import Node, Tree

from xgrasp.languages.chinese.folding import fold
from xgrasp.languages.chinese.grammar import bare_measure
from xgrasp.languages.chinese.tagger import mark_tag
from xgrasp.languages.chinese.tagset import TAGSET
from xgrasp.readers.files.opening import read_lines

_TAGS = {
    "VA": "JJ", "OD": "CD", "DEC": "DE", "DEG": "DE", "SB": "BEI", "LB": "BEI", "ON": "IJ",
    "URL": "FW",
}  # fmt: skip
_LABELS = {
    "ROOT": "root", "dobj": "obj", "nsubjpass": "nsubj:pass", "auxpass": "aux:pass",
    "neg": "advmod", "advmod:dvp": "advmod", "advmod:loc": "obl", "advmod:rcomp": "compound:prt",
    "compound:vc": "compound:prt", "compound:nn": "compound", "name": "compound",
    "nmod:assmod": "nmod", "nmod:poss": "nmod", "nmod:prep": "obl", "nmod:range": "obl:unmarked",
    "nmod:tmod": "obl:unmarked", "nmod:topic": "dislocated", "mark:clf": "clf",
    "amod:ordmod": "nummod", "etc": "case", "nsubj:xsubj": "nsubj",
}  # fmt: skip
_NOMINAL = ("NN", "NR", "NT", "PN")
_VERBAL = ("VV", "VC", "VE")
_LEAST_MEASURE_USES = 3


def read_labelled(path: Path) -> Iterator[Tree]:
    """Yield the trees that label_chinese.py wrote, with our tags and labels."""
    for sentence in map(json.loads, read_lines(path)):
        rows = zip(sentence["forms"], sentence["tags"], sentence["labels"], strict=True)
        tree = [Node(fold(form), _TAGS.get(tag, tag), label, False) for form, tag, label in rows]
        for node, head in zip(tree, sentence["heads"], strict=True):
            node.head = None if tree[head] is node else tree[head]
        _lower_marks(tree)
        for index, node in enumerate(tree):
            _mark_voice(tree, index)
            _adjust(tree, node)
        for node in tree:
            node.label = _LABELS.get(node.label, node.label)
        yield tree


def _is_mark(form: str) -> bool:
    return not any(map(str.isalnum, form))


def _lower_marks(tree: Tree) -> None:
    """Give a punctuation mark's place to its main dependent: the model makes ？ a root."""
    for mark in (node for node in tree if _is_mark(node.form)):
        dependents = [node for node in tree if node.head is mark]
        if words := [node for node in dependents if not _is_mark(node.form)]:
            main = next((node for node in words if node.tag in _VERBAL), words[0])
            main.head, main.label = mark.head, mark.label
            for node in (*dependents, mark):
                node.head = node.head if node is main else main
        mark.tag, mark.label = mark_tag(mark.form), "punct"


def _mark_voice(tree: Tree, index: int) -> None:
    """Say what the nouns around 把 and 被 are. The model leaves that to the word order."""
    marker, verb = tree[index], tree[index].head
    if verb is None or marker.label not in ("aux:ba", "auxpass"):
        return

    def nouns(nodes: Tree, *labels: str) -> Tree:
        return [each for each in nodes if each.head is verb and each.label in labels]

    between = nouns(tree[index + 1 : tree.index(verb)], "dep", "nsubj", "dobj")
    noun = next((each for each in between if each.tag in _NOMINAL), None)
    if marker.label == "aux:ba":
        if noun:
            noun.label, marker.label, marker.head = "obl:patient", "case", noun
        return
    if noun:
        noun.label = "obl:agent"
    for subject in nouns(tree[:index], "nsubj")[-1:]:
        subject.label = "nsubjpass"


def _adjust(tree: Tree, node: Node) -> None:
    head = node.head
    if node.label == "aux:modal":
        node.tag = "MD"
    elif node.label == "advmod:dvp" and node.tag == "JJ":
        node.tag = "AD"
    elif node.tag == "DEV":
        node.label = "mark:adv"
    elif node.label == "acl" and node.tag == "JJ":
        has_subject = any(each.head is node and each.label == "nsubj" for each in tree)
        node.label = "acl" if has_subject else "amod"
    elif node.label == "dep" and node.tag == "CD" and head and head.tag in _NOMINAL:
        node.label = "nummod"


class Recutter:
    """Moves trees to other tokens, knowing what each word mostly is in some labelled text."""

    def __init__(self, trees: Iterable[Tree]) -> None:
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for tree in trees:
            for node in tree:
                counts[node.form][node.tag] += 1
        self._usual = {form: tags.most_common(1)[0][0] for form, tags in counts.items()}
        self._measures = {form for form in counts if counts[form]["M"] >= _LEAST_MEASURE_USES}

    def recut(self, tree: Tree, forms: list[str]) -> Tree:
        """Return a tree over other tokens of its text. Each stands for its highest old one."""
        by_character = [node for node in tree for _ in node.form]
        ends = list(accumulate(map(len, forms)))
        covered = [by_character[end - len(f) : end] for f, end in zip(forms, ends, strict=True)]
        new = [Node(form, "", "", False) for form in forms]
        sources = {node: min(old, key=_depth) for node, old in zip(new, covered, strict=True)}
        heirs = {old: node for node, olds in zip(new, covered, strict=True) for old in olds}
        mains = {old: self._join(old, list(parts)) for old, parts in groupby(new, sources.get)}
        heirs |= mains
        for old, main in mains.items():
            head = old.head if old else None
            while head and heirs[head] is main:
                head = head.head
            main.head = head and heirs[head]
        for node, olds in zip(new, covered, strict=True):
            self._retag(node, olds)
        return new

    def _join(self, old: Node | None, parts: Tree) -> Node:
        """Make one of the parts of an old token the head of the others, and return it."""
        assert old is not None
        words = [part for part in parts if not _is_mark(part.form)] or parts
        if old.tag in _VERBAL:
            main = next((part for part in words if self._usual.get(part.form) in _VERBAL), words[0])
        else:
            main = words[-1]
        for part in parts:
            is_whole = old.tag in _NOMINAL and not part.form.isnumeric()
            part.tag = old.tag if is_whole else self._usual.get(part.form, old.tag)
            part.head, part.label = main, {"AD": "advmod", "AS": "aux"}.get(part.tag, "flat")
        main.tag, main.label = old.tag, old.label
        return main

    def _retag(self, node: Node, olds: Tree) -> None:
        measure = bare_measure(node.form)
        is_counted = measure != node.form and (measure in self._measures or olds[-1].tag == "M")
        if _is_mark(node.form):
            node.tag, node.label = mark_tag(node.form), "punct"
        elif is_counted and node.tag in ("CD", "DT", "M"):
            node.tag = "QM"
        elif node.tag not in TAGSET.ids or TAGSET.has(node.tag, "punctuation"):
            node.tag = ""


def _depth(node: Node) -> int:
    return 1 + _depth(node.head) if node.head else 0
