#include "render/wave_painter.h"

#include "level/parts.h"
#include "render/cell_colours.h"
#include "render/marks.h"

#include <QObject>

namespace waypaint {
namespace {

constexpr QColor kWaitingRim{0xFF, 0xC9, 0x4A};
constexpr QColor kStuckRim{0xFF, 0x3B, 0x30};

/// From the game's world to pixels. Three cells fix it, on every kind of grid.
QTransform worldToScreen(const navlib::Grid& grid, const Viewport& view) {
    const auto axes = [](const auto& centreOf) {
        const QPointF origin = centreOf(Cell{0, 0});
        const QPointF x = centreOf(Cell{2, 0}) - origin;
        const QPointF y = centreOf(Cell{0, 2}) - origin;
        return QTransform(x.x(), x.y(), y.x(), y.y(), origin.x(), origin.y());
    };
    const auto inWorld = [&](Cell cell) { return QPointF(grid.centreOf(cell).x, grid.centreOf(cell).y); };
    return axes(inWorld).inverted() * axes([&](Cell cell) { return view.centreOf(cell); });
}

QColor rimOf(const WaveAgent& agent) {
    if (!agent.isHeldUp())
        return kOutlineColour;
    return agent.status == navlib::AgentStatus::Stuck ? kStuckRim : kWaitingRim;
}

/// A disc, with a nose if it is large enough to show one.
void paintAgent(QPainter& painter, QPointF at, double radius, QPointF facing, const QColor& colour,
                const QColor& rim) {
    constexpr double kLeastDetailed = 3;
    if (radius < kLeastDetailed)
        return painter.fillRect(QRectF(at - QPointF(1.5, 1.5), QSizeF(3, 3)),
                                rim == kOutlineColour ? colour : rim);
    painter.setPen(Qt::NoPen);
    painter.setBrush(rim);
    painter.drawEllipse(at, radius, radius);
    const double inner = radius - std::clamp(radius / 5, 1.0, 3.0);
    painter.setBrush(colour);
    painter.drawEllipse(at, inner, inner);
    const QPointF ahead = facing * inner;
    const QPointF aside = QPointF(-ahead.y(), ahead.x()) * 0.45;
    const std::array nose{at + ahead * 0.85, at + aside, at - aside};
    painter.setBrush(Qt::white);
    painter.drawConvexPolygon(nose.data(), countOf(nose));
}

} // namespace

void paintWaves(QPainter& painter, const Viewport& view, const Level& level, std::span<const WavePlan> plans,
                const WaveFrame& before, const WaveFrame& after, double share) {
    const navlib::Lattice lattice = level.lattice();
    const QTransform toScreen = worldToScreen(level.grid, view);
    const auto placeOf = [&](const WaveAgent& agent) {
        return toScreen.map(QPointF(agent.position.x, agent.position.y));
    };
    painter.setRenderHint(QPainter::Antialiasing);
    auto next = after.agents.begin();
    for (const WaveAgent& agent : before.agents) {
        const WavePlan& plan = itemAt(plans, agent.wave);
        if (plan.route >= countOf(level.routes) || plan.profile >= countOf(level.profiles))
            continue;
        next = std::ranges::lower_bound(next, after.agents.end(), agent.number, {}, &WaveAgent::number);
        const bool leaves = next == after.agents.end() || next->number != agent.number;
        const WaveAgent& later = leaves ? agent : *next;
        const WaveAgent& nearer = share < 0.5 ? agent : later;
        const QLineF way(placeOf(agent), placeOf(later));
        constexpr double kLongestMove =
            2.5; // In cells. Anything longer is a link, and no way to glide along.
        const QPointF at = way.length() > kLongestMove * view.zoom ? placeOf(nearer) : way.pointAt(share);
        const int size = itemAt(level.profiles, plan.profile).size;
        const double across = lattice.isHex() ? 2 * size - 1 : size;
        const double radius = view.zoom * (across / 2 - 0.06) * (leaves ? 1 - share : 1);
        if (!view.shows(nearer.cell) ||
            !view.screen().adjusted(-radius, -radius, radius, radius).contains(at))
            continue;
        const QPointF facing = view.directionOf(later.cell, lattice.neighbour(later.cell, later.heading));
        paintAgent(painter, at, radius, facing, toQColor(itemAt(level.routes, plan.route).colour),
                   rimOf(later));
    }
}

std::vector<LegendEntry> waveLegend() {
    return {{QObject::tr("Waiting"), {kWaitingRim}}, {QObject::tr("Stuck"), {kStuckRim}}};
}

} // namespace waypaint
