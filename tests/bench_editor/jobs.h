#pragma once

#include "stopwatch.h"

namespace waypaint {

/// Opens the level, times each feature on it, and closes it.
void timeLevel(Stopwatch& watch, const QString& path);

} // namespace waypaint
