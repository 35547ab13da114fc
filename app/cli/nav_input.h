#pragma once

#include "cli/command.h"

#include <navlib/nav_map.h>

namespace waypaint::cli {

/// Whether the file is a level, and not a `.nav`.
bool isLevelPath(const std::string& path);

/// The world of a `.nav` file or of a level.
navlib::World readWorld(const std::string& path);

void addMemoryBudget(CLI::App& command, navlib::BakeOptions& options);

} // namespace waypaint::cli
