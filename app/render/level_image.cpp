#include "render/level_image.h"

#include "level/user_error.h"
#include "render/level_raster.h"
#include "render/object_painter.h"

#include <QImageReader>
#include <QPainter>

namespace waypaint {

int fittingCellPixels(const Level& level) {
    return std::clamp(1600 / std::max(level.grid.width, level.grid.height), 1, 32);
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
    const QRectF target(view.toScreen({reference.offset.x, reference.offset.y}),
                        QSizeF(reference.size.x, reference.size.y) * view.zoom);
    painter.save();
    painter.setClipRect(view.rectOf(level.grid.bounds()).intersected(view.screen()).toRect());
    painter.fillRect(view.screen(), toQColor(kPaperColour));
    painter.setOpacity(reference.view.opacity);
    // Enlarged art keeps its pixels.
    painter.setRenderHint(QPainter::SmoothPixmapTransform, target.width() < image.width());
    painter.drawImage(target, image);
    painter.restore();
}

QImage renderLevel(const Level& level, std::span<const DrawnRoute> routes, int cellPixels) {
    constexpr int kMostPixels = 16384;
    if (cellPixels < 1 || cellPixels > kMostPixels / std::max(level.grid.width, level.grid.height))
        throw UserError(
            QObject::tr("A picture can have 1 to %1 pixels a side.").arg(kMostPixels).toStdString());
    QImage image(QSize(level.grid.width, level.grid.height) * cellPixels, QImage::Format_RGB32);
    image.fill(toQColor(kPaperColour));
    const Viewport view{static_cast<double>(cellPixels), {}, image.size()};
    QPainter painter(&image);
    QFont font = painter.font();
    font.setPixelSize(12);
    painter.setFont(font);
    if (level.reference && level.reference->view.visible) {
        // As in the editor, a level whose image is gone is drawn without it.
        const QImage reference(QString::fromStdString(level.reference->path));
        paintReference(painter, view, level, reference);
    }
    LevelRaster(level).paint(painter, view, false);
    paintObjects(painter, view, level);
    paintRoutes(painter, view, routes);
    paintObjectNames(painter, view, level);
    painter.end();
    return image;
}

} // namespace waypaint
