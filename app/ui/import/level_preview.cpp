#include "ui/import/level_preview.h"

#include "level/world_objects.h"
#include "render/level_image.h"
#include "render/object_painter.h"
#include "render/over_art.h"

#include <QMouseEvent>
#include <QPainter>
#include <QTimer>

namespace waypaint {
namespace {

/// Straight from stop to stop, since nothing has been baked.
void paintPatrolStops(QPainter& painter, const Viewport& view, const Level& level) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const navlib::Patrol& patrol : worldPatrols(level)) {
        QPolygonF stops;
        for (const Cell waypoint : patrol.waypoints) {
            if (view.shows(waypoint))
                stops << view.centreOf(waypoint);
        }
        if (patrol.looped && !stops.isEmpty())
            stops << QPointF(stops.front());
        for (const QPen& pen : {QPen(QColor(0, 0, 0, 140), 4), QPen(Qt::white, 2, Qt::DashLine)}) {
            painter.setPen(pen);
            painter.drawPolyline(stops);
        }
    }
    painter.restore();
}

} // namespace

int roomiestFloor(const Level& level) {
    std::pair best{level.walls.floor(0).countNonZero(), 0};
    for (int floor = 1; floor < level.grid.floors; ++floor)
        best = std::min(best, {level.walls.floor(floor).countNonZero(), floor});
    return best.second;
}

void LevelPreview::setLevel(const Level& level, const QImage& art, int floor) {
    if (level.grid.bounds() != level_.grid.bounds())
        zoomed_.reset();
    level_ = art.isNull() ? level : levelOverArt(level);
    floor_ = floor;
    art_ = art;
    raster_.emplace(level_, floor);
    update();
}

void LevelPreview::setHighlight(Region cells) {
    highlight_ = std::move(cells);
    update();
}

Viewport LevelPreview::fitted() const {
    constexpr int kMargin = 12;
    return Viewport::fitting(level_.grid, size(), kMargin);
}

Viewport LevelPreview::view() const {
    Viewport shown = zoomed_.value_or(fitted());
    shown.size = size();
    shown.floor = floor_;
    return shown;
}

void LevelPreview::paintEvent(QPaintEvent* /*event*/) {
    constexpr int kSliceMs = 20;
    QPainter painter(this);
    painter.fillRect(rect(), palette().dark());
    if (!raster_)
        return;
    const Viewport shown = view();
    paintReference(painter, shown, level_, art_);
    if (!raster_->paint(painter, shown, true, QDeadlineTimer(kSliceMs)))
        QTimer::singleShot(0, this, qOverload<>(&QWidget::update));
    shown.projection->paintRegion(painter, shown, highlight_, QColor(0xFF, 0xE0, 0x40, 70),
                                  QColor(0xFF, 0xE0, 0x40));
    paintPatrolStops(painter, shown, level_);
    paintObjects(painter, shown, level_);
}

void LevelPreview::mousePressEvent(QMouseEvent* event) {
    pointer_ = event->position();
    if (const Cell cell = view().cellAt(pointer_);
        event->button() == Qt::LeftButton && level_.grid.contains(cell))
        emit pressed(cell, event->modifiers());
}

void LevelPreview::mouseMoveEvent(QMouseEvent* event) {
    const QLineF way(pointer_, event->position());
    pointer_ = way.p2();
    if (!event->buttons().testFlag(Qt::LeftButton)) {
        if (zoomed_)
            zoomed_ = zoomed_->panned(way.p2() - way.p1());
        update();
        return;
    }
    const Viewport shown = view();
    Cell last = shown.cellAt(way.p1());
    for (int steps = qCeil(way.length()), step = 1; step <= steps; ++step) {
        const Cell cell = shown.cellAt(way.pointAt(1.0 * step / steps));
        if (std::exchange(last, cell) != cell && level_.grid.contains(cell))
            emit dragged(cell);
    }
}

void LevelPreview::wheelEvent(QWheelEvent* event) {
    constexpr double kMostZoom = 64;
    Viewport shown = view();
    const QPointF under = shown.toPlane(event->position());
    shown.zoom = std::min(shown.zoom * std::pow(1.25, event->angleDelta().y() / 120.0), kMostZoom);
    shown.origin = event->position() - under * shown.zoom;
    zoomed_ = shown.zoom > fitted().zoom * 1.001 ? std::optional(shown) : std::nullopt;
    update();
}

} // namespace waypaint
