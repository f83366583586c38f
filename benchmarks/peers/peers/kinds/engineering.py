"""Control, robotics, reliability and water engineering."""

from itertools import product

import numpy as np
from numpy.random import Generator
from scipy.special import softmax

from peers.kinds.distributions import truncate_probabilities
from peers.kinds.sizes import scale_axis
from peers.model import Model


def create_pendulum(rng: Generator, scale: float) -> Model:
    """Swing-up of a torque-limited pendulum on a 200 x 200 grid of angle and velocity, with quadratic costs.

    The successor of each of three disturbances is distributed over four grid points by bilinear interpolation.
    """
    size, max_velocity, time_step = scale_axis(200, scale, 2), 8.0, 0.05
    angle_index, velocity_index = np.indices((size, size)).reshape(2, -1, 1, 1)
    angle = 2 * np.pi * angle_index / size - np.pi
    velocity = max_velocity * (2 * velocity_index / (size - 1) - 1)
    torque = np.linspace(-2, 2, 7)[:, None]
    disturbance, disturbance_probabilities = rng.uniform(0.5, 0.7) * np.array([-1, 0, 1]), np.array([0.25, 0.5, 0.25])

    acceleration = 15 * np.sin(angle) + 3 * (torque + disturbance) - 0.05 * velocity
    next_velocity = np.clip(velocity + time_step * acceleration, -max_velocity, max_velocity)
    row, row_fraction = np.divmod((angle + time_step * next_velocity + np.pi) * size / (2 * np.pi), 1)
    column, column_fraction = np.divmod((next_velocity / max_velocity + 1) * (size - 1) / 2, 1)
    successors, probabilities = [], []
    for row_offset, column_offset in product((0, 1), repeat=2):
        successors.append((row + row_offset) % size * size + np.minimum(column + column_offset, size - 1))
        weight = np.abs(1 - row_offset - row_fraction) * np.abs(1 - column_offset - column_fraction)
        probabilities.append(weight * disturbance_probabilities)
    costs = time_step * (angle**2 + 0.1 * velocity**2 + 0.01 * torque**2)
    return Model.from_table(np.dstack(successors).astype(int), np.dstack(probabilities), -costs[..., 0], 0.99)


def create_maintenance(rng: Generator, scale: float) -> Model:
    """Condition-based maintenance of a 4-out-of-5 system whose components have 7 degradation levels.

    An action replaces up to two components, which share a setup cost. A failed component accelerates the others.
    """
    component_count, level_count = 5, scale_axis(7, scale, 5)
    shape = (level_count,) * component_count
    subsets = np.array(list(product((0, 1), repeat=component_count)))
    replaced = subsets[subsets.sum(axis=1) <= 2]
    levels = np.indices(shape).reshape(component_count, -1).T[:, None, :]
    levels_after_action = levels * (1 - replaced)
    failure_count = (levels_after_action == level_count - 1).sum(axis=2)
    rates = rng.uniform(0.04, 0.12, component_count) * (1 + 0.5 * failure_count[..., None])
    rates = np.where(levels_after_action == level_count - 1, 0, rates)

    probabilities = np.dstack([np.where(degraded, rates, 1 - rates).prod(axis=2) for degraded in subsets])
    successors = np.dstack(
        [np.ravel_multi_index((levels_after_action + degraded).T, shape, mode="clip").T for degraded in subsets]
    )
    replacement_costs = (replaced * np.where(levels == level_count - 1, 12, 5)).sum(axis=2)
    costs = replacement_costs + 8 * replaced.any(axis=1) + 100 * (failure_count > 1) + 2 * failure_count
    return Model.from_table(successors, probabilities, -costs, 0.995)


