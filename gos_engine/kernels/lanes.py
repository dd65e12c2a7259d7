"""A vector of 16 floats that kernels can hold in registers, and a memory fence.

numba's own vectoriser keeps a convolution's sums in memory, which is several times slower. LLVM
splits this type into whatever registers the processor has.
"""

# mypy: disable-error-code="untyped-decorator, misc"

import importlib
from typing import Any

ir: Any = importlib.import_module("llvmlite.ir")
cgutils: Any = importlib.import_module("numba.core.cgutils")
extending: Any = importlib.import_module("numba.extending")
types: Any = importlib.import_module("numba.core.types")

LANES = 16
_VECTOR = ir.VectorType(ir.FloatType(), LANES)


class _Lanes(types.Type):
    pass


_LANES = _Lanes("Lanes")


@extending.register_model(_Lanes)
class _LanesModel(extending.models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, args[0])
    return builder.gep(array.data, [args[1]])


def _vector_address(*call: Any) -> Any:
    return call[1].bitcast(_address(*call), _VECTOR.as_pointer())


def _repeated(builder: Any, number: Any) -> Any:
    first = builder.insert_element(ir.Constant(_VECTOR, None), number, ir.IntType(32)(0))
    places = ir.Constant(ir.VectorType(ir.IntType(32), LANES), None)
    return builder.shuffle_vector(first, first, places)


@extending.intrinsic
def load(_: Any, array: Any, offset: Any) -> Any:
    """The floats from a flat offset of a contiguous array."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_vector_address(context, builder, signature, args), align=4)

    return _LANES(array, types.int64), emit


@extending.intrinsic
def store(_: Any, array: Any, offset: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _vector_address(context, builder, signature, args), align=4)

    return types.void(array, types.int64, _LANES), emit


@extending.intrinsic
def zeros(_: Any) -> Any:
    return _LANES(), lambda context, builder, signature, args: ir.Constant(_VECTOR, None)


@extending.intrinsic
def at_least(_: Any, lanes: Any, floor: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        floors = _repeated(builder, args[1])
        return builder.select(builder.fcmp_ordered(">", args[0], floors), args[0], floors)

    return _LANES(_LANES, types.float32), emit


@extending.intrinsic
def add(_: Any, one: Any, other: Any) -> Any:
    return _LANES(_LANES, _LANES), lambda context, builder, signature, args: builder.fadd(*args)


@extending.intrinsic
def add_scaled(_: Any, array: Any, offset: Any, lanes: Any, total: Any) -> Any:
    """`total` plus `lanes` times the one float at a flat offset."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        factors = _repeated(builder, builder.load(_address(context, builder, signature, args)))
        kind = ir.FunctionType(_VECTOR, [_VECTOR] * 3)
        fused = cgutils.get_or_insert_function(builder.module, kind, f"llvm.fmuladd.v{LANES}f32")
        return builder.call(fused, [factors, *args[2:]])

    return _LANES(array, types.int64, _LANES, _LANES), emit


@extending.intrinsic
def fence(_: Any) -> Any:
    """Make this thread's earlier writes visible before its later ones."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.fence("release")

    return types.void(), emit
