#pragma once

#include "render/viewport.h"

#include <navlib/path.h>

#include <span>

namespace waypaint {

/// Tints all that an agent of this size covers as it walks the path, on the shown floor. A path with more
/// corners in sight than can be filled within a frame is left out.
void paintSweptBody(QPainter& painter, const Viewport& view, std::span<const navlib::Waypoint> points,
                    int size, const QColor& colour);

} // namespace waypaint
