#pragma once

#include <string>

namespace waypaint {

inline constexpr double kMaxVisionRange = 64; ///< In cells.

/// Makes a marker or a route a watcher: what it can see fills a sight layer.
struct Vision {
    std::string layer; ///< A name.
    double range = 8;  ///< In cells, as a radius.
    double cone = 90;  ///< Its whole width, in degrees up to 360.
    double facing = 0; ///< A marker's, in degrees clockwise from east. A route faces the way it goes.

    bool operator==(const Vision&) const = default;
};

} // namespace waypaint
