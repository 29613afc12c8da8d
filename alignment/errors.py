"""The error that aligning raises."""


class AlignmentError(Exception):
    """The aligner could not be run, or its output is wrong. The message names the remedy."""
