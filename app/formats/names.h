#pragma once

#include "level/level.h"

#include <navlib/heuristics.h>
#include <navlib/world.h>

#include <array>
#include <optional>
#include <string_view>

namespace waypaint {

/// How files and the command line spell the values of an enum, in the enum's order.
template <class Enum, std::size_t Count> struct EnumNames {
    std::array<std::string_view, Count> names;

    std::string_view operator[](Enum value) const { return names.at(static_cast<std::size_t>(value)); }

    std::optional<Enum> find(std::string_view name) const {
        const auto found = std::ranges::find(names, name);
        return found == names.end() ? std::nullopt : std::optional(static_cast<Enum>(found - names.begin()));
    }

    /// "never|one-open|always"
    std::string joined() const {
        std::string all;
        for (const std::string_view name : names)
            all.append(all.empty() ? "" : "|").append(name);
        return all;
    }
};

inline constexpr EnumNames<navlib::Metric, 3> kMetricNames{{"sqrt2", "10-14", "custom"}};
inline constexpr EnumNames<navlib::Shape, 5> kShapeNames{
    {"square", "pointy-odd", "pointy-even", "flat-odd", "flat-even"}};
inline constexpr EnumNames<navlib::Projection, 2> kProjectionNames{{"orthogonal", "isometric"}};
inline constexpr EnumNames<navlib::Moves, 2> kMovesNames{{"4", "8"}};
inline constexpr EnumNames<navlib::Corners, 3> kCornersNames{{"never", "one-open", "always"}};
inline constexpr EnumNames<navlib::Pay, 2> kPayNames{{"mean", "entering"}};
inline constexpr EnumNames<navlib::Direction, 8> kDirectionNames{
    {"east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"}};
inline constexpr EnumNames<navlib::Heuristic, 5> kHeuristicNames{
    {"octile", "manhattan", "euclidean", "chebyshev", "zero"}};

constexpr int directionCount(navlib::Moves moves) { return moves == navlib::Moves::Four ? 4 : 8; }

/// The names of the profiles in a link's mask.
std::vector<std::string> profileNames(const std::vector<Profile>& profiles, navlib::ProfileMask mask);

/// "#rrggbb"
std::string colourName(Colour colour);
std::optional<Colour> parseColour(std::string_view name);

} // namespace waypaint
