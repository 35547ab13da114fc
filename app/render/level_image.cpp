#include "render/level_image.h"

#include "level/user_error.h"
#include "render/cell_colours.h"

#include <QImageReader>
#include <QPainter>

namespace waypaint {

int fittingCellPixels(const Level& level) {
    const QRectF whole = Projection::of(level.grid).boundsOf(level.grid.bounds());
    const double side = std::max(whole.width(), whole.height()) * std::ceil(std::sqrt(level.grid.floors));
    return std::clamp(static_cast<int>(1600 / side), 1, 32);
}

QImage loadReferenceImage(const QString& path) {
    QImageReader reader(path);
    const QImage image = reader.read();
    if (image.isNull())
        throw UserError(QObject::tr("%1: %2").arg(path, reader.errorString()).toStdString());
    return image.convertedTo(QImage::Format_ARGB32_Premultiplied);
}

ReferenceImage referenceOver(const navlib::Grid& grid, const QRectF& area) {
    const QPointF corner = Projection::of(grid).fromCellSpace().inverted().map(area.topLeft());
    return {{}, {corner.x(), corner.y()}, {area.width(), area.height()}};
}

void paintReference(QPainter& painter, const Viewport& view, const Level& level, const QImage& image) {
    if (!isTracing(level))
        return;
    const ReferenceImage& reference = *level.reference;
    // The image lies as the game shows the level: upright, though the cells may be diamonds.
    const Projection& game = Projection::of(level.grid);
    const QRectF target(game.fromCellSpace().map(QPointF(reference.offset.x, reference.offset.y)),
                        QSizeF(reference.size.x, reference.size.y));
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    const QRectF sheet = view.boundsOf(level.grid.bounds()).intersected(view.screen());
    if (view.projection->isIsometric()) {
        const QTransform toScreen = game.fromCellSpace() * view.transform();
        painter.setPen(Qt::NoPen);
        painter.setBrush(toQColor(kPaperColour));
        painter.drawConvexPolygon(toScreen.map(QPolygonF(QRectF(0, 0, level.grid.width, level.grid.height))));
    } else {
        painter.fillRect(sheet.toRect(), toQColor(kPaperColour));
    }
    painter.setClipRect(sheet.toRect());
    if (view.projection != &game)
        painter.setTransform(game.fromCellSpace().inverted() * view.transform(), true);
    else
        painter.setTransform(view.transform(), true);
    painter.setOpacity(reference.view.opacity);
    // Enlarged art keeps its pixels.
    painter.setRenderHint(QPainter::SmoothPixmapTransform, target.width() * view.zoom < image.width());
    painter.drawImage(target, image);
    painter.restore();
}

} // namespace waypaint
