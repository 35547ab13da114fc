#include "level/thin_walls.h"

#include "level/objects.h"

#include <bit>

namespace waypaint {

bool isInnerEdge(const navlib::Grid& grid, Edge edge) {
    const navlib::Lattice lattice(grid.shape);
    return (lattice.sides() & navlib::maskOf(edge.side)) != 0 && grid.contains(edge.cell) &&
           grid.contains(lattice.flipped(edge).cell);
}

bool hasThinWall(const Level& level, Edge edge) {
    edge = level.lattice().stored(edge);
    return (level.thinWalls.at(edge.cell) & navlib::maskOf(edge.side)) != 0;
}

void setThinWall(Level& level, Edge edge, bool solid) {
    if (!isInnerEdge(level.grid, edge) || hasThinWall(level, edge) == solid)
        return;
    edge = level.lattice().stored(edge);
    level.thinWalls.set(edge.cell, level.thinWalls.at(edge.cell) ^ navlib::maskOf(edge.side));
}

std::vector<Edge> thinWallsIn(const Level& level, Rect area, int floor) {
    std::vector<Edge> edges;
    if (level.thinWalls.floor(floor) == Plane(level.grid.width, level.grid.height))
        return edges;
    area = area.intersected(level.grid.bounds());
    std::vector<std::uint8_t> row(static_cast<std::size_t>(area.width));
    for (int y = area.y; y < area.bottom(); ++y) {
        level.thinWalls.read({area.x, y, area.width, 1}, row, floor);
        for (int x = 0; x < area.width; ++x) {
            for (unsigned sides = row[static_cast<std::size_t>(x)]; sides != 0; sides &= sides - 1)
                edges.push_back(
                    {{area.x + x, y, floor}, static_cast<navlib::Direction>(std::countr_zero(sides))});
        }
    }
    return edges;
}

std::vector<Edge> thinWallsThatDiffer(const Level& level, const Level& other, int floor) {
    std::vector<Edge> edges;
    for (const Rect area : level.thinWalls.differences(other.thinWalls, floor)) {
        for (const auto& [one, another] : {std::pair(&level, &other), std::pair(&other, &level)})
            std::ranges::copy_if(thinWallsIn(*one, area, floor), std::back_inserter(edges),
                                 [lacking = another](Edge edge) { return !hasThinWall(*lacking, edge); });
    }
    return edges;
}

bool touches(const Region& region, int floor, Edge edge, const navlib::Lattice& lattice) {
    return edge.cell.floor == floor &&
           (region.contains(edge.cell) || region.contains(lattice.flipped(edge).cell));
}

std::vector<Edge> thinWallsTouching(const Level& level, const Region& region, int floor) {
    std::vector<Edge> edges = thinWallsIn(level, region.bounds().grown(1), floor);
    std::erase_if(edges, [&](Edge edge) { return !touches(region, floor, edge, level.lattice()); });
    return edges;
}

void dropOuterThinWalls(Level& level) {
    const int width = level.grid.width;
    const int height = level.grid.height;
    for (int floor = 0; floor < level.grid.floors; ++floor) {
        for (const Rect rim : {Rect{0, 0, 1, height}, {width - 1, 0, 1, height}, {0, height - 1, width, 1}}) {
            for (const Edge edge : thinWallsIn(level, rim, floor)) {
                if (!isInnerEdge(level.grid, edge))
                    level.thinWalls.set(edge.cell, level.thinWalls.at(edge.cell) ^ navlib::maskOf(edge.side));
            }
        }
    }
}

void dropOuterEdges(Level& level) {
    dropOuterThinWalls(level);
    for (Door& door : level.doors)
        std::erase_if(door.edges, [&](Edge edge) { return !isInnerEdge(level.grid, edge); });
    removeEmptyObjects(level);
}

std::size_t countThinWalls(const Level& level) {
    std::size_t count = 0;
    for (int floor = 0; floor < level.grid.floors; ++floor) {
        for (const Rect area : level.thinWalls.differences({level.grid.width, level.grid.height}, floor)) {
            for (const std::uint8_t sides : level.thinWalls.read(area, floor))
                count += static_cast<std::size_t>(std::popcount(sides));
        }
    }
    return count;
}

} // namespace waypaint
