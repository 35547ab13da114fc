#include "graph/graph_view.h"

#include <algorithm>

namespace navlib::detail {

template <class Visit> void GraphView::forEachCovering(Cell cell, const Visit& visit) const {
    forEachCell(graph_->positionsCovering(Rect::of(cell)).intersected(layout().bounds()), [&](Cell position) {
        if (graph_->covers(position, cell))
            visit(layout().idOf(position));
    });
}

void GraphView::replaceBlocked(std::span<const Cell> cells, std::span<const Cell> starts) {
    for (CellSet* set : {&excluded_, &walled_, &nearFences_, &own_})
        set->clear();
    fences_.clear();
    blocksAny_ = true; // So that the next call clears up, even if memory runs out in this one.
    for (const Cell start : starts) {
        if (cells.empty() || !layout().contains(start))
            continue;
        graph_->lattice().anyCovered(start, graph_->agentSize(), [&](Cell cell) {
            if (layout().contains(cell))
                own_.add(layout().idOf(cell));
            return false;
        });
    }
    for (const Cell cell : cells) {
        if (layout().contains(cell) && !own_.contains(layout().idOf(cell)))
            forEachCovering(cell, [&](CellId id) { excluded_.add(id); });
    }
    blocksAny_ = !excluded_.empty();
}

void GraphView::shut(const Door& door) {
    const Embedding& embedding = graph_->embedding();
    const auto wall = [&](CellId id) {
        excluded_.add(id);
        if (cutsPast_)
            walled_.add(id);
    };
    blocksAny_ = true;
    for (const Cell cell : door.cells)
        forEachCovering(embedding.toPlane(cell), wall);
    for (const Edge given : door.edges) {
        const Edge edge{embedding.toPlane(given.cell), *embedding.toPlane(given.side)};
        const Edge flipped = graph_->lattice().flipped(edge);
        if (!layout().contains(flipped.cell))
            continue;
        forEachCovering(edge.cell, [&](CellId id) {
            if (graph_->covers(layout().cellOf(id), flipped.cell))
                wall(id);
        });
        for (const Edge name : {edge, flipped}) {
            const std::pair fence(layout().idOf(name.cell), name.side);
            fences_.insert(std::ranges::lower_bound(fences_, fence), fence);
        }
        forEachCell(graph_->positionsNear(Rect::of(edge.cell).united(Rect::of(flipped.cell))),
                    [&](Cell cell) { nearFences_.add(layout().idOf(cell)); });
    }
}

DirectionMask GraphView::movesLeft(CellId id, unsigned moves) const {
    const Cell cell = layout().cellOf(id);
    const auto passesCorner = [&](Cell side) {
        return cutsPast_ ? graph_->fits(side) && !walled_.contains(layout().idOf(side)) : fits(side);
    };
    unsigned fitting = 0;
    unsigned passable = 0;
    for (unsigned d = 0; d < kDirectionCount; ++d) {
        fitting |= static_cast<unsigned>(fits(cell + kSteps[d])) << d;
        passable |= static_cast<unsigned>(cutsPast_ && passesCorner(cell + kSteps[d])) << d;
    }
    moves &= fitting & graph_->movesAmong(id, fitting | passable);
    forEachDirection(nearFences_.contains(id) ? moves : 0, [&](unsigned d) {
        if (!graph_->lattice().canMove(cell, static_cast<Direction>(d), graph_->cornerRule(), passesCorner,
                                       [&](Edge move) { return isBarred(move); }))
            moves &= ~(1U << d);
    });
    return static_cast<DirectionMask>(moves);
}

bool GraphView::crossesFence(Edge move) const {
    return graph_->lattice().anyCovered(move.cell, graph_->agentSize(), [&](Cell cell) {
        return layout().contains(cell) && nearFences_.contains(layout().idOf(cell)) &&
               std::ranges::binary_search(fences_, std::pair(layout().idOf(cell), move.side));
    });
}

} // namespace navlib::detail
