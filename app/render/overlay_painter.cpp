#include "render/overlay_painter.h"

#include "analysis/wording.h"
#include "render/cell_colours.h"
#include "render/inspect_marks.h"
#include "render/pixels.h"

#include <QObject>
#include <QPaintEngine>

#include <bit>

namespace waypaint {
namespace {

constexpr int kOverlayAlpha = 218;
constexpr int kRampShades = 256;
constexpr int kContourBands = 16;
constexpr QColor kChokepointColour{0x00, 0xE0, 0xC6};
constexpr QColor kCutColour{0xC4, 0x1E, 0x1E};
constexpr QColor kOneWayEdgeColour{0xD5, 0x5E, 0x00};

/// Each ramp only darkens, so it reads the same without colour vision.
QList<QColor> rampOf(OverlayKind kind) {
    switch (kind) {
    case OverlayKind::Cost:
        return {0xFFF8D6, 0xFDC25B, 0xF1683C, 0xB52A6B, 0x5A1478};
    case OverlayKind::Traffic:
    case OverlayKind::Waiting:
        return {0xFB9B2F, 0xEC5540, 0xB82268, 0x5A1478};
    case OverlayKind::Towers:
        return {0xC5EAA8, 0x6CCBB6, 0x2F9CC4, 0x3B62C4};
    case OverlayKind::Index:
        return {0x6A1480, 0xC22866, 0xF1683C, 0xFB9B2F, 0xF7D23E};
    case OverlayKind::Graph:
        return {0x6FB5DC, 0xF4FAF2};
    case OverlayKind::Islands: {
        QList<QColor> colours;
        for (const std::size_t index : {5U, 4U, 2U, 3U, 6U, 1U, 0U})
            colours << toQColor(kSafeColours[index]);
        return colours;
    }
    case OverlayKind::Clearance:
        return {0x3B62C4, 0x2F9CC4, 0x6CCBB6, 0xC5EAA8, 0xFCFBD0};
    default:
        return {0xFCFBD0, 0xC5EAA8, 0x6CCBB6, 0x2F9CC4, 0x3B62C4};
    }
}

/// Premultiplied, from the lowest value to the highest.
std::vector<QRgb> shadesOf(OverlayKind kind) {
    const QList<QColor> ramp = rampOf(kind);
    const bool banded = kind == OverlayKind::Distance || kind == OverlayKind::Flow;
    const int count = kind == OverlayKind::Islands ? countOf(ramp) : kRampShades;
    std::vector<QRgb> shades;
    for (int shade = 0; shade < count; ++shade) {
        const double place = shade * (countOf(ramp) - 1.0) / (count - 1);
        const int stop = std::min(static_cast<int>(place), countOf(ramp) - 2);
        const auto mixed = [&](int (QColor::*channel)() const) {
            return qRound(std::lerp((ramp[stop].*channel)(), (ramp[stop + 1].*channel)(), place - stop));
        };
        const QColor colour(mixed(&QColor::red), mixed(&QColor::green), mixed(&QColor::blue), kOverlayAlpha);
        shades.push_back(
            premultiplied(banded && shade * kContourBands / count % 2 == 1 ? colour.darker(109) : colour));
    }
    return shades;
}

/// As short as a cell needs it.
QString figureOf(const OverlayData& data, Cell cell) {
    const std::optional<float> value = data.at(cell);
    if (!value)
        return {};
    if (data.kind != OverlayKind::Towers)
        return amountText(*value, *value < 100 ? 2 : 0);
    if (*value == OverlayData::kCuts)
        return "×";
    return *value > 0 ? '+' + amountText(*value, *value < 10 ? 1 : 0) : QString();
}

} // namespace

OverlayPicture::OverlayPicture(OverlayData data) : data_(std::move(data)) {
    const std::vector<QRgb> shades = shadesOf(data_.kind);
    const float scale = data_.high > data_.low ? (kRampShades - 1) / (data_.high - data_.low) : 0;
    // Where few cells have a value, the rest is veiled so that the level's own colours do not compete.
    const bool sparse = data_.kind == OverlayKind::Index || data_.kind == OverlayKind::Range ||
                        data_.kind == OverlayKind::Traffic || data_.kind == OverlayKind::Waiting;
    const QRgb veil = sparse ? premultiplied(QColor(0xDD, 0xDE, 0xE3, 150)) : 0;
    const auto colourOf = [&](float value) {
        if (value == OverlayData::kNone || (value == 0 && data_.kind == OverlayKind::Towers))
            return veil;
        if (value == OverlayData::kCuts)
            return premultiplied(kCutColour);
        const auto shade =
            static_cast<std::size_t>((value - data_.low) * (data_.kind == OverlayKind::Islands ? 1 : scale));
        return shades[shade < shades.size() ? shade : shade % shades.size()];
    };
    const std::span values(data_.values);
    const navlib::Grid& grid = data_.grid;
    for (int floor = 0; floor < grid.floors; ++floor) {
        QImage& colours = colours_.emplace_back(grid.width, grid.height, QImage::Format_ARGB32_Premultiplied);
        const auto own = values.subspan(grid.indexOf({0, 0, floor}), grid.bounds().area());
        std::ranges::transform(own, pixelRow(colours, 0), colourOf);
    }
}

void OverlayPicture::paint(QPainter& painter, const Viewport& view) const {
    const Rect cells = view.visibleCells().intersected(data_.grid.bounds());
    if (cells.empty() || view.floor >= data_.grid.floors)
        return;
    const QImage& colours = itemAt(colours_, view.floor);
    const QRect source(cells.x, cells.y, cells.width, cells.height);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    // An SVG viewer would blur the cells as it enlarged them.
    if (painter.paintEngine()->type() == QPaintEngine::SVG)
        view.paintCells(painter,
                        {cells, colours.copy(source).scaled((QSizeF(source.size()) * view.zoom).toSize())});
    else
        view.paintCells(painter, {cells, colours, source});
    if (data_.kind == OverlayKind::Graph)
        paintMoves(painter, view, cells);
    else if (data_.kind == OverlayKind::Flow)
        paintFlow(painter, view, cells);
    else if (view.zoom >= 36 && data_.kind != OverlayKind::Towers)
        paintValues(painter, view, cells);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Cell cell : data_.sources)
        paintRing(painter, view, cell, Qt::white);
    painter.restore();
}

