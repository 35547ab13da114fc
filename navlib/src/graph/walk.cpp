#include "graph/walk.h"

#include "navlib/field.h"

namespace navlib::detail {

int linkOfStep(const GraphView& view, CellId from, CellId to) {
    const LinkEdge* link = view.graph().cheapestLink(from, to);
    if (link == nullptr)
        return kNoLink;
    const Cell start = view.layout().cellOf(from);
    const Cell end = view.layout().cellOf(to);
    return canRun(view, start, end) && runCost(view.graph(), start, end) <= link->cost ? kNoLink : link->link;
}

double lineCost(const GraphView& view, Cell from, Cell to) {
    const CellId first = view.layout().idOf(from);
    const CellId last = view.layout().idOf(to);
    double cost = 0;
    const bool clear = traceLine(view, from, to, [&](CellId id, double length) {
        const bool leavesOneWay = id != last && view.graph().isOneWay(id);
        cost += leavesOneWay ? kUnreachable
                             : length * view.graph().cost(chargedCell(view.graph(), id, first, last));
    });
    return clear ? cost : kUnreachable;
}

double TurnMeter::face(Cell offset) {
    const Cell before = std::exchange(heading_, offset);
    return perQuarter_ == 0 || before == Cell{} ? 0 : perQuarter_ * lattice_.turn(before, offset);
}

double pathCost(const GraphView& view, const Path& path) {
    TurnMeter turns(view.graph(), path.startHeading);
    const bool turnsCost = view.graph().turnCost() > 0;
    double cost = 0;
    for (std::size_t i = 1; i < path.points.size(); ++i) {
        const Cell from = path.points[i - 1].cell;
        const auto [to, link] = path.points[i];
        if (link != kNoLink) {
            cost += view.world().links[link].cost;
            continue;
        }
        cost += !path.smoothed || canRun(view, from, to) ? runCost(view.graph(), from, to)
                                                         : lineCost(view, from, to);
        if (turnsCost)
            cost += turns.face(to - from);
    }
    return cost + turns.face(path.goalHeading);
}

bool isWalkable(const GraphView& view, std::span<const Waypoint> points) {
    for (std::size_t i = 1; i < points.size(); ++i) {
        const auto [to, link] = points[i];
        if (!(link != kNoLink ? view.fits(to) : canRun(view, points[i - 1].cell, to)))
            return false;
    }
    return true;
}

} // namespace navlib::detail
