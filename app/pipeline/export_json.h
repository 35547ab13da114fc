#pragma once

#include "formats/io/byte_sink.h"
#include "level/level.h"

namespace waypaint {

/// All that an engine without navlib needs, as docs/navigation.schema.json describes it.
void streamEngineJson(const Level& given, const ByteSink& sink);

} // namespace waypaint
