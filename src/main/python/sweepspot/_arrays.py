"""Copies arrays between NumPy and Java, once each."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_matrix

from sweepspot._jvm import JavaObject, get_class

type FloatArray = NDArray[np.float64]
type IntArray = NDArray[np.int64]

NATIVE_ARRAYS = ".internal.binding.NativeArrays"
MAX_INDEX = 2**31 - 1


def to_floats(values: ArrayLike, name: str) -> FloatArray:
    array = np.asarray(values)
    if array.dtype.kind == "c":
        raise ValueError(f"{name} must be real, got {array.dtype}")
    return np.asarray(array, dtype=np.float64, order="C")


def to_indices(values: ArrayLike, name: str) -> NDArray[Any]:
    """Returns contiguous int32 or int64 elements. `to_java_ints` checks their range."""
    array = np.asarray(values).ravel()
    if array.dtype in (np.int32, np.int64):
        return array
    if array.dtype.kind not in "iubf" or not ((array >= 0) & (array < MAX_INDEX) & (array == np.floor(array))).all():
        raise ValueError(f"{name} must hold integers from 0 to {MAX_INDEX - 1}")
    return array.astype(np.int32)


def to_java_doubles(values: ArrayLike, name: str) -> JavaObject:
    array = to_floats(values, name)
    return get_class(NATIVE_ARRAYS).readDoubles(array.ctypes.data, array.size)


def to_java_ints(values: ArrayLike, name: str, limit: int = MAX_INDEX) -> JavaObject:
    """Returns a Java array, after checking that the elements are integers from 0 up to `limit`."""
    array = to_indices(values, name)
    indices = get_class(NATIVE_ARRAYS).readIndices(array.ctypes.data, array.size, array.itemsize == 8, limit - 1)
    if indices is None:
        raise ValueError(f"{name} must hold integers from 0 to {limit - 1}")
    return indices


def from_java_doubles(source: JavaObject) -> FloatArray:
    array = np.empty(len(source))
    get_class(NATIVE_ARRAYS).writeDoubles(source, array.ctypes.data)
    return array


def from_java_ints(source: JavaObject) -> IntArray:
    array = np.empty(len(source), dtype=np.int64)
    get_class(NATIVE_ARRAYS).writeLongs(source, array.ctypes.data)
    return array


def get_transition_matrix(mdp: JavaObject) -> csr_matrix:
    """Returns the pairs-by-states matrix of a Java model."""
    matrix = get_class(".internal.binding.ArrayModels").getTransitions(mdp)
    row_start = from_java_ints(matrix.rowStart())
    data, columns = from_java_doubles(matrix.value()), from_java_ints(matrix.column())
    return csr_matrix((data[: row_start[-1]], columns[: row_start[-1]], row_start), (mdp.pairs(), mdp.states()))
