#include "render/trace_painter.h"

#include "render/inspect_marks.h"
#include "render/pixels.h"

#include <QObject>

namespace waypaint {
namespace {

constexpr double kZoomForArrows = 13;
constexpr double kZoomForScores = 56;

void paintSets(QPainter& painter, const Viewport& view, const SearchTrace& trace, int step, Rect cells) {
    const auto tint = [](QColor colour, int alpha) {
        colour.setAlpha(alpha);
        return premultiplied(colour);
    };
    const std::array<QRgb, 3> tints{0, tint(kOpenColour, 240), tint(kClosedColour, 205)};
    // From afar, one cell stands for those that share its pixel.
    const int stride = static_cast<int>(std::ceil(1 / view.zoom));
    const Cell first{cells.x / stride * stride, cells.y / stride * stride};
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
    painter.drawImage(view.rectOf({first.x, first.y, width * stride, image.height() * stride}), image);
}

/// The name and f above, and g and h below, which leaves the middle to the routes.
void paintScores(QPainter& painter, const QRectF& box, const QString& name,
                 const std::optional<SearchTrace::Event>& event) {
    const bool roomy = box.width() >= 84;
    const auto write = [&](Qt::Alignment corner, const char* label, double value) {
        painter.drawText(box, static_cast<int>(corner), (roomy ? label : "") + scoreText(value));
    };
    if (event) {
        write(Qt::AlignBottom | Qt::AlignLeft, "g ", event->g);
        write(Qt::AlignBottom | Qt::AlignRight, "h ", event->h);
    }
    const QFont plain = painter.font();
    QFont bold = plain;
    bold.setBold(true);
    painter.setFont(bold);
    painter.drawText(box, Qt::AlignTop | Qt::AlignLeft, name);
    if (event)
        write(Qt::AlignTop | Qt::AlignRight, "f ", event->g + event->h);
    painter.setFont(plain);
}

} // namespace

void paintTrace(QPainter& painter, const Viewport& view, const SearchTrace& trace, int step) {
    const Rect cells =
        view.visibleCells().intersected(trace.hasLetters() ? trace.grid().bounds() : trace.bounds());
    if (cells.empty())
        return;
    painter.save();
    paintSets(painter, view, trace, step, cells);
    QFont font = painter.font();
    font.setPixelSize(static_cast<int>(std::clamp(view.zoom * 0.13, 9.0, 17.0)));
    painter.setFont(font);
    painter.setPen(kOutlineColour);
    QList<QLineF> arrows;
    for (Cell cell{cells.x, cells.y}; view.zoom >= kZoomForArrows && cell.y < cells.bottom(); ++cell.y) {
        for (cell.x = cells.x; cell.x < cells.right(); ++cell.x) {
            const std::optional<SearchTrace::Event> event = trace.latest(cell, step);
            if (view.zoom >= kZoomForScores)
                paintScores(painter, view.rectOf(cell).adjusted(4, 2, -4, -2),
                            trace.hasLetters() ? trace.nameOf(cell) : QString(), event);
            if (!event || event->parent == cell)
                continue;
            const Cell back = event->parent - cell;
            const double length = std::min(view.zoom * 0.3, 8 + view.zoom * 0.12);
            const QPointF half = QPointF(back.x, back.y) * length / std::hypot(back.x, back.y);
            appendArrow(arrows, view.centreOf(cell) - half, view.centreOf(cell) + half,
                        std::min(length * 0.7, 9.0));
        }
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(kOutlineColour, view.zoom >= kZoomForScores ? 1.8 : 1));
    painter.drawLines(arrows);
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
    if (view.zoom < kZoomForArrows) {
        paintRing(painter, view, current, kCurrentColour);
    } else {
        painter.setPen(QPen(Qt::white, 2));
        painter.drawRect(view.rectOf(event.cell).adjusted(1, 1, -1, -1));
        painter.setPen(QPen(kCurrentColour, 3));
        painter.drawRect(view.rectOf(current));
    }
    painter.restore();
}

std::vector<LegendEntry> traceLegend() {
    return {{QObject::tr("Open set"), {kOpenColour}},
            {QObject::tr("Closed set"), {kClosedColour}},
            {QObject::tr("Current cell"), {kCurrentColour}}};
}

} // namespace waypaint
