#pragma once

#include "level/level.h"

class QWidget;

namespace waypaint {

/// Throws a `UserError` for a grid past the limits.
std::optional<navlib::Grid> askNewGrid(QWidget* parent);

/// The area, in the level's cells, that is to become the level.
std::optional<Rect> askResize(QWidget* parent, const Level& level);

} // namespace waypaint
