#pragma once

#include "level/parts.h"
#include "render/labels.h"
#include "render/viewport.h"

namespace waypaint {

/// Tints and outlines the shown floor's zones. One that is only a roof is faint, unless it is `selected`.
void paintZones(QPainter& painter, const Viewport& view, const Level& level, Part selected);

/// Labels those that are large enough on the screen.
void nameZones(LabelLayout& labels, const Viewport& view, const Level& level);

} // namespace waypaint
