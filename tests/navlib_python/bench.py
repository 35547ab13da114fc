"""Times one path from Python, points included, beside scikit-image and SciPy. All must find the same costs.

Given a file's name, it writes the levels there with navlib's own times, for the web's benchmark.
"""

import json
import math
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix  # type: ignore[import]
from scipy.sparse.csgraph import dijkstra  # type: ignore[import]
from skimage.graph import route_through_array  # type: ignore[import]

import levels
import navlib

Finder = Callable[[Any, Any], tuple[float, Any]]


def graph_of(costs: Any) -> Any:
    ys, xs = np.nonzero(costs)
    padded, width = np.pad(costs, 1), costs.shape[1]
    edges = []
    for dx, dy in [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]:
        there = padded[ys + 1 + dy, xs + 1 + dx]
        cells = ys * width + xs
        edges.append(np.array([(costs[ys, xs] + there) / 2 * math.hypot(dx, dy), cells, cells + dy * width + dx])
                     [:, there > 0])
    weights, sources, targets = np.hstack(edges)
    return csr_matrix((weights, (sources.astype(int), targets.astype(int))), shape=(costs.size, costs.size))


def finders(query: navlib.Query, costs: Any) -> dict[str, Finder]:
    graph, width, image = graph_of(costs), costs.shape[1], np.where(costs > 0, costs, np.inf)

    def ours(start: Any, goal: Any) -> tuple[float, Any]:
        path = query.find_path(start, goal)
        return path.cost, path.points

    def scipy(start: Any, goal: Any) -> tuple[float, Any]:
        distances, parents = dijkstra(graph, indices=start[1] * width + start[0], return_predecessors=True)
        return distances[goal[1] * width + goal[0]], parents

    def skimage(start: Any, goal: Any) -> tuple[float, Any]:
        points, cost = route_through_array(image, start[::-1], goal[::-1])
        return cost, points

    return {"navlib": ours, "scipy": scipy, "skimage": skimage}


def timed(action: Callable[[], Any]) -> tuple[float, Any]:
    """In microseconds of processor time."""
    began = time.process_time()
    result = action()
    return (time.process_time() - began) * 1e6, result


def main(file: str | None = None) -> None:
    written = []
    print(f"{'us a path':12}{'navlib':>9}{'batched':>9}{'scipy':>9}{'skimage':>9}{'ratio':>8}{'bake, ms':>10}")
    for name, costs, trips in levels.every():
        # Like scikit-image, it may cut corners.
        bake, nav = timed(lambda: navlib.NavMap.from_costs(costs, profiles=[navlib.Profile("Any", corners="always")],
                                                           threads=1))
        # A query remembers parts of its paths, so none is asked for the same trip twice.
        paths = navlib.Query(nav).find_paths(trips[:, 0], trips[:, 1])
        batched = min(timed(lambda: navlib.Query(nav).find_paths(trips[:, 0], trips[:, 1]))[0] for _ in range(10))
        written.append({"name": name, "costs": costs.tolist(), "trips": trips.tolist(),
                        "nativeMicros": batched / len(trips), "nativeBakeMicros": bake})
        times = {}
        for peer, find in finders(navlib.Query(nav), costs).items():
            some = trips.tolist()[:None if peer == "navlib" or costs.size < 10_000 else 20]
            total, found = timed(lambda: [find(start, goal)[0] for start, goal in some])
            np.testing.assert_allclose(found, paths.costs[:len(some)], rtol=1e-5)
            times[peer] = total / len(some)
        print(f"{name:12}{times['navlib']:9.1f}{batched / len(trips):9.1f}{times['scipy']:9.0f}{times['skimage']:9.0f}"
              f"{min(times['scipy'], times['skimage']) / times['navlib']:7.0f}x{bake / 1000:10.1f}")
    if file:
        Path(file).write_text(json.dumps(written))


if __name__ == "__main__":
    main(*sys.argv[1:])
