"""The inner loop of the tagger and the parser: adding up the weights of some features."""

from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic


def row_adder(width: int) -> Any:
    """Return `add(weights, rows, scores)`, for kernels to call.

    It sets `scores` to the sum of the `width` weights from each of `rows`. Written as a plain loop,
    this keeps the sums in memory and not in vector registers, and is several times slower.
    """

    @intrinsic  # type: ignore[untyped-decorator]
    def add(_: Any, weights: Any, rows: Any, scores: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
            table, starts, sums = (
                context.make_array(kind)(context, builder, value)
                for kind, value in zip(signature.args, arguments, strict=True)
            )
            row_type, sum_type = (
                ir.VectorType(context.get_data_type(each.dtype), width)
                for each in (weights, scores)
            )
            total = cgutils.alloca_once_value(builder, ir.Constant(sum_type, None))
            with cgutils.for_range(builder, starts.nitems) as loop:
                first = builder.load(builder.gep(starts.data, [loop.index]))
                start = builder.bitcast(builder.gep(table.data, [first]), row_type.as_pointer())
                row = builder.sext(builder.load(start, align=1), sum_type)
                builder.store(builder.add(builder.load(total), row), total)
            builder.store(builder.load(total), builder.bitcast(sums.data, sum_type.as_pointer()), 1)

        return types.void(weights, rows, scores), generate

    return add
