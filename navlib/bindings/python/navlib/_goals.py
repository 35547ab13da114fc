"""Goals, and the requests that C takes."""

import ctypes
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from . import _raw
from ._codecs import CELL, Cell, CellLike
from ._library import Handle


@dataclass(frozen=True)
class Tag:
    """As a goal: the markers with this tag."""

    name: str


@dataclass(frozen=True)
class InZone:
    """As a goal: the cells of the zone with this name, and of the zones with this tag."""

    name: str


@dataclass(frozen=True)
class OnPatrol:
    """As a crowd's goal: the waypoints of the map's patrol with this name."""

    name: str


@dataclass(frozen=True)
class Waypoints:
    """As a crowd's goal: cells to visit in order. A looped list never ends."""

    cells: Iterable[CellLike]
    looped: bool = False


Cells = CellLike | Iterable[CellLike]
"""One cell, or any number: a list, a set, or an array with one on each row."""
Goal = Cells | Tag | InZone | Callable[[Cell], bool]
CrowdGoal = Cells | Tag | InZone | OnPatrol | Waypoints


def is_one_cell(cells: Any) -> bool:
    if isinstance(cells, str):
        raise TypeError(f"{cells!r} is no cell. For markers or a zone, use navlib.Tag or navlib.InZone.")
    return hasattr(cells, "__len__") and not hasattr(next(iter(cells), ()), "__len__")


def listed(cells: Any) -> Any:
    return [cells] if is_one_cell(cells) else cells


def door_states(nav: Handle, doors: Mapping[str, bool]) -> list[_raw.DoorState]:
    return [_raw.DoorState(_raw.map_index_of(nav, "doors", name), is_open) for name, is_open in doors.items()]


def settings(kind: Any, nav: Handle | None, options: Mapping[str, Any], **filled: Any) -> dict[str, Any]:
    """Adds a game's options, of the TypedDict `kind`, to the members that the binding has filled."""
    for name, value in options.items():
        if name not in kind.__optional_keys__:
            raise TypeError(f"there is no option {name!r}; there are {', '.join(sorted(kind.__optional_keys__))}")
        if value is None:
            continue
        if nav and name == "doors":
            value = door_states(nav, value)
        elif nav and name == "profile":
            value = _raw.map_index_of(nav, "profiles", value)
        filled[name] = value
    return filled


class PathRequest:
    """Keep it for as long as navlib may call its predicate, and `check` it after each call that may have."""

    _PREDICATE = ctypes.CFUNCTYPE(ctypes.c_bool, ctypes.c_void_p, CELL.ctype)

    def __init__(self, nav: Handle, start: Cells, goal: Goal, options: Mapping[str, Any]) -> None:
        self._errors: list[BaseException] = []
        # With an empty list of starts, navlib takes `start`.
        filled: dict[str, Any] = {"start": start} if is_one_cell(start) else {"start": (-1, -1), "starts": start}
        if isinstance(goal, Tag):
            filled.update(goal_kind="tag", goal_tag=goal.name)
        elif isinstance(goal, InZone):
            filled.update(goal_kind="zone", goal_zone=goal.name)
        elif callable(goal):
            filled.update(goal_kind="predicate", is_goal=self._callback(goal, nav.axes))
        elif is_one_cell(goal):
            filled["goal"] = goal
        else:
            filled.update(goal_kind="list", goals=goal)
        self.members = settings(_raw.PathOptions, nav, options, **filled)

    def _callback(self, is_goal: Callable[[Cell], bool], axes: int) -> ctypes.c_void_p:
        errors = self._errors

        def ask(context: None, cell: Any) -> bool:
            try:
                return bool(errors or is_goal(CELL.from_c(cell, axes)))
            except BaseException as error:  # It cannot pass through C. Saying yes ends the search.
                errors.append(error)
                return True

        self._predicate = self._PREDICATE(ask)
        return ctypes.cast(self._predicate, ctypes.c_void_p)

    def check(self) -> None:
        if self._errors:
            raise self._errors.pop()
