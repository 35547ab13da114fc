#pragma once

#include <navlib/changes.h>
#include <navlib/world.h>

#include <initializer_list>
#include <random>

namespace testing {

/// Makes worlds, and changes to them, from a seed.
class Random {
public:
    explicit Random(std::uint64_t seed) : engine_(seed) {}

    /// From `low` to `high`, both included.
    int between(int low, int high) {
        return low + static_cast<int>(engine_() % static_cast<unsigned>(high - low + 1));
    }
    bool oneIn(int times) { return between(1, times) == 1; }
    std::uint8_t byte(int high = 255) { return static_cast<std::uint8_t>(between(0, high)); }

    template <class T> T pick(std::initializer_list<T> choices) {
        return choices.begin()[between(0, static_cast<int>(choices.size()) - 1)];
    }

    int floor(const navlib::Grid& grid) { return grid.floors > 1 ? between(0, grid.floors - 1) : 0; }

    /// One of the directions in a mask.
    navlib::Direction direction(navlib::DirectionMask among) {
        for (;;) {
            if (const int d = between(0, 7); (among >> d & 1) != 0)
                return static_cast<navlib::Direction>(d);
        }
    }
    navlib::Direction heading(const navlib::World& world) { return direction(world.lattice().directions()); }
    navlib::Edge edge(const navlib::Grid& grid) {
        return {cell(grid), direction(navlib::Lattice(grid.shape).sides())};
    }

    navlib::Cell cell(const navlib::Grid& grid) {
        return {between(0, grid.width - 1), between(0, grid.height - 1), floor(grid)};
    }

    std::vector<navlib::Cell> cells(const navlib::Grid& grid, int count) {
        std::vector<navlib::Cell> result(static_cast<std::size_t>(count));
        std::ranges::generate(result, [&] { return cell(grid); });
        return result;
    }

    navlib::Rect area(const navlib::Grid& grid, int maxSide) {
        const navlib::Cell corner = cell(grid);
        return navlib::Rect{corner.x, corner.y, between(1, maxSide), between(1, maxSide)}.intersected(
            grid.bounds());
    }

    double cost() { return pick({0.0, 0.2, 0.5, 1.0, 1.0, 1.0, 1.5, 2.5, 8.0, 30.0, extremes_ ? 1e6 : 4.0}); }
    double weight() { return pick({-3.0, -0.5, 0.0, 1.0, 8.0, extremes_ ? 1e6 : 2.0}); }

    /// Uses every feature but turn costs, each in some of its worlds.
    navlib::World world(int maxSide) {
        const int floors = pick({1, 1, 1, 2, 3});
        navlib::World world = worldOn(grid(floors == 1 ? maxSide : 1 + maxSide * 2 / 3, floors));
        const navlib::Grid& grid = world.grid;
        if (oneIn(4)) {
            world.metric = navlib::Metric::Custom;
            world.diagonal = pick({1.0, 1.2, 1.5, 2.0});
        }
        world.pay = oneIn(4) ? navlib::Pay::Entering : navlib::Pay::Mean;
        if (oneIn(2))
            world.thinWalls = onSides(grid, plane(grid, pick({1, 15}), pick({0, 5, 30})));
        for (int i = between(0, 1) * between(0, 12); i > 0; --i)
            world.doors[i % 2].edges.push_back(edge(grid));
        for (navlib::Profile& profile : world.profiles) {
            profile.wallCost = pick({0.0, 0.0, 0.0, 2.5});
            profile.wallRange = between(1, 3);
        }
        for (const navlib::Cell foot : cells(grid, 3 * (floors - 1))) {
            const navlib::Cell head{foot.x, foot.y, (foot.floor + 1) % floors};
            world.links.insert(world.links.end(), {{"Up", foot, head, cost()}, {"Down", head, foot, 1}});
        }
        return world;
    }

    /// Only what nav format 1 holds: squares on one floor, with no thin walls.
    navlib::World plainWorld(int maxSide) { return worldOn({between(1, maxSide), between(1, maxSide)}); }

    /// Of any kind.
    navlib::Change change(const navlib::World& world) {
        const navlib::Grid& grid = world.grid;
        if (const navlib::Edge one = edge(grid); oneIn(8) && grid.contains(world.lattice().flipped(one).cell))
            return navlib::change::ThinWall{one, !world.hasThinWall(one)};
        if (oneIn(20))
            return navlib::change::BaseCosts{area(grid, 9), {cost()}, floor(grid)};
        if (!oneIn(10))
            return plainChange(world);
        navlib::change::Patch sides = patch(grid, 9, pick({0, 15}));
        sides.values = onSides(grid, sides.values);
        return navlib::change::ThinWalls{sides};
    }

