"""Paths, sight and crowds on grids, from Waypaint's `.nav` files or from arrays.

A cell is (x, y) or (x, y, floor). An array with an item for each cell is [y, x] or [floor, y, x].
"""

from . import _raw
from ._changes import Changes, PreparedChange
from ._codecs import Cell, Point
from ._crowd import Crowd
from ._goals import CrowdGoal, Goal, InZone, OnPatrol, Tag, Waypoints
from ._library import FileError, InvalidArgumentError, LimitError, NavError, UnknownNameError
from ._map import BuildOptions, NavMap
from ._path import Path, Paths
from ._query import Field, Follower, Query
from ._raw import (AgentOptions, AgentState, AgentStatus, BakeOptions, Breakdown, CrowdOptions, Direction, Door, Edge,
                   FieldOptions, FollowerState, Grid, Layer, Link, MapInfo, Marker, MemoryUse, PathOptions, PathStatus,
                   Patrol, Profile, RangeOptions, RayHit, Terrain, Zone)

__version__ = _raw.version()
__all__ = [
    "AgentOptions", "AgentState", "AgentStatus", "BakeOptions", "Breakdown", "BuildOptions", "Cell", "Changes", "Crowd",
    "CrowdGoal", "CrowdOptions", "Direction", "Door", "Edge", "Field", "FieldOptions", "FileError", "Follower",
    "FollowerState", "Goal", "Grid", "InZone", "InvalidArgumentError", "Layer", "LimitError", "Link", "MapInfo",
    "Marker", "MemoryUse", "NavError", "NavMap", "OnPatrol", "Path", "PathOptions", "PathStatus", "Paths", "Patrol",
    "Point", "PreparedChange", "Profile", "Query", "RangeOptions", "RayHit", "Tag", "Terrain", "UnknownNameError",
    "Waypoints", "Zone",
]
