"""Lets a kernel do the same arithmetic on several problems at once, one in each *lane*.

The compiler makes poor vector code of short loops, and none of a loop whose steps depend on each
other. A `Lanes` value is one float32 for each lane, and `+`, `-`, `*` and `/` work on all of them.
"""

import math
import operator
from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.types.containers import BaseTuple
from numba.core.types.misc import CPointer
from numba.extending import intrinsic, models, overload, register_model

from alignment.arrays.ragged import Array

LANES = 8

Lanes = Any
"""Exists only inside a kernel."""

_VECTOR = ir.VectorType(ir.FloatType(), LANES)


class _LanesType(types.Type):
    pass


_TYPE = _LanesType("Lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def empty(*shape: int) -> Array:
    """Return an array for `load` and `store`, with one more axis, which is that of the lanes."""
    size = math.prod(shape) * LANES
    room = np.empty(size + LANES, np.float32)
    # A value that lay across two lines of the cache would take twice as long to read.
    first = -room.ctypes.data // room.itemsize % LANES
    return room[first : first + size].reshape(*shape, LANES)


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    kind, index = signature.args[:2]
    array = context.make_array(kind)(context, builder, arguments[0])
    if isinstance(index, BaseTuple):
        places = zip(cgutils.unpack_tuple(builder, arguments[1]), index, strict=True)
        row, column = (context.cast(builder, *each, types.intp) for each in places)
        place = builder.add(builder.mul(row, builder.extract_value(array.shape, 1)), column)
    else:
        place = context.cast(builder, arguments[1], index, types.intp)
    return builder.gep(builder.bitcast(array.data, _VECTOR.as_pointer()), [place])


def _load(typing: Any, array: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, *call: Any) -> Any:
        return builder.load(_address(context, builder, *call), align=4)

    return _TYPE(array, index), generate


def _store(typing: Any, array: Any, index: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        lanes = _as_lanes(context, builder, arguments[2], value)
        builder.store(lanes, _address(context, builder, signature, arguments), 4)

    return types.void(array, index, value), generate


def _lane(typing: Any, array: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, *call: Any) -> Any:
        return builder.bitcast(_address(context, builder, *call), ir.FloatType().as_pointer())

    return CPointer(types.float32)(array, index), generate


def _all_of(typing: Any, number: Any) -> Any:
    return _TYPE(number), lambda context, builder, _, it: _as_lanes(context, builder, it[0], number)


def _as_lanes(context: Any, builder: Any, value: Any, kind: Any) -> Any:
    if kind == _TYPE:
        return value
    number, lanes = context.cast(builder, value, kind, types.float32), _VECTOR(None)
    for lane in range(LANES):
        lanes = builder.insert_element(lanes, number, cgutils.int32_t(lane))
    return lanes


def _define(function: Callable[..., Any], build: Callable[..., Any]) -> None:
    """Make a function of two values work on lanes, of which one may be a plain number."""

    def typed(typing: Any, left: Any, right: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            given = zip(arguments, signature.args, strict=True)
            return build(builder, *(_as_lanes(context, builder, *each) for each in given))

        return _TYPE(left, right), generate

    apply = intrinsic(typed)
    overload(function)(lambda a, b: (lambda a, b: apply(a, b)) if _TYPE in (a, b) else None)


for _name, _step in {"add": "fadd", "sub": "fsub", "mul": "fmul", "truediv": "fdiv"}.items():
    for _function in (getattr(operator, _name), getattr(operator, f"i{_name}")):
        _define(_function, lambda it, a, b, step=_step: getattr(it, step)(a, b, flags=["contract"]))
_define(max, lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))

load = cast(Callable[[Array, Any], Lanes], intrinsic(_load))
"""`load(array, index)` reads all lanes. The index is a number, or a pair of them, from 0."""
store = cast(Callable[[Array, Any, Lanes], None], intrinsic(_store))
"""`store(array, index, value)` writes them. The value may be a plain number."""
at = cast(Callable[[Array, Any], Any], intrinsic(_lane))
"""`at(array, index)[lane]` is one lane's number. It is quicker than the array's own indexing."""
all_of = cast(Callable[[float], Lanes], intrinsic(_all_of))
"""`all_of(number)` has it in every lane."""
