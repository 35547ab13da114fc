#include "search/walk.h"

#include "navlib/field.h"

namespace navlib::detail {

double runCost(const Graph& graph, Cell from, Cell to) {
    const Layout& layout = graph.layout();
    const unsigned direction = directionIndex(to - from);
    const CellId first = layout.idOf(from);
    const CellId last = layout.idOf(to);
    constexpr int kWorthATest = 8;
    const int steps = stepCount(to - from);
    if (graph.isUniform())
        return graph.length(direction) * steps * graph.minCost();
    if (steps >= kWorthATest && graph.isEvenRun(from, to))
        return graph.length(direction) * steps * graph.cost(first);
    double sum = (static_cast<double>(graph.cost(first)) + graph.cost(last)) / 2;
    for (CellId id = layout.neighbour(first, direction); id != last; id = layout.neighbour(id, direction))
        sum += graph.cost(id);
    return graph.length(direction) * sum;
}

int linkOfStep(const GraphView& view, CellId from, CellId to) {
    const LinkEdge* link = view.graph().cheapestLink(from, to);
    if (link == nullptr)
        return kNoLink;
    const Cell start = view.layout().cellOf(from);
    const Cell end = view.layout().cellOf(to);
    return canRun(view, start, end) && runCost(view.graph(), start, end) <= link->cost ? kNoLink : link->link;
}

double lineCost(const World& world, const GraphView& view, Cell from, Cell to) {
    const CellId last = view.layout().idOf(to);
    double cost = 0;
    const bool clear = traceLine(view, from, to, [&](CellId id, double length) {
        const bool leavesOneWay = id != last && !world.exits.empty() && world.exits[id] != 0;
        cost += leavesOneWay ? kUnreachable : length * view.graph().cost(id);
    });
    return clear ? cost : kUnreachable;
}

double TurnMeter::face(Cell offset) {
    const Cell before = std::exchange(heading_, offset);
    if (perQuarter_ == 0 || before == Cell{})
        return 0;
    if (isRun(before) && isRun(offset))
        return perQuarter_ * turnBetween(directionIndex(before), directionIndex(offset));
    const double cross = static_cast<double>(before.x) * offset.y - static_cast<double>(before.y) * offset.x;
    const double dot = static_cast<double>(before.x) * offset.x + static_cast<double>(before.y) * offset.y;
    // Rounded, since platforms differ in the last bits of atan2.
    constexpr double kGrain = 1 << 30;
    return perQuarter_ * std::round(std::atan2(std::abs(cross), dot) / (std::numbers::pi / 2) * kGrain) /
           kGrain;
}

double pathCost(const World& world, const GraphView& view, const Path& path) {
    TurnMeter turns(view.graph(), path.startHeading);
    const bool turnsCost = view.graph().turnCost() > 0;
    double cost = 0;
    for (std::size_t i = 1; i < path.points.size(); ++i) {
        const Cell from = path.points[i - 1].cell;
        const auto [to, link] = path.points[i];
        if (link != kNoLink) {
            cost += world.links[link].cost;
            continue;
        }
        cost += !path.smoothed || canRun(view, from, to) ? runCost(view.graph(), from, to)
                                                         : lineCost(world, view, from, to);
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
