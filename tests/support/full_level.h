#pragma once

#include "level/level.h"

namespace testing {

/// A small level that uses every part of the model.
///
///     . . . # . . . .      A wall with a door at 3,1 and a gap at 3,4; mud along row 3;
///     . . . D . . . .      a pond at 6,2; a ledge at 1,2; and a link from 0,0 to 7,0.
///     . v . # . . ~ .
///     m m m # m m m m
///     . . . . . . . .
inline waypaint::Level fullLevel() {
    using namespace waypaint;
    Level level(8, 5);
    level.grid.cellSize = {16, 8};
    level.grid.origin = {-100, 50};
    for (const int y : {0, 2, 3})
        level.walls.set({3, y}, 1);
    level.terrains.push_back({"Mud", 0x8A6A4A, 2.5});
    level.terrains.push_back({"Pond \"deep\" é", 0x5B9BD5, 1});
    level.terrain.fill({0, 3, 8, 1}, 1);
    level.terrain.set({6, 2}, 2);
    level.exits.set({1, 2}, navlib::maskOf(navlib::Direction::South));
    level.addLayer("Danger", 4).painted.fill({4, 0, 2, 2}, 51);
    CostLayer& sunlight = level.addLayer("Sunlight", 0);
    sunlight.sun = Sun{90, 1};
    sunlight.painted.set({0, 0}, 17);
    sunlight.corrected.set({0, 0}, 1);
    sunlight.view = {false, true, 0.25};
    level.profiles = {{"Human"}, {"Vampire"}, {"Tank", 2}};
    level.profiles[0].terrainCosts = {{2, navlib::kImpassable}};
    level.profiles[1].corners = navlib::Corners::OneOpen;
    level.profiles[1].layerWeights = {{1, 8}};
    level.profiles[2].moves = navlib::Moves::Four;
    level.profiles[2].turnCost = 1;
    level.markers = {{"Start", "spawn", {0, 1}}, {"Near", "fuel", {2, 0}}, {"Far", "fuel", {7, 4}}};
    level.links = {{"Bat", {0, 0}, {7, 0}, 0.5, 0b010},
                   {"Drop", {7, 4}, {0, 4}, 3, ~navlib::ProfileMask{0b100}}};
    level.doors = {{"Gate", {{3, 1}}, false}};
    level.routes = {{.name = "Refuel", .profile = 1, .from = MarkerRef{"Start"}, .to = TagRef{"fuel"}},
                    {.name = "Across", .from = Cell{0, 4}, .to = Cell{7, 1}}};
    level.wallsView.locked = true;
    level.terrainView.opacity = 0.5;
    level.objectsView.visible = false;
    return level;
}

/// The parts with their names for ids, to compare with ones that a test spells out.
template <class Named> std::vector<Named> withoutIds(std::vector<Named> items) {
    for (Named& item : items)
        item.id.clear();
    return items;
}

} // namespace testing
