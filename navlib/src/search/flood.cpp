#include "search/flood.h"

#include "graph/walk.h"

#include <hwy/base.h>

namespace navlib::detail {

namespace {

/// The rows of all floors.
Rect allRows(const Grid& grid) { return {0, 0, grid.width, grid.height * grid.floors}; }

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

Rect rowsBetween(const Grid& grid, std::size_t first, std::size_t last) {
    const auto rowOf = [&](std::size_t index) {
        return Rect{0, static_cast<int>(index) / grid.width, grid.width, 1};
    };
    return first > last ? Rect() : rowOf(first).united(rowOf(last));
}

Grid FieldFlood::planeGrid() const {
    return view_->graph().embedding().isIdentity() ? view_->world().grid
                                                   : Grid{view_->layout().width(), view_->layout().height()};
}

void FieldFlood::fill(const GraphView& view, const FieldRequest& request, Field& field) {
    view_ = &view;
    way_ = request.flow == Flow::ToSources ? Way::Backward : Way::Forward;
    maxCost_ = inclusive(request.maxCost);
    isConfined_ = listsTouched_ = false;
    stays_.clear();
    offers_.clear();
    Field& plane = planeOf(field);
    const Grid grid = planeGrid();
    clearField(grid, plane);
    clearRows(grid, used_, best_, kUnreachable);
    plane.reached = {};
    isTaken_.assign(view.world().links.size(), false);
    offerSources(request);
    spread(plane);
    if (request.flow != Flow::Flee)
        copyToGrid(field);
}

// Each cell starts with its cost to the threats, times minus the weight. Where the threats go on from a cell,
// one who flees gains by going on too. So only the ends of their ways need be spread from.
void FieldFlood::flee(double weight, Field& field) {
    constexpr float kPassed = std::numeric_limits<float>::max();
    const Layout& layout = view_->layout();
    Field& plane = planeOf(field);
    plane.grid = {};
    const CellId first = layout.idOf({0, used_.y});
    const CellId end = layout.idOf({0, used_.bottom()});
    for (CellId id = first; id < end; ++id) {
        if (const unsigned step = plane.steps[id]; step < kDirectionCount) {
            const CellId before = layout.neighbour(id, step);
            if (!view_->blocksAny() || view_->canMove(before, opposite(step)))
                plane.costs[before] = kPassed;
        }
    }
    for (CellId id = first; id < end; ++id) {
        if (plane.costs[id] == kInfinity)
            continue;
        const Offer stay{id, Field::kNoStep, 0 - weight * std::exchange(best_[id], kUnreachable)};
        const bool fits = !view_->blocksAny() || view_->fits(id);
        if (!fits || plane.costs[id] != kPassed)
            (fits ? offers_ : stays_).push_back(stay);
        plane.costs[id] = fits ? kPassed : kInfinity;
        plane.steps[id] = Field::kNoStep;
    }
    way_ = Way::Backward;
    maxCost_ = kUnreachable;
    isConfined_ = true;
    isTaken_.assign(isTaken_.size(), false);
    spread(plane);
    copyToGrid(field);
}

double FieldFlood::costOfStaying(CellId id) const {
    const auto stay = std::ranges::lower_bound(stays_, id, {}, &Offer::id);
    return stay != stays_.end() && stay->id == id ? stay->cost : kUnreachable;
}

void FieldFlood::offerSources(const FieldRequest& request) {
    for (std::size_t i = 0; i < request.sources.size(); ++i) {
        const Cell source = view_->graph().embedding().toPlane(request.sources[i]);
        const double cost = request.sourceCosts.empty() ? 0 : request.sourceCosts[i];
        if (view_->fits(source) && cost < best_[view_->layout().idOf(source)])
            offers_.push_back({view_->layout().idOf(source), Field::kNoStep, cost});
    }
}

inline void FieldFlood::reach(CellId id, double cost, std::uint8_t step, Field& plane) {
    if (cost > maxCost_ || (isConfined_ && plane.costs[id] == kInfinity))
        return;
    best_[id] = cost;
    plane.steps[id] = step;
    open_.push(id, cost - leastCost_, 0);
    if (listsTouched_)
        touched_.push_back(id);
}

inline void FieldFlood::spreadByMoves(CellId id, Field& plane) {
    const Graph& graph = view_->graph();
    const Layout& layout = view_->layout();
    const unsigned moves = graph.moves(id, way_);
    const double here = best_[id];
    const double bar = here + roundingOf(here);
    const auto costs = graph.edgeCosts(id, way_);
    const auto improves = [&](unsigned d) { return bar + costs[d] < best_[layout.neighbour(id, d)]; };
    const unsigned improved =
        layout.hasIdsAround(id)
            ? directionsWhere(improves)
            : directionsWhere([&](unsigned d) { return (moves >> d & 1) != 0 && improves(d); });
    forEachDirection(improved & moves, [&](unsigned d) {
        const CellId next = layout.neighbour(id, d);
        // Few moves get this far, so the view is asked only about these.
        if (view_->blocksAny() &&
            !(way_ == Way::Forward ? view_->canMove(id, d)
                                   : view_->fits(next) && view_->canMove(next, opposite(d))))
            return;
        reach(next, here + costs[d], static_cast<std::uint8_t>(opposite(d)), plane);
    });
}

void FieldFlood::take(const LinkEdge& link) {
    for (const LinkEdge& other : view_->graph().linksAt(link.there, back()))
        isTaken_[other.link] = other.link == link.link;
}

// In a unity build, GCC's budget for inlining runs out before it gets here.
HWY_FLATTEN void FieldFlood::spread(Field& plane) {
    const Graph& graph = view_->graph();
    const Grid grid = planeGrid();
    used_ = grid.bounds();
    // No move stays within one bucket, so buckets need no order. A cheaper link only redoes a few cells.
    open_.reset({.bucketWidth = graph.minCost() * graph.length(0), .sorted = false});
    leastCost_ = offers_.empty() ? 0 : std::ranges::min(offers_, {}, &Offer::cost).cost;
    for (const Offer& offer : offers_) {
        if (offer.cost <= best_[offer.id])
            reach(offer.id, offer.cost, offer.step, plane);
    }
    offers_.clear();
    // A cell's cost in the field is that of its last expansion, so an equal one needs no other.
    const auto isDue = [&](CellId id) { return static_cast<float>(best_[id]) < plane.costs[id]; };
    CellId first = kNoNode;
    CellId last = 0;
    for (CellId id = open_.pop(isDue); id != kNoNode; id = open_.pop(isDue)) {
        first = std::min(first, id);
        last = std::max(last, id);
        plane.costs[id] = static_cast<float>(best_[id]);
        spreadByMoves(id, plane);
        if (!graph.hasLinks(id)) [[likely]]
            continue;
        view_->forEachLink(id, way_, [&](const LinkEdge& link) {
            if (const double cost = best_[id] + link.cost; cost < best_[link.there] && cost <= maxCost_) {
                take(link);
                reach(link.there, cost, Field::kByLink, plane);
            }
        });
    }
    listLinkSteps(plane);
    used_ = plane.reached = plane.reached.united(rowsBetween(grid, first, last));
    plane.grid = grid;
}

void FieldFlood::listLinkSteps(Field& plane) {
    linkSteps_.clear();
    plane.linkSteps.clear();
    for (const LinkEdge& link : view_->graph().links(back())) {
        if (plane.steps[link.here] == Field::kByLink && isTaken_[link.link]) {
            linkSteps_.push_back(link);
            plane.linkSteps.push_back({link.here, {view_->layout().cellOf(link.there), link.link}});
        }
    }
}

void FieldFlood::copyCell(CellId id, std::size_t index, Field& field) const {
    field.costs[index] = onPlane_.costs[id];
    field.steps[index] = stepOnGrid(view_->world().grid, onPlane_.steps[id]);
}

void FieldFlood::copyLinkSteps(Field& field) const {
    const Embedding& embedding = view_->graph().embedding();
    field.linkSteps.clear();
    for (const auto& [id, next] : onPlane_.linkSteps)
        field.linkSteps.push_back(
            {embedding.indexOf(static_cast<CellId>(id)), {embedding.toGrid(next.cell), next.link}});
    std::ranges::sort(field.linkSteps, {}, &Field::LinkStep::index);
}

void FieldFlood::copyToGrid(Field& field) const {
    const Embedding& embedding = view_->graph().embedding();
    if (embedding.isIdentity())
        return;
    const Grid& grid = view_->world().grid;
    clearField(grid, field);
    std::size_t first = grid.cellCount();
    std::size_t last = 0;
    for (int y = onPlane_.reached.y; y < onPlane_.reached.bottom(); ++y) {
        embedding.forEachInRow(onPlane_.reached, y, [&](int x, std::size_t index) {
            const CellId id = view_->layout().idOf({x, y});
            if (onPlane_.costs[id] == kInfinity)
                return;
            copyCell(id, index, field);
            first = std::min(first, index);
            last = std::max(last, index);
        });
    }
    copyLinkSteps(field);
    field.grid = grid;
    field.reached = rowsBetween(grid, first, last);
}

} // namespace navlib::detail
