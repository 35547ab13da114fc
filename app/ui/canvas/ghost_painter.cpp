#include "ui/canvas/ghost_painter.h"

#include "render/cell_colours.h"
#include "render/marks.h"
#include "render/object_painter.h"
#include "render/pixels.h"

namespace waypaint {
namespace {

/// A larger stamp shows as its outline alone.
constexpr std::size_t kMostGhostCells = std::size_t{1} << 20;

QImage stampPicture(const Stamp& stamp) {
    const Rect bounds = stamp.level.grid.bounds();
    if (bounds.area() > kMostGhostCells)
        return {};
    QImage picture(bounds.width, bounds.height, QImage::Format_ARGB32_Premultiplied);
    CellColours(stamp.level).paint(stamp.level, bounds, pixelRow(picture, 0), picture.width());
    const Region outside = Region(bounds).subtracted(stamp.region);
    for (const Span& span : outside.spans())
        std::fill(pixelRow(picture, span.y) + span.left, pixelRow(picture, span.y) + span.right, 0);
    return picture;
}

} // namespace

Colour colourOfTarget(const Level& level, Part target) {
    if (target.kind == Part::Kind::Terrain)
        return itemAt(level.terrains, target.index).colour;
    return target.kind == Part::Kind::Layer ? itemAt(level.layers, target.index).colour : kWallColour;
}

void GhostPainter::paint(QPainter& painter, const Viewport& view, const Document& document,
                         const Ghost& ghost) {
    if (ghost.stamp) {
        if (std::exchange(stamp_, ghost.stamp) != ghost.stamp)
            picture_ = stampPicture(*stamp_);
        const Rect place = ghost.region.bounds();
        painter.setOpacity(0.8);
        if (!picture_.isNull())
            view.paintCells(painter, {place, picture_});
        painter.setOpacity(1);
        paintObjects(painter, view.panned(view.centreOf({place.x, place.y}) - view.centreOf({})),
                     stamp_->level);
    }
    QColor fill = Qt::transparent;
    if (ghost.kind == Ghost::Kind::Paint)
        fill = toQColor(colourOfTarget(document.level(), document.target()), 0.4);
    if (ghost.kind == Ghost::Kind::Erase)
        fill = QColor(255, 255, 255, 110);
    paintRegion(painter, view, ghost.region, fill, Qt::white);
}

} // namespace waypaint
