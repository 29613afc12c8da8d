"""Turns the failure of a query on damaged arrays into an error that says so."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from types import GeneratorType
from typing import Any, TypeVar

from xgrasp.api.info import Inspection
from xgrasp.errors import ModelError

Queries = TypeVar("Queries", bound=type[Inspection])

# What wrong numbers in an array lead to. Bad UTF-8 and Arrow's complaints are ValueErrors.
_SYMPTOMS = (LookupError, ValueError, ArithmeticError, MemoryError, AssertionError, TypeError)


def naming_damage(queries: Queries) -> Queries:
    """Have each public method of a model class check the model's files when it fails."""
    for name, method in inspect.getmembers(queries, inspect.isfunction):
        if not name.startswith("_") and name != "verify":
            setattr(queries, name, _guarded(method))
    return queries


def _guarded(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def guarded(model: Inspection, /, *arguments: Any, **options: Any) -> Any:
        with _suspecting(model):
            result = method(model, *arguments, **options)
        return _guarded_items(model, result) if isinstance(result, GeneratorType) else result

    return guarded


def _guarded_items(model: Inspection, items: Iterator[Any]) -> Iterator[Any]:
    with _suspecting(model):
        yield from items


@contextmanager
def _suspecting(model: Inspection) -> Iterator[None]:
    """Raise the damage that explains a failure. In a sound model the failure is left as it is."""
    try:
        yield
    except _SYMPTOMS as symptom:
        # Reading every file takes seconds, so a server does it once.
        if "_damage" not in vars(model):
            vars(model)["_damage"] = _damage_in(model)
        if damage := vars(model)["_damage"]:
            raise ModelError.like(damage) from symptom
        raise


def _damage_in(model: Inspection) -> ModelError | None:
    try:
        model.verify()
    except ModelError as error:
        return error
    return None
