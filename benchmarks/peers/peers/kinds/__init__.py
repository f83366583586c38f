"""The kinds of model, by name. A scale multiplies the number of states."""

from collections.abc import Callable

from numpy.random import Generator, default_rng

from peers.kinds import economics, engineering, epidemiology, held_out, navigation, operations, unstructured
from peers.model import Model

type ModelFactory = Callable[[Generator, float], Model]

GROUPS: dict[str, dict[str, ModelFactory]] = {
    "core": {
        "lake": navigation.create_lake,
        "maze": navigation.create_maze,
        "queue": operations.create_queue,
        "inventory": operations.create_inventory,
        "garnet": unstructured.create_garnet,
        "dense": unstructured.create_dense,
        "forest": operations.create_forest,
    },
    "further": {
        "shuffled": navigation.create_shuffled,
        "cube": navigation.create_cube,
        "terrain": navigation.create_terrain,
        "roads": navigation.create_roads,
        "taxi": navigation.create_taxi,
        "savings": economics.create_savings,
        "growth": economics.create_growth,
        "replacement": operations.create_replacement,
        "admission": operations.create_admission,
        "clusters": unstructured.create_clusters,
        "perishable": operations.create_perishable,
        "pendulum": engineering.create_pendulum,
        "maintenance": engineering.create_maintenance,
        "labor": economics.create_labor,
        "robot": engineering.create_robot,
        "epidemic": epidemiology.create_epidemic,
        "reservoir": engineering.create_reservoir,
        "investment": economics.create_investment,
        "collision": engineering.create_collision,
    },
    "held-out": {
        "dispatch": held_out.create_dispatch,
        "sensor": held_out.create_sensor,
        "fishery": held_out.create_fishery,
    },
}

KINDS = {kind: factory for group in GROUPS.values() for kind, factory in group.items()}


def generate_model(kind: str, seed: int, scale: float) -> Model:
    return KINDS[kind](default_rng(seed), scale)
