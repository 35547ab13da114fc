#include "navlib/c/world.h"

#include "capi/convert.h"
#include "data/validate.h"

using namespace navlib;
using namespace navlib::capi;

namespace {

static_assert(NAVLIB_SHAPE_FLAT_EVEN == static_cast<int>(Shape::FlatEven) &&
              NAVLIB_PROJECTION_ISOMETRIC == static_cast<int>(Projection::Isometric) &&
              NAVLIB_NORTH_EAST == static_cast<int>(Direction::NorthEast));

/// For the functions that give no status. An unknown shape or projection counts as the first.
Grid gridAsGiven(const NavlibGrid& given) {
    Grid grid;
    guarded([&](Call& call) { grid = fromC(call, given); });
    return grid;
}

} // namespace

NavlibCell navlib_cell_at(NavlibGrid grid, NavlibPoint position) {
    return toC(gridAsGiven(grid).cellAt(fromC(position)));
}

NavlibPoint navlib_centre_of(NavlibGrid grid, NavlibCell cell) {
    return toC(gridAsGiven(grid).centreOf(fromC(cell)));
}

NavlibStatus navlib_outline_of(NavlibGrid grid, NavlibCell cell, NavlibPoint* corners, int32_t capacity,
                               int32_t* count) {
    return guarded([&](Call& call) {
        const Outline outline = fromC(call, grid).outlineOf(fromC(cell));
        copyOut(call, std::span(outline.begin(), outline.end()), corners, capacity, count,
                [](Point corner) { return toC(corner); });
    });
}

NavlibStatus navlib_neighbour(NavlibGrid grid, NavlibCell cell, NavlibDirection direction,
                              NavlibCell* neighbour) {
    return guarded([&](Call& call) {
        const Grid converted = fromC(call, grid);
        const Lattice lattice(converted.shape);
        const Direction way = call.choice(direction, Direction::NorthEast, "the direction");
        if (!lattice.has(way))
            call.refuse("the direction", "is not one that these hexagons have");
        if (call.accepts(detail::checkCell(converted, fromC(cell), "the cell")))
            call.give(neighbour, toC(lattice.neighbour(fromC(cell), way)));
    });
}
