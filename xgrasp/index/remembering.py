"""What is worked out from a token store once, and kept for later queries."""

import functools
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple
from weakref import WeakKeyDictionary

from xgrasp.store.tokens import TokenStore

Key = TypeVarTuple("Key")
Value = TypeVar("Value")

_KEPT_PER_STORE = 4


def per_store(make: Callable[[TokenStore, *Key], Value]) -> Callable[[TokenStore, *Key], Value]:
    """Remember a few results for as long as their store lives. They must not refer to it."""
    stores: WeakKeyDictionary[TokenStore, dict[tuple[*Key], Value]] = WeakKeyDictionary()

    @functools.wraps(make, updated=())
    def remembered(store: TokenStore, *key: *Key) -> Value:
        known = stores.get(store, {})
        if key not in known:
            recent = list(known.items())[1 - _KEPT_PER_STORE :]
            stores[store] = known = dict([*recent, (key, make(store, *key))])
        return known[key]

    return remembered
