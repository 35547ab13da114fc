#include "render/route_painter.h"

#include "level/floors.h"
#include "level/objects.h"
#include "level/parts.h"
#include "render/body_painter.h"
#include "render/cell_colours.h"
#include "render/inspect_marks.h"
#include "render/marks.h"
#include "render/object_painter.h"
#include "render/zone_painter.h"

#include <QObject>

#include <ranges>

namespace waypaint {
namespace {

/// With more routes, only the selected one has a label.
constexpr std::size_t kMostLabelledRoutes = 12;
constexpr std::size_t kRouteCrowd = 40;
constexpr QColor kFailureColour{0xC0, 0x1F, 0x1F};

/// Each is several times as quick to draw as the one before.
enum class RouteLook : std::uint8_t { Edged, Bundle, Hairline };

/// What is visible of a path, in pixels.
struct Segments {
    QList<QLineF> walked;
    QList<QLineF> linked;
    QList<QLineF> elsewhere; ///< On other floors, and between floors.
    double length = 0;
};

/// A corner takes about as long to draw as 60 pixels of line.
double effortOf(const Segments& segments) {
    return segments.length + 60.0 * static_cast<double>(segments.walked.size());
}

RouteLook lookFor(double effort) {
    if (effort > 60000)
        return RouteLook::Hairline;
    return effort > 20000 ? RouteLook::Bundle : RouteLook::Edged;
}

/// `grain` is the length, in pixels, below which corners are cut.
Segments visibleSegments(const Viewport& view, const DrawnRoute& route, QPointF shift, double grain,
                         bool bowedLinks) {
    Segments segments;
    const QRectF area = view.screen().adjusted(-8, -8, 8, 8);
    QPointF last;
    const auto lineTo = [&](QList<QLineF>& lines, QPointF next) {
        if (const QLineF line = clippedLine({std::exchange(last, next), next}, area); !line.isNull())
            lines.append(line);
    };
    for (std::size_t index = 0; index < route.points.size(); ++index) {
        const navlib::Waypoint& point = route.points[index];
        const QPointF next = view.centreOf(point.cell) + shift;
        const bool endsFloor = index + 1 == route.points.size() || !view.shows(route.points[index + 1].cell);
        if (index == 0) {
            last = next;
        } else if (!view.shows(point.cell) || !view.shows(route.points[index - 1].cell)) {
            lineTo(segments.elsewhere, next);
        } else if (point.link != navlib::kNoLink) {
            const QLineF link(last, next);
            const int pieces = bowedLinks ? std::clamp(static_cast<int>(link.length() / 40), 2, 32) : 1;
            for (int piece = 1; piece <= pieces; ++piece) {
                const double share = 1.0 * piece / pieces;
                lineTo(segments.linked,
                       link.pointAt(share) + (bowOf(link) - link.center()) * 2 * share * (1 - share));
            }
        } else if ((next - last).manhattanLength() >= grain || endsFloor) {
            lineTo(segments.walked, next);
        }
    }
    for (const QLineF& line : segments.walked)
        segments.length += line.length();
    return segments;
}

void paintPath(QPainter& painter, const DrawnRoute& route, const Segments& segments, double width,
               RouteLook look) {
    const QColor colour = toQColor(route.colour);
    painter.setRenderHint(QPainter::Antialiasing,
                          look == RouteLook::Edged || (look == RouteLook::Bundle && !route.stale));
    if (route.stale || look == RouteLook::Hairline) {
        // Dashes take too long in a crowd, so there an outdated route is grey.
        if (look == RouteLook::Hairline)
            painter.setPen(QPen(route.stale ? QColor(Qt::gray) : colour, 0));
        else
            painter.setPen(QPen(colour, 0, Qt::DashLine));
        painter.drawLines(segments.walked + segments.linked);
        return;
    }
    if (look == RouteLook::Bundle) {
        painter.setPen(QPen(colour, 0));
        for (const QPointF offset : {QPointF(-0.7, -0.7), QPointF(0.7, -0.7), QPointF(0, 0.7)}) {
            painter.translate(offset);
            painter.drawLines(segments.walked);
            painter.translate(-offset);
        }
    } else {
        painter.setPen(roundPen(route.selected ? QColor(Qt::white) : kOutlineColour, width + 2.4));
        painter.drawLines(segments.walked);
        painter.setPen(roundPen(colour, width));
        painter.drawLines(segments.walked);
    }
    painter.setPen(QPen(colour, width, Qt::DotLine, Qt::RoundCap));
    painter.drawLines(segments.linked);
}

void paintElsewhere(QPainter& painter, const DrawnRoute& route, const Segments& segments, RouteLook look) {
    if (look == RouteLook::Hairline || route.stale || segments.elsewhere.empty())
        return;
    const bool few = look == RouteLook::Edged && segments.elsewhere.size() <= 200;
    painter.setRenderHint(QPainter::Antialiasing, few);
    painter.setPen(QPen(toQColor(route.colour, 0.55), few ? 1.6 : 0, Qt::DashLine));
    painter.drawLines(segments.elsewhere);
}

/// Rings each cell where the route leaves the shown floor or comes to it. With `labels`, it names the other.
void paintFloorChanges(QPainter& painter, const Viewport& view, const Level& level, const DrawnRoute& route,
                       LabelLayout* labels) {
    for (std::size_t index = 1; index < route.points.size() && !route.stale; ++index) {
        const Cell from = route.points[index - 1].cell;
        const Cell to = route.points[index].cell;
        const Cell here = view.shows(from) ? from : to;
        if (view.shows(from) == view.shows(to) || !view.screen().contains(view.centreOf(here)))
            continue;
        const QRectF ring = paintRing(painter, view, here, toQColor(route.colour));
        const QString way = !view.shows(from)       ? QObject::tr("from %1")
                            : to.floor > from.floor ? QObject::tr("up to %1")
                                                    : QObject::tr("down to %1");
        if (labels != nullptr) {
            const QString other = floorTitle(level, (view.shows(from) ? to : from).floor);
            labels->addAround(ring, way.arg(other), toQColor(route.colour));
        }
    }
}

/// Each is a disc with its number.
void paintStops(QPainter& painter, const Viewport& view, const DrawnRoute& route, LabelLayout& labels) {
    const double radius = std::max(markRadius(view), 6.5);
    QFont font = painter.font();
    font.setPixelSize(qRound(radius * 1.3));
    font.setBold(true);
    painter.save();
    painter.setFont(font);
    for (const auto& [cell, number] : route.stops | std::views::reverse) {
        const QRectF disc(view.centreOf(cell) - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius));
        if (!view.shows(cell) || !view.screen().intersects(disc))
            continue;
        painter.setPen(QPen(toQColor(route.colour), 2));
        painter.setBrush(number == 1 ? kOutlineColour : QColor(Qt::white));
        painter.drawEllipse(disc);
        painter.setPen(number == 1 ? QColor(Qt::white) : kOutlineColour);
        painter.drawText(disc, Qt::AlignCenter | Qt::TextDontClip,
                         number < 100 ? QString::number(number) : QString());
        labels.keepClear(disc);
    }
    painter.restore();
}

/// An exclamation mark on a red disc. Returns its bounds.
QRectF paintFailureBadge(QPainter& painter, QPointF centre) {
    const QRectF disc(centre - QPointF(6.5, 6.5), QSizeF(13, 13));
    painter.setPen(QPen(Qt::white, 1.2));
    painter.setBrush(kFailureColour);
    painter.drawEllipse(disc);
    painter.setPen(roundPen(Qt::white, 2));
    painter.drawLine(centre - QPointF(0, 3.2), centre + QPointF(0, 0.4));
    painter.drawPoint(centre + QPointF(0, 3.4));
    return disc;
}

/// The start is a disc, and the goal a target. In a crowd, both are small squares.
void paintEnds(QPainter& painter, const Viewport& view, const DrawnRoute& route, bool crowded,
               LabelLayout& labels) {
    const QColor colour = toQColor(route.colour);
    for (const bool isGoal : {false, true}) {
        std::optional<Cell> cell = isGoal ? route.goal : route.start;
        const auto isStop = [&](const auto& stop) { return stop.first == cell; };
        if (!crowded && std::ranges::any_of(route.stops, isStop))
            continue;
        if (!cell && !route.points.empty())
            cell = (isGoal ? route.points.back() : route.points.front()).cell;
        if (!cell || !view.shows(*cell) || !view.screen().intersects(markSquare(view, *cell)))
            continue;
        const QPointF centre = view.centreOf(*cell);
        if (crowded) {
            painter.fillRect(QRect(centre.toPoint() - QPoint(4, 4), QSize(9, 9)),
                             route.failing ? kFailureColour : kOutlineColour);
            painter.fillRect(QRect(centre.toPoint() - QPoint(3, 3), QSize(7, 7)), colour);
            continue;
        }
        const auto disc = [&](double share, const QColor& fill, const QPen& edge) {
            painter.setPen(edge);
            painter.setBrush(fill);
            painter.drawEllipse(centre, (markRadius(view) + 1) * share, (markRadius(view) + 1) * share);
        };
        disc(1, Qt::white, QPen(kOutlineColour, 1.2));
        disc(0.74, colour, Qt::NoPen);
        if (isGoal)
            disc(0.36, Qt::white, Qt::NoPen);
        labels.keepClear(markSquare(view, *cell));
        if (route.failing)
            labels.keepClear(paintFailureBadge(painter, markSquare(view, *cell).topRight()));
    }
}

/// Along what is visible of the path, from its middle outward, and then at its ends.
std::vector<LabelLayout::Anchor> labelAnchors(const Viewport& view, const DrawnRoute& route,
                                              const Segments& segments) {
    std::vector<LabelLayout::Anchor> anchors;
    for (const double share : {0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.1, 0.9}) {
        double rest = share * segments.length;
        const auto line = std::ranges::find_if(
            segments.walked, [&](const QLineF& each) { return (rest -= each.length()) <= 0; });
        if (line != segments.walked.end()) {
            anchors.push_back({{line->pointAt(1 + rest / line->length()) - QPointF(3, 3), QSizeF(6, 6)},
                               std::abs(line->dy()) > 2 * std::abs(line->dx())});
        }
    }
    for (const std::optional<Cell>& end : {route.goal, route.start}) {
        for (int row = 0; end && view.shows(*end) && row < 4; ++row)
            anchors.push_back({markSquare(view, *end).adjusted(0, -22 * row, 0, 22 * row)});
    }
    return anchors;
}

} // namespace

