#include "index/dissection.h"

#include "index/splitter.h"

namespace navlib::detail {
namespace {

/// Large leaves make paths quick to unpack. This leaves room for a few opened cells.
constexpr std::size_t kLeafCells = 240;

/// A subdomain that has yet to be split.
struct Unsplit {
    Subdomain* domain = nullptr;
    Runs cells = {};
    std::size_t boundary = 0; ///< About how many cells its boundary will have.
};

/// One splitting of a subdomain, down to its leaves.
struct Descent {
    const Graph& graph;
    double limit; ///< Of `entries`, past which it gives up.
    std::atomic<std::uint64_t> entries =
        0; ///< About how many the subdomains that always have tables will hold.

    bool stopped() const { return static_cast<double>(entries.load()) > limit; }
};

/// A leaf leaves `children` as they are.
Steps splitOnce(Descent& descent, Unsplit unsplit, std::span<Unsplit, 2> children, Splitter& splitter) {
    Subdomain& domain = *unsplit.domain;
    const std::size_t count = unsplit.cells.cellCount();
    // The root is never a leaf, so that the ends of links always have a separator to join.
    const bool isLeaf = (count <= kLeafCells && domain.depth > 0) || descent.stopped();
    Split split;
    if (isLeaf)
        split.separator = descent.stopped() ? std::vector<CellKey>() : unsplit.cells.keys();
    else if (count <= kLeafCells)
        split.sides[0] = std::move(unsplit.cells);
    else
        co_await splitter.split(descent.graph, unsplit.cells, split);
    domain.front = std::move(split.separator);
    domain.ownCount = static_cast<std::uint32_t>(domain.front.size());
    domain.childCells = {};
    domain.cellsWhenSplit = 0;
    if (count > kMaxSearchedCells)
        descent.entries += packedCount(domain.ownCount + unsplit.boundary, domain.ownCount);
    for (std::size_t side = 0; side < 2; ++side) {
        domain.setChild(side, isLeaf ? nullptr : std::make_shared<Subdomain>());
        if (isLeaf)
            continue;
        const std::size_t inherited =
            unsplit.boundary * split.sides[side].cellCount() / std::max<std::size_t>(count, 1);
        children[side] = {domain.children[side], std::move(split.sides[side]), domain.ownCount + inherited};
    }
}

Steps splitDown(Descent& descent, Unsplit unsplit, Splitter& splitter) {
    std::array<Unsplit, 2> children;
    co_await splitOnce(descent, std::move(unsplit), children, splitter);
    for (Unsplit& child : children) {
        if (child.domain != nullptr)
            co_await splitDown(descent, std::move(child), splitter);
    }
}

/// Sorts cells as fronts do.
std::uint64_t frontKey(const Subdomain& owner, CellKey key) {
    return std::uint64_t{0xFFFFU - owner.depth} << 32 | key;
}

} // namespace

bool haveSameEdges(const Graph& a, const Graph& b) {
    for (CellId id = 0; id < a.layout().size(); ++id) {
        if (a.fits(id) != b.fits(id) || a.joins(id) != b.joins(id))
            return false;
    }
    return std::ranges::equal(a.links(), b.links());
}

std::vector<std::vector<Subdomain*>> topLevels(Subdomain& root, std::size_t count) {
    std::vector<std::vector<Subdomain*>> levels(count);
    forEachSubdomain(root, [&](Subdomain& domain) {
        if (domain.dirty)
            levels[domain.depth].push_back(&domain);
        return domain.dirty && domain.depth + 1U < count;
    });
    return levels;
}

Dissection::Dissection(std::shared_ptr<const Graph> graph)
    : graph_(std::move(graph)), domains_{nullptr, root_.get()}, owners_(graph_->layout().size()) {
    root_->id = 1;
}

Steps Dissection::split(std::size_t budget, Workers& workers) {
    // An entry takes 6 bytes or more. Counting 5 allows for the guess.
    co_await splitOrphans(*root_, graph_->layout().bounds(), static_cast<double>(budget) / 5, workers);
    if (whole_)
        co_await finish(workers);
}

Steps Dissection::splitOrphans(Subdomain& domain, Rect box, double entryLimit, Workers& workers) {
    std::vector<Unsplit> level(1);
    level[0].domain = &domain;
    const auto addRow = [&, &cells = level[0].cells](int y) {
        const auto isOrphan = [&](CellId id) {
            const SubdomainId owner = ownerIdOf(id);
            // Only a root that was never split takes the cells that have no owner yet.
            return owner == 0 ? root_->isLeaf() && graph_->fits(id)
                              : owner == domain.id || domains_[owner] == nullptr;
        };
        for (int x = box.x; x < box.right(); ++x) {
            const int first = x;
            while (x < box.right() && isOrphan(graph_->layout().idOf({x, y})))
                ++x;
            cells.add({{first, y}, x - first});
        }
    };
    for (int y = box.y; y < box.bottom(); ++y) {
        addRow(y);
        co_yield Effort{3} * box.width;
    }

    Splitter splitter;
    Descent descent{*graph_, entryLimit};
    const bool isShared = workers.areSeveral() && level[0].cells.cellCount() > 20 * kLeafCells;
    for (std::size_t depth = 1; isShared && depth < kSharedLevels; ++depth) {
        std::vector<Unsplit> next(2 * level.size());
        const auto splitOne = [&](std::size_t i, Splitter& own) {
            return splitOnce(descent, std::move(level[i]), std::span(next).subspan(2 * i).first<2>(), own);
        };
        co_await workers.forEach(level.size(), splitter, splitOne);
        std::erase_if(next, [](const Unsplit& child) { return child.domain == nullptr; });
        level = std::move(next);
    }
    const auto splitAll = [&](std::size_t i, Splitter& own) {
        return splitDown(descent, std::move(level[i]), own);
    };
    co_await workers.forEach(level.size(), splitter, splitAll);
    whole_ = !descent.stopped();
    if (whole_)
        co_await enrol(domain);
}

SubdomainId Dissection::newId() {
    if (freeIds_.empty()) {
        domains_.push_back(nullptr);
        return static_cast<SubdomainId>(domains_.size() - 1);
    }
    const SubdomainId id = freeIds_.back();
    freeIds_.pop_back();
    return id;
}

Steps Dissection::enrol(Subdomain& domain) {
    for (const CellKey key : domain.own())
        owners_.set(graph_->layout().idOf(cellAt(key)), domain.id);
    co_yield effortOf(domain.ownCount, 6);
    for (std::size_t side = 0; side < 2 && !domain.isLeaf(); ++side) {
        Subdomain& child = *domain.children[side];
        child.id = newId();
        child.parentId = domain.id;
        domains_[child.id] = &child;
        co_await enrol(child);
    }
}

const Subdomain& Dissection::commonAncestor(const Subdomain& a, const Subdomain& b) const {
    const Subdomain* first = &a;
    const Subdomain* second = &b;
    while (first->depth > second->depth)
        first = parentOf(*first);
    while (second->depth > first->depth)
        second = parentOf(*second);
    for (; first != second; second = parentOf(*second))
        first = parentOf(*first);
    return *first;
}

// Both ends of a link go to one separator. Leaves then hold only moves, and only the subdomains from that
// separator up are directed.
void Dissection::liftLink(const LinkEdge& link) {
    const std::array ends{graph_->layout().cellOf(link.here), graph_->layout().cellOf(link.there)};
    const std::array owners{ownerOf(ends[0]), ownerOf(ends[1])};
    const Subdomain* common = &commonAncestor(*owners[0], *owners[1]);
    if (!owners[0]->isLeaf() && !owners[1]->isLeaf() && (common == owners[0] || common == owners[1]))
        return;
    const SubdomainId separator = common->isLeaf() ? common->parentId : common->id;
    for (const Cell end : ends)
        move(end, separator);
}

std::size_t Dissection::recount(Subdomain& domain) {
    for (std::size_t side = 0; side < 2 && domain.dirty && !domain.isLeaf(); ++side)
        domain.childCells[side] = static_cast<std::uint32_t>(recount(*domain.children[side]));
    return domain.cellCount();
}

Steps Dissection::finish(Workers& workers) {
    for (const LinkEdge& link : graph_->links()) {
        liftLink(link);
        co_yield 60;
    }
    recount(*root_);
    std::vector<std::uint64_t> keys;
    const auto levels = topLevels(*root_, workers.areSeveral() ? kSharedLevels : 1);
    const auto findAll = [&](std::size_t i, std::vector<std::uint64_t>& own) {
        return findBoundaries(*levels.back()[i], own);
    };
    co_await workers.forEach(levels.back().size(), keys, findAll);
    for (std::size_t depth = levels.size() - 1; depth-- > 0;) {
        for (Subdomain* domain : levels[depth])
            co_yield findBoundary(*domain, keys);
    }
}

Steps Dissection::findBoundaries(Subdomain& domain, std::vector<std::uint64_t>& keys) const {
    for (Subdomain* child : domain.children) {
        if (child != nullptr && child->dirty)
            co_await findBoundaries(*child, keys);
    }
    co_yield findBoundary(domain, keys);
}

Effort Dissection::findBoundary(Subdomain& domain, std::vector<std::uint64_t>& keys) const {
    if (domain.cellsWhenSplit == 0) {
        domain.cellsWhenSplit = static_cast<std::uint32_t>(domain.cellCount()) + 1;
        domain.ownWhenSplit = domain.ownCount;
    }
    keys.clear();
    const auto consider = [&](Cell cell) {
        if (const Subdomain& owner = *ownerOf(cell); owner.depth < domain.depth)
            keys.push_back(frontKey(owner, keyOf(cell)));
    };
    domain.directed = false;
    // Most of a leaf's cells have only its own cells round them.
    const std::span own = domain.own();
    const auto holdsThree = [&](std::size_t& slot, CellKey first) {
        while (slot + 2 < own.size() && own[slot] < first)
            ++slot;
        return slot + 2 < own.size() && own[slot] == first && own[slot + 2] == first + 2;
    };
    std::array<std::size_t, 3> slots{};
    for (const CellKey key : own) {
        domain.directed |= graph_->isDirectedAt(graph_->layout().idOf(cellAt(key)));
        if (!domain.isLeaf() || key < keyOf({1, 1}) || !holdsThree(slots[0], key - keyOf({1, 1})) ||
            !holdsThree(slots[1], key - 1) || !holdsThree(slots[2], key + keyOf({0, 1}) - 1))
            forEachJoined(*graph_, cellAt(key), consider);
    }
    for (std::size_t side = 0; side < 2 && !domain.isLeaf(); ++side) {
        const Subdomain& child = *domain.children[side];
        domain.directed |= child.directed;
        for (const CellKey key : child.boundary())
            consider(cellAt(key));
    }
    const Effort effort = effortOf(domain.ownCount, 25) + effortOf(keys.size(), 30);
    std::ranges::sort(keys);
    keys.erase(std::ranges::unique(keys).begin(), keys.end());
    std::vector<CellKey> front(domain.ownCount + keys.size());
    std::ranges::transform(keys, std::ranges::copy(domain.own(), front.begin()).out,
                           [](std::uint64_t key) { return static_cast<CellKey>(key); });
    domain.front = std::move(front);
    return effort;
}

} // namespace navlib::detail
