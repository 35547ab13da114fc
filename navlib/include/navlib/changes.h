#pragma once

#include "navlib/world.h"

#include <optional>
#include <utility>
#include <variant>
#include <vector>

namespace navlib {

/// The kinds of change that `NavMap::apply` takes. Terrains, layers, profiles and doors are named by
/// their index in the world's lists; see `indexOfName`.
namespace change {

/// New values for a block of cells: one for each cell, row by row, or a single one for them all.
/// What lies outside the grid is left out.
struct Patch {
    Rect area;
    std::vector<std::uint8_t> values;
    int floor = 0;
};

struct Walls {
    Patch patch;
};

/// Values as in `World::thinWalls`.
struct ThinWalls {
    Patch patch;
};

/// One edge, by either of its names. It lies between two cells of the grid.
struct ThinWall {
    Edge edge;
    bool solid = true;
};

struct Terrain {
    Patch patch;
};

struct Exits {
    Patch patch;
};

struct LayerValues {
    int layer = 0;
    Patch patch;
};

/// Values as in `World::baseCosts`, laid out as a `Patch`'s.
struct BaseCosts {
    Rect area;
    std::vector<double> values;
    int floor = 0;
};

/// Fixes a cell's cost for every profile. Without a cost, its terrain and layers count again.
struct CellCost {
    Cell cell;
    std::optional<double> cost;
};

/// Sets one profile's own weight or, without a profile, the default of those that have none.
struct LayerWeight {
    int layer = 0;
    double weight = 0;
    std::optional<int> profile = {};
};

/// Sets one profile's own cost, or the default likewise.
struct TerrainCost {
    int terrain = 0;
    double cost = 1;
    std::optional<int> profile = {};
};

using navlib::DoorState;

/// Sets one of an object's properties or, without a value, removes it.
struct Property {
    enum class Of : std::uint8_t { Marker, Link, Door, Zone };

    Of kind = Of::Marker;
    std::optional<int> index; ///< Without one, the last of its list, as after adding it.
    std::string key;
    std::optional<std::string> value;
};

/// Replaces the whole list.
struct Doors {
    std::vector<Door> doors;
};

/// Replaces the whole list.
struct Links {
    std::vector<Link> links;
};

/// Replaces the whole list.
struct Markers {
    std::vector<Marker> markers;
};

/// Replaces the whole list.
struct Zones {
    std::vector<Zone> zones;
};

/// Replaces the whole list.
struct Patrols {
    std::vector<Patrol> patrols;
};

/// These add to the end of their list.
struct AddDoor {
    Door door;
};

struct AddLink {
    Link link;
};

struct AddMarker {
    Marker marker;
};

/// These lower the index of each later item by one.
struct RemoveDoor {
    int door = 0;
};

struct RemoveLink {
    int link = 0;
};

struct RemoveMarker {
    int marker = 0;
};

inline Walls wall(Cell cell, bool solid) {
    return {{Rect::of(cell), {static_cast<std::uint8_t>(solid)}, cell.floor}};
}

inline LayerValues layerValue(int layer, Cell cell, std::uint8_t value) {
    return {layer, {Rect::of(cell), {value}, cell.floor}};
}

} // namespace change

using Change =
    std::variant<change::Walls, change::Terrain, change::Exits, change::LayerValues, change::CellCost,
                 change::LayerWeight, change::TerrainCost, change::DoorState, change::Doors, change::Links,
                 change::Markers, change::AddDoor, change::AddLink, change::AddMarker, change::RemoveDoor,
                 change::RemoveLink, change::RemoveMarker, change::ThinWalls, change::ThinWall,
                 change::BaseCosts, change::Zones, change::Patrols, change::Property>;

} // namespace navlib
