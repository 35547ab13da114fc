#include "formats/mapping/side_planes.h"

#include "level/directions.h"
#include "level/thin_walls.h"

namespace waypaint {

void SidePlanes::add(const Sides& sides, std::size_t first, std::size_t count) {
    for (navlib::BytePlane* plane : {&walled_, &noEntry_, &noExit_})
        plane->resize(grid_.cellCount());
    for (std::size_t index = first; index < first + count; ++index) {
        walled_[index] |= sides.walled;
        if (sides.listsWays) {
            noEntry_[index] = sides.noEntry & lattice_.sides();
            noExit_[index] = sides.noExit & lattice_.sides();
        }
    }
}

void SidePlanes::clear(std::size_t first, std::size_t count) {
    for (navlib::BytePlane* plane : {&walled_, &noEntry_, &noExit_}) {
        if (!plane->empty())
            std::fill_n(&(*plane)[first], count, 0);
    }
}

bool SidePlanes::isBarred(Edge move) const {
    const Edge back = lattice_.flipped(move);
    return (grid_.valueAt(noExit_, move.cell) & maskOf(move.side)) != 0 ||
           (grid_.valueAt(noEntry_, back.cell) & maskOf(back.side)) != 0;
}

bool SidePlanes::isBarredOneWay(const Level& level, Edge move) const {
    const Edge back = lattice_.flipped(move);
    return isBarred(move) && !isBarred(back) && isInnerEdge(grid_, move) && level.walls.at(move.cell) == 0 &&
           level.walls.at(back.cell) == 0 && !hasThinWall(level, move);
}

navlib::DirectionMask SidePlanes::exitsOf(const Level& level, Cell cell) const {
    const auto isStopped = [&](Edge move) { return isBarredOneWay(level, move); };
    navlib::DirectionMask exits = 0;
    for (const navlib::Direction direction : directionsIn(lattice_.directions())) {
        // A diagonal must not get round a ledge, so both of its ways must be allowed.
        if (lattice_.canMove(cell, direction, navlib::Corners::Never, [](Cell) { return true; }, isStopped))
            exits |= maskOf(direction);
    }
    return exits;
}

void SidePlanes::applyTo(Level& level) const {
    std::vector<Cell> listing; // The cells that bar some way in or out.
    for (std::size_t index = 0; index < walled_.size(); ++index) {
        if ((walled_[index] | noEntry_[index] | noExit_[index]) == 0)
            continue;
        const Cell cell = grid_.cellOf(index);
        for (const navlib::Direction side : directionsIn(walled_[index]))
            setThinWall(level, {cell, side});
        if (noEntry_[index] == lattice_.sides())
            level.walls.set(cell, 1);
        else if ((noEntry_[index] | noExit_[index]) != 0)
            listing.push_back(cell);
    }
    std::erase_if(listing, [&](Cell cell) { return level.walls.at(cell) != 0; });
    std::vector<bool> isNear(listing.empty() ? 0 : grid_.cellCount());
    for (const Cell cell : listing) {
        for (const navlib::Direction side : directionsIn(lattice_.sides())) {
            const Edge edge{cell, side};
            const Edge back = lattice_.flipped(edge);
            if (isBarred(edge) && isBarred(back) && level.walls.at(back.cell) == 0)
                setThinWall(level, edge);
        }
        const Rect block = Rect::of(cell).grown(1).intersected(grid_.bounds());
        for (int y = block.y; y < block.bottom(); ++y) {
            for (int x = block.x; x < block.right(); ++x)
                isNear[grid_.indexOf({x, y, cell.floor})] = true;
        }
    }
    for (std::size_t index = 0; index < isNear.size(); ++index) {
        if (!isNear[index] || level.walls.at(grid_.cellOf(index)) != 0)
            continue;
        const Cell cell = grid_.cellOf(index);
        if (const navlib::DirectionMask exits = exitsOf(level, cell); exits == 0)
            level.walls.set(cell, 1);
        else if (exits != lattice_.directions())
            level.exits.set(cell, exits);
    }
}

} // namespace waypaint
