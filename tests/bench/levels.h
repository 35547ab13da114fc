#pragma once

#include <navlib/navlib.h>

#include <array>
#include <string_view>

namespace bench {

using namespace navlib;

/// Kinds like those that games have.
inline constexpr std::array<std::string_view, 3> kUsualKinds{
    "caves",   // Plain ground between rocks.
    "terrain", // The same rocks, with roads, grass and swamp.
    "rooms",   // Rooms and doorways under a smooth cost gradient.
};

/// Kinds that are hard on one part or another.
inline constexpr std::array<std::string_view, 5> kAwkwardKinds{
    "open",    // No walls, one cost.
    "noise",   // No walls, and a random cost in every cell.
    "spiral",  // One corridor, three cells wide.
    "islands", // Sealed squares of 7 x 7.
    "warps",   // "terrain" with 1000 cheap links.
};

/// "terrain" on other kinds of grid or with other rules, with about as many open cells.
inline constexpr std::array<std::string_view, 4> kGridKinds{
    "entering", // A move pays the cell that it enters.
    "hexagons",
    "fences", // With broken thin walls round fields of 20 x 20.
    "floors", // Eight, with four flights of stairs between each two.
};

/// A level of `side` squared cells, the same for equal arguments. "linked" is "terrain" with 100 links and 20
/// doors.
World makeLevel(std::string_view kind, int side);

struct Trip {
    Cell start;
    Cell goal;
};

/// Random pairs of cells in one region.
std::vector<Trip> makeTrips(const NavMap& map, std::size_t count);

} // namespace bench
