#pragma once

#include <navlib/geometry.h>

#include <QVarLengthArray>
#include <bit>

namespace waypaint {

using Directions = QVarLengthArray<navlib::Direction, navlib::kDirectionCount>;

/// Clockwise from east.
inline Directions directionsIn(navlib::DirectionMask mask) {
    Directions directions;
    for (unsigned rest = mask; rest != 0; rest &= rest - 1)
        directions.push_back(static_cast<navlib::Direction>(std::countr_zero(rest)));
    return directions;
}

} // namespace waypaint
