"""Lets a kernel ask for memory some steps before it needs it.

Phrases lie all over a corpus, so that a loop over them would mostly wait for memory.
"""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic

from alignment.arrays.kernels import kernel
from alignment.arrays.ragged import Array

ROWS_AHEAD = 12
CACHE_LINE = 16
"""In tokens or links."""
_LINES_PER_ROW = 3

_READ, _KEEP_IN_ALL_CACHES, _DATA = 0, 3, 1


def _prefetch(typing: Any, array: Any, row: Any) -> tuple[Any, Callable[..., None]]:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        memory = context.make_array(array)(context, builder, arguments[0])
        index = context.cast(builder, arguments[1], row, types.intp)
        offset = builder.mul(index, builder.extract_value(memory.strides, 0))
        address = cgutils.pointer_add(builder, memory.data, offset, cgutils.voidptr_t)
        hints = [cgutils.int32_t(hint) for hint in (_READ, _KEEP_IN_ALL_CACHES, _DATA)]
        kind = ir.FunctionType(ir.VoidType(), [address.type, *(hint.type for hint in hints)])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, *hints])

    return types.void(array, row), generate


prefetch = cast(Callable[[Array, Any], None], intrinsic(_prefetch))
"""`prefetch(array, row)` starts to load a row into the cache. A row out of range does no harm."""


@kernel
def prefetch_ahead(values: Array, rows: Array, index: int) -> None:
    """Prepare for a loop over `rows` of an array, which has come to `index`."""
    prefetch(values, rows[min(index + ROWS_AHEAD, len(rows) - 1)])


@kernel
def prefetch_rows(values: Array, offsets: Array, rows: Array, index: int) -> None:
    """Prepare for a loop over `rows` of a `Ragged`, which has come to `index`."""
    prefetch(offsets, rows[min(index + 2 * ROWS_AHEAD, len(rows) - 1)])
    start = offsets[rows[min(index + ROWS_AHEAD, len(rows) - 1)]]
    for line in range(_LINES_PER_ROW):
        prefetch(values, start + line * CACHE_LINE)
