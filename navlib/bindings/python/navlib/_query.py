"""The questions, and the fields and followers that some give."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from . import _raw
from ._codecs import Cell, CellLike, Point, PointLike
from ._goals import Cells, Goal, PathRequest, door_states, listed, settings
from ._map import NavMap
from ._path import Path, Paths

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Unpack


class Query:
    """Asks one map for one profile, by default the first. Threads that share one take turns, so give each its own."""

    def __init__(self, nav: NavMap, profile: str | None = None) -> None:
        self.map = nav
        self._nav = nav._handle
        self._handle = _raw.query_create(self._nav, profile)
        self._sliced: PathRequest | None = None

    def find_path(self, start: Cells, goal: Goal, **options: Unpack[_raw.PathOptions]) -> Path:
        """The cheapest path from any start to any goal. If there is none, its `status` says why."""
        request = PathRequest(self._nav, start, goal, options)
        path = Path(self._handle, lambda place: _raw.find_path(self._handle, request.members, place))
        request.check()
        return path

    def find_paths(self, starts: Cells, goals: Cells, **options: Unpack[_raw.PathOptions]) -> Paths:
        """A path from each start to its own goal. A single start or goal serves for all."""
        request = settings(_raw.PathOptions, self._nav, options)
        with self._handle.lock:
            summaries = _raw.find_paths(self._handle, request, listed(starts), listed(goals))
            return Paths(summaries.array(), _raw.copy_last_paths(self._handle).array())

    def begin_path(self, start: Cells, goal: Goal, **options: Unpack[_raw.PathOptions]) -> None:
        """Starts a search for `resume_path`. Any other search on this query ends it."""
        request = PathRequest(self._nav, start, goal, options)
        with self._handle.lock:
            _raw.begin_path(self._handle, request.members)
            self._sliced = request

    def resume_path(self, max_expansions: int) -> Path:
        """The status is "in-progress" until the search ends."""
        with self._handle.lock:
            request = self._sliced
            path = Path(self._handle, lambda place: _raw.resume_path(self._handle, max_expansions, place))
        if request:
            request.check()
        return path

    def follow(self, start: Cells, goal: Goal, **options: Unpack[_raw.PathOptions]) -> Follower:
        """Finds a path for a unit to keep as it walks."""
        return Follower(self, PathRequest(self._nav, start, goal, options))

    def expand(self, path: Path) -> list[Cell]:
        """Every cell of a path. A smoothed segment adds only its end."""
        return _raw.expand_path(self._handle, path._address()).cells()

    def explain(self, path: Path, doors: Mapping[str, bool] = {}) -> _raw.Breakdown:
        """A path's cost on today's map, by source. An error if it can no longer be walked."""
        if doors:
            found, _ = _raw.explain_path_with_doors(self._handle, path._address(), door_states(self._nav, doors))
        else:
            found, _ = _raw.explain_path(self._handle, path._address())
        info = self.map.info
        return found._replace(terrains=found.terrains[:info.terrain_count], layers=found.layers[:info.layer_count],
                              exposure=found.exposure[:info.layer_count])

    def find_cost(self, start: CellLike, goal: CellLike) -> float:
        """Infinite if there is no path."""
        return _raw.find_cost(self._handle, start, goal)

    def find_costs(self, starts: Cells, goals: Cells) -> NDArray[np.float64]:
        """A table, with a row for each start and a column for each goal."""
        rows, columns = (each if hasattr(each, "__len__") else list(each) for each in map(listed, (starts, goals)))
        table: NDArray[np.float64] = _raw.find_costs(self._handle, rows, columns).array()
        return table.reshape(len(rows), len(columns))

    def is_reachable(self, start: CellLike, goal: CellLike) -> bool:
        return _raw.is_reachable(self._handle, start, goal)

    def nearest_open(self, cell: CellLike, max_distance: float = math.inf) -> Cell | None:
        """The nearest cell where the agent fits. It may be out of reach."""
        return _raw.nearest_open(self._handle, cell, max_distance)

    def random_reachable(self, start: CellLike, seed: int, max_cost: float = math.inf) -> Cell | None:
        return _raw.random_reachable(self._handle, start, seed, max_cost)

    def find_range(self, start: CellLike, budget: float, **options: Unpack[_raw.RangeOptions]) -> dict[Cell, float]:
        """The cost of every cell that the budget reaches, cheapest first."""
        reached = _raw.find_range(self._handle, settings(_raw.RangeOptions, self._nav, options, start=start,
                                                         budget=budget))
        return dict(zip(reached.cells(), reached.numbers("cost")))

    def path_in_range(self, cell: CellLike) -> Path:
        """The way to a cell of the last range, with no search."""
        return Path(self._handle, lambda place: _raw.path_in_range(self._handle, cell, place))

    def find_field(self, sources: Cells, out: Field | None = None, **options: Unpack[_raw.FieldOptions]) -> Field:
        """A cost and a step for every cell. Given an earlier field as `out`, it fills or repairs that one."""
        field = out or Field()
        _raw.find_field(self._handle, settings(_raw.FieldOptions, self._nav, options, sources=listed(sources)),
                        field._handle)
        field._refilled(self.map)
        return field

    def would_cut_off(self, starts: Cells, goals: Cells, walls: Cells) -> bool:
        """Whether new walls would leave a start with no way to any goal. The map does not change."""
        return _raw.would_cut_off(self._handle, listed(starts), listed(goals), listed(walls))

    def find_must_pass(self, starts: Cells, goals: Cells) -> list[Cell]:
        """The cells where one wall would do that."""
        return _raw.find_must_pass(self._handle, listed(starts), listed(goals)).cells()

    def can_see(self, viewer: CellLike, cell: CellLike) -> bool:
        """Only walls, thin walls and shut doors stop sight."""
        return _raw.can_see(self._handle, viewer, cell)

    def find_view(self, viewer: CellLike, radius: float) -> list[Cell]:
        """The cells in sight, and the walls that bound them."""
        return _raw.find_view(self._handle, viewer, radius).cells()

    def has_line_of_sight(self, start: CellLike, end: CellLike) -> bool:
        """Whether the agent fits all along the line."""
        return _raw.has_line_of_sight(self._handle, start, end)

    def cast_ray(self, start: PointLike, end: PointLike, floor: int = 0) -> _raw.RayHit | None:
        """Where a line between world positions first meets what stops sight."""
        return _raw.cast_ray(self._handle, start, end, floor)

    def slide(self, start: PointLike, end: PointLike, radius: float = 0, floor: int = 0) -> Point:
        """Where a disc ends that moves towards a world position, and slides along walls."""
        return _raw.slide(self._handle, start, end, radius, floor)

    def inspect(self) -> np.recarray[Any, Any]:
        """A record for each cell, in the map's shape: `cost`, `fits`, `region`, `clearance` and `moves`."""
        cells: np.recarray[Any, Any] = self.map._each_floor(lambda area: _raw.inspect(self._handle, area))
        return cells


