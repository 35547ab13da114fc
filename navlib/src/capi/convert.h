#pragma once

#include "capi/call.h"
#include "navlib/c/world.h"
#include "navlib/path.h"
#include "navlib/world.h"

#include <optional>
#include <vector>

namespace navlib::capi {

inline Cell fromC(NavlibCell cell) { return {cell.x, cell.y}; }
inline Point fromC(NavlibPoint point) { return {point.x, point.y}; }
inline Rect fromC(NavlibRect area) { return {area.x, area.y, area.width, area.height}; }
inline Waypoint fromC(NavlibWaypoint point) { return {fromC(point.cell), point.link}; }
inline Grid fromC(const NavlibGrid& grid) {
    return {grid.width, grid.height, fromC(grid.cell_size), fromC(grid.origin)};
}

inline NavlibCell toC(Cell cell) { return {cell.x, cell.y}; }
inline NavlibPoint toC(Point point) { return {point.x, point.y}; }
inline NavlibWaypoint toC(Waypoint point) { return {toC(point.cell), point.link}; }
inline NavlibGrid toC(const Grid& grid) {
    return {grid.width, grid.height, toC(grid.cellSize), toC(grid.origin)};
}
inline NavlibDirection toC(std::optional<Direction> heading) {
    return heading ? static_cast<NavlibDirection>(*heading) : NavlibDirection{NAVLIB_NONE};
}

template <class Enum> std::optional<Enum> optionalEnum(std::int32_t value, Enum last, const char* what) {
    return value == NAVLIB_NONE ? std::nullopt : std::optional(needEnum(value, last, what));
}

inline std::optional<Direction> headingFromC(NavlibDirection heading) {
    return optionalEnum(heading, Direction::NorthEast, "a heading");
}

inline std::optional<int> optionalIndex(std::int32_t index) {
    return index == NAVLIB_NONE ? std::nullopt : std::optional<int>(index);
}

/// Converts a caller's array into `copies`, whose memory is reused.
template <class Item, class CItem>
std::span<const Item> copyIn(std::vector<Item>& copies, const CItem* items, std::int32_t count,
                             const char* what) {
    copies.clear();
    for (const CItem& item : needArray(items, count, what))
        copies.push_back(fromC(item));
    return copies;
}

template <class CItem, class Convert>
auto listFromC(const CItem* items, std::int32_t count, const char* what, const Convert& convert) {
    std::vector<decltype(convert(*items))> list;
    for (const CItem& item : needArray(items, count, what))
        list.push_back(convert(item));
    return list;
}

inline std::string nameFromC(const char* name) { return std::string(needText(name, "a name or tag")); }

template <class Item> std::int32_t countOf(const std::vector<Item>& items) {
    return static_cast<std::int32_t>(items.size());
}

} // namespace navlib::capi
