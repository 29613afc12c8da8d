"""Divides phrases by their first tokens into work that fits in memory."""

import math
from typing import NamedTuple

from alignment.blocks import runs
from alignment.ragged import Array


class Batch(NamedTuple):
    """The source phrases whose first and second symbols are in these ranges."""

    firsts: range
    seconds: range


def source_tasks(postings: Array, task_size: int, batch_size: int, most: int) -> list[list[Batch]]:
    """Return tasks of batches, in the order of the table, given the offsets of the postings.

    Small batches stay in the processor's cache. A word with over `most` positions, which would
    not even stay in memory, is divided by the word after it.
    """
    everything = range(len(postings))
    tasks = []
    for task in runs(postings, task_size):
        offsets = postings[task.start : task.stop + 1] - postings[task.start]
        if len(task) == 1 and offsets[-1] > most:
            shares = runs(postings, math.ceil(postings[-1] * most / offsets[-1]))
            tasks += [[Batch(task, seconds)] for seconds in shares]
        else:
            batches = runs(offsets, batch_size)
            tasks.append([Batch(task[run.start : run.stop], everything) for run in batches])
    return tasks
