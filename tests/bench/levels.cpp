#include "levels.h"

#include <random>

namespace bench {
namespace {

/// From 0 to 1, fixed for each point and seed.
double hashed(int x, int y, int seed) {
    const std::array point{x, y, seed};
    return static_cast<double>(hashBytes(std::as_bytes(std::span(point))) >> 40) / (1 << 24);
}

/// From 0 to 1, with features about `scale` cells across.
double smoothNoise(Cell cell, int scale, int seed) {
    const int x = cell.x / scale;
    const int y = cell.y / scale;
    const double across = static_cast<double>(cell.x % scale) / scale;
    const auto row = [&](int at) { return std::lerp(hashed(x, at, seed), hashed(x + 1, at, seed), across); };
    return std::lerp(row(y), row(y + 1), static_cast<double>(cell.y % scale) / scale);
}

template <class ValueAt> BytePlane planeOf(int side, const ValueAt& valueAt) {
    BytePlane plane;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x)
            plane.push_back(static_cast<std::uint8_t>(valueAt(Cell{x, y})));
    }
    return plane;
}

bool isRock(Cell cell) { return 0.6 * smoothNoise(cell, 24, 1) + 0.4 * smoothNoise(cell, 7, 2) > 0.57; }

int terrainAt(Cell cell) {
    if (std::abs(smoothNoise(cell, 40, 3) - 0.5) < 0.02)
        return 1;
    const double wetness = smoothNoise(cell, 16, 4);
    return wetness > 0.75 ? 3 : wetness > 0.5 ? 2 : 0;
}

bool isRoomWall(Cell cell) {
    constexpr int kRoomSide = 20;
    const Cell inRoom{cell.x % kRoomSide, cell.y % kRoomSide};
    if (inRoom.x != 0 && inRoom.y != 0)
        return false;
    const int doorway =
        1 + static_cast<int>(hashed(cell.x / kRoomSide, cell.y / kRoomSide, inRoom.x == 0 ? 5 : 6) *
                             (kRoomSide + 2));
    return inRoom == Cell{} || std::abs(inRoom.x + inRoom.y - doorway) > 1;
}

/// Square rings, each with one gap, on alternate sides of a wall from the top to the centre.
bool isSpiralWall(Cell cell, int side) {
    const int ring = std::min({cell.x, cell.y, side - 1 - cell.x, side - 1 - cell.y});
    const bool upper = cell.y < side / 2;
    return (upper && cell.x == side / 2) ||
           (ring % 4 == 0 && (!upper || cell.x != side / 2 + (ring % 8 == 0 ? 1 : -1)));
}

std::uint8_t fencesAt(Cell cell) {
    const auto has = [](Cell corner, Direction side) { return isRoomWall(corner) ? maskOf(side) : 0; };
    return static_cast<std::uint8_t>((cell.x % 20 == 0 ? has(cell, Direction::East) : 0) |
                                     (cell.y % 20 == 0 ? has(cell, Direction::South) : 0));
}

/// Eight floors with as many cells as the level, each a different part of the same landscape.
World inFloors(World world) {
    constexpr int kFloors = 8;
    const int side = static_cast<int>(std::lround(world.grid.width / std::sqrt(kFloors)));
    world.grid = {.width = side, .height = side, .floors = kFloors};
    world.walls.clear();
    world.terrain.clear();
    for (std::size_t index = 0; index < world.grid.cellCount(); ++index) {
        const Cell cell = world.grid.cellOf(index);
        world.walls.push_back(static_cast<std::uint8_t>(isRock({cell.x, cell.y + cell.floor * side})));
        world.terrain.push_back(static_cast<std::uint8_t>(terrainAt({cell.x, cell.y + cell.floor * side})));
    }
    std::mt19937 random(7);
    for (int flights = 0; flights < 4 * (kFloors - 1);) {
        const Cell place = world.grid.cellOf(random() % world.grid.bounds().area());
        const Cell foot{place.x, place.y, flights / 4};
        const Cell head{place.x, place.y, foot.floor + 1};
        if (world.grid.valueAt(world.walls, foot) != 0 || world.grid.valueAt(world.walls, head) != 0)
            continue;
        world.links.insert(world.links.end(), {{"Up", foot, head, 3}, {"Down", head, foot, 3}});
        ++flights;
    }
    return world;
}

Cell openCell(const World& world, std::mt19937& random) {
    for (;;) {
        const auto index = static_cast<int>(random() % world.grid.cellCount());
        if (world.walls[index] == 0)
            return {index % world.grid.width, index / world.grid.width};
    }
}

void addLinksAndDoors(World& world, int links, int doors) {
    std::mt19937 random(7);
    for (int i = 0; i < links; ++i)
        world.links.push_back({"Warp", openCell(world, random), openCell(world, random), 5});
    for (int i = 0; i < doors; ++i)
        world.doors.push_back({"Door " + std::to_string(i), {openCell(world, random)}, i % 2 == 0});
}

} // namespace

World makeLevel(std::string_view kind, int side) {
    World world{.grid = {side, side}};
    world.layers.push_back({"Danger", 19});
    if (kind == "rooms") {
        world.walls = planeOf(side, isRoomWall);
        world.layers[0].values = planeOf(side, [](Cell cell) { return 255 * smoothNoise(cell, 50, 8); });
    } else if (kind == "noise") {
        world.layers[0].values = planeOf(side, [](Cell cell) { return 255 * hashed(cell.x, cell.y, 9); });
    } else if (kind == "spiral") {
        world.walls = planeOf(side, [&](Cell cell) { return isSpiralWall(cell, side); });
    } else if (kind == "islands") {
        world.walls = planeOf(side, [](Cell cell) { return cell.x % 8 == 0 || cell.y % 8 == 0; });
    } else if (kind != "open") {
        world.walls = planeOf(side, isRock);
    }
    if (std::ranges::count(kGridKinds, kind) > 0 || kind == "terrain" || kind == "linked" ||
        kind == "warps") {
        world.terrains = {{"Ground", 1}, {"Road", 0.5}, {"Grass", 1.5}, {"Swamp", 8}};
        world.terrain = planeOf(side, terrainAt);
    }
    if (kind == "linked" || kind == "warps")
        addLinksAndDoors(world, kind == "linked" ? 100 : 1000, 20);
    if (kind == "hexagons")
        world.grid.shape = Shape::PointyOdd;
    if (kind == "entering")
        world.pay = Pay::Entering;
    if (kind == "fences")
        world.thinWalls = planeOf(side, fencesAt);
    return kind == "floors" ? inFloors(world) : world;
}

std::vector<Trip> makeTrips(const NavMap& map, std::size_t count) {
    const Grid& grid = map.world().grid;
    Query query(map);
    std::mt19937 random(1);
    const auto anyCell = [&] { return grid.cellOf(random() % grid.cellCount()); };
    std::vector<Trip> trips;
    while (trips.size() < count) {
        const Cell start = anyCell();
        Cell goal = anyCell();
        // On islands hardly any random goal will do, so it is drawn towards the start until one does.
        const int region = query.inspect(start).region;
        while (query.inspect(goal).region != region)
            goal = start + Cell{(goal.x - start.x) * 7 / 8, (goal.y - start.y) * 7 / 8,
                                (goal.floor - start.floor) * 7 / 8};
        if (region >= 0)
            trips.push_back({start, goal});
    }
    return trips;
}

} // namespace bench
