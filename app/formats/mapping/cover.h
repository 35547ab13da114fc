#pragma once

#include <navlib/geometry.h>

#include <QPainterPath>
#include <QTransform>

#include <span>
#include <vector>

namespace waypaint {

/// The cells within `limits` of which the shapes together cover at least `percent`. `toCells` takes
/// the shapes to cell units. A path that is not closed is a line, and claims each cell on its way.
std::vector<navlib::Cell> coveredCells(std::span<const QPainterPath> shapes, const QTransform& toCells,
                                       navlib::Rect limits, double percent);

} // namespace waypaint
