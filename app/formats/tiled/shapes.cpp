#include "formats/tiled/shapes.h"

namespace waypaint {

QTransform TiledProjection::toScreen() const {
    const double across = tile.width() / tile.height() / 2;
    return isometric ? QTransform(across, 0.5, -across, 0.5, tile.width() / 2, 0) : QTransform();
}

QTransform tiledRotation(const JsonIn& object, const TiledProjection& projection) {
    const QPointF pivot = projection.toScreen().map(QPointF(object["x"].number(0), object["y"].number(0)));
    return QTransform()
        .translate(pivot.x(), pivot.y())
        .rotate(object["rotation"].number(0))
        .translate(-pivot.x(), -pivot.y());
}

QPainterPath tiledOutline(const JsonIn& object, const TiledProjection& projection) {
    const QRectF box(0, 0, object["width"].number(0), object["height"].number(0));
    QPainterPath path;
    if (const JsonIn points = object["polygon"] ? object["polygon"] : object["polyline"]) {
        QPolygonF polygon;
        for (const JsonIn& point : points.items())
            polygon << QPointF(point["x"].number(), point["y"].number());
        path.addPolygon(polygon);
        if (object["polygon"])
            path.closeSubpath();
    } else if (object["point"].flag(false) || box.isEmpty()) {
        return {};
    } else if (object["ellipse"].flag(false)) {
        path.addEllipse(box);
    } else {
        const double radius = object["capsule"].flag(false) ? std::min(box.width(), box.height()) / 2 : 0;
        path.addRoundedRect(box, radius, radius);
    }
    path.translate(object["x"].number(0), object["y"].number(0));
    return (projection.toScreen() * tiledRotation(object, projection)).map(path);
}

} // namespace waypaint
