"""The former place of `evaluate_tagger`."""

from xgrasp.api.annotation import evaluate_tagger as evaluate_tagger
