#include "index/index.h"

#include "index/part_filler.h"

namespace navlib::detail {
namespace {

/// The sizes of part below which a tight budget leaves tables out.
constexpr std::array<std::size_t, 5> kSearchedSizes{0, 256, 1024, 4096, kMaxSearchedCells};
/// No dissection takes less for an open cell.
constexpr std::size_t kLeastBytesPerCell = 8;
/// A larger front would take gigabytes to fill.
constexpr std::size_t kMaxFront = 12000;

bool hasHugeFront(const Part& root) {
    bool huge = false;
    forEachPart(root, [&](const Part& part) {
        huge = huge || part.front.size() > kMaxFront;
        return part.dirty;
    });
    return huge;
}

std::size_t dirtyCells(const Part& part) { return part.dirty || !part.crossings ? part.cellCount() : 0; }

} // namespace

std::unique_ptr<Index> Index::plan(const Graph& graph, const Options& options, Crew& crew) {
    const std::size_t budget = options.budget;
    if (Dissection::ownerBytes(graph) > budget ||
        Dissection::ownerBytes(graph) + graph.positionCount() * kLeastBytesPerCell > budget)
        return nullptr;
    auto index = std::make_unique<Index>(graph, options, crew);
    Part& root = index->dissection_.root();
    if (!index->dissection_.isWhole() || hasHugeFront(root))
        return nullptr;
    index->measure(root, true);
    for (const std::size_t searchedCells : kSearchedSizes) {
        index->searchedCells_ = searchedCells;
        index->plannedMemory_ = 2 * Tables::kSlack;
        forEachPart(root, [&](Part& part) {
            part.tableCapacity = index->hasTables(part) ? Tables(part).byteCount() : 0;
            index->plannedMemory_ += part.tableCapacity;
            return true;
        });
        if (index->byteCount() > budget)
            continue;
        if (options.expectUpdates)
            index->chooseWhatToKeep();
        return index;
    }
    return nullptr;
}

void Index::fill(Crew& crew) {
    memory_ = TableMemory(plannedMemory_);
    std::byte* next = memory_.data() + Tables::kSlack;
    forEachPart(dissection_.root(), [&](Part& part) {
        part.tables = hasTables(part) ? next : nullptr;
        next += part.tableCapacity;
        return true;
    });
    fillDirty(crew);
}

bool Index::update(std::span<const CellId> changed, Crew& crew) {
    if (changed.empty())
        return true;
    Part& root = dissection_.root();
    dissection_.update(changed, crew);
    if (hasHugeFront(root))
        return false;
    forEachPart(root, [&](Part& part) {
        if (!part.dirty)
            return false;
        const std::size_t bytes = Tables(part).byteCount();
        if (!hasTables(part)) {
            part.tables = nullptr;
        } else if (part.tables == nullptr || bytes > part.tableCapacity) {
            part.tableCapacity = bytes + bytes / 8;
            part.outgrown = std::make_unique<std::vector<std::byte>>(part.tableCapacity + 2 * Tables::kSlack);
            part.tables = part.outgrown->data() + Tables::kSlack;
        }
        return true;
    });
    measure(root, false);
    if (!updating_ || byteCount() > budget_)
        chooseWhatToKeep();
    if (byteCount() > budget_)
        return false;
    fillDirty(crew);
    return true;
}

bool Index::hasTables(const Part& part) const {
    return searchedCells_ == 0 || part.parent == nullptr || part.cellCount() > searchedCells_;
}

bool Index::keepsCrossings(const Part& part) const {
    return part.parent != nullptr && part.parent->cellCount() > keptAbove_;
}

std::size_t Index::measure(Part& part, bool all) {
    if (!keepsCrossings(part))
        part.crossings.reset();
    if (!part.dirty && !all)
        return part.heapBytes;
    constexpr std::size_t kAllocatorBytes = 32;
    part.heapBytes = sizeof(Part) + sizeof(Part*) + kAllocatorBytes + part.front.capacity() * sizeof(Spot);
    part.heapBytes += part.outgrown ? part.outgrown->size() : 0;
    for (std::size_t side = 0; side < 2 && !part.isLeaf(); ++side) {
        Part& child = *part.children[side];
        const std::size_t size = child.boundary().size();
        part.heapBytes += measure(child, all);
        if (keepsCrossings(child))
            part.heapBytes += sizeof(Crossings) +
                              child.wayCount() * packedCount(size, size) * (sizeof(float) + sizeof(Via));
    }
    return part.heapBytes;
}

void Index::chooseWhatToKeep() {
    updating_ = true;
    Part& root = dissection_.root();
    for (keptAbove_ = 512;; keptAbove_ *= 4) {
        measure(root, true);
        if (byteCount() <= budget_ || keptAbove_ >= root.cellCount())
            return;
    }
}

void Index::fillDirty(Crew& crew) {
    leastCostPerLength_ = graph_.minCost();
    for (const LinkEdge& link : graph_.links()) {
        const Cell span = graph_.layout().cellOf(link.there) - graph_.layout().cellOf(link.here);
        leastCostPerLength_ = std::min(leastCostPerLength_, link.cost / graph_.openLength(span));
    }
    PartFiller filler;
    Crossings none;
    crossingsOf(dissection_.root(), none, filler, crew);
}

const Crossings& Index::crossingsOf(Part& part, Crossings& spare, PartFiller& filler, Crew& crew) {
    if (!part.dirty && part.crossings)
        return *part.crossings;
    if (keepsCrossings(part) && !part.crossings)
        part.crossings = std::make_unique<Crossings>();
    Crossings& result = part.crossings ? *part.crossings : spare;
    if (crew.cancelled())
        return result;
    if (part.isLeaf()) {
        filler.fillLeaf(graph_, part, result);
    } else {
        std::array<Crossings, 2> spares;
        std::array<const Crossings*, 2> children{};
        crew.fork(std::min(dirtyCells(*part.children[0]), dirtyCells(*part.children[1])) /
                      (updating_ ? 8 : 1),
                  filler, [&](std::size_t side, PartFiller& own) {
                      children[side] = &crossingsOf(*part.children[side], spares[side], own, crew);
                  });
        if (!crew.cancelled())
            filler.fillSeparator(graph_, part, children, result);
    }
    part.dirty = false;
    crew.addDone(part.ownCount);
    return result;
}

} // namespace navlib::detail
