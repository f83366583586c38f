"""Epidemiology."""

import numpy as np
from numpy.random import Generator
from scipy.stats import binom

from peers.kinds.distributions import truncate_probabilities
from peers.kinds.sizes import scale_axis
from peers.model import FloatArray, IntArray, Model


def create_epidemic(rng: Generator, scale: float) -> Model:
    """A chain-binomial SIR epidemic in a population of 160, with four levels of contact reduction.

    The state is the susceptible and the infected count. Cases above the hospital capacity cost more.
    """
    population = scale_axis(160, scale, 2)
    counts = np.arange(population + 1)
    is_feasible = np.add.outer(counts, counts) <= population
    state_index = is_feasible.cumsum().reshape(is_feasible.shape) - 1
    susceptible, infected = (axis[:, None, None] for axis in np.nonzero(is_feasible))
    reduction = np.array([0, 0.25, 0.5, 0.7])[:, None]
    force_of_infection = rng.uniform(0.18, 0.22) * (1 - reduction) * infected / population

    infections, infection_probabilities = _tabulate_binomial(susceptible, -np.expm1(-force_of_infection))
    recoveries, recovery_probabilities = _tabulate_binomial(infected, np.array(0.06))
    next_susceptible = (susceptible - infections)[..., None]
    next_infected = (infected + infections)[..., None] - recoveries[..., None, :]
    successors = state_index[next_susceptible, next_infected].reshape(susceptible.size, reduction.size, -1)
    probabilities = infection_probabilities[..., None] * recovery_probabilities[..., None, :]
    prevalence = infected / population
    costs = (infected > 0) * (prevalence + 5 * np.maximum(prevalence - 0.1, 0) + 0.25 * reduction**2)
    return Model.from_table(
        successors, truncate_probabilities(probabilities.reshape(successors.shape), 1e-4), -costs[..., 0], 0.999
    )


def _tabulate_binomial(trials: IntArray, probability: FloatArray) -> tuple[IntArray, FloatArray]:
    """Returns 19 outcomes around the mean along the last axis, and their probabilities."""
    outcomes = np.maximum(np.rint(trials * probability).astype(int) - 9, 0) + np.arange(19)
    return np.minimum(outcomes, trials), binom.pmf(outcomes, trials, probability)
