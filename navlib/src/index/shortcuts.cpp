#include "index/shortcuts.h"

#include "graph/disjoint_sets.h"

namespace navlib::detail {
namespace {

constexpr std::size_t kMostEdges = 1 << 16;

using IdPair = std::pair<CellId, CellId>;

/// Lists the edges at a cell that `before` lacks, or has at a greater cost.
void addImprovedEdges(const GraphView& now, const GraphView& before, CellId id, std::vector<IdPair>& edges) {
    for (const Way way : kWays) {
        now.forEachEdge(id, way, [&](CellId next, double cost) {
            bool wasAsCheap = false;
            before.forEachEdge(
                id, way, [&](CellId old, double oldCost) { wasAsCheap |= old == next && oldCost <= cost; });
            if (!wasAsCheap)
                edges.emplace_back(id, next);
        });
    }
}

/// The connected sets that some edges form.
std::vector<std::vector<Cell>> componentsOf(std::span<const IdPair> edges, const Layout& layout) {
    std::vector<CellId> ids;
    for (const auto& [a, b] : edges)
        ids.insert(ids.end(), {a, b});
    std::ranges::sort(ids);
    ids.erase(std::ranges::unique(ids).begin(), ids.end());
    const auto rankOf = [&](CellId id) {
        return static_cast<std::uint32_t>(std::ranges::lower_bound(ids, id) - ids.begin());
    };
    DisjointSets sets(ids.size());
    for (const auto& [a, b] : edges)
        sets.unite(rankOf(a), rankOf(b));
    const auto numbering = std::move(sets).number();
    std::vector<std::vector<Cell>> components(numbering.count);
    for (std::size_t rank = 0; rank < ids.size(); ++rank)
        components[numbering.setOf[rank]].push_back(layout.cellOf(ids[rank]));
    return components;
}

} // namespace

std::shared_ptr<const Shortcuts> Shortcuts::find(const std::shared_ptr<const Index>& index,
                                                 const Graph& graph, const Shortcuts* earlier,
                                                 Effort& spent) {
    constexpr std::size_t kMostSites = 48;
    std::shared_ptr<Shortcuts> result = findSites(index, graph, nullptr, earlier, spent, kMostSites);
    if (result) {
        result->findGaps();
        spent += effortOf(result->gaps_.size(), 200);
    }
    return result;
}

std::shared_ptr<Shortcuts> Shortcuts::findSites(const std::shared_ptr<const Index>& index, const Graph& graph,
                                                const Graph* lesser, const Shortcuts* earlier, Effort& spent,
                                                std::size_t mostSites) {
    std::vector<IdPair> edges;
    for (const Graph* before : {&index->graph(), lesser}) {
        for (const CellId id : before != nullptr ? graph.differences(*before) : std::vector<CellId>()) {
            addImprovedEdges(GraphView(graph), GraphView(*before), id, edges);
            spent += 300;
            if (edges.size() > kMostEdges)
                return nullptr;
        }
    }
    spent += effortOf(edges.size(), 100);
    std::vector<std::vector<Cell>> components = componentsOf(edges, graph.layout());
    if (components.size() > mostSites)
        return nullptr;

    auto result = std::make_shared<Shortcuts>();
    result->index_ = index;
    std::span<const std::shared_ptr<const Site>> known;
    if (earlier != nullptr && earlier->index_ == index)
        known = earlier->sites_;
    Label::Scratch scratch;
    for (std::vector<Cell>& cells : components) {
        const auto same = std::ranges::find_if(known, [&](const auto& site) { return site->cells == cells; });
        if (same != known.end()) {
            result->sites_.push_back(*same);
            continue;
        }
        const auto site = std::make_shared<Site>();
        site->cells = std::move(cells);
        for (std::size_t way = 0; way < index->dissection().root().wayCount(); ++way)
            spent += site->labels[way].assign(*index, site->cells, kWays[way], scratch);
        result->sites_.push_back(site);
    }
    return result;
}

void Shortcuts::findGaps() {
    const std::size_t count = sites_.size();
    for (std::size_t from = 0; from < count; ++from) {
        for (std::size_t to = 0; to < count; ++to)
            gaps_.push_back(from == to ? 0 : label(from, Way::Forward).leastCostTo(label(to, Way::Backward)));
    }
    for (std::size_t via = 0; via < count; ++via) {
        for (std::size_t from = 0; from < count; ++from) {
            for (std::size_t to = 0; to < count; ++to)
                gaps_[from * count + to] =
                    std::min(gaps_[from * count + to], gaps_[from * count + via] + gaps_[via * count + to]);
        }
    }
}

float Shortcuts::boundDirectly(std::size_t site, std::span<const Cell> cells, const Label& ends,
                               Way way) const {
    // A label has nothing of the cells that its index lacks.
    const auto isNewHere = [&](Cell cell) {
        return !index_->graph().fits(cell) &&
               std::ranges::binary_search(sites_[site]->cells, keyOf(cell), {}, keyOf);
    };
    return std::ranges::any_of(cells, isNewHere) ? 0 : label(site, way).leastCostTo(ends);
}

void Shortcuts::bound(std::span<const Cell> cells, const Label& ends, Way way,
                      std::vector<float>& costs) const {
    const std::size_t count = sites_.size();
    costs.assign(count, kInfinity);
    for (std::size_t near = 0; near < count; ++near) {
        const float direct = boundDirectly(near, cells, ends, way);
        for (std::size_t site = 0; site < count; ++site)
            costs[site] = std::min(
                costs[site], direct + gaps_[way == Way::Forward ? site * count + near : near * count + site]);
    }
}

} // namespace navlib::detail
