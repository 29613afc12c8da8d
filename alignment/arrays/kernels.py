"""The one way that loops are compiled."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar, cast

import numba
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])

# Inlining saves counting the references to every array at each call of one kernel by another.
_compile = partial(numba.njit, cache=True, nogil=True, forceinline=True, error_model="numpy")


def kernel(function: Function) -> Function:
    """Compile a function on first use, keep the result on disk, and run it without the GIL."""
    return cast(Function, _compile(function))


def approximate_kernel(function: Function) -> Function:
    """Make a kernel whose sums may be taken in any order, and so with vector instructions."""
    return cast(Function, _compile(function, fastmath={"reassoc", "contract", "arcp", "nsz"}))


@contextmanager
def on_compiling(announce: Callable[[], None]) -> Iterator[None]:
    """Call `announce` when this process first has to compile, and not just load, a kernel."""
    pending = [announce]

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            while pending:
                pending.pop()()

        def on_end(self, _: object) -> None:
            pass

    with event.install_listener("numba:compile", Listener()):
        yield
