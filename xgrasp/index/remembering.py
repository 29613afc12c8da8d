"""What is worked out from a token store once, and kept for later queries."""

import functools
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple
from weakref import WeakKeyDictionary

from xgrasp.store.tokens import TokenStore

Key = TypeVarTuple("Key")
Value = TypeVar("Value")

Maker = Callable[[TokenStore, *Key], Value]


def per_store(make: Maker[*Key, Value], kept: int = 4) -> Maker[*Key, Value]:
    """Remember up to `kept` results for as long as their store lives. They must not refer to it."""
    stores: WeakKeyDictionary[TokenStore, dict[tuple[*Key], Value]] = WeakKeyDictionary()

    @functools.wraps(make, updated=())
    def remembered(store: TokenStore, *key: *Key) -> Value:
        known = stores.get(store, {})
        if key not in known:
            # Another thread may be reading `known`, so a full one is replaced and not emptied.
            if len(known) >= kept or not known:
                stores[store] = known = dict(list(known.items())[len(known) - kept // 2 :])
            known[key] = make(store, *key)
        return known[key]

    return remembered


def per_item(make: Maker[*Key, Value]) -> Maker[*Key, Value]:
    """Remember many small results, such as what a typed word stands for."""
    return per_store(make, kept=4096)