    /// It keeps a plain world plain.
    navlib::Change plainChange(const navlib::World& world) {
        namespace change = navlib::change;
        const navlib::Grid& grid = world.grid;
        const int terrain = between(0, static_cast<int>(world.terrains.size()) - 1);
        const int layer = between(0, 1) % std::max(1, static_cast<int>(world.layers.size()));
        const std::optional<int> profile = oneIn(2) ? std::optional(between(0, 1)) : std::nullopt;
        switch (between(0, 12)) {
        case 0:
            return change::Terrain{{area(grid, 9), {static_cast<std::uint8_t>(terrain)}, floor(grid)}};
        case 1:
            return change::Exits{patch(grid, 3, oneIn(2) ? 255 : 0)};
        case 2:
            return change::CellCost{cell(grid), oneIn(4) ? std::nullopt : std::optional(cost())};
        case 3:
            return change::TerrainCost{terrain, profile && oneIn(3) ? navlib::kImpassable : cost(), profile};
        case 4:
            return change::DoorState{between(0, 1), oneIn(2)};
        case 5:
            return oneIn(2) ? navlib::Change(change::Doors{doors(grid)}) : change::Links{links(grid)};
        case 6:
        case 7:
            if (world.layers.empty())
                break;
            return oneIn(4) ? navlib::Change(change::LayerWeight{layer, weight(), profile})
                            : change::LayerValues{layer, patch(grid, 9, 255)};
        case 8:
            return change::Walls{patch(grid, 9, 1)};
        default:
            break;
        }
        return change::Walls{{area(grid, pick({1, 9, 40})), {byte(1)}, floor(grid)}};
    }

private:
    navlib::Grid grid(int maxSide, int floors) {
        navlib::Grid result{
            between(1, maxSide), between(1, maxSide), {16, pick({8.0, 16.0})}, {-3, 40}, floors};
        if (between(1, 5) <= 2)
            result.shape = static_cast<navlib::Shape>(between(1, 4));
        else if (oneIn(3))
            result.projection = navlib::Projection::Isometric;
        result.yUp = oneIn(3);
        result.hexSide = pick({0.5, 0.5, 0.25, 0.75});
        return result;
    }

    static navlib::BytePlane onSides(const navlib::Grid& grid, navlib::BytePlane values) {
        for (std::uint8_t& value : values)
            value &= navlib::Lattice(grid.shape).storedSides();
        return values;
    }

    navlib::World worldOn(const navlib::Grid& grid) {
        navlib::World world{.grid = grid};
        extremes_ = oneIn(4);
        world.metric = oneIn(4) ? navlib::Metric::Classic : navlib::Metric::Sqrt2;
        world.walls = plane(grid, 1, pick({0, 4, 10, 40}));
        if (!oneIn(4)) {
            world.terrains = {{"Ground", cost()}, {"Road", cost()}, {"Swamp", cost()}};
            world.terrain = plane(grid, 2, pick({0, 0, 3}));
        }
        for (int i = between(0, 2); i > 0; --i)
            world.layers.push_back({"Layer " + std::to_string(i), weight(), plane(grid, 255, pick({0, 1}))});
        if (oneIn(3))
            world.exits = plane(grid, 255, 20);
        world.profiles = {profile(world, "First"), profile(world, "Second")};
        if (oneIn(2))
            world.links = links(grid);
        world.doors = doors(grid);
        for (const navlib::Cell place : cells(grid, 4))
            world.markers.push_back({"Marker", world.markers.size() == 1 ? "spawn" : "fuel", place});
        return world;
    }

    /// Blocks of one value, then one cell in `speckle` at random.
    navlib::BytePlane plane(const navlib::Grid& grid, int high, int speckle) {
        navlib::BytePlane values(grid.cellCount());
        for (int i = between(0, 8); i > 0; --i) {
            const navlib::Rect block = area(grid, 2 + grid.width / 4);
            const std::uint8_t value = byte(high);
            const int blockFloor = floor(grid);
            for (int y = block.y; y < block.bottom(); ++y)
                std::fill_n(&values[grid.indexOf({block.x, y, blockFloor})], block.width, value);
        }
        for (std::uint8_t& value : values)
            value = speckle > 0 && oneIn(speckle) ? static_cast<std::uint8_t>(between(1, high)) : value;
        return values;
    }

    navlib::change::Patch patch(const navlib::Grid& grid, int maxSide, int high) {
        navlib::change::Patch result{area(grid, maxSide), {}, floor(grid)};
        std::generate_n(std::back_inserter(result.values), result.area.area(), [&] { return byte(high); });
        return result;
    }

    navlib::Profile profile(const navlib::World& world, const char* name) {
        navlib::Profile result{name, pick({1, 1, 1, 2, 3}),
                               oneIn(4) ? navlib::Moves::Four : navlib::Moves::Eight,
                               static_cast<navlib::Corners>(between(0, 2))};
        if (world.terrains.size() > 1 && oneIn(2))
            result.terrainCosts[2] = oneIn(2) ? navlib::kImpassable : cost();
        if (!world.layers.empty() && oneIn(2))
            result.layerWeights[0] = weight();
        return result;
    }

    std::vector<navlib::Link> links(const navlib::Grid& grid) {
        std::vector<navlib::Link> result;
        for (int i = between(0, 8); i > 0; --i) {
            const navlib::Rect near = area(grid, 2);
            // A third join neighbours, and some lie along a row, where a run competes with them.
            navlib::Cell to = oneIn(3) ? navlib::Cell{near.right() - 1, near.bottom() - 1} : cell(grid);
            to.y = oneIn(4) ? near.y : to.y;
            result.push_back({"Link", {near.x, near.y}, to, cost(), oneIn(4) ? 1U : navlib::kAllProfiles});
            if (oneIn(3))
                result.push_back({"Back", to, {near.x, near.y}, oneIn(2) ? result.back().cost : cost()});
        }
        return result;
    }

    std::vector<navlib::Door> doors(const navlib::Grid& grid) {
        return {{"Gate", cells(grid, between(0, 4)), oneIn(2)}, {"Hatch", cells(grid, 1), oneIn(2)}};
    }

    std::mt19937_64 engine_;
    bool extremes_ = false;
};

} // namespace testing
