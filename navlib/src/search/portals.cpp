#include "search/portals.h"

#include "graph/walk.h"

namespace navlib::detail {

bool Portals::assign(const Index& index, const Shortcuts& shortcuts, const Graph& graph) {
    constexpr std::size_t kMostPortals = 2048; // Their costs take 16 MB.
    index_ = &index;
    shortcuts_ = &shortcuts;
    portals_.clear();
    firstOfSite_.assign(1, 0);
    const Graph& indexed = index.graph();
    for (std::uint32_t site = 0; site < shortcuts.siteCount(); ++site) {
        for (const Cell cell : shortcuts.cells(site)) {
            const CellId id = graph.layout().idOf(cell);
            portals_.push_back(
                {cell, site, static_cast<DirectionMask>(graph.moves(id) & ~indexed.moves(id)),
                 graph.hasLinks(id) || (indexed.fits(id) && graph.cost(id) < indexed.cost(id))});
        }
        firstOfSite_.push_back(static_cast<std::uint32_t>(portals_.size()));
    }
    if (portals_.size() > kMostPortals)
        return false;
    labels_.resize(std::max(labels_.size(), portals_.size()));
    costs_.assign(portals_.size() * portals_.size(), -1);
    gaps_.assign(shortcuts.siteCount() * shortcuts.siteCount(), -1);
    bounds_.resize(shortcuts.siteCount());
    return true;
}

const Label& Portals::labelOf(std::size_t portal, Way way) {
    const std::size_t table = index_->dissection().root().tableFor(way);
    if (!portals_[portal].isLabelled[table])
        labels_[portal][table].assign(*index_, {&portals_[portal].cell, 1}, way, labelling_);
    portals_[portal].isLabelled[table] = true;
    return labels_[portal][table];
}

double Portals::indexCost(End from, End to) {
    const Cell start = from.cells[0];
    if (!index_->graph().fits(start))
        return std::ranges::count(to.cells, start) > 0 ? 0 : kImpassable;
    if (const float cost = from.label.leastCostTo(to.label); cost > 0)
        return cost;
    // Labels say nothing of two cells in one leaf.
    double best = kImpassable;
    for (const Cell end : to.cells) {
        if (index_->graph().fits(end) && index_->leastCost(start, end) < best)
            best = std::min(best, search_.find(*index_, start, end, best));
    }
    return best;
}

double Portals::indexCost(std::size_t from, std::size_t to) {
    float& cost = costs_[from * portals_.size() + to];
    if (cost < 0)
        cost = static_cast<float>(indexCost({{&portals_[from].cell, 1}, labelOf(from, Way::Forward)},
                                            {{&portals_[to].cell, 1}, labelOf(to, Way::Backward)}));
    return cost;
}

double Portals::edgeCost(const GraphView& view, std::size_t from, std::size_t to) const {
    if (portals_[from].site != portals_[to].site)
        return kImpassable;
    const CellId id = view.layout().idOf(portals_[from].cell);
    const CellId next = view.layout().idOf(portals_[to].cell);
    const LinkEdge* link = view.graph().hasLinks(id) ? view.graph().cheapestLink(id, next) : nullptr;
    const double byLink = link != nullptr ? link->cost : kImpassable;
    const Cell step = portals_[to].cell - portals_[from].cell;
    if (stepCount(step) != 1 || !view.canMove(id, directionIndex(step)))
        return byLink;
    return std::min(byLink, view.graph().moveCost(id, next, directionIndex(step)));
}

template <class CostOf> void Portals::spread(const CostOf& costOf) {
    const auto key = [](const Node& node) { return node.isDone ? kImpassable : node.cost; };
    for (auto near = std::ranges::min_element(nodes_, {}, key);
         near != nodes_.end() && key(*near) < kImpassable; near = std::ranges::min_element(nodes_, {}, key)) {
        near->isDone = true;
        for (Node& node : nodes_) {
            if (const double cost = node.isDone ? kImpassable : near->cost + costOf(near->id, node.id);
                cost < node.cost)
                node = {node.id, cost, static_cast<int>(near - nodes_.begin())};
        }
    }
}

bool Portals::isOpen(const GraphView& view, std::size_t site) const {
    bool open = false;
    for (std::size_t i = firstOfSite_[site]; i < firstOfSite_[site + 1] && !open; ++i) {
        const CellId id = view.layout().idOf(portals_[i].cell);
        open = portals_[i].isCheaper;
        forEachDirection(view.fits(id) ? portals_[i].newMoves : 0, [&](unsigned d) {
            open = open || (view.fits(view.layout().neighbour(id, d)) && view.canMove(id, d));
        });
    }
    return open;
}

void Portals::boundSites(const GraphView& view, End start, End goal) {
    const std::size_t count = shortcuts_->siteCount();
    openSites_.clear();
    for (std::uint32_t site = 0; site < count; ++site) {
        if (isOpen(view, site))
            openSites_.push_back(site);
    }
    const auto gap = [&](std::size_t from, std::size_t to) {
        float& known = gaps_[from * count + to];
        if (known < 0)
            known = shortcuts_->label(from, Way::Forward).leastCostTo(shortcuts_->label(to, Way::Backward));
        return known;
    };
    for (std::size_t way = 0; way < 2; ++way) {
        const End& end = way == 0 ? start : goal;
        nodes_.clear();
        for (const std::uint32_t site : openSites_) {
            bounds_[site].direct[way] = shortcuts_->boundDirectly(site, end.cells, end.label, kWays[1 - way]);
            nodes_.push_back({site, bounds_[site].direct[way]});
        }
        spread([&](std::size_t near, std::size_t far) { return way == 0 ? gap(near, far) : gap(far, near); });
        for (const Node& node : nodes_)
            bounds_[node.id].best[way] = node.cost;
    }
}

double Portals::search(const GraphView& view, End start, End goal, double limit, double best,
                       std::vector<Stop>& stops) {
    const auto isWithin = [&](double bound) { return bound <= limit && bound < best; };
    nodes_.clear();
    for (const std::uint32_t site : openSites_) {
        const Bounds& bounds = bounds_[site];
        const bool mayBeFirst = isWithin(bounds.direct[0] + bounds.best[1]);
        if (!isWithin(bounds.best[0] + bounds.best[1]))
            continue;
        for (std::uint32_t i = firstOfSite_[site]; i < firstOfSite_[site + 1]; ++i) {
            if (const Cell& cell = portals_[i].cell; view.fits(cell))
                nodes_.push_back({i, mayBeFirst ? indexCost(start, {{&cell, 1}, labelOf(i, Way::Backward)})
                                                : kImpassable});
        }
    }
    spread([&](std::size_t from, std::size_t to) {
        return std::min(edgeCost(view, from, to), indexCost(from, to));
    });

    const Node* last = nullptr;
    for (const Node& node : nodes_) {
        const Portal& portal = portals_[node.id];
        if (!isWithin(node.cost + bounds_[portal.site].direct[1]))
            continue;
        if (const double cost =
                node.cost + indexCost({{&portal.cell, 1}, labelOf(node.id, Way::Forward)}, goal);
            cost < best) {
            best = cost;
            last = &node;
        }
    }
    if (last != nullptr)
        stops.clear();
    while (last != nullptr) {
        const Node* before = last->parent < 0 ? nullptr : &nodes_[last->parent];
        const bool byIndex = before == nullptr || indexCost(before->id, last->id) <
                                                      edgeCost(view, before->id, last->id) * (1 - 1e-6);
        stops.insert(stops.begin(), {portals_[last->id].cell, byIndex});
        last = before;
    }
    return best;
}

double Portals::find(const GraphView& view, End start, End goal, std::vector<Stop>& stops) {
    stops.clear();
    boundSites(view, start, goal);
    double least = kImpassable;
    for (const std::uint32_t site : openSites_)
        least = std::min(least, bounds_[site].best[0] + bounds_[site].best[1]);
    // The bounds leave out only the steps within doors, so the first search is nearly always the last.
    constexpr double kSpareSteps = 24;
    const double limit = least + kSpareSteps * view.graph().length(0) * view.graph().minCost();
    const double cost = search(view, start, goal, limit, indexCost(start, goal), stops);
    return cost <= limit ? cost : search(view, start, goal, kImpassable, cost, stops);
}

} // namespace navlib::detail
