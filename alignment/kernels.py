"""The one way that loops are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile a function on first use, keep the result on disk, and run it without the GIL."""
    return cast(Function, numba.njit(cache=True, nogil=True)(function))
