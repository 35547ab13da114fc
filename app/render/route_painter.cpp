#include "render/route_painter.h"
#include "render/cell_colours.h"
#include "render/marks.h"
#include "render/object_painter.h"

namespace waypaint {
namespace {

/// With more routes, only the selected one has a label.
constexpr std::size_t kMostLabelledRoutes = 12;
constexpr std::size_t kMostRoutesWithDiscs = 40;

/// Each is several times as quick to draw as the one before.
enum class RouteLook : std::uint8_t { Edged, Bundle, Hairline };

/// What is visible of a path, in pixels.
struct Segments {
    QList<QLineF> walked;
    QList<QLineF> linked;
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

Segments visibleSegments(const Viewport& view, const DrawnRoute& route, QPointF shift) {
    Segments segments;
    const QRectF area = view.screen().adjusted(-8, -8, 8, 8);
    QPointF last;
    for (std::size_t index = 0; index < route.points.size(); ++index) {
        const navlib::Waypoint& point = route.points[index];
        const QPointF next = view.centreOf(point.cell) + shift;
        const bool tooShort = (next - last).manhattanLength() < 3 && index + 1 < route.points.size();
        if (index > 0 && tooShort)
            continue;
        if (const QLineF line = clippedLine({last, next}, area); index > 0 && !line.isNull()) {
            (point.link == navlib::kNoLink ? segments.walked : segments.linked).append(line);
            segments.length += point.link == navlib::kNoLink ? line.length() : 0;
        }
        last = next;
    }
    return segments;
}

void paintPath(QPainter& painter, const DrawnRoute& route, const Segments& segments, double width,
               RouteLook look) {
    const QColor colour = toQColor(route.colour);
    painter.setRenderHint(QPainter::Antialiasing,
                          look == RouteLook::Edged || (look == RouteLook::Bundle && !route.stale));
    if (route.stale || look == RouteLook::Hairline) {
        painter.setPen(QPen(colour, 0, route.stale ? Qt::DashLine : Qt::SolidLine));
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

/// The start is a disc, and the goal a target. In a crowd, both are small squares.
void paintEnds(QPainter& painter, const Viewport& view, const DrawnRoute& route, bool crowded,
               LabelLayout& labels) {
    const QColor colour = toQColor(route.colour);
    for (const bool isGoal : {false, true}) {
        std::optional<Cell> cell = isGoal ? route.goal : route.start;
        if (!cell && !route.points.empty())
            cell = (isGoal ? route.points.back() : route.points.front()).cell;
        if (!cell || !view.screen().intersects(markSquare(view, *cell)))
            continue;
        const QPointF centre = view.centreOf(*cell);
        if (crowded) {
            painter.fillRect(QRect(centre.toPoint() - QPoint(4, 4), QSize(9, 9)), kOutlineColour);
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
        for (int row = 0; end && row < 4; ++row)
            anchors.push_back({markSquare(view, *end).adjusted(0, -22 * row, 0, 22 * row)});
    }
    return anchors;
}

} // namespace

LabelLayout paintRoutes(QPainter& painter, const Viewport& view, const Level& level,
                        std::span<const DrawnRoute> routes) {
    const double width = std::clamp(view.zoom * 0.2, 2.2, 5.0);
    std::vector<std::pair<const DrawnRoute*, Segments>> paths;
    double effort = 0;
    for (const DrawnRoute& route : routes) {
        // Routes that share cells run side by side.
        const double lane = std::array{0.0, 1.0, -1.0}[paths.size() % 3] * std::min(width, view.zoom / 4);
        effort +=
            effortOf(paths.emplace_back(&route, visibleSegments(view, route, {lane, -lane * 0.9})).second);
    }
    std::ranges::stable_partition(paths, [](const auto& path) { return !path.first->selected; });

    painter.save();
    for (const auto& [route, segments] : paths)
        paintPath(painter, *route, segments, width,
                  lookFor(route->selected ? effortOf(segments) / 2 : effort));
    painter.setRenderHint(QPainter::Antialiasing);
    LabelLayout labels(painter.font(), view.screen());
    for (const auto& [route, segments] : paths)
        paintEnds(painter, view, *route, routes.size() > kMostRoutesWithDiscs && !route->selected, labels);
    painter.restore();

    nameObjects(labels, view, level);
    for (const auto& [route, segments] : paths) {
        if (!route->label.isEmpty() && (routes.size() <= kMostLabelledRoutes || route->selected))
            labels.add(labelAnchors(view, *route, segments), route->label, toQColor(route->colour));
    }
    return labels;
}

} // namespace waypaint
