#include "search/flood.h"

#include "graph/walk.h"

namespace navlib::detail {

void FieldFlood::fill(const FieldRequest& request, Field& field) {
    const Graph& graph = view_.graph();
    const Layout& layout = view_.layout();
    way_ = request.flow == Flow::ToSources ? Way::Backward : Way::Forward;
    maxCost_ = inclusive(request.maxCost);
    clear(view_.world().grid, field);
    costByLink_.assign(view_.world().links.size(), kUnreachable);
    // No move stays within one bucket, so buckets need no order. A cheaper link only redoes a few cells.
    open_.reset({.bucketWidth = graph.minCost() * graph.length(0), .sorted = false});
    for (const Cell source : request.sources) {
        if (view_.fits(source))
            reach(layout.idOf(source), 0, Field::kNoStep, field);
    }
    // A cell's cost in the field is that of its last expansion, so an equal one needs no other.
    const auto isDue = [&](CellId id) { return static_cast<float>(best_[id]) < field.costs[id]; };
    CellId first = kNoNode;
    CellId last = 0;
    for (CellId id = open_.pop(isDue); id != kNoNode; id = open_.pop(isDue)) {
        first = std::min(first, id);
        last = std::max(last, id);
        field.costs[id] = static_cast<float>(best_[id]);
        spreadByMoves(id, field);
        if (graph.hasLinks(id)) [[unlikely]]
            spreadByLinks(id, field);
    }
    listLinkSteps(field);
    const auto rowOf = [&](CellId id) { return Rect{0, layout.cellOf(id).y, layout.width(), 1}; };
    field.grid = view_.world().grid;
    used_ = field.reached = first == kNoNode ? Rect() : rowOf(first).united(rowOf(last));
}

// A small field on a large map would otherwise spend all its time here.
void FieldFlood::clear(const Grid& grid, Field& field) {
    const auto clearRows = [&]<class Value>(std::vector<Value>& plane, Rect rows, Value value) {
        if (plane.size() != grid.cellCount())
            plane.assign(grid.cellCount(), value);
        else
            std::fill_n(plane.data() + grid.indexOf({0, rows.y}), rows.area(), value);
    };
    // Until the flood ends, an exception may leave a cost anywhere, or the planes at any size.
    const bool isSameGrid = std::exchange(field.grid, {}) == grid;
    const Rect rows = isSameGrid ? field.reached.intersected(grid.bounds()) : grid.bounds();
    clearRows(field.costs, rows, kInfinity);
    clearRows(field.steps, rows, Field::kNoStep);
    clearRows(best_, std::exchange(used_, grid.bounds()), kUnreachable);
}

inline void FieldFlood::reach(CellId id, double cost, std::uint8_t step, Field& field) {
    if (cost > maxCost_)
        return;
    best_[id] = cost;
    field.steps[id] = step;
    open_.push(id, cost, 0);
}

inline void FieldFlood::spreadByMoves(CellId id, Field& field) {
    const Graph& graph = view_.graph();
    const Layout& layout = view_.layout();
    const unsigned moves = view_.moves(id, way_);
    const double here = best_[id];
    const double bar = here * (1 + 1e-12); // Sums in another order differ in their last bits.
    unsigned improved = 0;
    const auto sift = [&](unsigned d) {
        const CellId next = layout.neighbour(id, d);
        improved |= static_cast<unsigned>(bar + graph.moveCost(id, next, d) < best_[next]) << d;
    };
    // Sifting all eight takes no branch. Away from the first and last rows, their ids are in the planes.
    const auto margin = static_cast<CellId>(layout.width()) + 1;
    if (id >= margin && id + margin < layout.size()) {
        [&]<unsigned... D>(std::integer_sequence<unsigned, D...>) {
            (sift(D), ...);
        }(std::make_integer_sequence<unsigned, kDirectionCount>());
    } else {
        forEachDirection(moves, sift);
    }
    forEachDirection(improved & moves, [&](unsigned d) {
        const CellId next = layout.neighbour(id, d);
        reach(next, here + graph.moveCost(id, next, d), static_cast<std::uint8_t>(opposite(d)), field);
    });
}

void FieldFlood::spreadByLinks(CellId id, Field& field) {
    view_.forEachLink(id, way_, [&](const LinkEdge& link) {
        if (best_[id] + link.cost >= best_[link.there])
            return;
        costByLink_[link.link] = best_[id] + link.cost;
        reach(link.there, costByLink_[link.link], Field::kByLink, field);
    });
}

void FieldFlood::listLinkSteps(Field& field) const {
    field.linkSteps.clear();
    for (const LinkEdge& link : view_.graph().links(way_ == Way::Forward ? Way::Backward : Way::Forward)) {
        if (field.steps[link.here] == Field::kByLink && costByLink_[link.link] == best_[link.here])
            field.linkSteps.push_back({link.here, {view_.layout().cellOf(link.there), link.link}});
    }
}

} // namespace navlib::detail
