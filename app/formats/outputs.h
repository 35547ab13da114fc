#pragma once

#include "level/level.h"

#include <QStringList>

namespace waypaint {

// What an output may replace. Each of these throws a `UserError` before anything is written.

/// Refuses an output that is one of the files that were given to be read.
void refuseToReplace(const QString& output, const QStringList& inputs);

/// Refuses an output on which the level depends: its source, with that file's tilesets, templates,
/// project and art, or its cost image, scenario or reference image.
void refuseToReplace(const QString& output, const Level& level);

/// For a file that the user did not name, and that is there but is not known as Waypaint's own.
[[noreturn]] void refuseUnnamed(const QString& output);

} // namespace waypaint
