#include "render/object_painter.h"

#include "level/keys.h"
#include "render/cell_colours.h"
#include "render/edge_painter.h"
#include "render/marks.h"
#include "render/zone_painter.h"

#include <QObject>
#include <QPainterPath>
#include <QtMath>

#include <bit>

namespace waypaint {
namespace {

constexpr QColor kDoorColour{0xC9, 0x7B, 0x2E};
constexpr QColor kLinkColour{0xB6, 0x8C, 0xFF};
constexpr double kNamesZoom = 9;
/// With more objects in view, they are drawn plainly: the detail would be slow, and unreadable.
constexpr std::size_t kCrowd = 200;
constexpr std::size_t kMostBowedLinks = 25;

/// The indexes of the items whose bounds touch the view.
template <class Item, class Bounds>
std::vector<int> inView(const Viewport& view, const std::vector<Item>& items, const Bounds& boundsOf) {
    const Rect visible = view.visibleCells().grown(2);
    std::vector<int> indexes;
    for (int index = 0; index < countOf(items); ++index) {
        if (!boundsOf(view, itemAt(items, index)).intersected(visible).empty())
            indexes.push_back(index);
    }
    return indexes;
}

Rect cellBounds(const Viewport& view, Cell cell) { return view.shows(cell) ? Rect::of(cell) : Rect(); }

Rect markerBounds(const Viewport& view, const Marker& marker) { return cellBounds(view, marker.cell); }

bool isStairs(const Link& link) { return link.from.floor != link.to.floor; }

Rect endBounds(const Viewport& view, const Link& link) {
    return cellBounds(view, link.from).united(cellBounds(view, link.to));
}

Rect linkBounds(const Viewport& view, const Link& link) {
    return isStairs(link) ? Rect() : endBounds(view, link);
}

Rect stairsBounds(const Viewport& view, const Link& link) {
    return isStairs(link) ? endBounds(view, link) : Rect();
}

Rect doorBounds(const Viewport& view, const Door& door) {
    Rect bounds;
    for (const Cell cell : door.cells)
        bounds = bounds.united(cellBounds(view, cell));
    for (const Edge edge : door.edges)
        bounds = bounds.united(cellBounds(view, edge.cell));
    return bounds;
}

/// In pixels.
QRectF doorArea(const Viewport& view, const Door& door) {
    QRectF area;
    for (const Cell cell : door.cells)
        area |= view.shows(cell) ? view.boundsOf(Rect::of(cell)) : QRectF();
    for (const Edge edge : door.edges) {
        if (const QLineF line = view.lineOf(edge); view.shows(edge.cell))
            area |= QRectF(line.p1(), line.p2()).normalized().adjusted(-3, -3, 3, 3);
    }
    return area;
}

void paintOneWays(QPainter& painter, const Viewport& view, const Level& level) {
    if (view.zoom < 8)
        return;
    const Rect area = view.visibleCells().intersected(level.grid.bounds());
    const std::vector<std::uint8_t> exits = level.exits.read(area, view.floor);
    std::map<std::uint8_t, QImage> sprites;
    const double ratio = painter.device()->devicePixelRatioF();
    const auto spriteOf = [&](std::uint8_t mask) {
        const int side = static_cast<int>(view.zoom * ratio);
        QImage sprite(side, side, QImage::Format_ARGB32_Premultiplied);
        sprite.fill(Qt::transparent);
        QPainter arrows(&sprite);
        arrows.setRenderHint(QPainter::Antialiasing);
        const bool single = std::has_single_bit(mask);
        for (const navlib::Direction way : directionsIn(mask & level.lattice().directions())) {
            const QPointF along = view.directionOf({}, level.lattice().neighbour({}, way));
            paintArrowhead(arrows, (QPointF(0.5, 0.5) + along * (single ? 0.32 : 0.48)) * side, along,
                           side * (single ? 0.58 : 0.3), Qt::white);
        }
        arrows.end();
        sprite.setDevicePixelRatio(ratio);
        return sprite;
    };
    for (int index = 0; index < countOf(exits); ++index) {
        const std::uint8_t mask = itemAt(exits, index);
        if (mask == 0)
            continue;
        if (!sprites.contains(mask))
            sprites[mask] = spriteOf(mask);
        const Cell cell{area.x + index % area.width, area.y + index / area.width};
        painter.drawImage(view.centreOf(cell) - QPointF(view.zoom, view.zoom) / 2, sprites[mask]);
    }
}

void paintDoors(QPainter& painter, const Viewport& view, const Level& level) {
    for (const int index : inView(view, level.doors, doorBounds)) {
        const Door& door = itemAt(level.doors, index);
        QColor fill = kDoorColour;
        fill.setAlpha(door.open ? 80 : 255);
        paintCells(painter, view, door.cells, fill, kDoorColour.lighter(135));
        if (!door.edges.empty())
            paintDoorEdges(painter, view, door, kDoorColour);
    }
}

/// As hairlines, and opaque: Qt blends a line ten times as slowly.
void paintManyLinks(QPainter& painter, const Viewport& view, const Level& level,
                    const std::vector<int>& shown) {
    const bool crowded = shown.size() > kCrowd;
    QList<QLineF> lines;
    for (const int index : shown) {
        const QPointF from = view.centreOf(itemAt(level.links, index).from);
        const QPointF to = view.centreOf(itemAt(level.links, index).to);
        if (const QLineF seen = clippedLine({from, to}, view.screen()); !seen.isNull())
            lines.append(seen);
        if (crowded && view.zoom < kNamesZoom)
            continue;
        if (view.screen().contains(to))
            paintArrowhead(painter, to, to - from, markRadius(view) * 1.4, kLinkColour);
        if (itemAt(level.links, index).bothWays && view.screen().contains(from))
            paintArrowhead(painter, from, from - to, markRadius(view) * 1.4, kLinkColour);
    }

    painter.setRenderHint(QPainter::Antialiasing, !crowded);
    painter.setPen(QPen(kLinkColour, 0));
    painter.drawLines(lines);
    painter.setRenderHint(QPainter::Antialiasing);
}

void paintLinks(QPainter& painter, const Viewport& view, const Level& level) {
    const std::vector<int> shown = inView(view, level.links, linkBounds);
    const double radius = markRadius(view) * 0.7;
    if (shown.size() > kMostBowedLinks)
        return paintManyLinks(painter, view, level, shown);
    const auto paintWay = [&](QPointF from, QPointF to) {
        const QPointF bow = bowOf({from, to});
        QPainterPath arc(from);
        arc.quadTo(bow, to);
        painter.strokePath(arc, roundPen(QColor(0x16, 0x19, 0x22, 150), 3.5));
        painter.strokePath(arc, roundPen(kLinkColour, 1.8));
        painter.setPen(QPen(kOutlineColour, 1));
        painter.setBrush(kLinkColour);
        painter.drawEllipse(from, radius * 0.8, radius * 0.8);
        const QPointF tip = to + (to - bow) * radius / std::max(QLineF(bow, to).length(), 1.0);
        paintArrowhead(painter, tip, to - bow, radius * 2.6, kLinkColour.darker(135));
    };
    for (const int index : shown) {
        const Link& link = itemAt(level.links, index);
        paintWay(view.centreOf(link.from), view.centreOf(link.to));
        if (link.bothWays)
            paintWay(view.centreOf(link.to), view.centreOf(link.from));
    }
}

void paintAllStairs(QPainter& painter, const Viewport& view, const Level& level) {
    const std::vector<int> shown = inView(view, level.links, stairsBounds);
    for (const int index : shown) {
        const Link& link = itemAt(level.links, index);
        const bool leaves = view.shows(link.from);
        const Cell here = leaves ? link.from : link.to;
        if (shown.size() > kCrowd)
            painter.fillRect(QRect(view.centreOf(here).toPoint() - QPoint(2, 2), QSize(5, 5)), kLinkColour);
        else
            paintStairs(painter, markSquare(view, here), (leaves ? link.to : link.from).floor > here.floor,
                        leaves || link.bothWays, kLinkColour);
    }
}

/// One pixel's length of a bearing.
QPointF directionOnScreen(const Viewport& view, double bearing) {
    const double angle = qDegreesToRadians(bearing);
    if (!view.projection->isIsometric())
        return {std::cos(angle), std::sin(angle)};
    return view.directionOf({}, {qRound(1000 * std::cos(angle)), qRound(1000 * std::sin(angle))});
}

/// With its key, and a word if not everyone may pass.
QString doorLabel(const Door& door) {
    QString text = QString::fromStdString(door.name);
    if (const std::string key = keyOf(door); !key.empty())
        text = QObject::tr("%1 · key %2").arg(text, QString::fromStdString(key));
    return door.profiles == navlib::kAllProfiles ? text : QObject::tr("%1 · restricted").arg(text);
}

void paintMarkers(QPainter& painter, const Viewport& view, const Level& level) {
    const std::vector<int> shown = inView(view, level.markers, markerBounds);
    const double radius = markRadius(view) * 1.15;
    std::map<std::string, Colour> tagColours;
    for (const Marker& marker : level.markers)
        tagColours.try_emplace(marker.tag, kSafeColours[(tagColours.size() + 4) % kSafeColours.size()]);
    for (const int index : shown) {
        const Marker& marker = itemAt(level.markers, index);
        const QColor colour = toQColor(tagColours[marker.tag]);
        const QPointF centre = view.centreOf(marker.cell);
        if (shown.size() > kCrowd) {
            painter.fillRect(QRect(centre.toPoint() - QPoint(2, 2), QSize(5, 5)), colour);
            continue;
        }
        if (marker.vision && marker.vision->cone < 360) {
            const QPointF ahead = directionOnScreen(view, marker.vision->facing);
            painter.setPen(roundPen(kOutlineColour, radius / 4));
            painter.drawLine(centre, centre + ahead * radius * 1.8);
            paintArrowhead(painter, centre + ahead * radius * 2.4, ahead, radius * 0.8, kOutlineColour);
        }
        const QPointF across(radius, 0);
        const QPointF down(0, radius);
        painter.setPen(roundPen(kOutlineColour, 1.5));
        painter.setBrush(colour);
        painter.drawConvexPolygon(
            QPolygonF({centre - down, centre + across, centre + down, centre - across}));
    }
}

std::vector<Cell> cellsOfObject(const Level& level, Part part) {
    if (!exists(level, part))
        return {};
    switch (part.kind) {
    case Part::Kind::Marker:
        return {itemAt(level.markers, part.index).cell};
    case Part::Kind::Link:
        return {itemAt(level.links, part.index).from, itemAt(level.links, part.index).to};
    case Part::Kind::Door:
        return itemAt(level.doors, part.index).cells;
    case Part::Kind::OneWay:
        return {part.cell};
    default:
        return {};
    }
}

} // namespace

bool areLinksBowed(const Viewport& view, const Level& level) {
    return inView(view, level.links, linkBounds).size() <= kMostBowedLinks;
}

QPointF bowOf(const QLineF& link) { return link.center() + QPointF(link.dy(), -link.dx()) * 0.16; }

void paintObjects(QPainter& painter, const Viewport& view, const Level& level, Part selected) {
    paintThinWalls(painter, view, level);
    if (!level.objectsView.visible)
        return;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setOpacity(level.objectsView.opacity);
    paintZones(painter, view, level, selected);
    paintOneWays(painter, view, level);
    paintDoors(painter, view, level);
    paintLinks(painter, view, level);
    paintAllStairs(painter, view, level);
    paintMarkers(painter, view, level);
    painter.setOpacity(1);
    paintCells(painter, view, cellsOfObject(level, selected), QColor(255, 255, 255, 60), Qt::white);
    if (selected.kind == Part::Kind::Door && exists(level, selected)) {
        const Door& door = itemAt(level.doors, selected.index);
        paintEdges(painter, view, door.edges, door.open ? kDoorColour.lighter(165) : kDoorColour, Qt::white);
    }
    painter.restore();
}

void nameObjects(LabelLayout& labels, const Viewport& view, const Level& level) {
    if (!level.objectsView.visible || view.zoom < kNamesZoom)
        return;
    const std::vector<int> doors = inView(view, level.doors, doorBounds);
    const std::vector<int> markers = inView(view, level.markers, markerBounds);
    if (doors.size() + markers.size() > kCrowd / 2)
        return;
    for (const int index : markers)
        labels.keepClear(markSquare(view, itemAt(level.markers, index).cell));
    if (const std::vector<int> stairs = inView(view, level.links, stairsBounds); stairs.size() <= kCrowd) {
        for (const int index : stairs) {
            const Link& link = itemAt(level.links, index);
            labels.keepClear(markSquare(view, view.shows(link.from) ? link.from : link.to));
        }
    }
    for (const int index : markers) {
        const Marker& marker = itemAt(level.markers, index);
        labels.addAround(markSquare(view, marker.cell), QString::fromStdString(marker.name));
    }
    for (const int index : doors) {
        const Door& door = itemAt(level.doors, index);
        labels.addAround(doorArea(view, door), doorLabel(door), kDoorColour);
    }
}

} // namespace waypaint
