#include "formats/mapping/cover.h"

#include <QImage>
#include <QPainter>

namespace waypaint {
namespace {

bool isLine(const QPainterPath& path) {
    return path.elementCount() > 1 && path.currentPosition() != QPointF(path.elementAt(0));
}

} // namespace

std::vector<navlib::Cell> coveredCells(std::span<const QPainterPath> shapes, const QTransform& toCells,
                                       navlib::Rect limits, double percent) {
    constexpr double kLineWidth = 0.125; // In cells.
    QRectF extent;
    for (const QPainterPath& shape : shapes)
        extent |=
            toCells.mapRect(shape.boundingRect()).adjusted(-kLineWidth, -kLineWidth, kLineWidth, kLineWidth);
    const QRect area = (extent & QRectF(limits.x, limits.y, limits.width, limits.height)).toAlignedRect();
    if (area.isEmpty())
        return {};

    // Antialiasing at a pixel a cell gives each cell's covered share, and `Plus` adds the shapes' up.
    const auto shares = [&](bool lines) {
        QImage image(area.size(), QImage::Format_Alpha8);
        image.fill(0);
        QPainter painter(&image);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setCompositionMode(QPainter::CompositionMode_Plus);
        painter.translate(-area.topLeft());
        QPainterPathStroker stroker(QPen(Qt::black, kLineWidth, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin));
        for (const QPainterPath& shape : shapes) {
            if (isLine(shape) == lines)
                painter.fillPath(lines ? stroker.createStroke(toCells.map(shape)) : toCells.map(shape),
                                 Qt::black);
        }
        return image;
    };
    const QImage filled = shares(false);
    const QImage crossed = std::ranges::any_of(shapes, isLine) ? shares(true) : QImage();
    // The margin absorbs the painter's rounding, so that exactly half is 50 percent.
    const double least = std::max(percent * 2.55 - 1.5, 1.0);
    std::vector<navlib::Cell> cells;
    for (int y = 0; y < area.height(); ++y) {
        for (int x = 0; x < area.width(); ++x) {
            if (filled.constScanLine(y)[x] >= least || (!crossed.isNull() && crossed.constScanLine(y)[x] > 0))
                cells.push_back({area.x() + x, area.y() + y});
        }
    }
    return cells;
}

} // namespace waypaint