def create_robot(rng: Generator, scale: float) -> Model:
    """A wheeled robot on an 80 x 80 floor with rectangular obstacles and 12 headings, driving to a dock.

    An action is a turn and a speed, both noisy. A collision has a cost and leaves the position unchanged.
    """
    size, heading_count = scale_axis(80, scale, 2), 12
    occupied = np.zeros((size, size), dtype=bool)
    for _ in range(size * size // 200):
        (top, left), (height, width) = rng.integers(size, size=2), rng.integers(3, 11, size=2)
        occupied[top : top + height, left : left + width] = True
    is_free_pose = np.repeat(~occupied[..., None], heading_count, axis=2)
    state_index = is_free_pose.cumsum().reshape(is_free_pose.shape) - 1
    row, column, heading = (axis[:, None, None] for axis in np.nonzero(is_free_pose))

    turn, speed = (axis.reshape(-1, 1) for axis in np.meshgrid([-1, 0, 1], [0.0, 1.5, 3.0]))
    drift, traction = (axis.ravel() for axis in np.meshgrid([-1, 0, 1], [1.0, 0.6]))
    drift_probability = rng.uniform(0.06, 0.1)
    probabilities = np.outer([0.8, 0.2], [drift_probability, 1 - 2 * drift_probability, drift_probability]).ravel()
    next_heading = (heading + turn + drift) % heading_count
    displacement = speed * traction * np.exp(2j * np.pi * next_heading / heading_count)
    next_row = row + np.rint(displacement.imag).astype(int)
    next_column = column + np.rint(displacement.real).astype(int)
    margin = 3
    collides = np.pad(occupied, margin, constant_values=True)[next_row + margin, next_column + margin]
    successors = state_index[np.where(collides, row, next_row), np.where(collides, column, next_column), next_heading]
    costs = 1 + 0.1 * np.abs(turn[:, 0]) + 20 * collides @ probabilities

    dock = rng.integers(row.size)
    is_docked = np.hypot(row - row[dock], column - column[dock]) <= 1.5
    successors = np.where(is_docked, state_index[row, column, heading], successors)
    return Model.from_table(successors, probabilities, np.where(is_docked[..., 0], 0, -costs), 0.999)


def create_reservoir(rng: Generator, scale: float) -> Model:
    """A hydropower reservoir: 150 storage levels x 9 inflow classes x 26 fortnights, with 12 release rates.

    Inflow is seasonal and persistent. Revenue depends on the head and on a seasonal price, and a spill has a cost.
    """
    level_count, inflow_count, period_count = scale_axis(150, scale), 9, 26
    level, inflow, period = np.indices((level_count, inflow_count, period_count)).reshape(3, -1, 1)
    log_inflows = np.linspace(-0.8, 0.8, inflow_count)
    shocks = (log_inflows - rng.uniform(0.55, 0.7) * log_inflows[:, None]) / 0.25
    inflow_chain = truncate_probabilities(softmax(-(shocks**2) / 2, axis=1), 1e-3)

    season = 2 * np.pi * period / period_count
    water = level + 0.06 * level_count * (1 + 0.7 * np.sin(season)) * np.exp(log_inflows[inflow])
    release = level_count * np.linspace(0, 0.14, 12)
    spill = np.maximum(water - release - (level_count - 1), 0)
    lower_level, fraction = np.divmod(np.maximum(water - release - spill, 0), 1)
    next_levels = np.minimum(lower_level.astype(int)[..., None] + np.array([0, 1]), level_count - 1)
    next_period = (period[..., None, None] + 1) % period_count
    successors = (next_levels[..., None] * inflow_count + np.arange(inflow_count)) * period_count + next_period
    probabilities = np.dstack([1 - fraction, fraction])[..., None] * inflow_chain[inflow][:, :, None, :]
    revenue = (1 + 0.3 * np.cos(season)) * (0.7 + 0.3 * level / level_count) * release**0.9
    shape = (level.size, release.size, -1)
    return Model.from_table(
        successors.reshape(shape), probabilities.reshape(shape), revenue - 0.5 * spill, 0.997, release <= water
    )


def create_collision(rng: Generator, scale: float) -> Model:
    """Airborne collision avoidance: 61 relative altitudes x 9 x 9 vertical rates x 21 times to the closest approach.

    An advisory accelerates the own aircraft, and the intruder accelerates at random. The altitude is interpolated.
    """
    shape = (scale_axis(61, scale), 9, 9, 21)
    altitude_index, own_index, intruder_index, time_index = np.indices(shape).reshape(4, -1, 1, 1)
    advisory, intruder_change = np.array([0, -1, 1])[:, None], np.array([-1, 0, 1])
    change_probability = rng.uniform(0.15, 0.25)
    change_probabilities = np.array([change_probability, 1 - 2 * change_probability, change_probability])
    shifted_index = altitude_index + 0.005 * shape[0] * (intruder_index - own_index)
    lower_index, fraction = np.divmod(np.clip(shifted_index, 0, shape[0] - 1), 1)
    rest = (own_index + advisory, intruder_index + intruder_change, time_index - 1)
    successors = np.dstack(
        [np.ravel_multi_index((lower_index.astype(int) + offset, *rest), shape, mode="clip") for offset in (0, 1)]
    )
    probabilities = np.dstack([(1 - fraction) * change_probabilities, fraction * change_probabilities])

    is_near = np.abs(altitude_index / (shape[0] - 1) - 0.5) <= 0.05
    costs = (time_index > 0) * (0.01 * (advisory != 0) + (time_index == 1) * is_near)
    successors = np.where(time_index == 0, np.arange(time_index.size)[:, None, None], successors)
    return Model.from_table(successors, probabilities, -costs[..., 0], 0.99)
