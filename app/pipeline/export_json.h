#pragma once

#include "level/level.h"

#include <QByteArray>

namespace waypaint {

/// All that an engine without navlib needs, as docs/navigation.schema.json describes it.
QByteArray encodeEngineJson(const Level& level);

} // namespace waypaint
