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
            # LLVM takes a vector apart, number by number, unless its length is a power of two.
            lanes = width & -width
            row_type, sum_type = (
                ir.VectorType(context.get_data_type(each.dtype), lanes)
                for each in (weights, scores)
            )
            zeros = ir.Constant(sum_type, None)
            totals = [cgutils.alloca_once_value(builder, zeros) for _ in range(width // lanes)]

            def piece(start: Any, kind: Any, number: int) -> Any:
                return cgutils.gep(builder, builder.bitcast(start, kind.as_pointer()), number)

            with cgutils.for_range(builder, starts.nitems) as loop:
                first = builder.load(builder.gep(starts.data, [loop.index]))
                start = builder.gep(table.data, [first])
                for number, total in enumerate(totals):
                    row = builder.load(piece(start, row_type, number), align=1)
                    builder.store(
                        builder.add(builder.load(total), builder.sext(row, sum_type)), total
                    )
            for number, total in enumerate(totals):
                builder.store(builder.load(total), piece(sums.data, sum_type, number), 1)

        return types.void(weights, rows, scores), generate

    return add
