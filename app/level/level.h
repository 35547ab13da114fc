#pragma once

#include "level/colour.h"
#include "level/identity.h"
#include "level/plane.h"
#include "level/region.h"
#include "level/route.h"
#include "level/source.h"

#include <navlib/world.h>

#include <numbers>
#include <optional>
#include <string>
#include <vector>

namespace waypaint {

struct Profile : navlib::Profile {
    Profile(std::string called = {}, int side = 1) : navlib::Profile{std::move(called), side} {}

    Id id;

    bool operator==(const Profile&) const = default;
};

using navlib::Properties;

struct Marker {
    std::string name;
    std::string tag;
    Cell cell;
    Id id = {};
    Properties properties = {};
    std::optional<Vision> vision = {};

    bool operator==(const Marker&) const = default;
};

/// As `navlib::Link`, but it may lead both ways.
struct Link {
    std::string name;
    Cell from;
    Cell to;
    double cost = 1;
    navlib::ProfileMask profiles = navlib::kAllProfiles;
    bool bothWays = false;
    std::string backName = {}; ///< What the game calls the way back, if not `name`.
    Id id = {};
    Properties properties = {};

    bool operator==(const Link&) const = default;
};

struct Door {
    std::string name;
    std::vector<Cell> cells;
    bool open = true;
    Id id = {};
    std::vector<Edge> edges = {}; ///< Thin walls while it is shut. Each lies between two cells of the level.
    navlib::ProfileMask profiles = navlib::kAllProfiles; ///< For the others it is always shut.
    Properties properties = {};                          ///< Its key is one of them; see keys.h.

    bool admits(int profile) const { return (profiles >> profile & 1) != 0; }
    bool operator==(const Door&) const = default;
};

/// Of all zones together. navlib lists them one by one.
inline constexpr std::size_t kMaxZoneCells = std::size_t{1} << 24;

/// A set of cells on one floor, such as a room. Zones may overlap, and may hold walls.
struct Zone {
    static constexpr const char* kRoofTag = "indoors";

    std::string name;
    std::string tag = {};
    Region cells = {};
    int floor = 0;
    Colour colour = 0x4FB6A8;
    Id id = {};
    Properties properties = {};
    bool indoors = false; ///< No sun reaches it.

    /// Whether a `ZoneRef` with this name means it.
    bool answersTo(const std::string& called) const {
        return name == called || (!tag.empty() && tag == called);
    }
    /// Whether it is only there to keep the sun out, as the roof tool's zones are.
    bool isRoof() const { return indoors && tag == kRoofTag; }
    bool contains(Cell cell) const { return cell.floor == floor && cells.contains(cell); }
    bool operator==(const Zone&) const = default;
};

/// A finding of a built-in check that is as the designer wants it, such as a button in a wall.
struct AcceptedProblem {
    std::string name;              ///< Which kind: "marker-in-wall".
    Id subject = {};               ///< The object that has it; or else
    std::optional<Cell> cell = {}; ///< a cell of the area that does.
    Id id = {};

    bool operator==(const AcceptedProblem&) const = default;
};

struct TerrainType {
    std::string name;
    Colour colour = 0xB9B2A3;
    double cost = 1;
    Id id = {};

    bool operator==(const TerrainType&) const = default;
};

/// Whether a layer is drawn and can be painted. It never affects a cost.
struct LayerView {
    bool visible = true;
    bool locked = false;
    double opacity = 1; ///< 0 to 1.

    bool operator==(const LayerView&) const = default;
};

/// Lights a cost layer: a cell holds 255 in the sun and 0 in a wall's shadow.
struct Sun {
    double direction = 45;   ///< Where shadows fall, in degrees clockwise from east.
    double shadowLength = 4; ///< In cells.

    bool operator==(const Sun&) const = default;
};

/// What a layer's watchers see: 255 for each such cell. It follows from the rest of the level, so no file or
/// comparison counts it. A `SightTracker` sets it, and until then it is empty.
struct SeenCells {
    Plane cells = {};