class Field:
    """From `Query.find_field`. Any number of agents can steer by one."""

    def __init__(self) -> None:
        self._handle = _raw.field_create()
        self._shape: tuple[int, ...] = (0, 0)

    def _refilled(self, nav: NavMap) -> None:
        self._handle.axes, self._shape = len(nav.shape), nav.shape
        vars(self).pop("_planes", None)

    @cached_property
    def _planes(self) -> list[NDArray[Any]]:
        costs, steps = _raw.field_copy(self._handle)
        return [costs.array().reshape(self._shape), steps.array().reshape(self._shape)]

    @property
    def costs(self) -> NDArray[np.float32]:
        """[y, x] or [floor, y, x]. Infinite where unreachable."""
        return self._planes[0]

    @property
    def steps(self) -> NDArray[np.uint8]:
        """Likewise. 0 is east, and so on clockwise to 7. 8 is no step, and 9 a link."""
        return self._planes[1]

    def cost_at(self, cell: CellLike) -> float:
        return _raw.field_cost(self._handle, cell)

    def next(self, cell: CellLike) -> Cell | None:
        """None at a source, and where there is no way."""
        step = _raw.field_next(self._handle, cell)
        return step.cell if step else None


class Follower:
    """From `Query.follow`: a path that one unit keeps while it walks."""

    def __init__(self, query: Query, request: PathRequest) -> None:
        self._query, self._request = query, request
        self._handle = _raw.follower_create()
        self._handle.axes = query._handle.axes
        _raw.follower_follow(self._handle, query._handle, request.members)
        request.check()

    @property
    def state(self) -> _raw.FollowerState:
        return _raw.follower_state(self._handle)

    @property
    def next(self) -> Cell | None:
        """The cell after the unit's or, on a smoothed path, the next corner. None at the end, and off the path."""
        state = self.state
        return state.next.cell if state.has_next else None

    @property
    def ahead(self) -> list[Cell]:
        """The path's points that are still to come."""
        return _raw.follower_ahead(self._handle).cells()

    def move_to(self, cell: CellLike) -> None:
        """Tells it where the unit is now."""
        _raw.follower_move_to(self._handle, cell)

    def set_doors(self, doors: Mapping[str, bool]) -> None:
        """Replaces the option `doors`, as when the unit finds a key."""
        _raw.follower_set_doors(self._handle, door_states(self._query._nav, doors))

    def is_clear(self, blocked: Iterable[CellLike] = ()) -> bool:
        """Whether the rest can still be walked."""
        return _raw.follower_is_clear(self._handle, self._query._handle, blocked)

    def repair(self, blocked: Iterable[CellLike] = ()) -> _raw.PathStatus:
        """Keeps a clear path, and otherwise finds the cheapest from where the unit is."""
        status = _raw.follower_repair(self._handle, self._query._handle, blocked)
        self._request.check()
        return status
