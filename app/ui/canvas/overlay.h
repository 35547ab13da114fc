#pragma once

#include "render/legend.h"
#include "render/viewport.h"

#include <functional>

namespace waypaint {

/// Something drawn over the level. It is asked on every frame, so it draws only what is visible, from
/// results that are already there. Call `Canvas::requestFrame` when those change.
struct Overlay {
    enum class Depth : std::uint8_t {
        Cells,  ///< Over the cells, and under the objects.
        Routes, ///< Over the objects.
    };

    Depth depth;
    std::function<void(QPainter&, const Viewport&)> paint;
    /// Gives nothing while the overlay shows nothing.
    std::function<std::vector<LegendEntry>()> legend = [] { return std::vector<LegendEntry>(); };
};

} // namespace waypaint
