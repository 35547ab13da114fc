#pragma once

#include "formats/source_map.h"

namespace waypaint {

/// True on a layer of an exported Tiled map that is a cost layer. Its tiles have an "amount".
inline constexpr const char* kCostLayerProperty = "costLayer";

/// The format's own meaning if it has one, and otherwise what the names in the map suggest.
std::vector<MappingRule> guessRules(const SourceMap& map);

} // namespace waypaint
