#pragma once

#include "level/parts.h"
#include "render/labels.h"
#include "render/viewport.h"

namespace waypaint {

/// Draws the shown floor's thin walls, zones, one-way cells, doors, links and markers, and highlights
/// `selected` if it is one of them.
void paintObjects(QPainter& painter, const Viewport& view, const Level& level, Part selected = {});

/// While few are in view, links bow to their left, so that a link and its way back do not overlap.
bool areLinksBowed(const Viewport& view, const Level& level);
/// The control point of that quadratic curve.
QPointF bowOf(const QLineF& link);
/// Labels the doors and markers, when there is room.
void nameObjects(LabelLayout& labels, const Viewport& view, const Level& level);

} // namespace waypaint
