// The part of `FieldFlood` that mends a field, after Ramalingam and Reps. First it forgets each cost that no
// neighbour bears out any longer. Then it spreads from the rim of those cells, and from the changes.
#include "search/flood.h"

namespace navlib::detail {

bool FieldFlood::repair(const GraphView& view, const FieldRequest& request, std::span<const Rect> areas,
                        Field& field) {
    view_ = &view;
    const Layout& layout = view.layout();
    const Embedding& embedding = view.graph().embedding();
    Field& plane = planeOf(field);
    field.grid = plane.grid = {}; // As in a fill, until all is well.
    suspects_.clear();
    for (const Rect area : areas)
        forEachCell(area.intersected(layout.bounds()),
                    [&](Cell cell) { suspects_.push_back(layout.idOf(cell)); });
    touched_ = suspects_;
    isTaken_.assign(isTaken_.size(), false);
    for (const LinkEdge& link : linkSteps_) {
        isTaken_[link.link] = true;
        suspects_.push_back(link.here);
    }
    if (!forgetUnfounded(plane))
        return false;

    offers_.clear();
    offerSources(request);
    for (const CellId id : touched_)
        offerBestMove(id);
    for (const LinkEdge& link : view.graph().links(way_)) {
        // Expanding its near end again tries the link.
        if (view.fits(link.there) && best_[link.here] + link.cost < best_[link.there]) {
            offers_.push_back({link.here, plane.steps[link.here], best_[link.here]});
            plane.costs[link.here] = kInfinity;
        }
    }
    listsTouched_ = !embedding.isIdentity();
    spread(plane);
    if (embedding.isIdentity())
        return true;

    const Grid& grid = view.world().grid;
    for (const CellId id : touched_) {
        if (const Cell cell = embedding.toGrid(layout.cellOf(id)); grid.contains(cell)) {
            const std::size_t index = grid.indexOf(cell);
            copyCell(id, index, field);
            field.reached = field.reached.united(rowsBetween(grid, index, index));
        }
    }
    copyLinkSteps(field);
    field.grid = grid;
    return true;
}

bool FieldFlood::forgetUnfounded(Field& plane) {
    const Graph& graph = view_->graph();
    // Forgetting a cell and finding it again takes about three times as long as finding it.
    const std::size_t mostTouched = touched_.size() + graph.positionCount() / 4 + 64;
    for (std::size_t done = 0; done < suspects_.size(); ++done) {
        const CellId id = suspects_[done];
        if (best_[id] == kUnreachable || keepsItsCost(id, plane))
            continue;
        if (touched_.size() > mostTouched)
            return false;
        touched_.push_back(id);
        best_[id] = kUnreachable;
        plane.costs[id] = kInfinity;
        plane.steps[id] = Field::kNoStep;
        forEachDirection(graph.moves(id, way_), [&](unsigned d) {
            if (const CellId next = graph.layout().neighbour(id, d); plane.steps[next] == opposite(d))
                suspects_.push_back(next);
        });
        for (const LinkEdge& link : graph.linksAt(id, way_))
            suspects_.push_back(link.there);
    }
    return true;
}

// If another move is as good as its step was, that becomes its step. Ties are common, so most harm ends here.
bool FieldFlood::keepsItsCost(CellId id, Field& plane) {
    if (!view_->fits(id))
        return false;
    const unsigned step = plane.steps[id];
    const double bar = best_[id] + roundingOf(best_[id]);
    bool keeps = step == Field::kNoStep;
    if (step == Field::kByLink) {
        view_->forEachLink(id, back(), [&](const LinkEdge& link) {
            keeps = keeps || (isTaken_[link.link] && best_[link.there] + link.cost <= bar);
        });
    }
    const unsigned moves = keeps ? 0 : view_->moves(id, back());
    const auto bearsOut = [&](unsigned d) {
        const CellId next = view_->layout().neighbour(id, d);
        return best_[next] < best_[id] && best_[next] + view_->graph().edgeCost(id, next, d, back()) <= bar;
    };
    if (keeps || ((moves >> step & 1) != 0 && bearsOut(step)))
        return true;
    for (unsigned rest = moves; rest != 0; rest &= rest - 1) {
        if (const auto d = static_cast<unsigned>(std::countr_zero(rest)); bearsOut(d)) {
            plane.steps[id] = static_cast<std::uint8_t>(d);
            touched_.push_back(id);
            return true;
        }
    }
    return false;
}

void FieldFlood::offerBestMove(CellId id) {
    Offer offer{id, Field::kNoStep, kUnreachable};
    forEachDirection(view_->fits(id) ? view_->moves(id, back()) : 0, [&](unsigned d) {
        const CellId next = view_->layout().neighbour(id, d);
        if (const double cost = best_[next] + view_->graph().edgeCost(id, next, d, back()); cost < offer.cost)
            offer = {id, static_cast<std::uint8_t>(d), cost};
    });
    if (offer.cost + roundingOf(offer.cost) < best_[id])
        offers_.push_back(offer);
}

} // namespace navlib::detail
