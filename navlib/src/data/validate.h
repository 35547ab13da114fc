#pragma once

#include "navlib/world.h"

#include <optional>
#include <span>

// The parts of `validate` that changes and queries share.
namespace navlib::detail {

Error invalid(std::string message);
std::string toText(Cell cell);

/// `what` starts the message, as in "the cost of link 'Ladder'".
Result<> checkCost(double cost, const std::string& what);
Result<> checkWeight(double weight, const std::string& what);
Result<> checkCell(const Grid& grid, Cell cell, const std::string& what);
Result<> checkCells(const Grid& grid, std::span<const Cell> cells, const char* what);
Result<> checkHeading(std::optional<Direction> heading);
/// `kind` is "terrain", "layer" and so on.
Result<> checkIndex(int index, std::size_t count, const char* kind);
Result<> checkTerrainValues(std::span<const std::uint8_t> values, std::size_t terrainCount);

Result<> checkMarkers(const Grid& grid, const std::vector<Marker>& markers);
Result<> checkLinks(const Grid& grid, const std::vector<Link>& links);
Result<> checkDoors(const Grid& grid, const std::vector<Door>& doors);

} // namespace navlib::detail

/// Returns the error from the enclosing function, if the result holds one.
#define NAVLIB_TRY(...) \
    if (const auto tried = (__VA_ARGS__); !tried) \
    return tried.error()
