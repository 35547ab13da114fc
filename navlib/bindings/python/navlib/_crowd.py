"""Crowds."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import _raw
from ._codecs import CellLike
from ._goals import CrowdGoal, InZone, OnPatrol, Tag, Waypoints, is_one_cell, settings
from ._map import NavMap

if TYPE_CHECKING:
    import numpy as np
    from typing_extensions import Unpack


class Crowd:
    """Agents that walk on one map, and never overlap, swap places or cross. Each is known by the id from `add`."""

    def __init__(self, nav: NavMap, **options: Unpack[_raw.CrowdOptions]) -> None:
        self.map = nav
        self._handle = _raw.crowd_create(nav._handle, settings(_raw.CrowdOptions, None, options))

    def __copy__(self) -> Crowd:
        """The copy has the same map, agents and ids, and goes on exactly as the original would."""
        copy = Crowd.__new__(Crowd)
        copy.map, copy._handle = self.map, _raw.crowd_copy(self._handle)
        return copy

    def has_room(self, cell: CellLike, profile: str | None = None) -> bool:
        return _raw.crowd_has_room(self._handle, cell, 0 if profile is None else self.map.index_of("profiles", profile))

    def add(self, cell: CellLike, **options: Unpack[_raw.AgentOptions]) -> int:
        """An error unless the agent has room."""
        return _raw.crowd_add(self._handle, cell, settings(_raw.AgentOptions, self.map._handle, options))

    def remove(self, agent: int) -> None:
        _raw.crowd_remove(self._handle, agent)

    def set_options(self, agent: int, **options: Unpack[_raw.AgentOptions]) -> None:
        """Replaces them all, so name the agent's profile again. That cannot change."""
        _raw.crowd_set_options(self._handle, agent, settings(_raw.AgentOptions, self.map._handle, options))

    def set_goal(self, agent: int, goal: CrowdGoal | None, arrival: _raw.Arrival = "near") -> None:
        """With None, the agent settles where it is. A goal that cannot be reached makes it stuck."""
        cells: Any = goal
        if goal is None:
            _raw.crowd_clear_goal(self._handle, agent)
        elif isinstance(goal, Tag):
            _raw.crowd_set_goal_tag(self._handle, agent, goal.name, arrival)
        elif isinstance(goal, InZone):
            _raw.crowd_set_goal_zone(self._handle, agent, goal.name, arrival)
        elif isinstance(goal, OnPatrol):
            _raw.crowd_set_patrol(self._handle, agent, goal.name, arrival)
        elif isinstance(goal, Waypoints):
            _raw.crowd_set_waypoints(self._handle, agent, goal.cells, goal.looped, arrival)
        elif is_one_cell(cells):
            _raw.crowd_set_goal(self._handle, agent, cells, arrival)
        else:
            _raw.crowd_set_goals(self._handle, agent, cells, arrival)

    def step(self) -> None:
        """Runs one tick, on the map as it is now."""
        _raw.crowd_step(self._handle)

    def state(self, agent: int, share: float = 1) -> _raw.AgentState:
        """`share` says when in the last tick the position is wanted, from 0 at its start to 1 at its end."""
        return _raw.crowd_state(self._handle, agent, share)

    def states(self, share: float = 1) -> list[_raw.AgentState]:
        """Until an agent is removed, they are in the order of adding."""
        return _raw.crowd_states(self._handle, share).items()

    def state_array(self, share: float = 1) -> np.recarray[Any, Any]:
        """The same as a record array, which is quicker for many agents: `.position` has a row for each."""
        states: np.recarray[Any, Any] = _raw.crowd_states(self._handle, share).array()
        return states

    def agent_at(self, cell: CellLike) -> int | None:
        """The agent whose body covers the cell."""
        return _raw.crowd_agent_at(self._handle, cell) or None

    @property
    def ticks(self) -> int:
        return _raw.crowd_info(self._handle).ticks

    def __len__(self) -> int:
        return _raw.crowd_info(self._handle).agent_count
