#pragma once

#include "capi/call.h"
#include "navlib/c/sight.h"
#include "navlib/c/world.h"
#include "navlib/changes.h"
#include "navlib/movement.h"
#include "navlib/path.h"
#include "navlib/world.h"

#include <algorithm>
#include <optional>
#include <vector>

namespace navlib::capi {

inline Cell fromC(NavlibCell cell) { return {cell.x, cell.y, cell.floor}; }
inline Edge fromC(NavlibEdge edge) { return {fromC(edge.cell), static_cast<Direction>(edge.side)}; }
inline DoorState fromC(NavlibDoorState state) { return {state.door, state.open}; }
inline Point fromC(NavlibPoint point) { return {point.x, point.y}; }
/// It leaves the floor out.
inline Rect fromC(NavlibRect area) { return {area.x, area.y, area.width, area.height}; }
inline Waypoint fromC(NavlibWaypoint point) { return {fromC(point.cell), point.link}; }

inline Grid fromC(Call& call, const NavlibGrid& grid) {
    return {.width = grid.width,
            .height = grid.height,
            .cellSize = fromC(grid.cell_size),
            .origin = fromC(grid.origin),
            .floors = grid.floors == 0 ? 1 : grid.floors,
            .shape = call.choice(grid.shape, Shape::FlatEven, "the shape"),
            .projection = call.choice(grid.projection, Projection::Isometric, "the projection"),
            .yUp = grid.y_up,
            .hexSide = grid.shape == NAVLIB_SHAPE_SQUARE ? Grid().hexSide : grid.hex_side};
}

inline NavlibCell toC(Cell cell) { return {cell.x, cell.y, cell.floor}; }
inline NavlibPoint toC(Point point) { return {point.x, point.y}; }
inline NavlibWaypoint toC(Waypoint point) { return {toC(point.cell), point.link}; }
inline NavlibDirection toC(std::optional<Direction> heading) {
    return heading ? static_cast<NavlibDirection>(*heading) : NavlibDirection{NAVLIB_NONE};
}

inline NavlibRayHit toC(const RayHit& hit) {
    return {toC(hit.cell), toC(hit.side), toC(hit.point), hit.fraction, hit.isThinWall};
}

inline NavlibGrid toC(const Grid& grid) {
    return {.width = grid.width,
            .height = grid.height,
            .cell_size = toC(grid.cellSize),
            .origin = toC(grid.origin),
            .floors = grid.floors,
            .shape = static_cast<NavlibShape>(grid.shape),
            .projection = static_cast<NavlibProjection>(grid.projection),
            .y_up = grid.yUp,
            .hex_side = grid.hexSide};
}

template <class Enum>
std::optional<Enum> optionalChoice(Call& call, std::int32_t value, Enum last, const char* what) {
    return value == NAVLIB_NONE ? std::nullopt : std::optional(call.choice(value, last, what));
}

inline std::optional<Direction> headingFromC(Call& call, NavlibDirection heading) {
    return optionalChoice(call, heading, Direction::NorthEast, "a heading");
}

/// The kind of object in one of the lists that have properties.
inline change::Property::Of ownerFromC(Call& call, NavlibList list) {
    static_assert(NAVLIB_ZONES - NAVLIB_MARKERS == static_cast<int>(change::Property::Of::Zone));
    if (list < NAVLIB_MARKERS || list > NAVLIB_ZONES)
        call.refuse("the list", "is not that of markers, links, doors or zones");
    return static_cast<change::Property::Of>(call.ok() ? list - NAVLIB_MARKERS : 0);
}

inline std::optional<int> optionalIndex(std::int32_t index) {
    return index == NAVLIB_NONE ? std::nullopt : std::optional<int>(index);
}

inline std::string nameFromC(Call& call, const char* name) {
    return std::string(call.text(name, "a name or tag"));
}

/// Converts a caller's array into `copies`, whose memory is reused.
template <class Item, class CItem>
std::span<const Item> copyIn(Call& call, std::vector<Item>& copies, const CItem* items, std::int32_t count,
                             const char* what) {
    const std::span<const CItem> given = call.array(items, count, what);
    copies.resize(given.size());
    std::ranges::transform(given, copies.begin(), [](CItem item) { return fromC(item); });
    return copies;
}

/// `convert` takes the call and an item.
template <class CItem, class Item>
std::vector<Item> listFromC(Call& call, const CItem* items, std::int32_t count, const char* what,
                            Item (*convert)(Call&, const CItem&)) {
    std::vector<Item> list;
    for (const CItem& item : call.array(items, count, what))
        list.push_back(convert(call, item));
    return list;
}

std::int32_t countOf(const auto& items) { return static_cast<std::int32_t>(items.size()); }

/// Converts items into a caller's buffer, and gives their count.
template <class Items, class CItem, class Convert>
void copyOut(Call& call, const Items& items, CItem* buffer, std::int32_t capacity, std::int32_t* count,
             const Convert& convert) {
    if (call.has(count, "the place for the count") &&
        call.hasRoom(buffer, capacity, items.size(), "the buffer")) {
        std::ranges::transform(items, buffer, convert);
        *count = countOf(items);
    }
}

inline void copyOut(Call& call, const std::vector<Cell>& cells, NavlibCell* buffer, std::int32_t capacity,
                    std::int32_t* count) {
    copyOut(call, cells, buffer, capacity, count, [](Cell cell) { return toC(cell); });
}

/// Gives whether there is a value and, if so, the value.
template <class Value, class CValue>
void giveOptional(Call& call, const std::optional<Value>& value, bool* found, CValue* place) {
    if (!call.has(place, "the place for the answer"))
        return;
    call.give(found, value.has_value());
    if (value)
        call.give(place, toC(*value));
}

} // namespace navlib::capi
