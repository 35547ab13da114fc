#pragma once

#include "support/random_world.h"

namespace testing {

/// Arguments as a game with bugs gives them: mostly sound, and now and then anything that the type holds.
class WildRandom : public Random {
public:
    using Random::Random;

    int orWild(int sound) {
        using Limits = std::numeric_limits<int>;
        return oneIn(kTimes) ? pick({-1, 0, 64, 65536, -(1 << 30), 1 << 30, Limits::min(), Limits::max()})
                             : sound;
    }
    double orWild(double sound) {
        using Limits = std::numeric_limits<double>;
        return oneIn(kTimes) ? pick({-1.0, -0.0, 1e-300, 1e6, 3e9, 1e300, -1e300, Limits::denorm_min(),
                                     Limits::max(), Limits::infinity(), Limits::quiet_NaN()})
                             : sound;
    }
    template <class Enum> Enum enumUpTo(Enum last) {
        return static_cast<Enum>(oneIn(kTimes) ? byte() : byte(static_cast<int>(last)));
    }
    int indexIn(const auto& list) {
        return orWild(between(0, std::max(1, static_cast<int>(list.size())) - 1));
    }
    double length() { return orWild(pick({0.0, 1.0, 1.5, 3.0, 12.25, 100.0})); }
    std::string name() { return pick<std::string>({"fuel", "spawn", "Gate", "Hall", "", "\xFF"}); }

    navlib::Cell place(const navlib::Grid& grid) {
        const navlib::Cell sound = cell(grid);
        return oneIn(3) ? navlib::Cell{orWild(sound.x), orWild(sound.y), orWild(sound.floor)} : sound;
    }
    std::vector<navlib::Cell> places(const navlib::Grid& grid, int most) {
        return listOf(most, [&] { return place(grid); });
    }
    navlib::Point position(const navlib::Grid& grid) {
        const navlib::Point centre = grid.centreOf(cell(grid));
        return {orWild(centre.x + grid.cellSize.x * between(-2, 2) / 4),
                orWild(centre.y + grid.cellSize.y * between(-2, 2) / 4)};
    }
    std::optional<navlib::Direction> anyHeading() {
        return oneIn(4) ? std::optional(enumUpTo(navlib::Direction::NorthEast)) : std::nullopt;
    }
    std::vector<navlib::DoorState> doorStates(const navlib::World& world) {
        return listOf(pick({0, 0, 2}), [&] { return navlib::DoorState{indexIn(world.doors), oneIn(2)}; });
    }

    /// Of every kind. The map may refuse it.
    navlib::Change anyChange(const navlib::World& world) {
        namespace change = navlib::change;
        const navlib::Grid& grid = world.grid;
        const std::optional<int> profile = oneIn(2) ? std::optional(indexIn(world.profiles)) : std::nullopt;
        const auto marker = [&] { return navlib::Marker{name(), name(), place(grid)}; };
        const auto link = [&] {
            return navlib::Link{name(), place(grid), place(grid), anyCost(), anyProfiles()};
        };
        const auto door = [&] {
            return navlib::Door{name(), places(grid, 3), oneIn(2), listOf(2, [&] { return anyEdge(grid); }),
                                anyProfiles()};
        };
        const std::initializer_list<navlib::Change> choices{
            change::Walls{anyPatch(grid, 1)},
            change::ThinWalls{anyPatch(grid, 15)},
            change::ThinWall{anyEdge(grid), oneIn(2)},
            change::Terrain{anyPatch(grid, 3)},
            change::Exits{anyPatch(grid, 255)},
            change::LayerValues{indexIn(world.layers), anyPatch(grid, 255)},
            change::BaseCosts{anyArea(grid), {anyCost()}, orWild(floor(grid))},
            change::CellCost{place(grid), anyCost()},
            change::LayerWeight{indexIn(world.layers), orWild(weight()), profile},
            change::TerrainCost{indexIn(world.terrains), anyCost(), profile},
            change::DoorState{indexIn(world.doors), oneIn(2)},
            change::Property{enumUpTo(change::Property::Of::Zone), profile, name(),
                             oneIn(2) ? std::optional(name()) : std::nullopt},
            change::Doors{listOf(2, door)},
            change::Links{listOf(4, link)},
            change::Markers{listOf(4, marker)},
            change::Zones{listOf(2, [&] { return navlib::Zone{name(), name(), places(grid, 6)}; })},
            change::Patrols{listOf(2, [&] { return navlib::Patrol{name(), places(grid, 3), oneIn(2)}; })},
            change::AddDoor{door()},
            change::AddLink{link()},
            change::AddMarker{marker()},
            change::RemoveDoor{indexIn(world.doors)},
            change::RemoveLink{indexIn(world.links)},
            change::RemoveMarker{indexIn(world.markers)}};
        static_assert(std::variant_size_v<navlib::Change> == 23, "Add the new kind of change above.");
        return pick(choices);
    }

    template <class Make> std::vector<std::invoke_result_t<Make>> listOf(int most, const Make& make) {
        std::vector<std::invoke_result_t<Make>> list;
        std::generate_n(std::back_inserter(list), between(0, most), make);
        return list;
    }

private:
    static constexpr int kTimes = 24;

    double anyCost() { return oneIn(10) ? navlib::kImpassable : orWild(cost()); }
    navlib::ProfileMask anyProfiles() { return pick<navlib::ProfileMask>({0, 1, 2, navlib::kAllProfiles}); }
    navlib::Edge anyEdge(const navlib::Grid& grid) {
        return oneIn(4) ? navlib::Edge{place(grid), enumUpTo(navlib::Direction::NorthEast)} : edge(grid);
    }
    navlib::Rect anyArea(const navlib::Grid& grid) {
        const navlib::Cell corner = place(grid);
        return {corner.x, corner.y, orWild(between(1, 9)), orWild(between(1, 9))};
    }
    navlib::change::Patch anyPatch(const navlib::Grid& grid, int high) {
        navlib::change::Patch patch{anyArea(grid), {byte(high)}, orWild(floor(grid))};
        if (patch.area.area() < 100 && oneIn(2)) {
            patch.values.resize(patch.area.area());
            std::ranges::generate(patch.values, [&] { return byte(high); });
        }
        return patch;
    }
};

} // namespace testing
