"""What counts as each grammatical relation.

A rule is a run of kinds. Most run over *units*, in which a noun phrase or a verb group is its head
alone and adverbs are gone; those for modifiers run over tokens.
"""

from xgrasp.grasp.kinds import (
    ADJECTIVE,
    ADVERB,
    AMOUNT,
    AND,
    ANY_ADVERB,
    ANY_VERB,
    COMMA,
    FINITE,
    HYPHEN,
    NOMINAL,
    NOUN,
    NOUN_PHRASE,
    OF,
    PARTICIPLE,
    PARTICLE,
    PASSIVE,
    PREPOSITION,
    PRONOUN,
    RELATIVE,
    THAT,
    VERB,
    Kind,
    form,
    listed,
)

Rule = tuple[Kind, ...]

_TAKES_OBJECT = VERB - listed("linking") - PASSIVE
_REPORTING = _TAKES_OBJECT & listed("reporting")
_GIVING = VERB & listed("giving")
_PLAIN = _TAKES_OBJECT - _REPORTING - _GIVING
_THING = NOUN - listed("time")
_OBJECT = _THING.second
_CLAUSE_GOES_ON = NOUN_PHRASE | THAT | form("infinitive", "VB", "VBG", "JJ")


def _subjects(noun: Kind) -> list[Rule]:
    """Return the ways in which a subject stands before its verb."""
    free = ~(PREPOSITION | listed("verbal preposition"))
    modifier = PREPOSITION, NOUN_PHRASE - listed("subject")
    return [
        (free, noun),
        (free, noun, *modifier),
        (free, noun, *modifier, *modifier),
        (free, AMOUNT, OF, noun),
        (free - ANY_VERB, noun, AND, NOMINAL),
        (noun, COMMA.up_to(1), RELATIVE),
    ]


_VERB_OBJECT: list[Rule] = [
    # play a role; carry out research
    (_PLAIN.first, PARTICLE.up_to(1), _OBJECT),
    # show the way, but not: show the way is clear; ", said the minister"
    (~COMMA, _REPORTING.first, PARTICLE.up_to(1), _OBJECT, ~FINITE),
    # give advice; give students advice
    (_GIVING.first, PARTICLE.up_to(1), _OBJECT, ~NOMINAL),
    ((_GIVING - PASSIVE).first, NOMINAL | PRONOUN, _OBJECT),
    # spend a day
    ((_PLAIN & listed("spending")).first, NOUN.second),
    # provide a range of services
    (_TAKES_OBJECT.first, PARTICLE.up_to(1), AMOUNT, OF, _OBJECT, ~FINITE),
    # acquire knowledge and skills; acquire knowledge, skills and habits
    (_TAKES_OBJECT.first, NOMINAL, AND, _OBJECT, ~FINITE),
    (_TAKES_OBJECT.first, NOMINAL, COMMA, _OBJECT, COMMA | AND),
    (_TAKES_OBJECT.first, NOMINAL, COMMA, NOMINAL, COMMA.up_to(1), AND, _OBJECT, ~FINITE),
    # collect and analyse data
    (_PLAIN.first, AND, _TAKES_OBJECT, _OBJECT),
    # a decision was made; data were collected and analysed
    *((*subject, (VERB & form("passive")).first) for subject in _subjects(_OBJECT)),
    (_OBJECT, PASSIVE, AND, PARTICIPLE.first, ~NOUN_PHRASE),
    # a decision to be made; a decision has to be made
    (_OBJECT, (VERB & form("passive infinitive")).first),
    (~PREPOSITION, _OBJECT, form("finite", "passive"), (VERB & form("passive infinitive")).first),
    # the role played by schools
    (_OBJECT, (PARTICIPLE - listed("linking")).first, ~(NOUN_PHRASE | form("infinitive"))),
    # the role that schools play; the role they play
    (_OBJECT, RELATIVE | THAT, NOMINAL | PRONOUN, (_TAKES_OBJECT & FINITE).first, ~_CLAUSE_GOES_ON),
    (_OBJECT, listed("subject"), (_TAKES_OBJECT & FINITE).first, ~_CLAUSE_GOES_ON),
]

UNIT_RULES: dict[str, list[Rule]] = {
    "verb-object": _VERB_OBJECT,
    "subject-verb": [
        *((*subject, (VERB & form("finite")).second) for subject in _subjects(_THING.first)),
        # suggested by research
        ((PARTICIPLE | PASSIVE).second, listed("by"), _THING.first),
    ],
    "verb-preposition": [
        (VERB.first, (PREPOSITION - listed("by")).second),
        ((VERB - PASSIVE - PARTICIPLE).first, (PREPOSITION & listed("by")).second),
    ],
    "phrasal-verb": [(VERB.first, NOUN_PHRASE.up_to(1), PARTICLE.second)],
    "noun-preposition": [(NOUN.first, PREPOSITION.second)],
    "adjective-preposition": [(ADJECTIVE.first, PREPOSITION.second)],
}

_HEAD_ENDS = ~(NOMINAL | HYPHEN)
TOKEN_RULES: dict[str, list[Rule]] = {
    "adjective-noun": [
        (ADJECTIVE.first, ADJECTIVE.up_to(2), NOMINAL.up_to(1), NOUN.second, _HEAD_ENDS),
        (ADJECTIVE.first, AND | COMMA, ADJECTIVE, NOUN.second, _HEAD_ENDS),
    ],
    "noun-noun": [(NOUN.first, NOUN.second, ~HYPHEN)],
    "adverb-verb": [
        (ADVERB.first, (VERB - listed("have", "do")).second),
        (VERB.second, ADVERB.first, ~(ADJECTIVE | ANY_ADVERB | ANY_VERB | form("CD"))),
    ],
    "adverb-adjective": [(ADVERB.first, ADJECTIVE.second)],
}
