#pragma once

#include <navlib/geometry.h>

#include <QVarLengthArray>
#include <bit>

namespace waypaint {

/// Clockwise from east.
inline QVarLengthArray<navlib::Direction, navlib::kDirectionCount> directionsIn(navlib::DirectionMask mask) {
    QVarLengthArray<navlib::Direction, navlib::kDirectionCount> directions;
    for (unsigned rest = mask; rest != 0; rest &= rest - 1)
        directions.push_back(static_cast<navlib::Direction>(std::countr_zero(rest)));
    return directions;
}

} // namespace waypaint
