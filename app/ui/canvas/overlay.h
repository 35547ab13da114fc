#pragma once

#include "render/legend.h"
#include "render/viewport.h"

namespace waypaint {

/// Something drawn over the level. It is asked on every frame, so it draws only what is visible, from
/// results that are already there. Call `Canvas::requestFrame` when those change.
class Overlay {
public:
    enum class Depth : std::uint8_t {
        Cells,  ///< Over the cells, and under the objects.
        Routes, ///< Over the objects.
    };

    virtual ~Overlay() = default;

    virtual void paint(QPainter& painter, const Viewport& view) = 0;
    /// Empty while the overlay shows nothing.
    virtual std::vector<LegendEntry> legend() const { return {}; }
    virtual Depth depth() const { return Depth::Cells; }
};

} // namespace waypaint
