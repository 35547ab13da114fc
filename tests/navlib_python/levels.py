"""Generated weighted levels, with trips across them."""

from typing import Any, NamedTuple

import numpy as np

import navlib

TRIPS = 500


class Level(NamedTuple):
    name: str
    costs: Any  # [y, x], and 0 for a wall.
    trips: Any  # [trip, start or goal, x or y]. Each has a path.


def smooth_noise(random: np.random.Generator, side: int, scale: int) -> Any:
    """From 0 to 1, with features about `scale` cells across."""
    knots = side // scale + 2
    weights = np.maximum(0, 1 - abs(np.arange(side)[:, np.newaxis] / scale - np.arange(knots)))
    return weights @ random.random((knots, knots)) @ weights.T


def make(kind: str, side: int) -> Level:
    """"terrain" has rocks, roads, grass and swamps. "noise" has no wall, and a random cost in each cell."""
    random = np.random.default_rng(side)
    if kind == "noise":
        costs = random.integers(1, 21, (side, side))
    else:
        wetness = smooth_noise(random, side, 16)
        costs = np.select([0.6 * smooth_noise(random, side, 24) + 0.4 * smooth_noise(random, side, 7) > 0.6,
                           abs(smooth_noise(random, side, 40) - 0.5) < 0.02, wetness > 0.75, wetness > 0.5],
                          [0, 1, 16, 3], 2)
    regions = navlib.Query(navlib.NavMap.from_costs(costs, memory_budget=0)).inspect().region
    largest = np.argwhere(regions == np.bincount(regions[regions >= 0]).argmax())[:, ::-1]
    return Level(f"{kind}/{side}", costs, largest[random.integers(0, len(largest), (TRIPS, 2))])


def every() -> list[Level]:
    return [make(kind, side) for side in (64, 512) for kind in ("terrain", "noise")]
