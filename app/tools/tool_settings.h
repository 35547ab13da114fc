#pragma once

#include <navlib/lattice.h>

#include <string>

namespace waypaint {

/// What paint does to a cost layer's values. `Restore` takes paint away, so that the sun or the watchers
/// decide.
enum class Blend : std::uint8_t { Set, Add, Subtract, Blur, Restore };

/// Where else each stroke is painted, about the level's centre.
enum class Mirror : std::uint8_t { None, LeftRight, TopBottom, FourWay, HalfTurn };

inline constexpr int kMaxBrushSize = 128;

/// The options that tools share.
struct ToolSettings {
    int size = 1; ///< Of the brush, the eraser, a line and a shape's outline, in cells.
    bool round = true;
    double strength = 1; ///< 0 to 1. On cost layers only, like the next two.
    double softness = 0; ///< The share of the brush's radius over which it fades.
    Blend blend = Blend::Set;
    bool filled = true;       ///< Of rectangles and ellipses.
    bool paintsAreas = false; ///< Zones and roofs take the brush's trail, and not a room or a rectangle.
    Mirror mirror = Mirror::None;
    navlib::DirectionMask exits = navlib::maskOf(navlib::Direction::East); ///< Of new one-way cells.
    bool exitsFollowDrag = true; ///< Then `exits` count for a single click only.
    bool bothWays = false;       ///< A new link gets a link back.
    std::string tag = {};        ///< Of new markers.

    bool operator==(const ToolSettings&) const = default;
};

/// Those of `exits` that the lattice has. If it has none of them, its first direction.
inline navlib::DirectionMask exitsOn(const navlib::Lattice& lattice, navlib::DirectionMask exits) {
    const auto kept = static_cast<navlib::DirectionMask>(exits & lattice.directions());
    return kept != 0 ? kept : navlib::maskOf(lattice.rotated(navlib::Direction::NorthEast, 1));
}

} // namespace waypaint
