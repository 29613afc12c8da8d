"""Jobs that a worker process can import."""

import os
import time


def count_pairs(model):
    return model.info().pairs


def wait_for(path, model):
    while not path.exists():
        time.sleep(0.01)
    return "finished"


def touch(path, model):
    path.touch()


def die(model):
    os._exit(1)


def fail(model):
    raise KeyError("a bug")
