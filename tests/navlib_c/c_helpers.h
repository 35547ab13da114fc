#pragma once

#include "navlib/helpers.h"

#include <navlib/navlib_c.h>

namespace testing {

template <class Handle> using Owned = std::unique_ptr<Handle, void (*)(Handle*)>;

inline void expectOk(NavlibStatus status) {
    if (status != NAVLIB_OK)
        throw std::runtime_error(navlib_last_error());
}

template <class Handle, class Create> Owned<Handle> own(void (*destroy)(Handle*), const Create& create) {
    Handle* handle = nullptr;
    expectOk(create(&handle));
    return {handle, destroy};
}

inline NavlibCell cellForC(Cell cell) { return {cell.x, cell.y, cell.floor}; }
inline Cell cellOf(NavlibCell cell) { return {cell.x, cell.y, cell.floor}; }
inline Waypoint pointOf(NavlibWaypoint point) { return {cellOf(point.cell), point.link}; }

inline std::vector<NavlibCell> cellsForC(std::span<const Cell> cells) {
    std::vector<NavlibCell> result(cells.size());
    std::ranges::transform(cells, result.begin(), cellForC);
    return result;
}

/// The world that a C map holds now.
inline World worldIn(const NavlibMap* map) {
    std::int32_t size = 0;
    navlib_map_encode(map, nullptr, 0, &size);
    std::vector<std::byte> bytes(navlib_needed_capacity());
    expectOk(navlib_map_encode(map, bytes.data(), navlib_needed_capacity(), &size));
    return *decodeNav(std::span(bytes).first(size));
}

/// A world loaded through the C API, with one of each handle and a path buffer.
struct CSession {
    explicit CSession(const World& world, const char* profile = nullptr)
        : map(own(navlib_map_destroy,
                  [&](NavlibMap** created) {
                      const std::vector<std::byte> bytes = *encodeNav(world);
                      return navlib_map_load_memory(bytes.data(), static_cast<int>(bytes.size()), nullptr,
                                                    created);
                  })),
          query(own(navlib_query_destroy, [&](NavlibQuery** created) {
              return navlib_query_create(map.get(), profile, created);
          })) {
        path.points = points.data();
        path.capacity = static_cast<int>(points.size());
    }

    std::vector<Waypoint> pathPoints() const {
        std::vector<Waypoint> result(path.count);
        std::ranges::transform(std::span(points).first(result.size()), result.begin(), pointOf);
        return result;
    }

    Owned<NavlibMap> map;
    Owned<NavlibQuery> query;
    Owned<NavlibChanges> changes = own(navlib_changes_destroy, navlib_changes_create);
    Owned<NavlibField> field = own(navlib_field_destroy, navlib_field_create);
    std::vector<NavlibWaypoint> points = std::vector<NavlibWaypoint>(1024);
    NavlibPath path{};
};

} // namespace testing
