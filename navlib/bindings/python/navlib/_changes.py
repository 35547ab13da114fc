"""Changes to a map."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Literal

from . import _raw
from ._codecs import CELL, CellLike, LayerIndex
from ._library import Handle, UnknownNameError

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from ._map import NavMap

Item = _raw.Door | _raw.Link | _raw.Marker | _raw.Zone | _raw.Patrol
_Change = Callable[[Handle, Any], None]
_ADD: dict[type, tuple[_raw.ListName, _Change]] = {
    _raw.Door: ("doors", _raw.change_add_door), _raw.Link: ("links", _raw.change_add_link),
    _raw.Marker: ("markers", _raw.change_add_marker),
}
_REMOVE: dict[str, _Change] = {
    "doors": _raw.change_remove_door, "links": _raw.change_remove_link, "markers": _raw.change_remove_marker,
}
_REPLACE: dict[str, _Change] = {
    "doors": _raw.change_doors, "links": _raw.change_links, "markers": _raw.change_markers,
    "zones": _raw.change_zones, "patrols": _raw.change_patrols,
}


class Changes:
    """Changes that are made as one, or on an error not at all. Get them from `NavMap.change`.

    A `with` block applies them at its end. Each method also returns them, so that calls can be chained to `apply`.
    Terrains, layers, profiles and objects go by their name or their index.
    """

    def __init__(self, nav: NavMap | None, names: dict[str, list[str]] | None = None) -> None:
        self._nav = nav
        self._names = names or {}  # Of the lists that are no longer as the map has them.
        self._handle = _raw.changes_create()

    def _own_names(self, kind: _raw.ListName) -> list[str]:
        if kind not in self._names:
            self._names[kind] = [each.name for each in getattr(self._nav, kind, ())]
        return self._names[kind]

    def _index(self, kind: _raw.ListName, item: str | int | None) -> int:
        if not isinstance(item, str):
            return _raw.NONE if item is None else item
        if self._nav and kind not in self._names:
            return _raw.map_index_of(self._nav._handle, kind, item)
        if item not in self._own_names(kind):
            raise UnknownNameError(f"none of the {kind} is named {item!r}")
        return self._names[kind].index(item)

    def _then(self, change: Callable[..., None], *arguments: Any) -> Changes:
        change(self._handle, *arguments)
        return self

    def _map(self) -> Handle:
        if self._nav is None:
            raise TypeError("NavMap.bake applies these changes itself")
        return self._nav._handle

    def set_wall(self, cell: CellLike, solid: bool = True) -> Changes:
        return self._then(_raw.change_wall, cell, solid)

    def set_thin_wall(self, cell: CellLike, side: _raw.Direction, solid: bool = True) -> Changes:
        return self._then(_raw.change_thin_wall, (cell, side), solid)

    def set_door(self, door: str | int, open: bool) -> Changes:
        return self._then(_raw.change_door, self._index("doors", door), open)

    def set_cell_cost(self, cell: CellLike, cost: float | None) -> Changes:
        """Fixes a cell's cost for every profile. With None, its terrain and layers count again."""
        if cost is None:
            return self._then(_raw.change_restore_cell_cost, cell)
        return self._then(_raw.change_cell_cost, cell, cost)

    def set_layer_weight(self, layer: str | int, weight: float, profile: str | int | None = None) -> Changes:
        """Sets one profile's own weight or, with none, the default."""
        return self._then(_raw.change_layer_weight, self._index("layers", layer), self._index("profiles", profile),
                          weight)

    def set_terrain_cost(self, terrain: str | int, cost: float, profile: str | int | None = None) -> Changes:
        """Likewise. `math.inf` is impassable."""
        return self._then(_raw.change_terrain_cost, self._index("terrains", terrain), self._index("profiles", profile),
                          cost)

    def _paint(self, values: ArrayLike, at: CellLike, change: Callable[..., None], *plane: Any) -> Changes:
        from . import _arrays
        x, y, first = CELL.from_c(CELL.to_c(at, []), 3)
        for floor, block in enumerate(_arrays.floors_of(values), first):
            self._then(change, *plane, (x, y, block.shape[1], block.shape[0], floor), block)
        return self

    def paint(self, plane: _raw.Plane, values: ArrayLike, at: CellLike = (0, 0)) -> Changes:
        """Writes a block of bytes, [y, x] or [floor, y, x], with its first corner `at` a cell."""
        return self._paint(values, at, _raw.change_plane, plane)

    def paint_layer(self, layer: str | int, values: ArrayLike, at: CellLike = (0, 0)) -> Changes:
        """The same for a cost layer, from 0 to 255."""
        return self._paint(values, at, _raw.change_plane, LayerIndex.of(self._index("layers", layer)))

    def paint_base_costs(self, costs: ArrayLike, at: CellLike = (0, 0)) -> Changes:
        """The same for cells' own costs, which replace their terrain's. Layers still add, and 0 takes one away."""
        return self._paint(costs, at, _raw.change_base_costs)

    def set_property(self, kind: _raw.ListName, item: str | int, key: str, value: str | None) -> Changes:
        """Of a marker, a link, a door or a zone. None removes it."""
        return self._then(_raw.change_property, kind, self._index(kind, item), key, value)

    def _set_properties(self, kind: _raw.ListName, index: int, item: Item) -> None:
        for key, value in getattr(item, "properties", {}).items():
            self.set_property(kind, index, key, value)

    def add(self, item: _raw.Door | _raw.Link | _raw.Marker) -> Changes:
        """To the end of its list."""
        if type(item) not in _ADD:
            raise TypeError(f"only a Door, a Link or a Marker can be added, not {item!r}")
        kind, change = _ADD[type(item)]
        self._then(change, item)._own_names(kind).append(item.name)
        self._set_properties(kind, _raw.NONE, item)
        return self

    def remove(self, kind: Literal["doors", "links", "markers"], item: str | int) -> Changes:
        """That lowers the index of each later item by one."""
        index = self._index(kind, item)
        del self._then(_REMOVE[kind], index)._own_names(kind)[index:index + 1]
        return self

    def replace(self, kind: Literal["doors", "links", "markers", "zones", "patrols"], items: Iterable[Item]) -> Changes:
        """Replaces a whole list."""
        items = list(items)
        self._then(_REPLACE[kind], items)._names[kind] = [each.name for each in items]
        for index, item in enumerate(items):
            self._set_properties(kind, index, item)
        return self

    def apply(self) -> None:
        """The next query sees them. It waits for none, and any thread may call it."""
        _raw.map_apply(self._map(), self._handle)

    def prepare(self) -> PreparedChange:
        """For a sweeping change, whose work is to be done on another thread or a little at a time."""
        return PreparedChange(self._map(), _raw.map_prepare(self._map(), self._handle))

    def __enter__(self) -> Changes:
        return self

    def __exit__(self, error_type: type[BaseException] | None, *details: object) -> None:
        if error_type is None:
            self.apply()


class PreparedChange:
    """A change that is made ready while its map goes on answering."""

    def __init__(self, nav: Handle, handle: Handle) -> None:
        self._nav, self._handle = nav, handle

    def advance(self, work: int = _raw.DEFAULT_WORK) -> bool:
        """Does about so many microseconds of work. True once it is ready."""
        return _raw.prepared_change_advance(self._handle, work)

    def publish(self) -> None:
        """Does the work that is left, and applies the change."""
        _raw.map_publish(self._nav, self._handle)
