#pragma once

#include <navlib/world.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace waypaint {

struct Level;

/// What a part of another tool's map becomes.
enum class Role : std::uint8_t {
    Ignore,
    Wall,
    Open,     ///< Plain ground, whatever the layers below hold: a bridge.
    Terrain,  ///< The terrain `name`, costing `amount`. Without a name, one for each kind of cell.
    Cost,     ///< Adds `amount` in the cost layer `name`. Without an amount, each cell's own number.
    CellCost, ///< Each cell's own number is its cost, and 0 or less is a wall.
    // The rest make objects, or take them to say where cells are one-way.
    Marker, ///< With the tag `name`. Without one, each object's class.
    Door,
    Zone,   ///< Tagged as a marker is.
    OneWay, ///< Left only in the directions `name`. Without any, in those that the source gives.
    Link,
    Patrol,
};

struct MappingRule {
    std::string selection; ///< "LAYER" or "LAYER:FILTER".
    Role role = Role::Wall;
    std::string name = {};
    /// For a terrain, `navlib::kImpassable` bars the first profile from it.
    std::optional<double> amount = {};
    bool optional = false; ///< A rule for walls may match nothing.

    bool operator==(const MappingRule&) const = default;
};

/// A picture whose grey values are costs.
struct CostImage {
    std::string path;
    double low = 1;   ///< The cost of black.
    double high = 10; ///< The cost of white.

    bool operator==(const CostImage&) const = default;
};

/// All the choices of an import. Paths are absolute in memory, and relative to the level in its file.
struct Mapping {
    std::vector<MappingRule> rules = {};
    std::string level = {};   ///< Which level of an LDtk project; "*" or "WORLD/*" for all.
    std::string levelId = {}; ///< That level's iid. It goes before the name, which LDtk may renumber.
    bool floors = false;      ///< Tiled's top groups, or LDtk's world depths, are floors.
    bool yUp = false;         ///< The game's y is the source's, negated.
    double cover = 1;         ///< A shape claims each cell of which it covers this many percent.
    std::optional<CostImage> costImage = {};
    std::string scenario = {};           ///< A Moving AI scenario whose rows become routes.
    int maxRoutes = 0;                   ///< Not 0: take only so many rows, evenly spread.
    std::optional<double> diagonal = {}; ///< A diagonal move's length, if not the square root of 2.
    navlib::Pay pay = navlib::Pay::Mean;
    /// The first profile's.
    int size = 1;
    navlib::Moves moves = navlib::Moves::Eight;
    navlib::Corners corners = navlib::Corners::Never;
    double wallCost = 0;
    int wallRange = 1;

    bool operator==(const Mapping&) const = default;
};

/// One of the maps that an import of a world has joined.
struct PlacedMap {
    std::string name;       ///< Its file's, from the world's and without the suffix; or LDtk's identifier.
    std::string id = {};    ///< LDtk's. Tiled has none.
    navlib::Rect area = {}; ///< Among the import's cells.
    int floor = 0;          ///< The import's floor that is its lowest.
    int floors = 1;
    navlib::Point position = {}; ///< Of its pixel 0,0 in the game's world, with y down.
    bool infinite = false;       ///< Its cells keep their coordinates as it grows.
    /// What stands for it in its objects' ids, if not its name: a rename leaves those as they were.
    std::string key = {};

    bool operator==(const PlacedMap&) const = default;
};

/// Where a level came from, so that it can follow that file's changes.
struct Source {
    std::string path;
    Mapping mapping = {};
    /// What the last import gave; never null. Its markers have the source's names, which may repeat.
    /// Whatever else differs from it was made in Waypaint.
    std::shared_ptr<const Level> imported = {};
    navlib::Cell offset = {}; ///< Where cell 0,0 of `imported` lies in the level.
    /// Where the source's map lay in its world, with y down. The origin of `imported` includes it.
    navlib::Point worldPosition = {};
    std::vector<PlacedMap> maps = {}; ///< None unless it is a world.

    bool operator==(const Source& other) const;
};

} // namespace waypaint
