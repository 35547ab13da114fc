#pragma once

#include "level/user_error.h"

#include <navlib/query.h>

namespace waypaint {

/// Reads what a bake knows of each cell, a row at a time. It keeps the map's data alive.
class CellRows {
public:
    explicit CellRows(const navlib::NavMap& map, int profile = 0)
        : query_(orThrow(navlib::Query::forProfile(map, profile))),
          row_(static_cast<std::size_t>(map.world().grid.width)) {}

    /// Valid until the next call.
    std::span<const navlib::CellInfo> read(int y, int floor = 0) {
        orThrow(query_.inspect({0, y, static_cast<int>(row_.size()), 1}, row_, floor));
        return row_;
    }

private:
    navlib::Query query_;
    std::vector<navlib::CellInfo> row_;
};

} // namespace waypaint
