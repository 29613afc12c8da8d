"""The one way that loops are compiled."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from alignment.arrays.ragged import Array

Function = TypeVar("Function", bound=Callable[..., Any])

_uncached: list[Callable[..., Any]] = []


def kernel(function: Function, **options: object) -> Function:
    """Compile a function on first use, keep the result on disk, and run it without the GIL."""
    # Inlining saves counting the references to every array at each call of one kernel by another.
    compiled = numba.njit(function, nogil=True, forceinline=True, error_model="numpy", **options)
    try:
        compiled.enable_caching()
    except RuntimeError:  # Neither the installation nor the user's cache can be written.
        _uncached.append(function)
    return cast(Function, compiled)


def approximate_kernel(function: Function) -> Function:
    """Make a kernel whose sums may be taken in any order, and so with vector instructions."""
    return kernel(function, fastmath={"reassoc", "contract", "arcp", "nsz"})


def read_only(array: Array) -> Array:
    """Return a view like a mapped file's, so that one compiled kernel serves for both."""
    view = array.view()
    view.flags.writeable = False
    return view


@contextmanager
def on_compiling(announce: Callable[[str], None]) -> Iterator[None]:
    """Tell `announce` when this process first has to compile, and not just load, a kernel."""
    pending = [announce]

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            while pending:
                pending.pop()(
                    "Compiling kernels. To do this only once, set NUMBA_CACHE_DIR to a folder "
                    "that you can write."
                    if _uncached
                    else "Compiling kernels; this is done only once."
                )

        def on_end(self, _: object) -> None:
            pass

    with event.install_listener("numba:compile", Listener()):
        yield
