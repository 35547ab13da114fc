#pragma once

#include "navlib/world.h"

#include <optional>
#include <span>

// The parts of `validate` that changes and queries share.
namespace navlib::detail {

Error invalid(std::string message);
std::string toText(Cell cell);

/// The start of a message, as in "the cost of link 'Ladder'". It becomes text only if a check fails.
class Subject {
public:
    Subject(const char* what, std::optional<std::string_view> name = {}) : what_(what), name_(name) {}

    std::string text() const;

private:
    const char* what_;
    std::optional<std::string_view> name_;
};

Result<> checkCost(double cost, const Subject& what);
/// It may be `kImpassable` too.
Result<> checkPassingCost(double cost, const Subject& what);
Result<> checkWeight(double weight, const Subject& what);
Result<> checkCell(const Grid& grid, Cell cell, const Subject& what);
Result<> checkCells(const Grid& grid, std::span<const Cell> cells, const Subject& what);
/// It has cells, and all lie inside the grid.
Result<> checkArea(const Grid& grid, Rect area, int floor, const Subject& what);
/// Its cell lies inside the grid, and has such a side.
Result<> checkEdge(const Grid& grid, Edge edge, const Subject& what);
/// So does the cell on its other side.
Result<> checkInnerEdge(const Grid& grid, Edge edge, const Subject& what);
Result<> checkThinWallValues(const Grid& grid, std::span<const std::uint8_t> values);
Result<> checkHeading(const Grid& grid, std::optional<Direction> heading);
/// `kind` is "terrain", "layer" and so on.
Result<> checkIndex(int index, std::size_t count, const char* kind);
Result<> checkTerrainValues(std::span<const std::uint8_t> values, std::size_t terrainCount);

Result<> checkMarkers(const Grid& grid, const std::vector<Marker>& markers);
Result<> checkLinks(const Grid& grid, const std::vector<Link>& links);
Result<> checkDoors(const Grid& grid, const std::vector<Door>& doors);
Result<> checkZones(const Grid& grid, const std::vector<Zone>& zones);
Result<> checkPatrols(const Grid& grid, const std::vector<Patrol>& patrols);

} // namespace navlib::detail

/// Returns the error from the enclosing function, if the result holds one.
#define NAVLIB_TRY(...) \
    if (const auto& tried = (__VA_ARGS__); !tried.ok()) \
    return tried.error()
