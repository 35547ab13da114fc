#pragma once

#include "formats/mapping/choices.h"

namespace waypaint {

/// Adds rules for the markers, doors and the like among the layer's objects. `rules` are those for its walls,
/// terrains and costs.
void addObjectGuesses(const SourceMap& map, const Choice& layer, std::vector<MappingRule>& rules);

} // namespace waypaint
