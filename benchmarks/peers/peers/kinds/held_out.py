"""Kinds that measure generalization. Do not profile or tune the solver on them."""

from itertools import product

import numpy as np
from numpy.random import Generator

from peers.kinds.sizes import scale_axis
from peers.model import Model


def create_dispatch(rng: Generator, scale: float) -> Model:
    """Ambulance dispatch on a uniformized hypercube queue of 11 vehicles and 12 districts.

    The state is the set of busy vehicles and the district of a waiting call, if any. An action sends a free vehicle,
    whose reward decreases with its distance, or refers the call elsewhere.
    """
    vehicle_count, district_count = max(2, round(11 + float(np.log2(scale)))), 12
    busy_set, call = np.indices((2**vehicle_count, district_count + 1)).reshape(2, -1, 1)
    vehicle_bits = 1 << np.arange(vehicle_count)
    sent_bits = np.append(0, vehicle_bits)
    is_available = (sent_bits == 0) | ((call > 0) & (busy_set & sent_bits == 0))
    next_busy_set = (busy_set | sent_bits)[..., None]

    arrivals = 0.4 * rng.dirichlet(np.full(district_count, 4.0))
    completions = rng.uniform(0.45, 0.6, vehicle_count) / vehicle_count
    probabilities = np.concatenate([[1 - arrivals.sum() - completions.sum()], arrivals, completions])
    after_arrival = next_busy_set * (district_count + 1) + np.arange(district_count + 1)
    after_completion = (next_busy_set & ~vehicle_bits) * (district_count + 1)
    distances = np.linalg.norm(rng.random((district_count, 1, 2)) - rng.random((vehicle_count, 2)), axis=2)
    coverage = np.pad(np.exp(-3 * distances), ((1, 0), (1, 0)))
    successors = np.dstack([after_arrival, after_completion])
    return Model.from_table(successors, probabilities, coverage[call[:, 0]], 0.999, is_available)


def create_sensor(rng: Generator, scale: float) -> Model:
    """An energy-harvesting sensor: 80 battery levels x 60 queue lengths x 5 fading states, with 8 transmit powers.

    The cost is the queue length, and a penalty for each packet that overflows.
    """
    shape = (scale_axis(80, scale, 2), scale_axis(60, scale, 2), 5)
    battery, queue_length, channel = np.indices(shape).reshape(3, -1, 1, 1)
    power = np.arange(8)[:, None]
    harvest, arrival, channel_change = np.array(list(product((0, 4), (0, 3), (-1, 0, 1)))).T
    harvest_probability, arrival_probability = rng.uniform(0.4, 0.5, 2)
    probabilities = (
        np.where(harvest > 0, harvest_probability, 1 - harvest_probability)
        * np.where(arrival > 0, arrival_probability, 1 - arrival_probability)
        * np.where(channel_change == 0, 0.7, 0.15)
    )
    sent = np.log2(1 + power * 2.0**channel / 4).astype(int)
    next_length = np.maximum(queue_length - sent, 0) + arrival
    indices = (battery - power + harvest, next_length, channel + channel_change)
    successors = np.ravel_multi_index(indices, shape, mode="clip")
    costs = (queue_length + 50 * np.maximum(next_length - (shape[1] - 1), 0)) @ probabilities
    return Model.from_table(successors, probabilities, -0.1 * costs, 0.995, (power <= battery)[..., 0])


def create_fishery(rng: Generator, scale: float) -> Model:
    """A fish stock of 100 juvenile x 150 adult levels, with 16 harvest rates and a price that decreases with the catch.

    Recruitment follows Ricker's curve with lognormal noise. Successors are interpolated bilinearly.
    """
    shape = (scale_axis(100, scale, 2), scale_axis(150, scale, 2))
    juvenile_index, adult_index = np.indices(shape).reshape(2, -1, 1, 1)
    juveniles, adults = 1.5 * juvenile_index / (shape[0] - 1), 3 * adult_index / (shape[1] - 1)
    harvest_rate = np.linspace(0, 0.6, 16)[:, None]
    shocks, shock_probabilities = np.exp(rng.uniform(0.25, 0.35) * np.arange(-2, 3)), np.array([1, 4, 6, 4, 1]) / 16

    spawners = (1 - harvest_rate) * adults
    recruits = 0.01 + 1.2 * spawners * np.exp(-0.8 * spawners) * shocks
    row, row_fraction = np.divmod(np.minimum(recruits / 1.5, 1) * (shape[0] - 1), 1)
    column, column_fraction = np.divmod(np.minimum((0.8 * spawners + 0.5 * juveniles) / 3, 1) * (shape[1] - 1), 1)
    successors, probabilities = [], []
    for row_offset, column_offset in product((0, 1), repeat=2):
        indices = (row.astype(int) + row_offset, column.astype(int) + column_offset)
        successors.append(np.ravel_multi_index(indices, shape, mode="clip"))
        weight = np.abs(1 - row_offset - row_fraction) * np.abs(1 - column_offset - column_fraction)
        probabilities.append(weight * shock_probabilities)
    profit = (harvest_rate * adults) ** 0.8 - 0.3 * harvest_rate
    return Model.from_table(np.dstack(successors), np.dstack(probabilities), profit[..., 0], 0.97)
