"""Penn tags and chunk labels. Models store their indices, so both lists only grow at the end."""

import numpy as np

from alignment.arrays.ragged import Array
from xgrasp.languages.tagset import Tagset

GLOSSES = {
    "": "no tag",
    "CC": "conjunction",
    "CD": "number",
    "DT": "article",
    "EX": "existential there",
    "FW": "foreign word",
    "IN": "preposition",
    "JJ": "adjective",
    "JJR": "comparative adjective",
    "JJS": "superlative adjective",
    "LS": "list marker",
    "MD": "modal verb",
    "NN": "noun",
    "NNS": "plural noun",
    "NNP": "name",
    "NNPS": "plural name",
    "PDT": "predeterminer",
    "POS": "possessive 's",
    "PRP": "pronoun",
    "PRP$": "possessive",
    "RB": "adverb",
    "RBR": "comparative adverb",
    "RBS": "superlative adverb",
    "RP": "particle",
    "SYM": "symbol",
    "TO": "to",
    "UH": "interjection",
    "VB": "verb",
    "VBD": "past-tense verb",
    "VBG": "-ing form",
    "VBN": "past participle",
    "VBP": "present-tense verb",
    "VBZ": "-s verb",
    "WDT": "which/that",
    "WP": "who/what",
    "WP$": "whose",
    "WRB": "when/where/how",
    ".": "full stop",
    ",": "comma",
    ":": "colon or dash",
    "``": "opening quote",
    "''": "closing quote",
    "-LRB-": "opening bracket",
    "-RRB-": "closing bracket",
    "$": "currency sign",
    "HYPH": "hyphen",
    "NFP": "other punctuation",
    "ADD": "web address",
    "AFX": "affix",
    "GW": "part of a word",
}
PENN = Tagset(
    GLOSSES,
    {
        "noun": "NN NNS",
        "verb": "VB VBD VBG VBN VBP VBZ",
        "adjective": "JJ JJR JJS",
        "adverb": "RB RBR RBS",
        "name": "NNP NNPS",
        "modal": "MD",
        "preposition": "IN TO",
        "particle": "RP",
        "determiner": "DT PDT",
        "possessive": "PRP$",
        "genitive": "POS",
        "pronoun": "PRP",
        "number": "CD",
        "conjunction": "CC",
        "existential": "EX",
        "question determiner": "WDT",
        "question pronoun": "WP",
        "question adverb": "WRB",
        "foreign": "FW",
        "symbol": "SYM $",
        "punctuation": ". , : `` '' -LRB- -RRB- HYPH NFP",
        "plural": "NNS NNPS",
        "base verb": "VB",
        "finite": "MD VBD VBP VBZ",
        "gerund": "VBG",
        "participle": "VBN",
        "infinitive marker": "TO",
        "graded": "JJR JJS RBR RBS",
        "predeterminer": "PDT",
        "comma": ",",
        "hyphen": "HYPH",
        "full stop": ".",
    },
)
TAGS = tuple(GLOSSES)
TAG_IDS = {tag: index for index, tag in enumerate(TAGS)}

NOUNS = ("NN", "NNS")
NAMES = ("NNP", "NNPS")
VERBS = ("VB", "VBD", "VBG", "VBN", "VBP", "VBZ")
ADJECTIVES = ("JJ", "JJR", "JJS")
ADVERBS = ("RB", "RBR", "RBS")
PUNCTUATION = (".", ",", ":", "``", "''", "-LRB-", "-RRB-", "HYPH", "NFP")
PARTS_OF_SPEECH = {"noun": NOUNS, "verb": VERBS, "adjective": ADJECTIVES, "adverb": ADVERBS}

CHUNKS = ("O", "B-NP", "I-NP", "B-VP", "I-VP", "B-PP", "I-PP")
CHUNK_IDS = {chunk: index for index, chunk in enumerate(CHUNKS)}


def tag_mask(*tags: str) -> Array:
    """Return a table that, indexed by a tag's id, says whether it is one of `tags`."""
    mask = np.zeros(len(TAGS), np.bool_)
    mask[[TAG_IDS[tag] for tag in tags]] = True
    return mask