    bool operator==(const SeenCells& /*other*/) const { return true; }
};

struct CostLayer {
    std::string name;
    Colour colour = 0xFFC94A;
    double weight = 1;
    Plane painted = {};
    /// With a sun or `sight`, `painted` counts only where `corrected` is 1, and the walls decide the rest.
    std::optional<Sun> sun = {};
    Plane corrected = {};
    LayerView view = {};
    Id id = {};
    bool sight = false; ///< It holds what its watchers see. Such a layer has no sun.
    SeenCells seen = {};

    bool followsWalls() const { return sun || sight; }
    bool operator==(const CostLayer&) const = default;
};

/// A picture under the grid, to trace or to compare with.
struct ReferenceImage {
    std::string path;          ///< Absolute in memory; relative to the level in its file.
    navlib::Point offset = {}; ///< Of its top left corner, in cells.
    navlib::Point size = {};   ///< In cells.
    LayerView view = {};

    bool operator==(const ReferenceImage&) const = default;
};

struct FloorLabel {
    std::string name = {}; ///< Empty: it goes by its number.
    Id id = {};            ///< Empty: its number is its id.

    bool operator==(const FloorLabel&) const = default;
};

/// What a re-import did with one floor of one of a world's maps.
struct MapMove {
    Rect area; ///< Where it was, less `Level::shift`.
    Id floor;
    Cell by = {};
    Id toFloor = {}; ///< Empty: the map was removed.

    bool operator==(const MapMove&) const = default;
};

/// A level as a plain value. Copies are cheap, since planes share their tiles. Every plane has the
/// grid's size, and is 0 above its top floor. Text is UTF-8.
struct Level {
    /// Open ground, with one profile.
    explicit Level(int width = 1, int height = 1);
    // These are long, so they are compiled once and not wherever a level is used.
    Level(const Level& other);
    Level(Level&& other) noexcept;
    Level& operator=(const Level& other);
    Level& operator=(Level&& other) noexcept;
    ~Level();

    navlib::Grid grid;
    navlib::Metric metric = navlib::Metric::Sqrt2;
    double diagonal = std::numbers::sqrt2; ///< From 1 to 2. It counts with `Metric::Custom` only.
    navlib::Pay pay = navlib::Pay::Mean;
    /// From floor 0 up. It ends with the last floor that has a name or an id; see floors.h.
    std::vector<FloorLabel> floorLabels;
    Plane walls;     ///< 1: a wall.
    Plane thinWalls; ///< As `navlib::World::thinWalls`; see thin_walls.h.
    Plane terrain;   ///< An index into `terrains`.
    Plane exits;     ///< Not 0: a one-way cell, and the `navlib::DirectionMask` by which it may be left.
    /// Not 0: the cell's own cost, in place of its terrain's. Imports with many different costs make these.
    CostPlane costs;
    std::vector<TerrainType> terrains = {{"Ground"}};
    std::vector<CostLayer> layers;
    std::vector<Profile> profiles = {{"Default"}};
    std::vector<Marker> markers;
    std::vector<Link> links;
    std::vector<Door> doors;
    std::vector<Zone> zones;
    std::vector<Route> routes;
    std::vector<AcceptedProblem> accepted;
    LayerView wallsView;
    LayerView terrainView;
    LayerView objectsView;
    std::optional<ReferenceImage> reference;
    std::optional<Source> source;
    /// How far resizing has moved the cells, in all. By it, a merge places what another branch added.
    Cell shift = {};
    /// Likewise, the moves of each re-import that moved maps, from the first on. See rearrangement.h.
    std::vector<std::vector<MapMove>> rearrangements;

    navlib::Lattice lattice() const { return navlib::Lattice(grid.shape, metric, diagonal); }

    /// Appends a layer that is 0 everywhere, and has its name for an id.
    CostLayer& addLayer(std::string name, double weight) {
        const Plane blank(grid.width, grid.height);
        layers.push_back({.name = std::move(name), .weight = weight, .painted = blank, .corrected = blank});
        return layers.back();
    }

    bool operator==(const Level& other) const;
};

} // namespace waypaint
