"""The conventions of English dictionaries, and WordNet's noun classes."""

from pathlib import Path

from xgrasp.languages.generic import usage

NOUN_TABLE = Path(__file__).with_name("data") / "noun_classes"
"""What `scripts/make_noun_classes.py` wrote."""

# WordNet's supersenses, in the order of its lexicographer files 03 to 28.
_NOUN_CLASSES = {
    "TOPS": "general concept",
    "ACT": "action",
    "ANIMAL": "animal",
    "ARTIFACT": "made object",
    "ATTRIBUTE": "quality",
    "BODY": "body part",
    "COGNITION": "thought",
    "COMMUNICATION": "message",
    "EVENT": "event",
    "FEELING": "feeling",
    "FOOD": "food",
    "GROUP": "group",
    "LOCATION": "place",
    "MOTIVE": "motive",
    "OBJECT": "natural object",
    "PERSON": "person",
    "PHENOMENON": "phenomenon",
    "PLANT": "plant",
    "POSSESSION": "possession",
    "PROCESS": "process",
    "QUANTITY": "quantity",
    "RELATION": "relation",
    "SHAPE": "shape",
    "STATE": "state",
    "SUBSTANCE": "substance",
    "TIME": "time",
}
_STAND_INS = {
    "oneself": (
        *("myself", "yourself", "himself", "herself", "itself"),
        *("ourselves", "yourselves", "themselves"),
    )
}
_DISTRACTING_TAGS = {
    14: (":", "``", "''", "-LRB-", "-RRB-", "$"),
    30: ("NFP", "SYM", "ADD", "LS", "FW", "GW"),
}


class Usage(usage.Usage):
    """English as learners' dictionaries cite it: "keep one's promise", "enjoy oneself"."""

    owners = ("one's", "sb's", "sb.'s", "sth's", "someone's", "somebody's")
    activities = ("do sth", "doing sth")
    stand_ins = _STAND_INS
    articles = ("a", "an", "the")
    vague_words = ("someone", "somebody", "something", "to")
    capitalized = ("I",)

    noun_classes = _NOUN_CLASSES
    noun_table = NOUN_TABLE

    distracting_tags = _DISTRACTING_TAGS
