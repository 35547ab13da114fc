#pragma once

#include <navlib/geometry.h>

#include <vector>

namespace waypaint {

/// The directions of a mask, clockwise from east.
inline std::vector<navlib::Direction> directionsIn(navlib::DirectionMask mask) {
    std::vector<navlib::Direction> directions;
    for (int index = 0; index < navlib::kDirectionCount; ++index) {
        if ((mask >> index & 1) != 0)
            directions.push_back(static_cast<navlib::Direction>(index));
    }
    return directions;
}

} // namespace waypaint
