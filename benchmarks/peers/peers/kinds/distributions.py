"""Discretized probability distributions."""

import numpy as np

from peers.model import FloatArray


def truncate_probabilities(probabilities: FloatArray, threshold: float) -> FloatArray:
    """Zeroes the probabilities below `threshold`, and normalizes the last axis."""
    retained = np.where(probabilities < threshold, 0, probabilities)
    return np.asarray(retained / retained.sum(axis=-1, keepdims=True))
