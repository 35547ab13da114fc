#pragma once

#include "formats/io/files.h"
#include "level/level.h"

#include <QString>

#include <functional>

namespace waypaint {

/// Writes the `.nav` whole, or throws a `UserError` and leaves the file as it was.
/// A level that is moved in is freed early.
void exportNav(Level level, const QString& path, const WriteHooks& hooks = {});

/// The `World::sourceHash` of the level's export. What a game never sees (checks, colours, views,
/// linked files, the level's own place) does not count, so changing it leaves the `.nav` current.
std::uint64_t sourceHashOf(Level level, const std::function<void()>& poll = [] {});

} // namespace waypaint
