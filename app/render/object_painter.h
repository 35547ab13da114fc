#pragma once

#include "level/parts.h"
#include "render/viewport.h"

class QPainter;

namespace waypaint {

/// Draws one-way cells, doors, links and markers, and highlights `selected` if it is one of them.
void paintObjects(QPainter& painter, const Viewport& view, const Level& level, Part selected = {});

/// Draws the names of doors and markers, when there is room. They go over the routes.
void paintObjectNames(QPainter& painter, const Viewport& view, const Level& level);

} // namespace waypaint
