#include "search/unit_steps.h"

namespace navlib::detail {

void UnitSteps::add(const GraphView& view, const QueryDoors& doors, const FieldFlood& flood,
                    const FieldRequest& request, std::span<const Cell> units, Field& field) {
    const Graph& graph = view.graph();
    const Layout& layout = view.layout();
    own_.bind(graph);
    written_.clear();
    listed_.clear();
    for (const Cell cell : units) {
        if (layout.contains(cell))
            listed_.add(layout.idOf(cell));
    }
    const auto isFree = [&](Cell cell) { return !listed_.contains(layout.idOf(cell)); };
    for (const CellId id : listed_.ids()) {
        const Cell position = layout.cellOf(id);
        if (!graph.fits(id) || view.fits(id) ||
            graph.lattice().anyCovered(position, graph.agentSize(), isFree))
            continue;
        const double stay = flood.costOfStaying(id);
        if (request.flow == Flow::Flee && stay == kUnreachable)
            continue;
        // A position's own moves do not depend on whether it is blocked. Those of its neighbours do.
        const WayOut way = findWayOut(graph.agentSize() == 1 ? view : viewWithout(position, doors, request),
                                      flood, position);
        if (stay < way.cost)
            write(position, {stay}, field);
        else if (way.cost != kUnreachable && way.cost <= inclusive(request.maxCost))
            write(position, way, field);
    }
}

const GraphView& UnitSteps::viewWithout(Cell position, const QueryDoors& doors, const FieldRequest& request) {
    const Layout& layout = own_.layout();
    const int size = own_.graph().agentSize();
    const Rect near = Rect::of(position).grown(3 * size).intersected(layout.bounds());
    others_.clear();
    forEachCell(near, [&](Cell cell) {
        if (listed_.contains(layout.idOf(cell)))
            others_.push_back(cell);
    });
    exempt_.assign(1, position);
    for (const Cell given : request.flow == Flow::Flee ? ListRef<Cell>() : request.sources) {
        if (const Cell source = own_.graph().embedding().toPlane(given); near.grown(size).contains(source))
            exempt_.push_back(source);
    }
    own_.block(others_, exempt_, request.cutsPastBlocked);
    doors.shutIn(own_);
    return own_;
}

// A large unit must first leave the positions that its own body blocks in the field.
UnitSteps::WayOut UnitSteps::findWayOut(const GraphView& view, const FieldFlood& flood, Cell position) {
    const Graph& graph = view.graph();
    const Layout& layout = view.layout();
    const Rect near = Rect::of(position).grown(2 * (graph.agentSize() - 1));
    const auto wayTo = [&](Cell cell) -> WayOut& {
        return ways_[static_cast<std::size_t>(cell.y - near.y) * near.width + (cell.x - near.x)];
    };
    ways_.assign(near.area(), {});
    wayTo(position).cost = 0;
    queue_.assign(1, position);
    WayOut best;
    for (std::size_t done = 0; done < queue_.size(); ++done) {
        const WayOut before = wayTo(queue_[done]);
        const CellId id = layout.idOf(queue_[done]);
        const auto reach = [&](CellId next, const WayOut& edge) {
            WayOut way = done == 0 ? edge : before;
            way.cost = before.cost + edge.cost;
            if (const Cell cell = layout.cellOf(next); near.contains(cell) && way.cost < wayTo(cell).cost) {
                wayTo(cell) = way;
                queue_.push_back(cell);
            }
            way.cost += flood.costAt(next);
            best = way.cost < best.cost ? way : best;
        };
        forEachDirection(view.moves(id), [&](unsigned d) {
            const CellId next = layout.neighbour(id, d);
            reach(next, {graph.moveCost(id, next, d), static_cast<std::uint8_t>(d)});
        });
        view.forEachLink(id, Way::Forward, [&](const LinkEdge& link) {
            reach(link.there, {link.cost, Field::kByLink, &link});
        });
    }
    return best;
}

void UnitSteps::write(Cell position, const WayOut& way, Field& field) {
    const Embedding& embedding = own_.graph().embedding();
    const std::size_t index = field.grid.indexOf(embedding.toGrid(position));
    written_.push_back(index);
    field.reached = field.reached.united(rowsBetween(field.grid, index, index));
    if (way.link != nullptr)
        field.linkSteps.insert(
            std::ranges::lower_bound(field.linkSteps, index, {}, &Field::LinkStep::index),
            {index, {embedding.toGrid(own_.layout().cellOf(way.link->there)), way.link->link}});
    field.costs[index] = static_cast<float>(way.cost);
    field.steps[index] = stepOnGrid(field.grid, way.step);
}

void UnitSteps::remove(Field& field) const {
    for (const std::size_t index : written_) {
        field.costs[index] = kInfinity;
        field.steps[index] = Field::kNoStep;
    }
}

} // namespace navlib::detail
