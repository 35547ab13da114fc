#include "search/flood.h"

#include "graph/walk.h"

namespace navlib::detail {

namespace {

/// The rows of all floors.
Rect allRows(const Grid& grid) { return {0, 0, grid.width, grid.height * grid.floors}; }

/// The whole rows from one place in a plane to another, or none if the first lies after the last.
Rect rowsBetween(const Grid& grid, std::size_t first, std::size_t last) {
    const auto rowOf = [&](std::size_t index) {
        return Rect{0, static_cast<int>(index) / grid.width, grid.width, 1};
    };
    return first > last ? Rect() : rowOf(first).united(rowOf(last));
}

// A small field on a large map would otherwise spend all its time here.
template <class Value> void clearRows(const Grid& grid, Rect rows, std::vector<Value>& plane, Value value) {
    if (plane.size() != grid.cellCount())
        plane.assign(grid.cellCount(), value);
    else
        std::fill_n(plane.data() + grid.indexOf({0, rows.y}), rows.area(), value);
}

void clearField(const Grid& grid, Field& field) {
    // Until the flood ends, an exception may leave a cost anywhere, or the planes at any size.
    const bool isSameGrid = std::exchange(field.grid, {}) == grid;
    const Rect rows = isSameGrid ? field.reached.intersected(allRows(grid)) : allRows(grid);
    clearRows(grid, rows, field.costs, kInfinity);
    clearRows(grid, rows, field.steps, Field::kNoStep);
}

} // namespace

void FieldFlood::fill(const FieldRequest& request, Field& field) {
    if (view_.graph().embedding().isIdentity())
        return flood(request, view_.world().grid, field);
    flood(request, {view_.layout().width(), view_.layout().height()}, onPlane_);
    copyToGrid(field);
}

void FieldFlood::copyToGrid(Field& field) const {
    const Embedding& embedding = view_.graph().embedding();
    const Grid& grid = view_.world().grid;
    const Lattice lattice(grid.shape);
    clearField(grid, field);
    std::size_t first = grid.cellCount();
    std::size_t last = 0;
    for (int y = onPlane_.reached.y; y < onPlane_.reached.bottom(); ++y) {
        embedding.forEachInRow(onPlane_.reached, y, [&](int x, std::size_t index) {
            const CellId id = view_.layout().idOf({x, y});
            if (onPlane_.costs[id] == kInfinity)
                return;
            const std::uint8_t step = onPlane_.steps[id];
            field.costs[index] = onPlane_.costs[id];
            field.steps[index] =
                step < kDirectionCount
                    ? static_cast<std::uint8_t>(lattice.fromAxial(static_cast<Direction>(step)))
                    : step;
            first = std::min(first, index);
            last = std::max(last, index);
        });
    }
    field.linkSteps.clear();
    for (const auto& [id, next] : onPlane_.linkSteps)
        field.linkSteps.push_back(
            {embedding.indexOf(static_cast<CellId>(id)), {embedding.toGrid(next.cell), next.link}});
    std::ranges::sort(field.linkSteps, {},
                      [](const Field::LinkStep& step) { return std::pair(step.index, step.next.link); });
    field.grid = grid;
    field.reached = rowsBetween(grid, first, last);
}

void FieldFlood::flood(const FieldRequest& request, const Grid& grid, Field& field) {
    const Graph& graph = view_.graph();
    const Layout& layout = view_.layout();
    way_ = request.flow == Flow::ToSources ? Way::Backward : Way::Forward;
    maxCost_ = inclusive(request.maxCost);
    clearField(grid, field);
    clearRows(grid, std::exchange(used_, grid.bounds()), best_, kUnreachable);
    costByLink_.assign(view_.world().links.size(), kUnreachable);
    // No move stays within one bucket, so buckets need no order. A cheaper link only redoes a few cells.
    open_.reset({.bucketWidth = graph.minCost() * graph.length(0), .sorted = false});
    for (const Cell given : request.sources) {
        if (const Cell source = graph.embedding().toPlane(given); view_.fits(source))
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
    field.grid = grid;
    used_ = field.reached = rowsBetween(grid, first, last);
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
        improved |= static_cast<unsigned>(bar + graph.edgeCost(id, next, d, way_) < best_[next]) << d;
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
        reach(next, here + graph.edgeCost(id, next, d, way_), static_cast<std::uint8_t>(opposite(d)), field);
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
