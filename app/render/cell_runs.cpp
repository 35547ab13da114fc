// How a projection paints cells of any shape. It writes each row of pixels as runs, since a painter takes too
// long over tens of thousands of polygons.
#include "level/parts.h"
#include "render/pixels.h"
#include "render/viewport.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace waypaint {
namespace {

/// With fewer pixels a cell, its shape cannot be made out.
constexpr double kShapeZoom = 3;

/// The part of a row of pixels that lies in one cell.
struct CellRun {
    Cell cell;
    double left = 0;
    double right = 0;
    double slant = 0;   ///< How far its left end moves sideways from one row to the next.
    bool isTop = false; ///< The cell has no row above this one.
};

/// A row of pixels meets at most two cells before the pattern repeats, so only those take any geometry.
class RunFinder {
public:
    /// `view` has the area's top left pixel at 0,0.
    RunFinder(const Viewport& view, Rect cells)
        : view_(view),
          cells_(cells),
          step_(view.projection->isIsometric()
                    ? Cell{1, -1}
                    : Cell{navlib::isFlat(view.projection->lattice().shape()) ? 2 : 1, 0}),
          period_(view.centreOf(step_).x() - view.centreOf({}).x()),
          outline_(view.outlineOf({}).translated(-view.centreOf({}))),
          top_(outline_.boundingRect().top()) {}

    /// Calls `visit(run, left, right)` from left to right, with the pixels of each run of a cell in the
    /// block.
    template <class Visit> void forEachIn(int y, const Visit& visit) const {
        const double middle = y + 0.5001; // Off any corner.
        std::array<CellRun, 2> runs{runAt({-0.5001, middle})};
        const bool alternates = runs[0].right - runs[0].left < period_ - 1e-3;
        runs[1] = runAt({(runs[0].right + runs[0].left + period_) / 2, middle});
        const auto width = static_cast<int>(view_.size.width());
        for (int left = 0; left < width;) {
            for (CellRun& run : std::span(runs).first(alternates ? 2 : 1)) {
                const int right = std::clamp(qRound(run.right), left, width);
                if (left < right && cells_.contains(run.cell))
                    visit(run, left, right);
                left = right;
                run.cell = run.cell + step_;
                run.left += period_;
                run.right += period_;
            }
        }
    }

private:
    /// Every shape is the same to the left and the right of its centre.
    CellRun runAt(QPointF pixel) const {
        CellRun run{view_.cellAt(pixel)};
        const QPointF centre = view_.centreOf(run.cell);
        const double y = pixel.y() - centre.y();
        double half = 0;
        for (qsizetype corner = 0; corner < outline_.size(); ++corner) {
            const QLineF side(outline_[corner], outline_[(corner + 1) % outline_.size()]);
            if (side.dy() > 1e-6 && y >= side.y1() - 1e-6 && y <= side.y2() + 1e-6) {
                half = side.pointAt((y - side.y1()) / side.dy()).x();
                run.slant = std::abs(side.dx() / side.dy());
            }
        }
        run.left = centre.x() - half;
        run.right = centre.x() + half;
        run.isTop = y - top_ < 1;
        return run;
    }

    Viewport view_;
    Rect cells_;
    Cell step_; ///< To the cell one period to the right.
    double period_;
    QPolygonF outline_; ///< Round a centre at 0,0.
    double top_;
};

/// The device's pixels under the visible part of a block of cells.
class RunFrame {
public:
    RunFrame(QPainter& painter, const Viewport& view, Rect cells, QImage& image)
        : painter_(painter),
          image_(image),
          ratio_(painter.device()->devicePixelRatioF()),
          view_(view.scaled(ratio_)) {
        area_ = view_.boundsOf(cells).intersected(view_.screen()).toAlignedRect();
        view_ = view_.panned(-area_.topLeft());
        view_.size = area_.size();
        if (image.width() < area_.width() || image.height() < area_.height())
            image = QImage(area_.size(), QImage::Format_ARGB32_Premultiplied);
    }

    const Viewport& view() const { return view_; }
    int width() const { return area_.width(); }
    int height() const { return image_.isNull() ? 0 : area_.height(); }
    QRgb* row(int y) const { return pixelRow(image_, y); }
    QRgb* clearedRow(int y) const { return std::fill_n(row(y), width(), 0) - width(); }

