"""The answers that hold paths."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

from . import _raw
from ._codecs import Buffer, Cell
from ._library import Handle, ShortBuffer

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

FIRST_CAPACITY = 256


class Path:
    """True if it has points: that is, if its status is "found" or "partial"."""

    status: _raw.PathStatus
    cost: float
    _points: bytearray

    def __init__(self, query: Handle, search: Callable[[int], None]) -> None:
        """`search` fills the C struct at an address."""
        self._axes = query.axes
        self._raw = _raw.PATH.ctype()
        with query.lock:
            try:
                search(self._make_room(FIRST_CAPACITY))
            except ShortBuffer as short:
                _raw.copy_last_path(query, self._make_room(short.needed))
        self._points = self._points[:self._raw.count * _raw.WAYPOINT.size]
        self.status = _raw.PATH_STATUS.words[self._raw.status]  # type: ignore[assignment]
        self.cost = self._raw.cost

    def _make_room(self, capacity: int) -> int:
        self._points = bytearray(capacity * _raw.WAYPOINT.size)
        return self._address()

    def _address(self) -> int:
        self._raw.points = ctypes.addressof((ctypes.c_char * 0).from_buffer(self._points))
        self._raw.capacity = len(self._points) // _raw.WAYPOINT.size
        return ctypes.addressof(self._raw)

    def _waypoints(self) -> Buffer[_raw.Waypoint]:
        return Buffer(_raw.WAYPOINT, self._points, self._axes)

    @cached_property
    def points(self) -> list[Cell]:
        """The start, each turning point and the end. `numpy.asarray(path)` gives them as an array."""
        return self._waypoints().cells()

    @cached_property
    def links(self) -> list[int | None]:
        """For each point, the index of the link that leads to it, if one does."""
        return [None if each == _raw.NONE else each for each in self._waypoints().numbers("link")]

    @property
    def goal(self) -> int:
        """The index of the goal that it leads to: in your list, or among the map's markers or zones."""
        return int(self._raw.goal)

    @property
    def start(self) -> int:
        """Its index in a list of starts."""
        return int(self._raw.start)

    @property
    def optimal(self) -> bool:
        """False if you chose a strategy or a heuristic that may miss the cheapest path."""
        return bool(self._raw.optimal)

    @property
    def current(self) -> bool:
        """False if the map has changed since a sliced search began."""
        return bool(self._raw.current)

    @property
    def expansions(self) -> int:
        return int(self._raw.expansions)

    def __bool__(self) -> bool:
        return bool(self._points)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        cells: NDArray[Any] = self._waypoints().array().cell
        return cells.astype(dtype or cells.dtype)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_raw": bytes(self._raw)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _raw=_raw.PATH.ctype.from_buffer_copy(state["_raw"]))

    def __repr__(self) -> str:
        return f"Path(status={self.status!r}, cost={self.cost!r}, points={self.points!r})"


class Paths:
    """Many paths, as arrays with an item for each. `paths[i]` is the points of one."""

    def __init__(self, summaries: Any, points: Any) -> None:
        self.statuses: NDArray[np.str_] = summaries.status
        self.costs: NDArray[np.float64] = summaries.cost
        """Infinite where there is no path."""
        self.points: NDArray[np.int32] = points.cell
        """Of all the paths, one after another."""
        self.links: NDArray[np.int32] = points.link
        """For each point, the index of the link that leads to it, or -1."""
        self.firsts: NDArray[np.int32] = summaries.first_point
        """Where each path starts in `points`."""
        self.counts: NDArray[np.int32] = summaries.point_count

    def __len__(self) -> int:
        return len(self.costs)

    def __iter__(self) -> Iterator[NDArray[np.int32]]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, index: int) -> NDArray[np.int32]:
        points: NDArray[np.int32] = self.points[self.firsts[index]:][:self.counts[index]]
        return points
