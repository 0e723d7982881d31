"""NumPy arrays, to and from their bytes. NumPy is imported only when one is wanted."""

import io
from collections.abc import Callable
from typing import Any

import numpy
from numpy.lib import format as npy
from numpy.typing import DTypeLike, NDArray

from ._keywords import integers

#: More than the header of any array here.
_HEADER = 4096
_LARGEST_HEAP = 2**64 - 1


def name_of(dtype: DTypeLike) -> str:
    """The name of a type, such as "int64"."""
    return numpy.dtype(dtype).name


def loaded(file: bytearray) -> NDArray[Any]:
    """The array in the bytes of a .npy file, which it shares."""
    header = io.BytesIO(file[:_HEADER])
    npy.read_magic(header)
    shape, _, written = npy.read_array_header_1_0(header)
    return numpy.frombuffer(file, written, offset=header.tell()).reshape(shape)


def shaped(values: bytes, shape: bytes) -> NDArray[Any]:
    """An array of its own, from its values and its shape as 64-bit integers."""
    sides = numpy.frombuffer(shape, numpy.int64).tolist()
    return numpy.frombuffer(values, numpy.int64).reshape(sides).copy()


def solved(positions: Any, solve: Callable[[NDArray[Any], int], bytearray]) -> NDArray[Any]:
    """The value of each row of ``positions``, as ``int64`` unless one is too large for that."""
    rows = _rows(positions)
    values = numpy.frombuffer(
        solve(numpy.require(rows, requirements=("C", "A")).ravel(), rows.shape[1]), numpy.uint64
    )
    return values.view(numpy.int64) if values.max(initial=0) < 2**63 else values


def _rows(positions: Any) -> NDArray[numpy.uint64]:
    if hasattr(positions, "__array__"):
        rows = numpy.asarray(positions)
    else:
        # NumPy would turn a list that holds both large and small integers into floats.
        rows = numpy.array([integers(heaps) for heaps in positions], dtype=object)
    if rows.ndim != 2:
        raise ValueError("give a row for each position, all with the same number of heaps")
    if rows.dtype.kind not in "iu":
        rows = numpy.array(integers(rows.flat), dtype=object).reshape(rows.shape)
    for heap in int(rows.min(initial=0)), int(rows.max(initial=0)):
        if not 0 <= heap <= _LARGEST_HEAP:
            raise ValueError(f"a heap is from 0 to 2^64 - 1, not {heap}")
    # No heap is negative, so the bits of an int64 serve as they are.
    return rows.view(numpy.uint64) if rows.dtype == numpy.int64 else rows.astype(numpy.uint64)
