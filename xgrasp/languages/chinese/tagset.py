"""Chinese tags, after the Penn Chinese Treebank. Models store their indices, so add at the end.

It has one tag where the treebank tells apart what a learner need not: both kinds of adjective, of
的 and of 被. `QM` is for the words that jieba makes of a number and a measure word, such as 一项.
"""

from xgrasp.languages.tagset import Tagset

_GLOSSES = {
    "NN": "noun",
    "NR": "name",
    "NT": "time word",
    "PN": "pronoun",
    "VV": "verb",
    "VC": "是",
    "VE": "有",
    "MD": "modal verb",
    "JJ": "adjective",
    "AD": "adverb",
    "P": "coverb",
    "BA": "把",
    "BEI": "被",
    "LC": "position word",
    "DT": "this/that/each",
    "CD": "number",
    "M": "measure word",
    "QM": "number or this/that with measure word",
    "DE": "的",
    "DEV": "地",
    "DER": "得",
    "AS": "aspect marker",
    "SP": "final particle",
    "MSP": "linking particle",
    "ETC": "等",
    "CC": "conjunction",
    "CS": "if/although",
    "IJ": "interjection",
    "FW": "foreign word",
    ".": "full stop",
    ",": "comma",
    "、": "listing comma",
    "PU": "other punctuation",
}
TAGSET = Tagset(
    _GLOSSES,
    {
        "noun": "NN NT",
        "verb": "VV VC VE",
        "adjective": "JJ",
        "adverb": "AD",
        "name": "NR",
        "modal": "MD",
        "preposition": "P BA BEI",
        "determiner": "DT",
        "measure": "M QM",
        "genitive": "DE",
        "pronoun": "PN",
        "number": "CD",
        "conjunction": "CC CS",
        "foreign": "FW",
        "punctuation": ". , 、 PU",
        "comma": ", 、",
        "full stop": ".",
    },
)
