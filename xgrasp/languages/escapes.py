"""How Moses and the Penn Treebank write the characters that their own formats reserve."""

MOSES_ENTITIES = {
    "&": "&amp;", "|": "&#124;", "<": "&lt;", ">": "&gt;", "'": "&apos;", '"': "&quot;",
    "[": "&#91;", "]": "&#93;",
}  # fmt: skip
"""The ampersand comes first, as it must be escaped before the others and restored after them."""

BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
