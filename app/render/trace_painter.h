#pragma once

#include "analysis/search_trace.h"
#include "render/legend.h"
#include "render/viewport.h"

namespace waypaint {

inline constexpr QColor kOpenColour{0xFF, 0xB0, 0x2E};
inline constexpr QColor kClosedColour{0x74, 0xB9, 0xF0};
inline constexpr QColor kCurrentColour{0xFF, 0x4F, 0x7B};

/// Draws the open and the closed set at one step and, as the zoom allows, the arrows to parents. Its time
/// depends on the view, and neither on the search's length nor on the step.
void paintTrace(QPainter& painter, const Viewport& view, const SearchTrace& trace, int step);

/// The cell of that step, and the way to it so far.
void paintTraceHead(QPainter& painter, const Viewport& view, const SearchTrace& trace, int step);

/// Each cell's g, h and f, if the zoom leaves room for them.
void paintTraceScores(QPainter& painter, const Viewport& view, const SearchTrace& trace, int step);

std::vector<LegendEntry> traceLegend();

} // namespace waypaint
