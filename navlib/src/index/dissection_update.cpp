#include "index/dissection.h"

namespace navlib::detail {
namespace {

bool isSpoilt(const Part& part) {
    if (part.isLeaf())
        return part.ownCount > kMaxLeafCells;
    return part.ownCount > part.ownWhenSplit * 3 / 2 + 32 ||
           part.cellCount() > 2 * std::size_t{part.cellsWhenSplit} + kMaxLeafCells;
}

} // namespace

void Dissection::update(std::span<const CellId> changed, Crew& crew) {
    const Layout& layout = graph_.layout();
    std::vector<CellId> opened;
    for (const CellId id : changed) {
        const Cell cell = layout.cellOf(id);
        touchAround(cell);
        if (!graph_.fits(id) && ownerOf(cell) != nullptr)
            move(cell, nullptr);
        else if (graph_.fits(id) && ownerOf(cell) == nullptr)
            opened.push_back(id);
    }
    takeIn(opened, crew);
    // A new move may join two branches. One of its ends then goes to the separator between them.
    for (const CellId id : changed) {
        const Cell cell = layout.cellOf(id);
        forEachDirection(graph_.joins(id), [&](unsigned d) {
            Part* here = ownerOf(cell);
            Part* there = ownerOf(cell + kSteps[d]);
            if (Part* common = &commonAncestor(*here, *there); common != here && common != there)
                move(cell, common);
        });
    }
    recount(*root_);
    renewSpoilt(*root_, crew);
    finish(crew);
}

// Leaves grow into an opening from all of its sides at once. Taken in row order, one leaf would run along
// the whole of it, and all the parts that it touched would need separating from it.
void Dissection::takeIn(std::span<const CellId> opened, Crew& crew) {
    // Leaves are split as soon as they are far too large, since adding a cell takes time by their size.
    constexpr std::size_t kHugeLeaf = 1 << 12;
    const Layout& layout = graph_.layout();
    const auto isWaiting = [&](Cell cell) { return graph_.fits(cell) && ownerOf(cell) == nullptr; };
    std::vector<std::pair<Spot, Part*>> layer;
    std::vector<Spot> next;
    const auto grow = [&] {
        while (!next.empty()) {
            std::ranges::sort(next);
            next.erase(std::ranges::unique(next).begin(), next.end());
            layer.clear();
            for (const Spot spot : next)
                layer.emplace_back(spot, &leafForNew(cellAt(spot)));
            for (const auto& [spot, leaf] : layer)
                move(cellAt(spot), leaf);
            next.clear();
            for (const auto& [spot, leaf] : layer) {
                const Cell cell = cellAt(spot);
                if (ownerOf(cell)->ownCount > kHugeLeaf)
                    renewSpoilt(*ownerOf(cell), crew);
                forEachDirection(graph_.joins(layout.idOf(cell)), [&](unsigned d) {
                    if (isWaiting(cell + kSteps[d]))
                        next.push_back(spotOf(cell + kSteps[d]));
                });
            }
        }
    };
    for (const CellId id : opened) {
        bool isOnRim = false;
        forEachDirection(graph_.joins(id),
                         [&](unsigned d) { isOnRim |= owners_[layout.neighbour(id, d)] != 0; });
        if (isOnRim)
            next.push_back(spotOf(layout.cellOf(id)));
    }
    grow();
    // What is left is cut off from all that was open.
    for (const CellId id : opened) {
        if (owners_[id] == 0)
            next.push_back(spotOf(layout.cellOf(id)));
        grow();
    }
}

void Dissection::renewSpoilt(Part& top, Crew& crew) {
    forEachPart(top, [&](Part& part) {
        if (!part.dirty || !isSpoilt(part) ||
            (!part.isLeaf() && part.cellsWhenSplit == 0 && part.parent != nullptr))
            return part.dirty;
        std::vector<Spot> cells;
        forEachPart(part, [&](const Part& each) {
            cells.insert(cells.end(), each.own().begin(), each.own().end());
            freeIds_.push_back(each.id);
            return true;
        });
        std::ranges::sort(cells);
        Runs runs;
        for (const Spot spot : cells)
            runs.add({cellAt(spot), 1});
        resplit(part, std::move(runs), crew);
        return false;
    });
}

Part& Dissection::leafForNew(Cell cell) const {
    Part* part = root_.get();
    for (const Cell step : kSteps) {
        Part* neighbour = graph_.layout().contains(cell + step) ? ownerOf(cell + step) : nullptr;
        if (neighbour != nullptr && neighbour->depth > part->depth)
            part = neighbour;
    }
    while (!part->isLeaf())
        part = part->children[part->childCells[1] < part->childCells[0] ? 1 : 0].get();
    return *part;
}

} // namespace navlib::detail
