#include "index/index_builder.h"

namespace navlib::detail {
namespace {

/// The sizes of subdomain below which a tight budget leaves tables out.
constexpr std::array<std::size_t, 5> kSearchedSizes{0, 256, 1024, 4096, kMaxSearchedCells};
/// No dissection takes less for an open cell.
constexpr std::size_t kLeastBytesPerCell = 12;
/// The cliques of smaller subdomains are quick to work out again.
constexpr std::size_t kFirstKeptSize = 1365;
constexpr std::size_t kKeepNothing = ~std::size_t{0};

/// Costs at leaves make a path a third quicker, and a leaf five times as large. They may fill an index up to
/// this size.
std::size_t mostWithLeafCosts(std::size_t budget) { return std::min<std::size_t>(16'000'000, budget / 2); }

/// The longest boundary such that the costs of all leaves up to it fit so many bytes.
std::size_t longestCostedBoundary(const Subdomain& root, std::size_t bytes) {
    std::map<std::size_t, std::size_t> byBoundary;
    forEachSubdomain(root, [&](const Subdomain& domain) {
        if (domain.isLeaf() && !domain.isOpen())
            byBoundary[domain.boundary().size()] += Tables(domain).leafEntryCount() * sizeof(float);
        return true;
    });
    for (const auto& [boundary, needed] : byBoundary) {
        if (needed > bytes)
            return boundary - 1;
        bytes -= needed;
    }
    return kNoSlot;
}

/// An index must repay its bake within about a hundred searches of the whole map. Many long links make
/// one that does not.
Effort mostEffortFor(const Graph& graph) {
    return effortOf(graph.positionCount() + 20000, 12 * kMicrosecond);
}

/// A subdomain's size, in steps of a factor of four. A subdomain keeps its clique if its parent's is greater,
/// so about every other level does: that halves their memory, and adds a third to an update.
int sizeClass(const Subdomain& domain) {
    return static_cast<int>(std::bit_width(domain.cellsWhenSplit / 4 * 3) + 1) / 2;
}

/// The cells that differ in more than their cost.
std::vector<CellId> rewiredAmong(std::span<const CellId> changed, const Graph& a, const Graph& b) {
    std::vector<CellId> rewired;
    std::ranges::copy_if(changed, std::back_inserter(rewired), [&](CellId id) {
        return a.fits(id) != b.fits(id) || a.joins(id) != b.joins(id) || a.hasLinks(id) || b.hasLinks(id);
    });
    return rewired;
}

} // namespace

double leastCostPerLength(const Graph& graph) {
    double least = graph.minCost();
    for (const LinkEdge& link : graph.links()) {
        const double length =
            graph.openLength(graph.layout().cellOf(link.here), graph.layout().cellOf(link.there));
        if (length > 0)
            least = std::min(least, link.cost / length);
    }
    return least;
}

Steps IndexBuilder::plan(std::shared_ptr<const Graph> graph, Options options, Workers& workers,
                         const Index* twin) {
    options_ = options;
    index_ = nullptr;
    if (options.budget == 0 || graph->positionCount() * kLeastBytesPerCell > options.budget)
        co_return;
    index_ = twin != nullptr ? std::make_shared<Index>(*twin) : std::make_shared<Index>(graph);
    Dissection& dissection = index_->dissection_;
    if (twin != nullptr) {
        co_await dissection.markAllDirty();
        co_await dissection.update(graph, {}, Dissection::Renew::Small, workers);
    } else {
        co_await dissection.split(options.budget, workers);
    }
    if (dissection.isWhole())
        co_await chooseTables();
    else
        index_ = nullptr;
}

Steps IndexBuilder::planUpdate(std::shared_ptr<const Index> before, std::shared_ptr<const Graph> graph,
                               Options options, Dissection::Renew renew, Workers& workers) {
    options_ = options;
    std::vector<CellId> changed = graph->differences(before->graph());
    co_yield effortOf(changed.size(), 10);
    const std::size_t many = graph->positionCount() / 8 + 1000;
    const bool refillsAll =
        changed.size() > many || (!changed.empty() && options.expectUpdates && !before->keptAbove_);
    if (refillsAll)
        changed = rewiredAmong(changed, *graph, before->graph());
    if (changed.size() > many) {
        co_await plan(graph, options, workers);
        co_return;
    }
    index_ = std::make_shared<Index>(*before);
    if (refillsAll)
        co_await index_->dissection_.markAllDirty();
    co_await index_->dissection_.update(graph, changed, renew, workers);
    if (refillsAll) {
        co_await chooseTables();
        co_return;
    }
    // Walls on what was open ground bring more leaves with tables than the plan foresaw.
    if (before->dissection().root().totals.tableBytes > mostWithLeafCosts(options.budget))
        index_->costedBoundary_ = 0;
    co_await measure(index_->dissection_.root());
    if (!isAffordable())
        index_ = nullptr;
}

Steps IndexBuilder::chooseTables() {
    Index& index = *index_;
    Subdomain& root = index.dissection_.root();
    index.keptAbove_.reset();
    index.arena_ = nullptr;
    index.costedBoundary_ = 0;
    for (const std::size_t searchedCells : kSearchedSizes) {
        index.searchedCells_ = searchedCells;
        co_await measure(root);
        if (isAffordable())
            break;
    }
    if (!isAffordable()) {
        index_ = nullptr;
        co_return;
    }
    if (const std::size_t most = mostWithLeafCosts(options_.budget - root.totals.scratchBytes);
        index.searchedCells_ == 0 && index.byteCount() < most) {
        index.costedBoundary_ = longestCostedBoundary(root, most - index.byteCount());
        co_await measure(root);
    }
    // Cliques get what the tables leave, less some room to grow.
    for (std::size_t size = kFirstKeptSize; options_.expectUpdates && index.keptAbove_ != kKeepNothing;
         size *= 4) {
        index.keptAbove_ = size <= root.cellCount() ? size : kKeepNothing;
        co_await measure(root);
        if (index.byteCount() + root.totals.scratchBytes <= options_.budget - options_.budget / 16)
            break;
    }
}

bool IndexBuilder::isAffordable() const {
    const Subdomain::Totals& totals = index_->dissection_.root().totals;
    return index_->byteCount() + totals.scratchBytes <= options_.budget &&
           totals.effort <= mostEffortFor(index_->graph());
}

bool IndexBuilder::hasTables(const Subdomain& domain) const {
    return !domain.isOpen() &&
           (index_->searchedCells_ == 0 || domain.depth == 0 || domain.cellCount() > index_->searchedCells_);
}

std::size_t IndexBuilder::tableBytes(const Subdomain& domain) const {
    const std::size_t bytes = hasTables(domain) ? Tables(domain).byteCount() : 0;
    // Sizes that edits change a little stay in one class, so that new tables fit the gaps of old ones.
    return index_->keptAbove_.value_or(kKeepNothing) != kKeepNothing
               ? padded(bytes, std::max(std::bit_floor(bytes) / 16, TableArena::kGrain))
               : bytes;
}

Steps IndexBuilder::measure(Subdomain& domain) {
    if (!domain.dirty)
        co_return;
    for (std::size_t side = 0; side < 2 && !domain.isLeaf(); ++side)
        co_await measure(*domain.children[side]);
    // An open subdomain's ways may run along its boundary, where the search of a larger one could not follow.
    domain.openBox = {};
    if (index_->searchedCells_ == 0)
        findOpenBox(index_->graph(), domain);
    const Subdomain* parent = index_->dissection_.parentOf(domain);
    domain.hasLeafCosts =
        domain.isLeaf() && hasTables(domain) && domain.boundary().size() <= index_->costedBoundary_;
    domain.keepsClique = parent != nullptr && !domain.isOpen() && index_->keptAbove_ &&
                         parent->cellsWhenSplit > *index_->keptAbove_ &&
                         sizeClass(*parent) > sizeClass(domain);
    // A subdomain, the allocators' records, and its slot in lists. With `sizeof`, peers could plan
    // differently.
    constexpr std::size_t kOverhead = 550;
    Subdomain::Totals totals{.tableBytes = tableBytes(domain), .effort = TableFiller::effortFor(domain)};
    totals.bytes = kOverhead + domain.front.size() * sizeof(CellKey) + totals.tableBytes +
                   (domain.keepsClique ? Clique::bytesFor(domain) : 0);
    // A child's clique waits for its sibling's, and both for the subdomain's own.
    std::size_t waiting = 0;
    for (std::size_t side = 0; side < 2 && !domain.isLeaf(); ++side) {
        const Subdomain& child = *domain.children[side];
        totals.bytes += child.totals.bytes;
        totals.tableBytes += child.totals.tableBytes;
        totals.effort += domain.isOpen() ? 0 : child.totals.effort;
        totals.scratchBytes = std::max(totals.scratchBytes, waiting + child.totals.scratchBytes);
        waiting += Clique::bytesFor(child);
    }
    totals.scratchBytes =
        std::max(totals.scratchBytes, waiting + TableFiller::bytesFor(domain) + Clique::bytesFor(domain));
    domain.totals = totals;
    co_yield 100 + effortOf(domain.front.size(), 1);
}

Steps IndexBuilder::allocateTables(Subdomain& domain) {
    if (hasTables(domain))
        domain.setTables(index_->arena_->allocate(tableBytes(domain)));
    co_yield 400;
    for (Subdomain* child : domain.children) {
        if (child != nullptr && child->dirty)
            co_await allocateTables(*child);
    }
}

Steps IndexBuilder::fill(Workers& workers) {
    if (!index_)
        co_return;
    static std::atomic<std::uint64_t> lastSerial = 0;
    index_->serial_ = ++lastSerial;
    index_->leastCostPerLength_ = leastCostPerLength(index_->graph());
    index_->leastSteps_ = StepCosts(index_->graph(), index_->leastCostPerLength_);
    Subdomain& root = index_->dissection_.root();
    if (!root.dirty)
        co_return;
    if (!index_->arena_)
        index_->arena_ = std::make_shared<TableArena>(root.totals.tableBytes);
    co_await allocateTables(root);

    // Threads hold a whole level's working memory at once, so the budget may leave the work to one.
    auto levels =
        topLevels(root, workers.areSeveral() && root.totals.effort > 2000 * kMicrosecond ? kSharedLevels : 1);
    const auto overdraws = [&](const std::vector<Subdomain*>& level) {
        std::size_t bytes = index_->byteCount();
        for (const Subdomain* domain : level)
            bytes += domain->totals.scratchBytes;
        return bytes > options_.budget;
    };
    levels.erase(std::find_if(levels.begin() + 1, levels.end(), overdraws), levels.end());

    std::map<SubdomainId, SharedClique> done;
    for (const std::vector<Subdomain*>& level : levels) {
        for (const Subdomain* domain : level)
            done[domain->id] = nullptr;
    }
    const auto fillUp = [&](Subdomain& domain, TableFiller& filler) -> Steps {
        std::array<SharedClique, 2> children;
        for (std::size_t side = 0; side < 2 && !domain.isLeaf(); ++side) {
            if (const auto child = done.find(domain.children[side]->id); child != done.end())
                children[side] = std::move(child->second);
            else
                co_await fillDown(*domain.children[side], filler, children[side]);
        }
        co_await fillOne(domain, std::move(children), filler, done.find(domain.id)->second);
    };
    for (; !levels.empty(); levels.pop_back()) {
        const auto fillAt = [&](std::size_t i, TableFiller& filler) {
            return fillUp(*levels.back()[i], filler);
        };
        co_await workers.forEach(levels.back().size(), filler_, fillAt);
    }
    if (!index_->keptAbove_ || filler_.byteCount() > index_->byteCount() / 16)
        filler_ = {};
}

Steps IndexBuilder::fillDown(Subdomain& domain, TableFiller& filler, SharedClique& clique) const {
    if (domain.clique) {
        clique = domain.clique;
        co_return;
    }
    std::array<SharedClique, 2> children;
    for (std::size_t side = 0; side < 2 && !domain.isLeaf() && !domain.isOpen(); ++side)
        co_await fillDown(*domain.children[side], filler, children[side]);
    co_await fillOne(domain, std::move(children), filler, clique);
}

// Other threads may be reading a clean subdomain, so nothing is written to it.
Steps IndexBuilder::fillOne(Subdomain& domain, std::array<SharedClique, 2> children, TableFiller& filler,
                            SharedClique& clique) const {
    const auto result = std::make_shared<Clique>(domain);
    if (domain.isOpen()) {
        fillOpenClique(index_->graph(), domain, *result);
        co_yield TableFiller::effortFor(domain);
    } else if (domain.isLeaf()) {
        co_yield filler.fillLeaf(index_->graph(), domain, *result);
    } else {
        const std::array<const Clique*, 2> given{children[0].get(), children[1].get()};
        co_await filler.fillSeparator(index_->graph(), domain, given, *result);
    }
    clique = result;
    if (!domain.dirty)
        co_return;
    domain.clique = domain.keepsClique ? result : nullptr;
    forEachSubdomain(domain, [](Subdomain& each) { return each.dirty && std::exchange(each.dirty, false); });
}

} // namespace navlib::detail
