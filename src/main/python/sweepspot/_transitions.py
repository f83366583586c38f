"""Builds a Java model from pairs and their transition rows."""

from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import issparse

from sweepspot._arrays import FloatArray, from_java_ints, to_java_doubles, to_java_ints
from sweepspot._jvm import JavaObject, get_class, translate_exceptions

type JavaPairs = tuple[JavaObject, JavaObject]

MIN_SEARCHED_ENTRIES = 2**16


def convert_pairs(states: NDArray[Any], actions: NDArray[Any], state_count: int) -> JavaPairs:
    with translate_exceptions():
        return to_java_ints(states, "s_indices", state_count), to_java_ints(actions, "a_indices")


def create_mdp(
    java_pairs: JavaPairs,
    rewards: FloatArray,
    Q: Any,  # noqa: ANN401
    row_indices: NDArray[Any] | None,
) -> JavaObject:
    with translate_exceptions():
        pairs = *java_pairs, to_java_doubles(rewards, "R")
        models = get_class(".internal.binding.ArrayModels")
        if row_indices is None and (distinct := _find_distinct_rows(Q)):
            # An invalid model is built again below, so that the message names the user's pair.
            with suppress(ValueError), translate_exceptions():
                rows = Q[from_java_ints(distinct.representatives())]
                return models.createMdp(*pairs, distinct.rowIndex(), *_convert_rows(rows), Q.shape[-1])
        java_indices = None if row_indices is None else to_java_ints(row_indices, "row_indices", Q.shape[0])
        return models.createMdp(*pairs, java_indices, *_convert_rows(Q), Q.shape[-1])


def _find_distinct_rows(Q: Any) -> JavaObject:  # noqa: ANN401
    if not issparse(Q) or Q.nnz < MIN_SEARCHED_ENTRIES or (Q.indices.dtype, Q.dtype) != (np.int32, np.float64):
        return None
    columns, data = np.ascontiguousarray(Q.indices), np.ascontiguousarray(Q.data)
    row_start = to_java_ints(Q.indptr, "Q.indptr", min(columns.size, data.size) + 1)
    return get_class(".internal.binding.NativeRows").findDistinctRows(row_start, columns.ctypes.data, data.ctypes.data)


def _convert_rows(Q: Any) -> tuple[JavaObject, JavaObject, JavaObject]:  # noqa: ANN401
    if issparse(Q):
        row_start, columns, data = Q.indptr, Q.indices, Q.data
    else:
        row_length, nonzero = max(1, Q.shape[-1]), np.flatnonzero(Q)
        row_start = np.searchsorted(nonzero, np.arange(0, Q.size + 1, row_length))
        columns, data = nonzero % row_length, Q.ravel()[nonzero]
    return (
        to_java_ints(row_start, "Q.indptr", len(data) + 1),
        to_java_ints(columns, "Q.indices"),
        to_java_doubles(data, "Q"),
    )