DrawnRoute drawnStopsOf(const Level& level, const Route& route) {
    DrawnRoute drawn{.colour = route.colour,
                     .start = cellOfEndpoint(level, route.from),
                     .goal = cellOfEndpoint(level, route.to),
                     .size = itemAt(level.profiles, route.profile).size};
    for (int index = 0; route.isPatrol() && index < route.stopCount(); ++index) {
        if (const std::optional<Cell> cell = cellOfEndpoint(level, stopOf(route, index)))
            drawn.stops.emplace_back(*cell, index + 1);
    }
    return drawn;
}

void addBranches(std::vector<DrawnRoute>& routes, int index, const RouteResult& answer,
                 const std::function<bool(const RouteResult&)>& fails) {
    if (answer.branches.empty())
        return;
    const DrawnRoute whole = itemAt(routes, index);
    for (const RouteResult& branch : answer.branches) {
        const bool isWorst = branch.branch == answer.branch;
        DrawnRoute& drawn = isWorst ? itemAt(routes, index) : routes.emplace_back(whole);
        if (const auto* start = std::get_if<Cell>(&branch.branch->from))
            drawn.start = *start;
        if (const auto* goal = std::get_if<Cell>(&branch.branch->to))
            drawn.goal = *goal;
        if (isWorst)
            continue;
        drawn.points = branch.path.points;
        drawn.label.clear();
        drawn.failing = whole.failing && fails(branch);
        drawn.isBranch = true;
    }
}

