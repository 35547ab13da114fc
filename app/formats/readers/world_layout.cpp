#include "formats/readers/world_layout.h"

#include "formats/grid_geometry.h"
#include "formats/io/files.h"
#include "formats/readers/readers.h"
#include "level/motion.h"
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
    navlib::Point step = toPoint(pitchOf(part.map.grid));
    for (const SourceLayer& layer : part.map.layers) {
        if (!layer.cells.empty() && pitchOf(layer.grid).x() < step.x)
            step = toPoint(pitchOf(layer.grid));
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

/// A level has one choice of which lines of hexagons are shifted, and each map must keep to it.
void WorldLayout::requireInterlocking(const WorldPart& part, QPointF corner) const {
    const QPointF pitch = pitchOf(world_.grid);
    const QPointF away = corner + toQPoint(part.map.grid.origin) - toQPoint(world_.grid.origin);
    const Cell first{qRound(away.x() / pitch.x()), qRound(away.y() / pitch.y())};
    if (shapeFrom(world_.grid.shape, first) != part.map.grid.shape)
        failIn(
            world_.path,
            QObject::tr("the hexagons of '%1' do not interlock with the first map's. Move it by one row or "
                        "column, or give it the other Stagger Index")
                .arg(part.name));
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
    requireInterlocking(part, corner);
    extent_ |= area;
    orFailIn(world_.path, navlib::checkSize(qCeil(extent_.width() / world_.grid.cellSize.x),
                                            qCeil(extent_.height() / world_.grid.cellSize.y)));

    const auto [lowest, highest] = std::ranges::minmax(part.floors);
    world_.maps.push_back({{.name = part.name.toStdString(),
                            .id = part.id.toStdString(),
                            .floor = lowest,
                            .floors = highest - lowest + 1,
                            .infinite = part.map.fixedCoordinates},
                           area,
                           corner});
    for (const int floor : part.floors)
        itemAt(world_.floors, floor).areas.push_back(area);
    for (SourceLayer& layer : part.map.layers) {
        if (!layer.cells.empty())
            reserveLayerCells(world_.path, layer.grid, totalCells_);
        moveLayer(layer, corner);
        layer.floor = itemAt(part.floors, layer.floor);
        layer.scope.prepend(part.name + '/');
        layer.area = area;
        world_.layers.push_back(std::move(layer));
    }
    (world_.files += part.map.files).removeDuplicates();
    (world_.notes += part.map.notes).removeDuplicates();
}

} // namespace waypaint
