#pragma once

#include "formats/io/json_in.h"
#include "formats/source_map.h"

namespace waypaint {

/// One of a level's "layerInstances". `totalCells` counts towards the limit for all layers.
SourceLayer readLdtkLayer(const JsonIn& instance, const JsonIn& project, std::size_t& totalCells);

/// The item of one of a project's "defs" lists with this uid; absent if there is none.
JsonIn ldtkDefinition(const JsonIn& project, const char* list, const JsonIn& uid);

/// `offset` is the layer's.
std::vector<SourceObject> readLdtkEntities(const JsonIn& instance, const JsonIn& project, QPointF offset);

} // namespace waypaint
