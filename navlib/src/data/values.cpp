// The member functions of the public value types.
#include "data/validate.h"
#include "navlib/field.h"
#include "navlib/path.h"
#include "navlib/world.h"

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

namespace navlib {

void throwError(const Error& error) {
#if defined(__cpp_exceptions)
    throw std::runtime_error(error.message);
#else
    std::fputs(("navlib: " + error.message + "\n").c_str(), stderr);
    std::abort();
#endif
}

double Lattice::turn(Cell from, Cell to) const {
    const auto first = axial().runDirection({}, from);
    const auto second = axial().runDirection({}, to);
    if (first && second)
        return axial().turn(*first, *second);
    const double cross = (static_cast<double>(from.x) * to.y - static_cast<double>(from.y) * to.x) *
                         (isHex() ? std::numbers::sqrt3 / 2 : 1);
    // Rounded, since platforms differ in the last bits of atan2.
    constexpr double kGrain = 1 << 30;
    return std::round(std::atan2(std::abs(cross), dot(from, to)) / (std::numbers::pi / 2) * kGrain) / kGrain;
}

bool World::hasThinWall(Edge edge) const {
    const auto [cell, side] = lattice().stored(edge);
    return (grid.valueAt(thinWalls, cell) & maskOf(side)) != 0;
}

void World::setThinWall(Edge edge, bool solid) {
    if (!detail::checkInnerEdge(grid, edge, "the edge").ok())
        return;
    const auto [cell, side] = lattice().stored(edge);
    thinWalls.resize(grid.cellCount());
    std::uint8_t& sides = thinWalls[grid.indexOf(cell)];
    sides = static_cast<std::uint8_t>(solid ? sides | maskOf(side) : sides & ~maskOf(side));
}

std::string_view nameOf(PathStatus status) {
    constexpr std::array<std::string_view, 9> names{"found",         "partial",       "unreachable",
                                                    "start-blocked", "goal-blocked",  "out-of-bounds",
                                                    "in-progress",   "world-changed", "too-far"};
    return names.at(static_cast<std::size_t>(status));
}

void Path::expand(std::vector<Waypoint>& cells) const {
    cells.clear();
    const Lattice lattice(shape);
    for (const Waypoint& point : points) {
        const auto run = cells.empty() || point.link != kNoLink
                             ? std::nullopt
                             : lattice.runDirection(cells.back().cell, point.cell);
        if (run) {
            for (Cell cell = cells.back().cell; (cell = lattice.neighbour(cell, *run)) != point.cell;)
                cells.push_back({cell});
        }
        cells.push_back(point);
    }
}

std::optional<Waypoint> Field::next(Cell cell) const {
    const std::uint8_t step = grid.contains(cell) ? steps[grid.indexOf(cell)] : kNoStep;
    if (step == kNoStep)
        return std::nullopt;
    if (step == kByLink)
        return std::ranges::lower_bound(linkSteps, grid.indexOf(cell), {}, &LinkStep::index)->next;
    return Waypoint{Lattice(grid.shape).neighbour(cell, static_cast<Direction>(step))};
}

} // namespace navlib
