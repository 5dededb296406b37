"""Machine instructions that Numba does not offer: bit counts, and arithmetic on eight words at once.

LLVM maps the eight lanes to whatever the processor has, from one AVX-512 register to eight plain ones.
These functions work only inside compiled code, and check no bounds. Numba's cache does not notice a
change to this file: after one, delete `__pycache__`.
"""

# mypy: allow-untyped-defs, allow-untyped-calls, allow-untyped-decorators, allow-subclassing-any

import operator

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

LANES = 8

_WORD = ir.IntType(64)
_VECTOR = ir.VectorType(_WORD, LANES)


class _Lanes(types.Type):
    """Eight 64-bit words. They take `&`, `|`, `^`, `+`, `*`, and the shifts, which fill with zeros."""


_lanes = _Lanes("Lanes")


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager, kind):
        super().__init__(manager, kind, _VECTOR)


def _define(operation, instruction):
    @type_callable(operation)
    def result_type(context):
        return lambda left, right: _lanes if left == right == _lanes else None

    @lower_builtin(operation, _Lanes, _Lanes)
    def generate(context, builder, signature, arguments):
        return getattr(builder, instruction)(*arguments)


_define(operator.and_, "and_")
_define(operator.or_, "or_")
_define(operator.xor, "xor")
_define(operator.add, "add")
_define(operator.mul, "mul")
_define(operator.lshift, "shl")
_define(operator.rshift, "lshr")


def _address(context, builder, signature, arguments):
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.gep(array.data, [arguments[1]])


def _vector(builder, words):
    vector = ir.Constant(_VECTOR, None)
    for lane, word in enumerate(words):
        vector = builder.insert_element(vector, word, ir.IntType(32)(lane))
    return vector


@intrinsic
def spread(typing, word):
    """The same word in every lane."""
    return _lanes(types.int64), lambda context, builder, _, arguments: _vector(builder, [*arguments] * LANES)


@intrinsic
def load(typing, array, at):
    """`array[at : at + 8]` of a flat array of words."""

    def generate(context, builder, signature, arguments):
        address = _address(context, builder, signature, arguments)
        return builder.load(builder.bitcast(address, _VECTOR.as_pointer()), align=8)

    return _lanes(array, types.intp), generate


@intrinsic
def store(typing, array, at, lanes):
    """`array[at : at + 8] = lanes`."""

    def generate(context, builder, signature, arguments):
        address = _address(context, builder, signature, arguments)
        builder.store(arguments[2], builder.bitcast(address, _VECTOR.as_pointer()), align=8)

    return types.void(array, types.intp, _lanes), generate


@intrinsic
def gather(typing, array, at, offsets):
    """`array[at + offsets]`."""

    def generate(context, builder, signature, arguments):
        address = _address(context, builder, signature, arguments)
        offsets = [builder.extract_element(arguments[2], ir.IntType(32)(lane)) for lane in range(LANES)]
        return _vector(builder, [builder.load(builder.gep(address, [offset])) for offset in offsets])

    return _lanes(array, types.intp, _lanes), generate


@intrinsic
def at_least(typing, left, right):
    """A number with a bit set for each lane where `left >= right`."""

    def generate(context, builder, signature, arguments):
        return builder.zext(builder.bitcast(builder.icmp_signed(">=", *arguments), ir.IntType(LANES)), _WORD)

    return types.int64(_lanes, _lanes), generate


@intrinsic
def popcount(typing, words):
    """The number of bits set in a word, or in each lane."""

    def generate(context, builder, signature, arguments):
        kind = arguments[0].type
        name = f"llvm.ctpop.v{LANES}i64" if kind == _VECTOR else "llvm.ctpop.i64"
        function = cgutils.get_or_insert_function(builder.module, ir.FunctionType(kind, [kind]), name)
        return builder.call(function, arguments)

    return (_lanes(_lanes) if words == _lanes else types.int64(types.int64)), generate


@intrinsic
def lowest_bit(typing, word):
    """The position of the lowest bit set."""

    def generate(context, builder, signature, arguments):
        return builder.cttz(arguments[0], cgutils.true_bit)

    return types.int64(types.int64), generate