void OverlayPicture::paintMoves(QPainter& painter, const Viewport& view, Rect cells) const {
    if (view.zoom < 10)
        return;
    QList<QLineF> twoWay;
    QList<QLineF> oneWay;
    cells = cells.grown(1).intersected(data_.grid.bounds());
    const navlib::Lattice lattice(data_.grid.shape);
    const Directions ways = directionsIn(lattice.directions());
    const auto has = [&](Cell cell, navlib::Direction way) {
        return (data_.moves[data_.grid.indexOf(cell)] & navlib::maskOf(way)) != 0;
    };
    view.forEachVisible(cells, [&](Cell cell) {
        for (const navlib::Direction way : ways) {
            if (!has(cell, way))
                continue;
            const Cell next = lattice.neighbour(cell, way);
            const QLineF move(view.centreOf(cell), view.centreOf(next));
            if (!has(next, navlib::opposite(way)))
                appendArrow(oneWay, move.p1(), move.pointAt(0.8), view.zoom / 5);
            else if (way < navlib::Direction::West)
                twoWay << move;
        }
    });
    painter.setPen(QPen(QColor(0x4F, 0x74, 0x9E), 1));
    painter.drawLines(twoWay);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(kOneWayEdgeColour, 1));
    painter.drawLines(oneWay);
}

void OverlayPicture::paintFlow(QPainter& painter, const Viewport& view, Rect cells) const {
    // From afar, only every so many cells get an arrow.
    const int stride = static_cast<int>(std::ceil(16 / view.zoom));
    const double length = std::min(stride * view.zoom * 0.3, 14.0);
    QList<QLineF> lines;
    const auto addArrow = [&](Cell cell) {
        const navlib::DirectionMask mask = data_.moves[data_.grid.indexOf(cell)];
        if (mask == 0)
            return;
        const auto way = static_cast<navlib::Direction>(std::countr_zero(mask));
        const QPointF half =
            view.directionOf(cell, navlib::Lattice(data_.grid.shape).neighbour(cell, way)) * length;
        appendArrow(lines, view.centreOf(cell) - half, view.centreOf(cell) + half, length * 0.7);
    };
    view.forEachVisible(cells, addArrow, stride);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(kOutlineColour, 1));
    painter.drawLines(lines);
}

void OverlayPicture::paintValues(QPainter& painter, const Viewport& view, Rect cells) const {
    QFont font = painter.font();
    font.setPixelSize(static_cast<int>(std::clamp(view.zoom * 0.28, 9.0, 18.0)));
    painter.setFont(font);
    view.forEachVisible(cells, [&](Cell cell) {
        const QString text = figureOf(data_, cell);
        if (text.isEmpty())
            return;
        const QColor ground = itemAt(colours_, cell.floor).pixelColor(cell.x, cell.y).rgb();
        if (data_.kind == OverlayKind::Towers)
            painter.fillRect(painter.boundingRect(view.roomIn(cell), Qt::AlignCenter, text), ground);
        painter.setPen(qGray(ground.rgb()) > 120 ? kOutlineColour : QColor(Qt::white));
        painter.drawText(view.roomIn(cell), Qt::AlignCenter | Qt::TextDontClip, text);
    });
}

void OverlayPicture::paintMarks(QPainter& painter, LabelLayout& labels, const Viewport& view) const {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    // The cells that matter to a tower lie under the routes.
    if (data_.kind == OverlayKind::Towers && view.zoom >= 20)
        paintValues(painter, view, view.visibleCells().intersected(data_.grid.bounds()));
    for (const Chokepoint& point : data_.chokepoints) {
        const Cell middle = point.cells[point.cells.size() / 2];
        if (!view.shows(middle))
            continue;
        paintCells(painter, view, point.cells, QColor(0x00, 0xE0, 0xC6, 200), kOutlineColour);
        painter.setRenderHint(QPainter::Antialiasing);
        QRectF bounds = view.zoom < 12 ? paintRing(painter, view, middle, kChokepointColour) : QRectF();
        for (const Cell cell : point.cells)
            bounds |= view.boundsOf(Rect::of(cell));
        labels.addAround(bounds,
                         QObject::tr("%1%, %2 wide").arg(qRound(point.share * 100)).arg(point.cells.size()),
                         kChokepointColour);
    }
    painter.restore();
}

std::vector<LegendEntry> OverlayPicture::legend() const {
    std::vector<LegendEntry> entries{
        {data_.title, rampOf(data_.kind), amountText(data_.low), amountText(data_.high)}};
    if (data_.low == data_.high)
        entries.front() = {data_.title, {rampOf(data_.kind).front()}, {}, amountText(data_.high)};
    if (data_.kind == OverlayKind::Graph)
        entries.push_back({QObject::tr("One-way move"), {kOneWayEdgeColour}});
    if (data_.kind == OverlayKind::Towers)
        entries.push_back({QObject::tr("A tower cuts the path"), {kCutColour}});
    if (!data_.chokepoints.empty())
        entries.push_back({QObject::tr("Chokepoint, with its share"), {kChokepointColour}});
    return entries;
}

} // namespace waypaint
