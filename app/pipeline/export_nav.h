#pragma once

#include "level/level.h"

#include <QString>

#include <functional>

namespace waypaint {

/// Writes the `.nav` whole, or throws a `UserError` and leaves the file as it was.
void exportNav(const Level& level, const QString& path, const std::function<void()>& beforeReplacing = {});

/// The `World::sourceHash` of the level's export. What a game never sees (routes, colours, views,
/// linked files, the level's own place) does not count, so changing it leaves the `.nav` current.
std::uint64_t sourceHashOf(const Level& level);

} // namespace waypaint