    void draw() const {
        if (!area_.isEmpty())
            painter_.drawImage(QRectF(QPointF(area_.topLeft()) / ratio_, QSizeF(area_.size()) / ratio_),
                               image_, QRect({}, area_.size()));
    }

private:
    QPainter& painter_;
    QImage& image_;
    double ratio_;
    Viewport view_;
    QRect area_;
};

/// A smooth line where the run begins, and along it if it is a cell's top.
void lineRun(QRgb* row, int width, const CellRun& run, int left, int right, int alpha) {
    if (run.isTop) {
        std::transform(row + left, row + right, row + left,
                       [=](QRgb below) { return over(qRgba(0, 0, 0, alpha), below); });
        return;
    }
    const double reach = std::max(run.slant, 1.0);
    const int end = std::min(qRound(run.left + reach), width);
    for (int x = std::max(qRound(run.left - reach), 0); x < end; ++x) {
        const double share = std::max(1 - std::abs(x + 0.5 - run.left) / reach, 0.0);
        row[x] = over(qRgba(0, 0, 0, static_cast<int>(alpha * share)), row[x]);
    }
}

/// A wall's pixel is lit just below open ground, and is its dark front face for some way above it.
void raiseWalls(const RunFrame& frame, const Level& level) {
    const Viewport& view = frame.view();
    const Relief relief(view.zoom, level.wallsView.opacity);
    const Rect cells = view.visibleCells().grown(2).intersected(level.grid.bounds());
    const std::vector<std::uint8_t> walls = level.walls.read(cells, view.floor);
    const RunFinder runs(view, cells);
    const std::ptrdiff_t width = frame.width();
    const int rows = relief.rim + frame.height() + relief.face;
    std::vector<std::uint8_t> solid(static_cast<std::size_t>(width * rows));
    for (int y = 0; y < rows; ++y) {
        std::uint8_t* row = solid.data() + y * width;
        runs.forEachIn(y - relief.rim, [&](const CellRun& run, int left, int right) {
            if (itemAt(walls, (run.cell.y - cells.y) * cells.width + run.cell.x - cells.x) != 0)
                std::fill(row + left, row + right, 1);
        });
    }
    for (int y = 0; y < frame.height(); ++y) {
        QRgb* row = frame.row(y);
        const std::uint8_t* above = solid.data() + y * width;
        const std::uint8_t* here = above + relief.rim * width;
        const std::uint8_t* below = here + relief.face * width;
        for (std::ptrdiff_t x = 0; x < width; ++x) {
            if (here[x] > (above[x] & below[x]))
                row[x] = over(below[x] == 0 ? relief.dark : relief.light, row[x]);
        }
    }
}

/// The sides of the block's cells for which `isDrawn(edge, neighbour)` holds.
template <class IsDrawn> QList<QLineF> sidesWhere(const Viewport& view, Rect cells, const IsDrawn& isDrawn) {
    const navlib::Lattice lattice = view.projection->lattice();
    const Directions sides = directionsIn(lattice.sides());
    QList<QLineF> lines;
    view.forEachVisible(cells, [&](Cell cell) {
        for (const navlib::Direction side : sides) {
            if (isDrawn(navlib::Edge{cell, side}, lattice.neighbour(cell, side)))
                lines.append(view.lineOf({cell, side}));
        }
    });
    return lines;
}

} // namespace

void Projection::paintCells(QPainter& painter, const Viewport& view, const CellImage& colours) const {
    const Rect cells = colours.cells;
    const QRectF source = colours.source;
    if (view.zoom * painter.device()->devicePixelRatioF() < kShapeZoom) {
        painter.save();
        painter.setTransform(fromCellSpace() * view.transform(), true);
        painter.drawImage(QRectF(cells.x, cells.y, cells.width, cells.height), colours.image, source);
        return painter.restore();
    }
    QImage image;
    const RunFrame frame(painter, view, cells, image);
    const RunFinder runs(frame.view(), cells);
    const QSizeF scale(source.width() / cells.width, source.height() / cells.height);
    const QRgb* pixels = pixelRow(colours.image, 0);
    const std::ptrdiff_t stride = colours.image.width();
    for (int y = 0; y < frame.height(); ++y) {
        QRgb* row = frame.clearedRow(y);
        runs.forEachIn(y, [&](const CellRun& run, int left, int right) {
            const auto column = static_cast<int>(source.x() + (run.cell.x - cells.x + 0.5) * scale.width());
            const auto line = static_cast<int>(source.y() + (run.cell.y - cells.y + 0.5) * scale.height());
            std::fill(row + left, row + right, pixels[line * stride + column]);
        });
    }
    frame.draw();
}

