#pragma once

#include "level/level.h"

#include <QSize>

class QWidget;

namespace waypaint {

std::optional<QSize> askNewSize(QWidget* parent);

/// The area, in the level's cells, that is to become the level.
std::optional<Rect> askResize(QWidget* parent, const Level& level);

} // namespace waypaint
