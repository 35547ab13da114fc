#pragma once

#include "render/viewport.h"
#include "tools/tool.h"

#include <QImage>

namespace waypaint {

/// The colour that stands for the walls, a terrain or a cost layer.
Colour colourOfTarget(const Level& level, Part target);

/// Draws what a tool is about to do, and keeps the picture of the last stamp.
class GhostPainter {
public:
    void paint(QPainter& painter, const Viewport& view, const Document& document, const Ghost& ghost);

private:
    std::shared_ptr<const Stamp> stamp_;
    QImage picture_;
};

} // namespace waypaint
