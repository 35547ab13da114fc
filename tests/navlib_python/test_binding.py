"""What is Python's own: arrays, exceptions, threads and lifetimes."""

import copy
import gc
import math
import pickle
import subprocess
import sys
import threading
import unittest
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

import navlib
from navlib import NavMap, Query


def rough(side: int) -> Any:
    random = np.random.default_rng(1)
    return random.uniform(1, 9, (side, side)) * (random.random((side, side)) > 0.2)


class Arrays(unittest.TestCase):
    def test_costs_are_by_row_then_column_in_any_layout(self) -> None:
        costs = np.array([[1, 0, 2], [3, 4, math.inf]])
        given: Any
        for given in (costs, np.asfortranarray(costs), costs.astype(">f4"), costs.tolist()):
            nav = NavMap.from_costs(given)
            self.assertEqual(nav.read("walls").tolist(), [[0, 1, 0], [0, 0, 1]])
            self.assertEqual(Query(nav).inspect().cost.tolist(), [[1, math.inf, 2], [3, 4, math.inf]])

    def test_many_paths_are_the_single_ones(self) -> None:
        query = Query(NavMap.from_costs(rough(24)))
        starts, goals = np.random.default_rng(2).integers(-1, 24, (2, 60, 2))
        paths = query.find_paths(starts, goals, smooth=True)
        self.assertGreater(len(set(paths.statuses)), 3)
        for index, points in enumerate(paths):
            path = query.find_path(starts[index], goals[index], smooth=True)
            self.assertEqual(paths.statuses[index], path.status)
            self.assertEqual(paths.costs[index], path.cost if path else math.inf)
            self.assertEqual(points.tolist(), np.asarray(path).tolist())
        self.assertEqual(len(query.find_paths(starts, (3, 3))), 60)
        self.assertEqual(len(query.find_paths([], (3, 3))), 0)
        self.assertEqual(query.find_costs(starts[:3], goals[:5]).shape, (3, 5))

    def test_floors_give_a_third_axis(self) -> None:
        nav = NavMap.load("house.nav")
        query = Query(nav)
        path = query.find_path((1, 9), (0, 8, 1))
        self.assertEqual((path.points[0], path.links), ((1, 9, 0), [None, None, 0, None]))
        field = query.find_field((0, 8, 1))
        self.assertEqual((field.costs.shape, field.costs[0, 9, 1]), ((2, 10, 16), field.cost_at((1, 9))))
        self.assertEqual(query.find_field((1, 9), out=field).costs[0, 9, 1], 0)
        self.assertEqual(nav.cells_at(nav.centres_of(np.array([[3, 5], [7, 1]]))).tolist(), [[3, 5, 0], [7, 1, 0]])

    def test_answers_outgrow_their_first_buffer(self) -> None:
        costs = np.ones((401, 3))
        costs[1::4, :2] = costs[3::4, 1:] = 0
        query = Query(NavMap.from_costs(costs))
        path = query.find_path((0, 0), (0, 400))
        self.assertEqual((len(path.points), len(query.expand(path)), query.explain(path).total), (401, 801, 800))
        self.assertEqual(len(query.find_range((0, 0), math.inf)), np.count_nonzero(costs))

    def test_a_crowd_as_records(self) -> None:
        crowd = navlib.Crowd(NavMap.load("squares.nav"))
        for start in ((0, 0), (4, 4)):
            crowd.set_goal(crowd.add(start), navlib.Waypoints([(5, 0), (0, 9)]))
        twin = copy.copy(crowd)
        for each in (crowd, twin):
            each.step()
        records = twin.state_array(0.5)
        self.assertEqual([(each.id, each.status, list(each.position)) for each in crowd.states(0.5)],
                         list(zip(records.id, records.status, records.position.tolist())))

    def test_numpy_is_optional(self) -> None:
        subprocess.run([sys.executable, "-c", """if True:
            import sys; sys.modules["numpy"] = None; import navlib
            nav = navlib.NavMap.bake(navlib.Grid(3, 2), paint=lambda changes: changes.set_wall((1, 0)))
            assert navlib.Query(nav).find_path((0, 0), [(2, 0)]).points == [(0, 0), (0, 1), (2, 1), (2, 0)]
            """], check=True)


