#pragma once

#include "formats/source_map.h"

namespace waypaint {

/// The format's own meaning if it has one, and otherwise what the names in the map suggest.
std::vector<MappingRule> guessRules(const SourceMap& map);

} // namespace waypaint
