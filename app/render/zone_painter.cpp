#include "render/zone_painter.h"

#include "render/cell_colours.h"
#include "render/marks.h"

namespace waypaint {
namespace {

/// With more in view, zones have no labels.
constexpr std::size_t kMostNamedZones = 60;

std::vector<const Zone*> zonesInView(const Viewport& view, const Level& level) {
    const Rect visible = view.visibleCells();
    std::vector<const Zone*> zones;
    for (const Zone& zone : level.zones) {
        if (zone.floor == view.floor && !zone.cells.bounds().intersected(visible).empty())
            zones.push_back(&zone);
    }
    return zones;
}

} // namespace

void paintZones(QPainter& painter, const Viewport& view, const Level& level, Part selected) {
    const Zone* chosen = selected.kind == Part::Kind::Zone && exists(level, selected)
                             ? &itemAt(level.zones, selected.index)
                             : nullptr;
    for (const Zone* zone : zonesInView(view, level)) {
        if (zone != chosen)
            paintRegion(painter, view, zone->cells, toQColor(zone->colour, zone->isRoof() ? 0.08 : 0.16),
                        zone->isRoof() ? QColor(Qt::transparent) : toQColor(zone->colour));
    }
    if (chosen != nullptr && chosen->floor == view.floor)
        paintRegion(painter, view, chosen->cells, toQColor(chosen->colour, 0.3), Qt::white);
}

void nameZones(LabelLayout& labels, const Viewport& view, const Level& level) {
    const std::vector<const Zone*> zones = zonesInView(view, level);
    if (zones.size() > kMostNamedZones || !level.objectsView.visible)
        return;
    for (const Zone* zone : zones) {
        if (zone->isRoof() || view.boundsOf(zone->cells.bounds()).width() < 32)
            continue;
        // In the middle of a row of its own, since the middle of its bounds may lie outside it.
        const std::span<const Span> spans = zone->cells.spans();
        std::vector<LabelLayout::Anchor> anchors;
        for (const double share : {0.0, 0.8, 0.25, 0.5}) {
            const Span& span = spans[static_cast<std::size_t>(share * static_cast<double>(spans.size()))];
            const QPointF middle = view.boundsOf(span.rect()).center();
            anchors.push_back(
                {.area = QRectF(middle - QPointF(0, std::min(view.zoom / 2, 12.0)), QSizeF(1, 1)),
                 .prefersAfter = true});
        }
        labels.add(anchors, QString::fromStdString(zone->name), toQColor(zone->colour));
    }
}

} // namespace waypaint
