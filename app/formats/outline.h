#pragma once

#include "level/level.h"

#include <QString>

namespace waypaint {

/// The level's world with every plane left empty.
navlib::World outlineOf(const Level& level);

/// Checks limits, numbers and names, but no cell. Throws a `UserError` that names `path`.
void validateLevel(const Level& level, const QString& path);

} // namespace waypaint
