#include "render/pixels.h"
#include "render/square_projection.h"
#include "render/viewport.h"

#include <QPainter>

#include <cmath>

namespace waypaint {
namespace {

constexpr int kMajorGridStep = 8;

/// The pixel where each cell of a run starts, and then the one where the last ends.
std::vector<int> cellEdges(int first, int count, double origin, double zoom) {
    std::vector<int> edges;
    for (int cell = first; cell <= first + count; ++cell)
        edges.push_back(static_cast<int>(std::lround(origin + cell * zoom)));
    return edges;
}

/// It writes pixels itself, since a painter takes too long over tens of thousands of small shapes.
class SquareRasteriser {
public:
    /// `view` is in device pixels.
    SquareRasteriser(QImage& frame, Rect cells, const Viewport& view)
        : pixels_(pixelRow(frame, 0)),
          stride_(frame.width()),
          cells_(cells),
          zoom_(view.zoom),
          columns_(cellEdges(cells.x, cells.width, view.origin.x(), view.zoom)),
          rows_(cellEdges(cells.y, cells.height, view.origin.y(), view.zoom)),
          drawn_(pixelsOf({0, 0, cells.width, cells.height})
                     .intersected({0, 0, frame.width(), frame.height()})) {}

    QRect drawn() const { return {drawn_.x, drawn_.y, drawn_.width, drawn_.height}; }

    void enlarge(const QImage& picture, bool showGrid) {
        const QRgb line = qRgba(0, 0, 0, static_cast<int>(std::min(zoom_ * 1.5, 24.0)));
        const auto lineAt = [&](int cell) { return cell % kMajorGridStep == 0 ? 2 * line : line; };
        for (int y = 0; y < cells_.height; ++y) {
            const Rect band = pixelsOf({0, y, cells_.width, 1}).intersected(drawn_);
            if (band.empty())
                continue;
            const QRgb* colours = pixelRow(picture, cells_.y + y) + cells_.x;
            QRgb* first = row(band.y);
            for (int x = 0; x < cells_.width; ++x) {
                const Rect cell = pixelsOf({x, y, 1, 1});
                const int left = std::max(cell.x, band.x);
                const int right = std::min(cell.right(), band.right());
                if (left >= right)
                    continue;
                std::fill(first + left, first + right, colours[x]);
                if (showGrid && left == cell.x)
                    first[left] = over(lineAt(cells_.x + x), colours[x]);
            }
            for (int copy = band.y + 1; copy < band.bottom(); ++copy)
                std::copy_n(first + band.x, band.width, row(copy) + band.x);
            if (showGrid)
                tint({band.x, pixelsOf({0, y, 1, 1}).y, band.width, 1}, lineAt(cells_.y + y));
        }
    }

    void raiseWalls(const Plane& walls, int floor, double opacity) {
        const auto [light, dark, rim, face] = Relief(zoom_, opacity);
        const Rect around = cells_.grown(1);
        const std::vector<std::uint8_t> solid = walls.read(around, floor);
        for (int y = 0; y < cells_.height; ++y) {
            const std::uint8_t* wall = solid.data() + std::ptrdiff_t{y + 1} * around.width + 1;
            for (int x = 0; x < cells_.width; ++x) {
                if (wall[x] == 0)
                    continue;
                const Rect cell = pixelsOf({x, y, 1, 1});
                if (wall[x - around.width] == 0)
                    tint({cell.x, cell.y, cell.width, rim}, light);
                if (wall[x - 1] == 0)
                    tint({cell.x, cell.y, rim, cell.height}, light);
                if (wall[x + 1] == 0)
                    tint({cell.right() - rim, cell.y, rim, cell.height}, dark);
                if (wall[x + around.width] == 0)
                    tint({cell.x, cell.bottom() - face, cell.width, face}, dark);
            }
        }
    }

private:
    /// `area` counts from the first visible cell.
    Rect pixelsOf(Rect area) const {
        const int* x = columns_.data() + area.x;
        const int* y = rows_.data() + area.y;
        return {x[0], y[0], x[area.width] - x[0], y[area.height] - y[0]};
    }

    QRgb* row(int y) const { return pixels_ + y * stride_; }

    void tint(Rect area, QRgb colour) {
        area = area.intersected(drawn_);
        for (int y = area.y; y < area.bottom(); ++y) {
            QRgb* first = row(y) + area.x;
            std::transform(first, first + area.width, first, [=](QRgb below) { return over(colour, below); });
        }
    }

    QRgb* pixels_;
    std::ptrdiff_t stride_;
    Rect cells_;
    double zoom_;
    std::vector<int> columns_;
    std::vector<int> rows_;
    Rect drawn_;
};

} // namespace

void SquareProjection::paintCloseUp(QPainter& painter, const Viewport& view, const CloseUp& closeUp) const {
    const double ratio = painter.device()->devicePixelRatioF();
    const Viewport device = view.scaled(ratio);
    const Level& level = closeUp.level;
    const QSize size = device.screen().toAlignedRect().size();
    if (closeUp.frame.size() != size)
        closeUp.frame = QImage(size, QImage::Format_ARGB32_Premultiplied);
    if (closeUp.frame.isNull())
        return;
    SquareRasteriser rasteriser(closeUp.frame, device.visibleCells().intersected(level.grid.bounds()),
                                device);
    rasteriser.enlarge(closeUp.colours, closeUp.showGrid && device.zoom >= kGridZoom);
    if (device.zoom >= kReliefZoom && level.wallsView.visible)
        rasteriser.raiseWalls(level.walls, view.floor, level.wallsView.opacity);
    const QRect drawn = rasteriser.drawn();
    painter.drawImage(QRectF(QPointF(drawn.topLeft()) / ratio, QSizeF(drawn.size()) / ratio), closeUp.frame,
                      drawn);
}

} // namespace waypaint
