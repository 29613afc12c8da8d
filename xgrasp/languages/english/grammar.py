"""The English parser, and the words that their tags would give the wrong place in a relation."""

from pathlib import Path

from xgrasp.languages.arcs import Role
from xgrasp.languages.generic import grammar

_RELATIONS = (
    "verb-object subject-verb verb-preposition phrasal-verb adjective-noun noun-noun "
    "noun-preposition adjective-preposition adverb-verb adverb-adjective"
)
_QUANTIFIERS = "few many much other own same several such"
_PARTICLES = "ahead apart aside away back down forth forward off out together up"
_SUBORDINATORS = (
    "although because if lest once so than that though unless whereas whether while whilst"
)
_GRAMMATICAL_ADVERBS = (
    "again ago already also always as else even ever here however indeed instead just least less "
    "maybe more most n't never no not now only perhaps still then there therefore thus too yet"
)


class Grammar(grammar.Grammar):
    """Parses with the weights that `scripts/train_parser.py` made."""

    weights = Path(__file__).with_name("data") / "parser.npz"
    has_chunks = True
    relations = dict.fromkeys(_RELATIONS.split(), "{} {}")
    with_role = {  # noqa: RUF012
        Role.PARTICLE: _PARTICLES,
        Role.AMOUNT: f"{_QUANTIFIERS} all amount any bit both couple deal dozen each form half "
        "hundred kind lot majority million more most none number percent piece plenty range series "
        "set some sort thousand type variety",
        Role.PARTITIVE: "of",
        Role.INDEFINITE: "anybody anyone anything everybody everyone everything nobody none "
        "nothing somebody someone something",
    }
    without_role = {  # noqa: RUF012
        Role.VERB: "be",
        Role.ADJECTIVE: f"{_QUANTIFIERS} {_GRAMMATICAL_ADVERBS}",
        Role.ADVERB: f"{_QUANTIFIERS} {_GRAMMATICAL_ADVERBS} {_PARTICLES} {_SUBORDINATORS}",
        Role.PREPOSITION: _SUBORDINATORS,
    }
