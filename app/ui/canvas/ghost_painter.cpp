#include "ui/canvas/ghost_painter.h"

#include "render/cell_colours.h"
#include "render/edge_painter.h"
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

QPointF topLeftOf(const Viewport& view, const Region& region) {
    QRectF bounds;
    for (const Span& span : region.spans())
        bounds |= view.boundsOf(span.rect());
    return bounds.topLeft();
}

/// A view in which the stamp's own cells lie on the ghost's. Its rows of hexagons may be shifted the other
/// way.
Viewport viewOfStamp(const Viewport& view, navlib::Grid grid, const Ghost& ghost) {
    grid.shape = ghost.stamp->level.grid.shape;
    Viewport own = view.onFloor(0);
    own.projection = &Projection::of(grid, !view.projection->isIsometric());
    return own.panned(topLeftOf(view, ghost.region) - topLeftOf(own, ghost.stamp->region));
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
        const Viewport own = viewOfStamp(view, document.level().grid, ghost);
        painter.setOpacity(0.8);
        if (!picture_.isNull())
            own.paintCells(painter, {stamp_->level.grid.bounds(), picture_});
        painter.setOpacity(1);
        paintObjects(painter, own, stamp_->level);
    }
    QColor fill = Qt::transparent;
    if (ghost.kind == Ghost::Kind::Paint)
        fill = toQColor(colourOfTarget(document.level(), document.target()), 0.4);
    if (ghost.kind == Ghost::Kind::Erase)
        fill = QColor(255, 255, 255, 110);
    if (ghost.kind == Ghost::Kind::Area)
        fill = QColor(0x3D, 0x9B, 0xFF, 60);
    paintRegion(painter, view, ghost.region, fill, Qt::white);
    const bool erases = ghost.kind == Ghost::Kind::Erase;
    const QColor line =
        ghost.kind == Ghost::Kind::Paint ? toQColor(kWallColour).lighter(150) : QColor(0x3D, 0x9B, 0xFF);
    paintEdges(painter, view, ghost.edges, erases ? QColor(255, 255, 255, 190) : line,
               erases ? Qt::transparent : Qt::white);
}

} // namespace waypaint
