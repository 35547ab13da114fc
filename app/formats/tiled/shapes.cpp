#include "formats/tiled/shapes.h"

#include <QPainterPath>

namespace waypaint {
namespace {

bool enclosesNothing(const QPolygonF& polygon) {
    QPointF direction;
    return std::ranges::all_of(polygon, [&](QPointF corner) {
        const QPointF way = corner - polygon.front();
        direction = direction.isNull() ? way : direction;
        return qFuzzyIsNull(direction.x() * way.y() - direction.y() * way.x());
    });
}

} // namespace

QTransform TiledProjection::toScreen() const {
    const double across = tile.width() / tile.height() / 2;
    return isometric ? QTransform(across, 0.5, -across, 0.5, tile.width() / 2, 0)
                     : QTransform().shear(skew.x() / tile.height(), skew.y() / tile.width());
}

QTransform tiledRotation(const JsonIn& object, const TiledProjection& projection) {
    const QPointF pivot = projection.toScreen().map(QPointF(object["x"].number(0), object["y"].number(0)));
    return QTransform()
        .translate(pivot.x(), pivot.y())
        .rotate(object["rotation"].number(0))
        .translate(-pivot.x(), -pivot.y());
}

Shapes tiledOutline(const JsonIn& object, const TiledProjection& projection) {
    const QRectF box = QRectF(0, 0, object["width"].number(0), object["height"].number(0)).normalized();
    QPainterPath path;
    bool isLine = false;
    if (const JsonIn points = object["polygon"] ? object["polygon"] : object["polyline"]) {
        QPolygonF polygon;
        for (const JsonIn& point : points.items())
            polygon << QPointF(point["x"].number(), point["y"].number());
        path.addPolygon(polygon);
        isLine = !object["polygon"] || enclosesNothing(polygon);
    } else if (object["point"].flag(false)) {
        return {};
    } else if (box.isEmpty()) {
        path.addPolygon(QPolygonF({box.topLeft(), box.bottomRight()}));
        isLine = true;
    } else if (object["ellipse"].flag(false)) {
        path.addEllipse(box);
    } else {
        const double radius = object["capsule"].flag(false) ? std::min(box.width(), box.height()) / 2 : 0;
        path.addRoundedRect(box, radius, radius);
    }
    if (path.boundingRect().isNull())
        return {};
    path.translate(object["x"].number(0), object["y"].number(0));
    Shapes shapes;
    (isLine ? shapes.lines : shapes.areas).push_back(path);
    return shapes.mapped(projection.toScreen() * tiledRotation(object, projection));
}

} // namespace waypaint
