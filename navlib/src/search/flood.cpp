#include "search/flood.h"

#include "graph/walk.h"

namespace navlib::detail {

void FieldFlood::fill(const World& world, const FieldRequest& request, Field& field) {
    const Graph& graph = view_.graph();
    const Layout& layout = view_.layout();
    way_ = request.flow == Flow::ToSources ? Way::Backward : Way::Forward;
    maxCost_ = inclusive(request.maxCost);
    field.grid = world.grid;
    field.costs.assign(layout.size(), kInfinity);
    field.steps.assign(layout.size(), Field::kNoStep);

    best_.assign(layout.size(), kUnreachable);
    costByLink_.assign(world.links.size(), kUnreachable);
    // No move stays within one bucket, so buckets need no order. A cheaper link only redoes a few cells.
    open_.reset({.bucketWidth = graph.minCost() * graph.length(0), .sorted = false});
    for (const Cell source : request.sources) {
        if (view_.fits(source))
            reach(layout.idOf(source), 0, Field::kNoStep, field);
    }
    // A cell's cost in the field is that of its last expansion, so an equal one needs no other.
    const auto isDue = [&](CellId id) { return static_cast<float>(best_[id]) < field.costs[id]; };
    for (CellId id = open_.pop(isDue); id != kNoNode; id = open_.pop(isDue)) {
        field.costs[id] = static_cast<float>(best_[id]);
        spreadByMoves(id, field);
        if (graph.hasLinks(id)) [[unlikely]]
            spreadByLinks(id, field);
    }
    listLinkSteps(field);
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
