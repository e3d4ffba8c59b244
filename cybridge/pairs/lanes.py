"""Bit operations for kernels. LLVM turns each into the widest vector instructions that the processor has.

Numba cannot say "compare 64 numbers and give me the answers as the bits of one word", and that is what lets a scan
keep up with BLAS. The comparisons read `LANES` values from their starting point, so arrays need that many to spare.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

LANES = 64  # bits in a word
SHORT = 8  # words in the widest vector
DIGITS = 16  # int32 counts in the widest vector
_WORD = ir.IntType(LANES)


def intrinsic(declare: Callable[..., Any]) -> Callable[..., Any]:
    """`declare` takes a context and the arguments' types; kernels call the result with the arguments alone."""
    return extending.intrinsic(declare)


def _address(context: Any, builder: Any, kind: Any, array: Any, start: Any, lanes: int) -> Any:
    first = builder.gep(context.make_array(kind)(context, builder, array).data, [start])
    return builder.bitcast(first, ir.VectorType(context.get_data_type(kind.dtype), lanes).as_pointer())


def _load(context: Any, builder: Any, kind: Any, array: Any, start: Any, lanes: int = LANES) -> Any:
    return builder.load(_address(context, builder, kind, array, start, lanes), align=1)


def _repeat(builder: Any, value: Any) -> Any:
    empty = ir.Constant(ir.VectorType(value.type, LANES), ir.Undefined)
    first = builder.insert_element(empty, value, ir.IntType(32)(0))
    return builder.shuffle_vector(first, empty, ir.Constant(ir.VectorType(ir.IntType(32), LANES), None))


def _reaching(absolute: bool) -> Any:
    def declare(_: Any, values: Any, start: Any, floors: Any, floor_start: Any, floor: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            lanes = _load(context, builder, values, *arguments[:2])
            if absolute:
                kind = ir.FunctionType(lanes.type, [lanes.type])
                fabs = cgutils.get_or_insert_function(builder.module, kind, f"llvm.fabs.v{LANES}f32")
                lanes = builder.call(fabs, [lanes])
            own, common = _load(context, builder, floors, *arguments[2:4]), _repeat(builder, arguments[4])
            lower = builder.select(builder.fcmp_ordered("<", own, common), own, common)
            return builder.bitcast(builder.fcmp_ordered(">=", lanes, lower), _WORD)

        return types.int64(values, types.intp, floors, types.intp, types.float32), generate

    return intrinsic(declare)


# reaching(values, start, floors, at, floor) has bit b set where values[start + b] >= min(floors[at + b], floor).
reaching = _reaching(absolute=False)
reaching_absolute = _reaching(absolute=True)


@intrinsic
def greater(_: Any, values: Any, start: Any, than: Any) -> Any:
    """Bit b is set where the integer values[start + b] > than."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        lanes = _load(context, builder, values, *arguments[:2])
        return builder.bitcast(builder.icmp_signed(">", lanes, _repeat(builder, arguments[2])), _WORD)

    return types.int64(values, types.intp, values.dtype), generate


@intrinsic
def add_digits(_: Any, totals: Any, start: Any, steps: Any, step_start: Any) -> Any:
    """totals[start : start + DIGITS] += steps[step_start : step_start + DIGITS]"""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        where = _address(context, builder, totals, arguments[0], arguments[1], DIGITS)
        added = _load(context, builder, steps, arguments[2], arguments[3], DIGITS)
        builder.store(builder.add(builder.load(where, align=1), added), where, align=1)

    return types.void(totals, types.intp, steps, types.intp), generate


@intrinsic
def agreement(_: Any, words: Any, first: Any, second: Any, length: Any) -> Any:
    """Bits that are equal less bits that differ, among those that count for both `first` and `second`.

    From each of the two offsets lie `length` words, in which `SHORT` words of bits take turns with `SHORT` words that
    say which of them count.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array, one, other, end = arguments
        vector = ir.VectorType(_WORD, SHORT)
        count = cgutils.get_or_insert_function(builder.module, ir.FunctionType(vector, [vector]), "llvm.ctpop.v8i64")
        total = cgutils.alloca_once_value(builder, ir.Constant(vector, None))
        with cgutils.for_range_slice(builder, _WORD(0), end, _WORD(2 * SHORT)) as (at, _):
            bits, counted, other_bits, other_counted = (
                _load(context, builder, words, array, builder.add(builder.add(start, at), _WORD(shift)), SHORT)
                for start in (one, other)
                for shift in (0, SHORT)
            )
            both = builder.and_(counted, other_counted)
            differ = builder.call(count, [builder.and_(builder.xor(bits, other_bits), both)])
            net = builder.sub(builder.call(count, [both]), builder.add(differ, differ))
            builder.store(builder.add(builder.load(total), net), total)
        kind = ir.FunctionType(_WORD, [vector])
        reduce = cgutils.get_or_insert_function(builder.module, kind, "llvm.vector.reduce.add.v8i64")
        return builder.call(reduce, [builder.load(total)])

    return types.int64(words, types.intp, types.intp, types.intp), generate


@intrinsic
def between(_: Any, first: Any, end: Any) -> Any:
    """A word with the bits from `first` up to `end` set. Both may lie outside the word."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        def upwards_from(bit: Any) -> Any:
            inside = builder.select(builder.icmp_signed("<", bit, _WORD(0)), _WORD(0), bit)
            return builder.select(builder.icmp_signed("<", bit, _WORD(LANES)), builder.shl(_WORD(-1), inside), _WORD(0))

        return builder.and_(upwards_from(arguments[0]), builder.not_(upwards_from(arguments[1])))

    return types.int64(types.int64, types.int64), generate


@intrinsic
def lowest_bit(_: Any, word: Any) -> Any:
    """The position of the lowest bit set."""
    return types.int64(types.int64), lambda context, builder, signature, words: builder.cttz(*words, cgutils.true_bit)


@intrinsic
def count_bits(_: Any, word: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, signature, words: builder.ctpop(*words)
