"""A baked map, and what can be read of it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from . import _raw
from ._changes import Changes
from ._codecs import Cell, CellLike, LayerIndex, Point, PointLike
from ._goals import settings
from ._library import Handle, InvalidArgumentError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Unpack

_Object = TypeVar("_Object", _raw.Marker, _raw.Link, _raw.Door, _raw.Zone)


class BuildOptions(_raw.WorldOptions, _raw.BakeOptions, total=False):
    """The rules of a world that is made in code, and how to bake it."""


class NavMap:
    """A baked world. Get one from `load`, `from_costs` or `bake`. Threads may share it, and it can be pickled."""

    def __init__(self, handle: Handle) -> None:
        if not isinstance(handle, Handle):
            raise TypeError("get a map from NavMap.load, NavMap.from_costs or NavMap.bake")
        self._handle = handle
        self.grid = self.info.grid
        handle.axes = 3 if self.grid.floors > 1 else 2

    @staticmethod
    def load(source: str | os.PathLike[str] | bytes | bytearray | memoryview,
             **options: Unpack[_raw.BakeOptions]) -> NavMap:
        """From a `.nav` file's name or its bytes."""
        given = settings(_raw.BakeOptions, None, options)
        if isinstance(source, (bytes, bytearray, memoryview)):
            return NavMap(_raw.map_load_memory(bytes(source), given))
        os.stat(source)  # For Python's own FileNotFoundError.
        return NavMap(_raw.map_load_file(os.fspath(source), given))

    @staticmethod
    def from_costs(costs: ArrayLike, **options: Unpack[BuildOptions]) -> NavMap:
        """From each cell's cost, [y, x] or [floor, y, x]. A cost of 0 or less, or an infinite one, is a wall."""
        from . import _arrays
        floors, height, width = _arrays.floors_of(costs).shape
        return NavMap.bake(_raw.Grid(width, height, floors=floors), costs, **options)

    @staticmethod
    def bake(grid: _raw.Grid, costs: ArrayLike | None = None, paint: Callable[[Changes], object] | None = None,
             **options: Unpack[BuildOptions]) -> NavMap:
        """Any kind of grid. It starts open, or with `costs` as in `from_costs`, and then `paint` may change it."""
        given = settings(BuildOptions, None, options, grid=grid)
        baking = {name: given.pop(name) for name in _raw.BakeOptions.__annotations__ if name in given}
        names = {"terrains": ["Ground"], "profiles": ["Default"]}
        for kind in given.keys() & {"terrains", "layers", "profiles"}:
            given[kind] = list(given[kind])
            names[kind] = [each[0] for each in given[kind]]
        contents = Changes(None, names)
        if costs is not None:
            from . import _arrays
            values = _arrays.floors_of(costs)
            if values.shape != (grid.floors, grid.height, grid.width):
                raise InvalidArgumentError(f"costs of the shape {values.shape} do not fit {grid}")
            walls = (values <= 0) | (values == float("inf"))
            open_costs = values.astype(float)
            open_costs[walls] = 0
            contents.paint("walls", walls).paint_base_costs(open_costs)
        if paint:
            paint(contents)
        return NavMap(_raw.map_bake(given, contents._handle, baking))

    def to_bytes(self) -> bytes:
        """A `.nav` file, with every change so far."""
        return bytes(_raw.map_encode(self._handle).data)

    def __reduce__(self) -> tuple[Callable[..., NavMap], tuple[bytes]]:
        return NavMap.load, (self.to_bytes(),)

    def __repr__(self) -> str:
        return f"<NavMap of {' x '.join(map(str, self.shape[::-1]))} cells>"

    def change(self) -> Changes:
        return Changes(self)

    def catch_up(self, work: int = _raw.DEFAULT_WORK) -> bool:
        """Spends about so many microseconds on an index that changes have left behind. True once it is current."""
        return _raw.map_catch_up(self._handle, work)

    def rebuild_index(self, **options: Unpack[_raw.BakeOptions]) -> None:
        _raw.map_rebuild_index(self._handle, settings(_raw.BakeOptions, None, options))

    def memory(self, profile: str | None = None) -> _raw.MemoryUse:
        return _raw.map_memory(self._handle, 0 if profile is None else self.index_of("profiles", profile))

    @property
    def info(self) -> _raw.MapInfo:
        return _raw.map_info(self._handle)

    @property
    def revision(self) -> int:
        """Counts the changes, so it tells whether a kept answer may be stale."""
        return self.info.revision

    @property
    def shape(self) -> tuple[int, ...]:
        """Of an array with an item for each cell: (height, width), or (floors, height, width)."""
        return (self.grid.floors, self.grid.height, self.grid.width)[-self._handle.axes:]

    def cell_at(self, position: PointLike) -> Cell:
        """On floor 0. It lies outside the grid if the position does."""
        return _raw.cell_at(self.grid, position)[:self._handle.axes]

    def centre_of(self, cell: CellLike) -> Point:
        return _raw.centre_of(self.grid, cell)

    def cells_at(self, positions: Iterable[PointLike]) -> NDArray[np.int32]:
        cells: NDArray[np.int32] = _raw.cells_at(self.grid, positions).array()[:, :self._handle.axes]
        return cells

    def centres_of(self, cells: Iterable[CellLike]) -> NDArray[np.float64]:
        centres: NDArray[np.float64] = _raw.centres_of(self.grid, cells).array()
        return centres

    def outline_of(self, cell: CellLike) -> list[Point]:
        """Its 4 or 6 corners, clockwise on screen."""
        return _raw.outline_of(self.grid, cell).items()

    def neighbour(self, cell: CellLike, direction: _raw.Direction) -> Cell:
        """The cell one move away, on hexagons too. It may lie outside the grid."""
        return _raw.neighbour(self.grid, cell, direction)[:self._handle.axes]

    def has_thin_wall(self, cell: CellLike, side: _raw.Direction) -> bool:
        return _raw.map_has_thin_wall(self._handle, _raw.Edge(tuple(cell), side))

    def _each_floor(self, read: Callable[[_raw.Rect], Any]) -> Any:
        """Joins the buffers that `read` gives, as an array of the map's shape."""
        first, *rest = [read(_raw.Rect(0, 0, self.grid.width, self.grid.height, floor))
                        for floor in range(self.grid.floors)]
        first.data += b"".join(each.data for each in rest)
        return first.array().reshape(self.shape)

    def read(self, plane: _raw.Plane) -> NDArray[np.uint8]:
        """A copy of the walls, the terrains' indexes and so on."""
        values: NDArray[np.uint8] = self._each_floor(lambda area: _raw.map_read_plane(self._handle, plane, area))
        return values

    def read_layer(self, layer: str) -> NDArray[np.uint8]:
        plane: Any = LayerIndex(self.index_of("layers", layer))
        return self.read(plane)

    def index_of(self, kind: _raw.ListName, name: str) -> int:
        return _raw.map_index_of(self._handle, kind, name)

    def _objects(self, kind: _raw.ListName, count: int, read: Callable[[Handle, int], _Object]) -> list[_Object]:
        def properties(index: int) -> dict[str, str]:
            return dict(_raw.map_properties(self._handle, kind, index).items())

        return [read(self._handle, index)._replace(properties=properties(index)) for index in range(count)]

    # Each of these copies its list.

    @property
    def terrains(self) -> list[_raw.Terrain]:
        return [_raw.map_terrain(self._handle, index, _raw.NONE) for index in range(self.info.terrain_count)]

    @property
    def layers(self) -> list[_raw.Layer]:
        return [_raw.map_layer(self._handle, index, _raw.NONE) for index in range(self.info.layer_count)]

    @property
    def profiles(self) -> list[_raw.Profile]:
        return [_raw.map_profile(self._handle, index) for index in range(self.info.profile_count)]

    @property
    def markers(self) -> list[_raw.Marker]:
        return self._objects("markers", self.info.marker_count, _raw.map_marker)

    @property
    def links(self) -> list[_raw.Link]:
        return self._objects("links", self.info.link_count, _raw.map_link)

    @property
    def doors(self) -> list[_raw.Door]:
        return self._objects("doors", self.info.door_count, _raw.map_door)

    @property
    def zones(self) -> list[_raw.Zone]:
        return self._objects("zones", self.info.zone_count, _raw.map_zone)

    @property
    def patrols(self) -> list[_raw.Patrol]:
        return [_raw.map_patrol(self._handle, index) for index in range(self.info.patrol_count)]
