#include "formats/mapping/cover.h"

#include <QImage>
#include <QPainter>

namespace waypaint {

std::vector<navlib::Cell> coveredCells(const Shapes& shapes, const QTransform& toCells, navlib::Rect limits,
                                       double percent) {
    constexpr double kLineWidth = 0.125; // In cells.
    const Shapes inCells = shapes.mapped(toCells);
    const QRectF extent = inCells.bounds().adjusted(-kLineWidth, -kLineWidth, kLineWidth, kLineWidth);
    const QRect area = (extent & QRectF(limits.x, limits.y, limits.width, limits.height)).toAlignedRect();
    if (shapes.empty() || area.isEmpty())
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
        for (const QPainterPath& path : lines ? inCells.lines : inCells.areas)
            painter.fillPath(lines ? stroker.createStroke(path) : path, Qt::black);
        return image;
    };
    const QImage filled = shares(false);
    const QImage crossed = shapes.lines.empty() ? QImage() : shares(true);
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
