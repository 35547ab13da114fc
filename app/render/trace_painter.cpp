#include "render/trace_painter.h"

#include "render/inspect_marks.h"
#include "render/pixels.h"

#include <QObject>

namespace waypaint {
namespace {

constexpr double kZoomForArrows = 13;
constexpr double kZoomForScores = 60;

void paintSets(QPainter& painter, const Viewport& view, const SearchTrace& trace, int step, Rect cells) {
    const auto tint = [](QColor colour, int alpha) {
        colour.setAlpha(alpha);
        return premultiplied(colour);
    };
    const bool solid = view.zoom >= kZoomForScores;
    const std::array<QRgb, 3> tints{0, tint(kOpenColour, solid ? 255 : 240),
                                    tint(kClosedColour, solid ? 255 : 205)};
    // From afar, one cell stands for those that share its pixel.
    const int stride = static_cast<int>(std::ceil(1 / view.zoom));
    const Cell first{cells.x / stride * stride, cells.y / stride * stride, view.floor};
    QImage image((cells.right() - first.x + stride - 1) / stride,
                 (cells.bottom() - first.y + stride - 1) / stride, QImage::Format_ARGB32_Premultiplied);
    const int width = image.width();
    for (int y = 0; y < image.height(); ++y) {
        QRgb* row = pixelRow(image, y);
        for (int x = 0; x < width; ++x)
            row[x] =
                tints[static_cast<std::size_t>(trace.stateAt(first + Cell{x * stride, y * stride}, step))];
    }
    painter.setRenderHint(QPainter::Antialiasing, false);
    view.paintCells(painter, {{first.x, first.y, width * stride, image.height() * stride}, image});
}

Rect cellsInSight(const Viewport& view, const SearchTrace& trace) {
    return view.visibleCells().intersected(trace.hasLetters() ? trace.grid().bounds()
                                                              : trace.bounds(view.floor));
}

void paintParents(QPainter& painter, const Viewport& view, const SearchTrace& trace, int step, Rect cells) {
    painter.setPen(QPen(QColor(0, 0, 0, view.zoom >= kZoomForScores ? 90 : 20), 1));
    view.projection->paintGrid(painter, view, cells);
    QList<QLineF> lines;
    const double length = std::min(view.zoom * 0.3, 8 + view.zoom * 0.08);
    view.forEachVisible(cells, [&](Cell cell) {
        const std::optional<SearchTrace::Event> event = trace.latest(cell, step);
        // Stairs may lead straight up.
        if (!event || event->parent == cell || !view.shows(event->parent))
            return;
        const QPointF half = view.directionOf(cell, event->parent) * length;
        appendArrow(lines, view.centreOf(cell) - half, view.centreOf(cell) + half,
                    std::min(length * 0.7, 9.0));
    });
    // Smoothing thousands of arrows would take a whole frame.
    painter.setRenderHint(QPainter::Antialiasing, cells.area() < 1200);
    painter.setPen(QPen(kOutlineColour, 1));
    painter.drawLines(lines);
}

} // namespace

void paintTrace(QPainter& painter, const Viewport& view, const SearchTrace& trace, int step) {
    const Rect cells = cellsInSight(view, trace);
    if (cells.empty())
        return;
    painter.save();
    paintSets(painter, view, trace, step, cells);
    if (view.zoom >= kZoomForArrows)
        paintParents(painter, view, trace, step, cells);
    painter.restore();
}

void paintTraceScores(QPainter& painter, const Viewport& view, const SearchTrace& trace, int step) {
    const Rect cells = view.zoom >= kZoomForScores ? cellsInSight(view, trace) : Rect{};
    QFont font = painter.font();
    font.setPixelSize(static_cast<int>(std::clamp(view.zoom * 0.135, 9.0, 17.0)));
    const QFontMetricsF metrics(font);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setFont(font);
    painter.setPen(kOutlineColour);
    const auto write = [&](Cell cell, Qt::Alignment corner, const QString& text) {
        const QRectF room = view.roomIn(cell).adjusted(4, 3, -4, -3);
        const QSizeF size(metrics.horizontalAdvance(text), metrics.height());
        const QPointF place(corner.testFlag(Qt::AlignRight) ? room.right() - size.width() : room.left(),
                            corner.testFlag(Qt::AlignBottom) ? room.bottom() - size.height() : room.top());
        // A backing keeps the text readable where the path runs through a corner.
        if (const CellState state = trace.stateAt(cell, step); state != CellState::Unreached)
            painter.fillRect(QRectF(place, size), state == CellState::Open ? kOpenColour : kClosedColour);
        painter.drawText(place + QPointF(0, metrics.ascent()), text);
    };
    view.forEachVisible(cells, [&](Cell cell) {
        if (trace.hasLetters())
            write(cell, Qt::AlignTop | Qt::AlignLeft, trace.nameOf(cell));
        if (const std::optional<SearchTrace::Event> event = trace.latest(cell, step)) {
            const QString g = scoreText(event->g);
            const QString h = scoreText(event->h);
            const bool hasRoom =
                metrics.horizontalAdvance("g " + g + " h " + h) + 8 <= view.roomIn(cell).width();
            write(cell, Qt::AlignTop | Qt::AlignRight,
                  (hasRoom ? "f " : "") + scoreText(event->g + event->h));
            write(cell, Qt::AlignBottom | Qt::AlignLeft, (hasRoom ? "g " : "") + g);
            write(cell, Qt::AlignBottom | Qt::AlignRight, (hasRoom ? "h " : "") + h);
        }
    });
    painter.restore();
}

void paintTraceHead(QPainter& painter, const Viewport& view, const SearchTrace& trace, int step) {
    if (trace.stepCount() == 0)
        return;
    // The current cell is the one being expanded. The step itself may be about one of its neighbours.
    const SearchTrace::Event event = trace.event(step);
    const Cell current = event.kind == SearchTrace::Event::Kind::Taken ? event.cell : event.parent;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    paintWay(painter, view, trace.wayTo(current, step), kCurrentColour, Qt::SolidLine);
    painter.setBrush(Qt::NoBrush);
    if (view.zoom < kZoomForArrows || !view.shows(current) || !view.shows(event.cell)) {
        paintRing(painter, view, current, kCurrentColour);
    } else {
        const bool rejected = event.kind == SearchTrace::Event::Kind::Rejected;
        painter.setPen(rejected ? QPen(kOutlineColour, 2, Qt::DotLine) : QPen(Qt::white, 2));
        Viewport inset = view.scaled(1 - 2 / view.zoom); // A pixel less on each side.
        inset = inset.panned(view.centreOf(event.cell) - inset.centreOf(event.cell));
        painter.drawPolygon(inset.outlineOf(event.cell));
        painter.setPen(QPen(kCurrentColour, 3));
        painter.drawPolygon(view.outlineOf(current));
    }
    painter.restore();
}

std::vector<LegendEntry> traceLegend() {
    return {{QObject::tr("Open set"), {kOpenColour}},
            {QObject::tr("Closed set"), {kClosedColour}},
            {QObject::tr("Current cell"), {kCurrentColour}}};
}

} // namespace waypaint
