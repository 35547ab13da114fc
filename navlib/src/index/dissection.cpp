#include "index/dissection.h"

#include "index/splitter.h"

namespace navlib::detail {
namespace {

/// Large leaves make paths quick to unpack. This leaves room for a few opened cells.
constexpr std::size_t kLeafCells = 240;

void markDirty(Part* part) {
    for (; part != nullptr && !part->dirty; part = part->parent)
        part->dirty = true;
}

Part& addChild(Part& part, std::size_t side) {
    part.children[side] = std::make_unique<Part>();
    part.children[side]->parent = &part;
    part.children[side]->depth = static_cast<std::uint16_t>(part.depth + 1);
    return *part.children[side];
}

void copySplits(const Part& from, Part& to) {
    to.front.assign(from.own().begin(), from.own().end());
    to.ownCount = from.ownCount;
    for (std::size_t side = 0; side < 2 && !from.isLeaf(); ++side)
        copySplits(*from.children[side], addChild(to, side));
}

/// One splitting of a part, down to its leaves.
struct Descent {
    const Graph& graph;
    Crew& crew;
    double limit;                           ///< Of `entries`, past which it gives up.
    std::atomic<std::uint64_t> entries = 0; ///< About how many the parts that always have tables will hold.

    bool stopped() const { return crew.cancelled() || static_cast<double>(entries.load()) > limit; }
};

/// `boundary` is about how many cells the part's boundary will have.
void splitDown(Descent& descent, Part& part, Runs cells, std::size_t boundary, Splitter& splitter) {
    const std::size_t count = cells.cellCount();
    const bool small = count <= kLeafCells || descent.stopped();
    // The root is never a leaf, so that the ends of links always have a separator to join.
    const bool isLeaf = small && part.parent != nullptr;
    Split split;
    if (isLeaf)
        split.separator = descent.stopped() ? std::vector<Spot>() : cells.spots();
    else if (small)
        split.sides[0] = std::move(cells);
    else
        split = splitter.split(descent.graph, std::exchange(cells, {}));
    part.front = std::move(split.separator);
    part.ownCount = static_cast<std::uint32_t>(part.front.size());
    part.childCells = {};
    part.children = {};
    part.cellsWhenSplit = 0;
    descent.crew.addDone(part.ownCount);
    if (isLeaf)
        return;
    if (count > kMaxSearchedCells)
        descent.entries += packedCount(part.ownCount + boundary, part.ownCount);
    descent.crew.fork(std::min(split.sides[0].cellCount(), split.sides[1].cellCount()), splitter,
                      [&](std::size_t side, Splitter& own) {
                          const std::size_t inherited =
                              boundary * split.sides[side].cellCount() / std::max<std::size_t>(count, 1);
                          splitDown(descent, addChild(part, side), std::move(split.sides[side]),
                                    part.ownCount + inherited, own);
                      });
}

/// Sorts cells as fronts do.
std::uint64_t frontKey(const Part& owner, Spot spot) {
    return std::uint64_t{0xFFFFU - owner.depth} << 32 | spot;
}

} // namespace

bool haveSameEdges(const Graph& a, const Graph& b) {
    for (CellId id = 0; id < a.layout().size(); ++id) {
        if (a.fits(id) != b.fits(id) || a.joins(id) != b.joins(id))
            return false;
    }
    return std::ranges::equal(a.links(), b.links());
}

Dissection::Dissection(const Graph& graph, std::size_t budget, Crew& crew)
    : graph_(graph), owners_(graph.layout().size()) {
    Runs cells;
    for (int y = 0; y < graph.layout().height(); ++y) {
        for (int x = 0; x < graph.layout().width(); ++x) {
            const int first = x;
            while (graph.fits(Cell{x, y}))
                ++x;
            cells.add({{first, y}, x - first});
        }
    }
    // An entry takes 6 bytes or more. Counting 5 allows for the guess.
    whole_ = resplit(*root_, std::move(cells), crew, static_cast<double>(budget) / 5);
    if (whole_)
        finish(crew);
}

Dissection::Dissection(const Graph& graph, const Dissection& twin, Crew& crew)
    : graph_(graph), owners_(graph.layout().size()), whole_(true) {
    copySplits(twin.root(), *root_);
    enrol(*root_);
    finish(crew);
}

bool Dissection::resplit(Part& part, Runs cells, Crew& crew, double entryLimit) {
    Splitter splitter;
    Descent descent{graph_, crew, entryLimit};
    splitDown(descent, part, std::move(cells), 0, splitter);
    if (descent.stopped())
        return false;
    enrol(part);
    return true;
}

void Dissection::enrol(Part& top) {
    forEachPart(top, [&](Part& each) {
        if (freeIds_.empty()) {
            freeIds_.push_back(static_cast<std::uint32_t>(parts_.size()));
            parts_.push_back(nullptr);
        }
        each.id = freeIds_.back();
        freeIds_.pop_back();
        parts_[each.id] = &each;
        for (const Spot spot : each.own())
            owners_[graph_.layout().idOf(cellAt(spot))] = each.id;
        return true;
    });
}

void Dissection::move(Cell cell, Part* to) {
    touchAround(cell);
    const Spot spot = spotOf(cell);
    if (Part* from = ownerOf(cell)) {
        from->front.erase(from->front.begin() + static_cast<std::ptrdiff_t>(from->placeOf(spot)));
        --from->ownCount;
    }
    owners_[graph_.layout().idOf(cell)] = to != nullptr ? to->id : 0;
    if (to != nullptr) {
        to->front.insert(to->front.begin() + static_cast<std::ptrdiff_t>(to->placeOf(spot)), spot);
        ++to->ownCount;
        markDirty(to);
    }
}

void Dissection::touchAround(Cell cell) {
    forEachCell(Rect::of(cell).grown(1).intersected(graph_.layout().bounds()),
                [&](Cell near) { markDirty(ownerOf(near)); });
    if (graph_.hasLinks(graph_.layout().idOf(cell)))
        forEachJoined(graph_, cell, [&](Cell other) { markDirty(ownerOf(other)); });
}

// Both ends of a link go to one separator. Leaves then hold only moves, and only the parts from that
// separator up are directed.
void Dissection::liftLinks() {
    for (const LinkEdge& link : graph_.links()) {
        const std::array ends{graph_.layout().cellOf(link.here), graph_.layout().cellOf(link.there)};
        const std::array owners{ownerOf(ends[0]), ownerOf(ends[1])};
        Part* common = &commonAncestor(*owners[0], *owners[1]);
        if (!owners[0]->isLeaf() && !owners[1]->isLeaf() && (common == owners[0] || common == owners[1]))
            continue;
        for (const Cell end : ends)
            move(end, common->isLeaf() ? common->parent : common);
    }
}

std::size_t Dissection::recount(Part& part) {
    for (std::size_t side = 0; side < 2 && part.dirty && !part.isLeaf(); ++side)
        part.childCells[side] = static_cast<std::uint32_t>(recount(*part.children[side]));
    return part.cellCount();
}

void Dissection::finish(Crew& crew) {
    liftLinks();
    recount(*root_);
    std::vector<std::uint64_t> keys;
    findBoundary(*root_, keys, crew);
}

void Dissection::findBoundary(Part& part, std::vector<std::uint64_t>& keys, Crew& crew) const {
    if (!part.dirty)
        return;
    if (!part.isLeaf()) {
        const bool bothDirty = part.children[0]->dirty && part.children[1]->dirty && part.cellsWhenSplit == 0;
        crew.fork(bothDirty ? std::ranges::min(part.childCells) / 8 : 0, keys,
                  [&](std::size_t side, std::vector<std::uint64_t>& own) {
                      findBoundary(*part.children[side], own, crew);
                  });
    }
    if (part.cellsWhenSplit == 0) {
        part.cellsWhenSplit = static_cast<std::uint32_t>(part.cellCount()) + 1;
        part.ownWhenSplit = part.ownCount;
    }
    keys.clear();
    const auto consider = [&](Cell cell) {
        if (const Part& owner = *ownerOf(cell); owner.depth < part.depth)
            keys.push_back(frontKey(owner, spotOf(cell)));
    };
    part.directed = false;
    for (const Spot spot : part.own()) {
        const CellId id = graph_.layout().idOf(cellAt(spot));
        part.directed |=
            graph_.moves(id, Way::Forward) != graph_.moves(id, Way::Backward) || graph_.hasLinks(id);
        forEachJoined(graph_, cellAt(spot), consider);
    }
    for (std::size_t side = 0; side < 2 && !part.isLeaf(); ++side) {
        const Part& child = *part.children[side];
        part.directed |= child.directed;

        for (const Spot spot : child.boundary())
            consider(cellAt(spot));
    }
    std::ranges::sort(keys);
    keys.erase(std::ranges::unique(keys).begin(), keys.end());
    std::vector<Spot> front(part.ownCount + keys.size());
    std::ranges::transform(keys, std::ranges::copy(part.own(), front.begin()).out,
                           [](std::uint64_t key) { return static_cast<Spot>(key); });
    part.front = std::move(front);
}

} // namespace navlib::detail
