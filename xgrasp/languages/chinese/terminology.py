"""What stands in and around Chinese terms."""

from xgrasp.languages.generic import terminology


class Terminology(terminology.Terminology):
    """Chinese terms."""

    joiners = tuple("的之及或与和")
