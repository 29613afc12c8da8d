"""GOING."""

from xgrasp.grasp.collocations.measures import log_dice as log_dice
