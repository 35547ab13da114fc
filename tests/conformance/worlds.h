#pragma once

#include <navlib/navlib.h>

#include <map>
#include <string>
#include <string_view>

namespace conformance {

/// # is a wall, ~ a marsh, D the shut door Gate, and w a marker with the tag "well".
inline constexpr int kWidth = 16;
inline constexpr std::string_view kPicture = "......#........."
                                             ".w....#...~~~..."
                                             "......#...~~~.w."
                                             "..##......~~~..."
                                             "..##............"
                                             "......#.....##.."
                                             "..~~..#.....##.."
                                             "..~~..#####D####"
                                             "......#........."
                                             "......#.......#.";

inline navlib::World worldOn(navlib::Grid grid) {
    using namespace navlib;
    grid.width = kWidth;
    grid.height = static_cast<int>(kPicture.size()) / kWidth;
    World world{.grid = grid,
                .terrains = {{"Ground", 1}, {"Marsh", 3.7}},
                .layers = {{"Danger", 1.3}},
                .profiles = {{"Walker"}, {.name = "Cart", .size = 2, .turnCost = 0.6}},
                .doors = {{.name = "Gate", .cells = {{11, 7}}, .open = false}},
                .zones = {{"Camp", "safe", {{0, 8}, {1, 8}, {0, 9}, {1, 9}}}}};
    for (std::size_t index = 0; index < grid.cellCount(); ++index) {
        const Cell cell = grid.cellOf(index);
        const char symbol = kPicture[index % kPicture.size()];
        world.walls.push_back(symbol == '#' ? 1 : 0);
        world.terrain.push_back(symbol == '~' ? 1 : 0);
        world.layers[0].values.push_back(static_cast<std::uint8_t>(index * index * 37 % 251));
        if (symbol == 'w')
            world.markers.push_back({"Well " + std::to_string(world.markers.size()), "well", cell});
    }
    return world;
}

/// By the name of their file.
inline std::map<std::string, navlib::World> worlds() {
    using namespace navlib;
    World house = worldOn({.cellSize = {64, 32}, .floors = 2, .projection = Projection::Isometric});
    house.links = {{"Up", {0, 9, 0}, {0, 9, 1}, 2.5}, {"Hatch", {8, 8, 1}, {8, 8, 0}, 1.25}};
    house.pay = Pay::Entering;
    for (int y = 0; y < 3; ++y)
        house.setThinWall({{3, y}, Direction::East});
    return {{"squares.nav", worldOn({.cellSize = {16, 16}, .origin = {-8, 4}})},
            {"hexagons.nav", worldOn({.cellSize = {28, 32}, .shape = Shape::PointyOdd})},
            {"house.nav", house}};
}

} // namespace conformance