void paintRoutes(QPainter& painter, LabelLayout& labels, const Viewport& view, const Level& level,
                 std::span<const DrawnRoute> routes) {
    const auto isInCrowd = [&](const DrawnRoute& route) {
        return routes.size() > kRouteCrowd && !route.selected;
    };
    const bool bowedLinks = areLinksBowed(view, level);
    const double width = std::clamp(view.zoom * 0.2, 2.2, 5.0);
    std::vector<std::pair<const DrawnRoute*, Segments>> paths;
    double effort = 0;
    for (const DrawnRoute& route : routes) {
        // Routes that share cells run side by side.
        const double lane = std::array{0.0, 1.0, -1.0}[paths.size() % 3] * std::min(width, view.zoom / 4);
        paths.emplace_back(
            &route, visibleSegments(view, route, {lane, -lane * 0.9}, isInCrowd(route) ? 10 : 3, bowedLinks));
        effort += effortOf(paths.back().second);
    }
    // The selected route goes on top.
    std::ranges::sort(paths, {},
                      [](const auto& path) { return std::pair(path.first->selected, path.first); });

    painter.save();
    const bool areFew =
        std::cmp_less_equal(std::ranges::count(routes, false, &DrawnRoute::isBranch), kMostLabelledRoutes);
    const auto isFeatured = [&](const DrawnRoute& route) {
        return (areFew && !route.isBranch) || routes.size() <= kMostLabelledRoutes || route.selected;
    };
    for (const DrawnRoute& route : routes) {
        if (route.size > 1 && !route.stale && isFeatured(route))
            paintSweptBody(painter, view, route.points, route.size, toQColor(route.colour, 0.25));
    }
    for (const auto& [route, segments] : paths)
        paintElsewhere(painter, *route, segments, lookFor(effort));
    for (const auto& [route, segments] : paths)
        paintPath(painter, *route, segments, width,
                  lookFor(route->selected ? effortOf(segments) / 2 : effort));
    painter.setRenderHint(QPainter::Antialiasing);

    for (const auto& [route, segments] : paths) {
        paintEnds(painter, view, *route, isInCrowd(*route), labels);
        if (!route->stops.empty() && !isInCrowd(*route))
            paintStops(painter, view, *route, labels);
    }

    nameObjects(labels, view, level);
    for (const auto& [route, segments] : paths) {
        const bool labelled = isFeatured(*route);
        if (!isInCrowd(*route))
            paintFloorChanges(painter, view, level, *route, labelled ? &labels : nullptr);
        if (!route->label.isEmpty() && labelled)
            labels.add(labelAnchors(view, *route, segments), route->label, toQColor(route->colour),
                       route->failing ? kFailureColour : kPlateColour);
    }
    nameZones(labels, view, level);
    painter.restore();
}

} // namespace waypaint