void Projection::paintCloseUp(QPainter& painter, const Viewport& view, const CloseUp& closeUp) const {
    const Rect cells = view.visibleCells().intersected(closeUp.level.grid.bounds());
    const double zoom = view.zoom * painter.device()->devicePixelRatioF();
    if (zoom < kReliefZoom)
        return paintCells(painter, view,
                          {cells, closeUp.colours, QRectF(cells.x, cells.y, cells.width, cells.height)});
    const RunFrame frame(painter, view, cells, closeUp.frame);
    const RunFinder runs(frame.view(), cells);
    const QRgb* colours = pixelRow(closeUp.colours, 0);
    const std::ptrdiff_t stride = closeUp.colours.width();
    const int line = closeUp.showGrid && zoom >= kGridZoom ? static_cast<int>(std::min(zoom * 2, 36.0)) : 0;
    for (int y = 0; y < frame.height(); ++y) {
        QRgb* row = frame.clearedRow(y);
        runs.forEachIn(y, [&](const CellRun& run, int left, int right) {
            std::fill(row + left, row + right, colours[run.cell.y * stride + run.cell.x]);
            if (line > 0)
                lineRun(row, right, run, left, right, line);
        });
    }
    if (closeUp.level.wallsView.visible)
        raiseWalls(frame, closeUp.level);
    frame.draw();
}

void Projection::paintGrid(QPainter& painter, const Viewport& view, Rect cells) const {
    painter.drawLines(sidesWhere(view, cells, [&](navlib::Edge edge, Cell neighbour) {
        return lattice().stored(edge) == edge || !cells.contains(neighbour);
    }));
}

void Projection::paintRegion(QPainter& painter, const Viewport& view, const Region& region,
                             const QColor& fill, const QColor& outline) const {
    const Rect cells = region.bounds().intersected(view.visibleCells());
    if (cells.empty())
        return;
    // From afar, the outline would be most of what is seen, and one cell stands for those that share a pixel.
    const bool outlined = view.zoom >= kGridZoom;
    const int stride = static_cast<int>(std::ceil(1 / view.zoom));
    const auto pixels = [&](int count) { return (count + stride - 1) / stride; };
    const QRgb inside =
        premultiplied(outlined ? fill : QColor(outline.red(), outline.green(), outline.blue(), 128));
    QImage image(pixels(cells.width), pixels(cells.height), QImage::Format_ARGB32_Premultiplied);
    image.fill(0);
    for (const Span& span : region.rows(cells.y, cells.bottom())) {
        if (const Rect part = span.rect().intersected(cells); !part.empty()) {
            QRgb* row = pixelRow(image, (part.y - cells.y) / stride);
            std::fill(row + (part.x - cells.x) / stride, row + pixels(part.right() - cells.x), inside);
        }
    }
    paintCells(painter, view, {{cells.x, cells.y, image.width() * stride, image.height() * stride}, image});
    if (!outlined)
        return;
    const Rect around = cells.grown(1);
    const std::vector<std::uint8_t> mask = region.mask(around);
    const auto holds = [&](Cell cell) {
        return itemAt(mask, (cell.y - around.y) * around.width + cell.x - around.x) != 0;
    };
    const auto isBorder = [&](navlib::Edge edge, Cell other) { return holds(edge.cell) && !holds(other); };
    paintOutline(painter, sidesWhere(view, cells, isBorder), outline);
}

void Projection::paintOutline(QPainter& painter, const QList<QLineF>& edges, const QColor& colour) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.translate(1, 1);
    painter.setPen(QPen(QColor(0, 0, 0, 150), 0));
    painter.drawLines(edges);
    painter.translate(-1, -1);
    painter.setPen(QPen(colour, 0));
    painter.drawLines(edges);
    painter.restore();
}

} // namespace waypaint