class Objects(unittest.TestCase):
    def test_come_back_as_they_were_given(self) -> None:
        door = navlib.Door("Tür", [(1, 0)], False, [navlib.Edge((0, 1), "east")], properties={"key": "red"})
        zone, patrol = navlib.Zone("Camp", "safe", [(2, 0), (2, 1)]), navlib.Patrol("Round", [(0, 0), (0, 1)], True)
        link, marker = navlib.Link("Jump", (0, 0), (2, 0), 9), navlib.Marker("Home", "start", (0, 0), {"a": "b"})
        profile = navlib.Profile("Rook", moves="four")
        nav = NavMap.bake(navlib.Grid(3, 2), profiles=[profile], layers=[navlib.Layer("Heat", 2)], paint=lambda changes:
                          changes.add(door).add(link).add(marker).replace("zones", [zone]).replace("patrols", [patrol])
                          .paint_layer("Heat", [[255, 7]], at=(1, 1)))
        nav = pickle.loads(pickle.dumps(nav))
        self.assertEqual((nav.doors, nav.links, nav.markers, nav.zones, nav.patrols, nav.profiles),
                         ([door], [link], [marker], [zone], [patrol], [profile]))
        self.assertEqual(nav.read_layer("Heat").tolist(), [[0, 0, 0], [0, 255, 7]])
        path = pickle.loads(pickle.dumps(Query(nav).find_path((0, 0), (2, 0))))
        self.assertEqual(Query(nav).explain(path).links, 9)

    def test_names_follow_earlier_changes(self) -> None:
        nav = NavMap.load("squares.nav")
        with nav.change() as changes:
            changes.add(navlib.Door("A", [(0, 0)])).add(navlib.Door("B", [(1, 0)]))
            changes.remove("doors", "Gate").set_door("A", False)
        self.assertEqual([(each.name, each.open) for each in nav.doors], [("A", False), ("B", True)])

    def test_outlive_what_they_came_from(self) -> None:
        follower = Query(NavMap.load("squares.nav")).follow((0, 0), lambda cell: cell[0] == 5)
        gc.collect()
        follower.move_to((0, 9))
        self.assertEqual((follower.repair(), follower.ahead[-1][0]), ("found", 5))


class Errors(unittest.TestCase):
    def test_bad_input_raises_and_changes_nothing(self) -> None:
        nav = NavMap.load("squares.nav")
        query: Any = Query(nav)
        calls: list[tuple[type[Exception], Callable[[], object]]] = [
            (FileNotFoundError, lambda: NavMap.load("missing.nav")),
            (navlib.FileError, lambda: NavMap.load(nav.to_bytes()[:-9])),
            (ValueError, lambda: NavMap.from_costs([[1, math.nan]])),
            (ValueError, lambda: NavMap.from_costs([1, 2])),
            (navlib.LimitError, lambda: NavMap.bake(navlib.Grid(99999, 99999))),
            (navlib.UnknownNameError, lambda: Query(nav, "Ghost")),
            (LookupError, lambda: query.find_path((0, 0), (1, 1), doors={"Hatch": True})),
            (TypeError, lambda: query.find_path((0.5, 0), (1, 1))),
            (TypeError, lambda: query.find_path((2 ** 32, 0), (1, 1))),
            (TypeError, lambda: query.find_path((0, 0), "well")),
            (TypeError, lambda: query.find_path((0, 0), (1, 1), smoth=True)),
            (TypeError, lambda: query.find_path((0, 0), np.ones((2, 2)))),
            (ValueError, lambda: query.find_path((0, 0), np.array([[2 ** 32, 1]]))),
            (ValueError, lambda: query.find_path((0, 0), [(1, 1), (2, 2)], goal_costs=[1])),
            (ValueError, lambda: query.find_path((0, 0), (1, 1), start_heading="up")),
            (ValueError, lambda: query.find_paths([(0, 0)] * 2, [(1, 1)] * 3)),
            (ZeroDivisionError, lambda: query.find_path((0, 0), lambda cell: 1 / (cell[0] - 3) > 9)),
            (ValueError, lambda: nav.change().paint("terrain", [[256]])),
            (ValueError, lambda: nav.change().set_wall((0, 0)).set_cell_cost((1, 1), -1).apply()),
        ]
        for index, (error, call) in enumerate(calls):
            with self.subTest(index), self.assertRaises(error):
                call()
        with self.assertRaises(KeyError), nav.change() as changes:
            changes.set_wall((0, 0))
            raise KeyError
        self.assertEqual(nav.revision, 0)
        self.assertFalse(query.find_path([], (0, 0)))


class Threads(unittest.TestCase):
    def test_may_share_a_query(self) -> None:
        query = Query(NavMap.from_costs(rough(32)))
        trips = np.random.default_rng(3).integers(0, 32, (400, 2, 2))

        def points(trip: Any) -> list[navlib.Cell]:
            return query.find_path(trip[0], trip[1], engine="astar").points

        with ThreadPoolExecutor(4) as pool:
            self.assertEqual(list(pool.map(points, trips)), list(map(points, trips)))

    def test_python_runs_during_a_call(self) -> None:
        file = NavMap.from_costs(rough(128), memory_budget=0).to_bytes()
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(1000)  # The other thread now runs only if this one lets go of the lock.
        go, ran = threading.Event(), threading.Event()
        other = threading.Thread(target=lambda: ran.set() if go.wait() else None)
        other.start()
        go.set()
        self.assertTrue(any(NavMap.load(file, threads=1) and ran.is_set() for _ in range(200)))
        other.join()
