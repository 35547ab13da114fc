#pragma once

#include "analysis/overlay_data.h"
#include "render/labels.h"
#include "render/legend.h"
#include "render/viewport.h"

#include <QImage>

namespace waypaint {

/// An overlay, ready to draw on the canvas, into an image or as SVG. Any thread may make one.
class OverlayPicture {
public:
    explicit OverlayPicture(OverlayData data);

    const OverlayData& data() const { return data_; }

    /// The colours and, as the zoom allows, arrows and numbers. Its time depends on the view, not the level.
    void paint(QPainter& painter, const Viewport& view) const;
    /// Chokepoints and towers' numbers, which belong above the level's objects and routes.
    void paintMarks(QPainter& painter, LabelLayout& labels, const Viewport& view) const;
    std::vector<LegendEntry> legend() const;

private:
    void paintMoves(QPainter& painter, const Viewport& view, Rect cells) const;
    void paintFlow(QPainter& painter, const Viewport& view, Rect cells) const;
    void paintValues(QPainter& painter, const Viewport& view, Rect cells) const;

    OverlayData data_;
    std::vector<QImage> colours_; ///< By floor, with a pixel a cell.
};

} // namespace waypaint
