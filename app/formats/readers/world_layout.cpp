#include "formats/readers/world_layout.h"

#include "formats/grid_geometry.h"
#include "formats/io/files.h"
#include "formats/readers/readers.h"
#include "level/parts.h"

#include <QObject>

namespace waypaint {
namespace {

void moveLayer(SourceLayer& layer, QPointF offset) {
    const QTransform move = QTransform::fromTranslate(offset.x(), offset.y());
    layer.grid.origin = toPoint(toQPoint(layer.grid.origin) + offset);
    for (Sprite& sprite : layer.sprites)
        sprite.placement *= move;
    for (SourceObject& object : layer.objects) {
        object.traits = object.traits.mapped(move);
        object.shapes = object.shapes.mapped(move);
        object.foot += offset;
        object.path.translate(offset);
    }
}

} // namespace

/// Half a cell's offset would thicken each wall, and close the passages between them.
QPointF WorldLayout::snapped(const WorldPart& part) {
    navlib::Point step = part.map.grid.cellSize;
    for (const SourceLayer& layer : part.map.layers) {
        if (!layer.cells.empty() && layer.grid.cellSize.x < step.x)
            step = layer.grid.cellSize;
    }
    const QPointF anchor = firstCorner_.value_or(part.corner);
    const QPointF away = part.corner - anchor;
    const QPointF corner =
        anchor + QPointF(std::round(away.x() / step.x) * step.x, std::round(away.y() / step.y) * step.y);
    if (const QPointF nudge = corner - part.corner; nudge.manhattanLength() > 1e-6) {
        world_.notes << QObject::tr("Moved '%1' by %2,%3 pixels, to line its cells up with the others'.")
                            .arg(part.name, numberText(nudge.x()), numberText(nudge.y()));
    }
    return corner;
}

void WorldLayout::add(WorldPart part) {
    constexpr double kFurthest = 1e8; // In pixels.
    const QPointF corner = snapped(part);
    const QRectF area = part.area.translated(corner);
    if (!QRectF(-kFurthest, -kFurthest, 2 * kFurthest, 2 * kFurthest).contains(area))
        failIn(world_.path,
               QObject::tr("'%1' is empty, or lies more than 100 million pixels away").arg(part.name));
    if (!firstCorner_) {
        firstCorner_ = corner;
        world_.grid = part.map.grid;
        world_.grid.origin = toPoint(toQPoint(world_.grid.origin) + corner);
    }
    extent_ |= area;
    orFailIn(world_.path, navlib::checkSize(qCeil(extent_.width() / world_.grid.cellSize.x),
                                            qCeil(extent_.height() / world_.grid.cellSize.y)));

    part.map.floors.resize(std::max<std::size_t>(part.map.floors.size(), 1));
    for (int floor = part.floor; const SourceFloor& own : part.map.floors) {
        if (floor == countOf(world_.floors))
            world_.floors.push_back({own.name, floor == 0 ? QString() : "floor" + QString::number(floor)});
        itemAt(world_.floors, floor++).areas.push_back(area);
    }
    for (SourceLayer& layer : part.map.layers) {
        if (!layer.cells.empty())
            reserveLayerCells(world_.path, layer.grid, totalCells_);
        moveLayer(layer, corner);
        layer.floor += part.floor;
        layer.scope.prepend(part.name + '/');
        layer.area = area;
        world_.layers.push_back(std::move(layer));
    }
    (world_.files += part.map.files).removeDuplicates();
}

} // namespace waypaint
