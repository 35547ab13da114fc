#include "render/level_image.h"

#include "level/user_error.h"
#include "render/cell_colours.h"

#include <QImageReader>
#include <QPainter>

namespace waypaint {

int fittingCellPixels(const Level& level) {
    const QRectF whole = Projection::of(level.grid).boundsOf(level.grid.bounds());
    return std::clamp(static_cast<int>(1600 / std::max(whole.width(), whole.height())), 1, 32);
}

QImage loadReferenceImage(const QString& path) {
    QImageReader reader(path);
    const QImage image = reader.read();
    if (image.isNull())
        throw UserError(QObject::tr("%1: %2").arg(path, reader.errorString()).toStdString());
    return image.convertedTo(QImage::Format_ARGB32_Premultiplied);
}

void paintReference(QPainter& painter, const Viewport& view, const Level& level, const QImage& image) {
    if (!level.reference || !level.reference->view.visible)
        return;
    const ReferenceImage& reference = *level.reference;
    const QRectF target =
        view.toScreen(QRectF(reference.offset.x, reference.offset.y, reference.size.x, reference.size.y));
    painter.save();
    painter.setClipRect(view.boundsOf(level.grid.bounds()).intersected(view.screen()).toRect());
    painter.fillRect(view.screen(), toQColor(kPaperColour));
    painter.setOpacity(reference.view.opacity);
    // Enlarged art keeps its pixels.
    painter.setRenderHint(QPainter::SmoothPixmapTransform, target.width() < image.width());
    painter.drawImage(target, image);
    painter.restore();
}

} // namespace waypaint
