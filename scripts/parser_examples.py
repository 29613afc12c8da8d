"""Reads English trees, and brings spaCy's and the treebank's to one scheme and to our tokens."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from xgrasp.readers.corpus.conllu import read_conllu
from xgrasp.readers.files.opening import read_lines

_FORMS_OF_BE = {"be", "am", "is", "are", "was", "were", "been", "being", "'s", "'re", "'m"}
# spaCy's English labels, where only the name differs from that of Universal Dependencies.
_RENAMED = {
    "ROOT": "root", "dative": "iobj", "acomp": "xcomp", "attr": "xcomp", "oprd": "xcomp",
    "relcl": "acl:relcl", "poss": "nmod:poss", "prt": "compound:prt", "preconj": "cc",
    "predet": "det", "quantmod": "advmod", "nmod": "compound", "intj": "discourse", "meta": "dep",
    "csubjpass": "csubj", "npadvmod": "obl:unmarked", "prep": "obl", "agent": "obl",
    "pobj": "dep", "pcomp": "dep",
}  # fmt: skip


@dataclass(eq=False)
class Node:
    """A token of a tree."""

    form: str
    tag: str
    label: str
    is_spaced: bool
    head: "Node | None" = None


Tree = list[Node]


def read_gold(path: Path) -> Iterator[Tree]:
    """Yield the trees of a CoNLL-U file. A name's last word becomes its head, as in spaCy's."""
    for sentence in read_conllu(path):
        rows = sentence.words
        tree = [Node(r.form, r.xpos, r.deprel, "SpaceAfter=No" not in r.misc) for r in rows]
        for node, row in zip(tree, rows, strict=True):
            node.head = tree[int(row.head) - 1] if int(row.head) else None
        for node in reversed(tree):
            if node.label == "flat":
                _promote(tree, node, "compound")
                for part in _dependents(tree, node, "flat"):
                    part.label = "compound"
        yield tree


def read_silver(path: Path) -> Iterator[Tree]:
    """Yield the trees that label_silver.py wrote, with content words as their heads."""
    for sentence in map(json.loads, read_lines(path)):
        tree = list(map(Node, *(sentence[key] for key in ("forms", "tags", "labels", "spaces"))))
        for node, head in zip(tree, sentence["heads"], strict=True):
            node.head = None if tree[head] is node else tree[head]
        _lower_prepositions(tree)
        _lower_copulas(tree)
        _flatten_conjuncts(tree)
        for node in tree:
            is_to = node.tag == "TO" and node.label == "aux"
            node.label = "mark" if is_to else _RENAMED.get(node.label, node.label)
        yield tree


def join_compounds(tree: Tree) -> Tree:
    """Make one token of each hyphenated word, as our tokenizer does."""
    groups: list[Tree] = []
    for index, node in enumerate(tree):
        if _is_hyphen(tree, index) or _is_hyphen(tree, index - 1):
            groups[-1].append(node)
        else:
            groups.append([node])
    if len(groups) == len(tree):
        return tree
    joined = {}
    for group in groups:
        top = next((node for node in reversed(group) if node.head not in group), group[-1])
        whole = Node("".join(node.form for node in group), top.tag, top.label, True, top.head)
        joined.update(dict.fromkeys(group, whole))
    tree = list(dict.fromkeys(joined.values()))
    for node in tree:
        node.head = node.head and joined[node.head]
    return tree


def _is_hyphen(tree: Tree, index: int) -> bool:
    return (
        0 < index < len(tree) - 1
        and tree[index].form == "-"
        and not (tree[index - 1].is_spaced or tree[index].is_spaced)
        and tree[index - 1].form[-1].isalnum()
        and tree[index + 1].form[0].isalnum()
    )


def _dependents(tree: Tree, head: Node, *labels: str) -> Tree:
    return [node for node in tree if node.head is head and node.label in labels]


def _promote(tree: Tree, node: Node, label: str) -> None:
    """Put a node in the place of its head, which becomes its dependent with `label`."""
    old = node.head
    assert old is not None
    node.head, node.label = old.head, old.label
    for other in tree:
        if other.head is old or other is old:
            other.head = node
    old.label = label


def _lower_prepositions(tree: Tree) -> None:
    for node in reversed(tree):
        preposition = node.head
        if node.label not in ("pobj", "pcomp") or preposition is None:
            continue
        is_clause = node.label == "pcomp" and node.tag.startswith("V")
        if preposition.label in ("prep", "agent", "dative") and preposition.head:
            of_noun = preposition.head.tag.startswith(("N", "CD", "DT", "PRP", "$"))
            if is_clause:
                preposition.label = "acl" if of_noun else "advcl"
            elif preposition.label == "agent":
                preposition.label = "obl:agent"
            else:
                preposition.label = "nmod:prep" if of_noun else "obl"
        _promote(tree, node, "mark" if is_clause else "case")


def _lower_copulas(tree: Tree) -> None:
    for index, verb in enumerate(tree):
        if verb.form.lower() not in _FORMS_OF_BE or not verb.tag.startswith("V"):
            continue
        predicates = _dependents(tree, verb, "attr", "acomp")
        if _dependents(tree, verb, "expl"):
            for node in predicates:
                node.label = "nsubj"
        elif predicates := predicates or _dependents(tree[index:], verb, "obl"):
            _promote(tree, predicates[0], "cop")


def _flatten_conjuncts(tree: Tree) -> None:
    """Attach each conjunction to the conjunct after it, and every conjunct to the first."""
    for index, node in enumerate(tree):
        if node.label == "cc" and node.head:
            node.head = next(iter(_dependents(tree[index:], node.head, "conj")), node.head)
    for node in tree:
        while node.label == "conj" and node.head and node.head.label == "conj":
            node.head = node.head.head
