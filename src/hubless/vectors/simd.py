"""Explicit vector arithmetic for numba intrinsics, as LLVM code that LLVM fits to any CPU.

These methods run at compile time: Python's loops are unrolled, and `loop` emits one that runs.
A row is the address of float32 numbers, and a column is a byte offset into it.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from llvmlite import ir
from numba.core import cgutils

LANES = 8
FLOAT_BYTES = 4

INT32, INT64 = ir.IntType(32), ir.IntType(64)
VECTOR = ir.VectorType(ir.FloatType(), LANES)


def constant(value: float) -> ir.Value:
    return VECTOR([float(value)] * LANES)


class Simd:
    def __init__(self, builder: ir.IRBuilder) -> None:
        self.builder = builder

    @contextmanager
    def loop(self, stop: ir.Value, step: int = 1) -> Iterator[ir.Value]:
        with cgutils.for_range_slice(self.builder, INT64(0), stop, INT64(step)) as (index, _):
            yield index

    def item(self, array: ir.Value, index: ir.Value, offset: int = 0) -> ir.Value:
        """A pointer to `array[index + offset]`."""
        return self.builder.gep(self.builder.gep(array, [index]), [INT64(offset)])

    def get(self, array: ir.Value, index: ir.Value, offset: int = 0) -> ir.Value:
        return self.builder.load(self.item(array, index, offset))

    def part(self, row: ir.Value, column: ir.Value) -> ir.Value:
        """A pointer into a row."""
        return self.builder.gep(self.builder.inttoptr(row, cgutils.voidptr_t), [column])

    def load(self, pointer: ir.Value) -> ir.Value:
        return self.builder.load(self._as_vector(pointer), align=FLOAT_BYTES)

    def store(self, vector: ir.Value, pointer: ir.Value) -> None:
        self.builder.store(vector, self._as_vector(pointer), align=FLOAT_BYTES)

    def prefetch(self, pointer: ir.Value) -> None:
        read, every_level, data = INT32(0), INT32(3), INT32(1)
        self._call("llvm.prefetch.p0", ir.VoidType(), pointer, read, every_level, data)

    def spread(self, number: ir.Value) -> ir.Value:
        """A vector with `number` in every lane."""
        vector = self.builder.insert_element(constant(0), number, INT32(0))
        return self._shuffle(vector, [0] * LANES)

    def multiply_add(self, x: ir.Value, y: ir.Value, z: ir.Value) -> ir.Value:
        return self._call(f"llvm.fmuladd.v{LANES}f32", VECTOR, x, y, z)

    def polynomial(self, x: ir.Value, coefficients: Sequence[float]) -> ir.Value:
        """The highest power comes first."""
        value = constant(coefficients[0])
        for coefficient in coefficients[1:]:
            value = self.multiply_add(value, x, constant(coefficient))
        return value

    def accumulator(self) -> ir.Value:
        return cgutils.alloca_once_value(self.builder, constant(0))

    def accumulate(self, total: ir.Value, x: ir.Value, y: ir.Value) -> None:
        self.builder.store(self.multiply_add(x, y, self.builder.load(total)), total)

    def dots(
        self, pairs: Sequence[tuple[ir.Value, ir.Value]], row_bytes: ir.Value
    ) -> list[ir.Value]:
        """The dot product of each pair of rows, all in one pass."""
        totals = [self.accumulator() for _ in pairs]
        with self.loop(row_bytes, LANES * FLOAT_BYTES) as column:
            for total, pair in zip(totals, pairs, strict=True):
                self.accumulate(total, *(self.load(self.part(row, column)) for row in pair))
        sums = [self.builder.load(total) for total in totals]
        for distance in 1, 2, 4:
            partners = [lane ^ distance for lane in range(LANES)]
            sums = [self.builder.fadd(lanes, self._shuffle(lanes, partners)) for lanes in sums]
        return [self.builder.extract_element(lanes, INT32(0)) for lanes in sums]

    def _as_vector(self, pointer: ir.Value) -> ir.Value:
        return self.builder.bitcast(pointer, VECTOR.as_pointer())

    def _shuffle(self, vector: ir.Value, lanes: list[int]) -> ir.Value:
        return self.builder.shuffle_vector(vector, vector, ir.VectorType(INT32, LANES)(lanes))

    def _call(self, name: str, result: ir.Type, *arguments: ir.Value) -> ir.Value:
        signature = ir.FunctionType(result, [argument.type for argument in arguments])
        function = cgutils.get_or_insert_function(self.builder.module, signature, name)
        return self.builder.call(function, arguments)
