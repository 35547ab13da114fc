#include "search/portals.h"

#include "graph/walk.h"

#include <algorithm>

namespace navlib::detail {

bool Portals::assign(const Index& index, const Shortcuts& sites, const Graph& open, const Graph& shut) {
    constexpr std::size_t kMostPortals = 2048; // Their costs take 16 MB.
    constexpr std::size_t kMostInSite = 128;   // A search tries each two of them.
    index_ = &index;
    shortcuts_ = &sites;
    shut_ = &shut;
    portals_.clear();
    sites_.assign(sites.siteCount(), {});
    const Graph& indexed = index.graph();
    for (std::uint32_t number = 0; number < sites_.size(); ++number) {
        Site& site = sites_[number];
        site.first = static_cast<std::uint32_t>(portals_.size());
        for (const Cell cell : sites.cells(number)) {
            const CellId id = open.layout().idOf(cell);
            const bool isAlwaysOpen =
                open.hasLinks(id) || (indexed.fits(id) && open.cost(id) < indexed.cost(id));
            const auto ownMoves =
                static_cast<DirectionMask>(open.moves(id) & ~(indexed.moves(id) & shut.moves(id)));
            portals_.push_back({cell, number, roomOf(cell), ownMoves, isAlwaysOpen});
            site.beatsIndex = site.beatsIndex || isAlwaysOpen || (ownMoves & ~indexed.moves(id)) != 0;
        }
        site.end = static_cast<std::uint32_t>(portals_.size());
        if (site.end > kMostPortals || site.end - site.first > kMostInSite)
            return false;
    }
    labels_.resize(std::max(labels_.size(), portals_.size()));
    costs_.assign(portals_.size() * portals_.size(), -1);
    gaps_.assign(sites_.size() * sites_.size(), -1);
    return true;
}

// Legs

Portals::End Portals::endAt(std::uint32_t portal, Way way) {
    const std::size_t table = index_->dissection().root().tableFor(way);
    const std::span<const Cell> cells(&portals_[portal].cell, 1);
    if (!portals_[portal].isLabelled[table])
        labels_[portal][table].assign(*index_, cells, way, labelling_);
    portals_[portal].isLabelled[table] = true;
    return {cells, labels_[portal][table]};
}

double Portals::indexCost(End from, End to) {
    const Cell start = from.cells[0];
    if (!index_->graph().fits(start))
        return std::ranges::count(to.cells, start) > 0 ? 0 : kImpassable;
    if (const float cost = from.label.leastCostTo(to.label); cost > 0)
        return cost;
    // Labels say nothing of two cells in one leaf or open subdomain.
    double best = kImpassable;
    for (const Cell end : to.cells) {
        if (index_->graph().fits(end) && index_->leastCost(start, end) < best)
            best = std::min(best, search_.find(*index_, start, end, best));
    }
    return best;
}

double Portals::indexCost(std::uint32_t from, std::uint32_t to) {
    float& cost = costs_[from * portals_.size() + to];
    if (cost < 0)
        cost = static_cast<float>(indexCost(endAt(from, Way::Forward), endAt(to, Way::Backward)));
    return cost;
}

double Portals::edgeCost(const GraphView& view, std::uint32_t from, std::uint32_t to) const {
    const CellId id = view.layout().idOf(portals_[from].cell);
    const CellId next = view.layout().idOf(portals_[to].cell);
    const LinkEdge* link = view.graph().hasLinks(id) ? view.graph().cheapestLink(id, next) : nullptr;
    const double byLink = link != nullptr ? link->cost : kImpassable;
    const Cell step = portals_[to].cell - portals_[from].cell;
    if (stepCount(step) != 1 || !view.canMove(id, directionIndex(step)))
        return byLink;
    return std::min(byLink, view.graph().moveCost(id, next, directionIndex(step)));
}

// Bounds on whole sites, which a path crosses for nothing

bool Portals::Rooms::reach(Cell cell, int room) const {
    return std::ranges::binary_search(rooms, room) &&
           (room != kNoRoom || std::ranges::count(cells, cell) > 0);
}

void Portals::findRooms(std::span<const Cell> cells, Rooms& rooms) const {
    rooms.cells = cells;
    rooms.rooms.clear();
    for (const Cell cell : cells) {
        const int room = roomOf(cell);
        if (const auto at = std::ranges::lower_bound(rooms.rooms, room);
            at == rooms.rooms.end() || *at != room)
            rooms.rooms.insert(at, room);
    }
}

bool Portals::isOpen(const GraphView& view, const Site& site) const {
    bool open = false;
    for (std::size_t i = site.first; i < site.end && !open; ++i) {
        const CellId id = view.layout().idOf(portals_[i].cell);
        open = portals_[i].isAlwaysOpen;
        forEachDirection(view.fits(id) ? portals_[i].ownMoves : 0, [&](unsigned d) {
            open = open || (view.fits(view.layout().neighbour(id, d)) && view.canMove(id, d));
        });
    }
    return open;
}

void Portals::begin(const GraphView& view) {
    openSites_.clear();
    for (std::uint32_t site = 0; site < sites_.size(); ++site) {
        if (isOpen(view, sites_[site]))
            openSites_.push_back(site);
    }
}

bool Portals::mayBeatIndex() const {
    return std::ranges::any_of(openSites_, [&](std::uint32_t site) { return sites_[site].beatsIndex; });
}

double Portals::boundLeg(std::uint32_t site, End end, const Rooms& rooms, Way way) const {
    for (std::size_t i = sites_[site].first; i < sites_[site].end; ++i) {
        if (rooms.reach(portals_[i].cell, portals_[i].room))
            return shortcuts_->boundDirectly(site, end.cells, end.label, way);
    }
    return kImpassable;
}

double Portals::gap(std::uint32_t from, std::uint32_t to) {
    float& known = gaps_[from * sites_.size() + to];
    if (known >= 0)
        return known;
    bool shareRoom = false;
    for (std::size_t i = sites_[from].first; i < sites_[from].end; ++i) {
        for (std::size_t j = sites_[to].first; j < sites_[to].end; ++j)
            shareRoom = shareRoom || (portals_[i].room != kNoRoom && portals_[i].room == portals_[j].room);
    }
    return known =
               shareRoom
                   ? shortcuts_->label(from, Way::Forward).leastCostTo(shortcuts_->label(to, Way::Backward))
                   : kInfinity;
}

// Dijkstra's algorithm from the goal, with an edge between each two sites.
void Portals::boundSites(End goal, Way way) {
    findRooms(goal.cells, goalRooms_);
    for (const std::uint32_t site : openSites_)
        sites_[site].rest = sites_[site].direct = boundLeg(site, goal, goalRooms_, way);
    for (unsettled_ = openSites_; !unsettled_.empty();) {
        const auto nearest =
            std::ranges::min_element(unsettled_, {}, [&](std::uint32_t site) { return sites_[site].rest; });
        const std::uint32_t near = std::exchange(*nearest, unsettled_.back());
        unsettled_.pop_back();
        if (sites_[near].rest == kImpassable)
            return;
        for (const std::uint32_t far : unsettled_) {
            const double leg = way == Way::Forward ? gap(far, near) : gap(near, far);
            sites_[far].rest = std::min(sites_[far].rest, sites_[near].rest + leg);
        }
    }
}

void Portals::addTo(GoalCosts& costs, End goal, Way way) {
    boundSites(goal, way);
    for (const std::uint32_t site : openSites_) {
        if (sites_[site].beatsIndex)
            addSite(costs, site, way);
    }
}

void Portals::addSite(GoalCosts& costs, std::uint32_t site, Way way) const {
    costs.add(shortcuts_->cells(site), shortcuts_->label(site, opposite(way)),
              static_cast<float>(sites_[site].rest));
}

// A* over the portals, with those bounds as its heuristic

void Portals::push(double estimate, std::uint32_t id) {
    if (estimate >= best_)
        return;
    open_.emplace_back(estimate, id);
    std::ranges::push_heap(open_, std::greater());
}

void Portals::reach(const GraphView& view, std::uint32_t portal, Node node) {
    if (nodes_[portal].isDone || node.cost >= nodes_[portal].cost * (node.byIndex ? kClearlyLess : 1) ||
        !view.fits(portals_[portal].cell))
        return;
    nodes_[portal] = node;
    push(node.cost + sites_[portals_[portal].site].rest, portal);
}

void Portals::enter(const GraphView& view, End start, const Site& site) {
    for (std::uint32_t i = site.first; i < site.end; ++i) {
        if (startRooms_.reach(portals_[i].cell, portals_[i].room))
            reach(view, i, {indexCost(start, endAt(i, Way::Backward)), kNoParent, true});
    }
}

void Portals::expand(const GraphView& view, std::uint32_t from, End goal) {
    const Portal& portal = portals_[from];
    const Site& own = sites_[portal.site];
    const double cost = nodes_[from].cost;
    const auto parent = static_cast<int>(from);
    for (std::uint32_t to = own.first; to < own.end; ++to) {
        if (!nodes_[to].isDone)
            reach(view, to, {cost + edgeCost(view, from, to), parent, false});
    }
    if (nodes_[from].byIndex) // Two legs in one room are no better than one.
        return;
    if (cost + own.direct < best_ && goalRooms_.reach(portal.cell, portal.room)) {
        if (const double whole = cost + indexCost(endAt(from, Way::Forward), goal); whole < best_) {
            best_ = whole;
            last_ = parent;
        }
    }
    for (const std::uint32_t site : openSites_) {
        if (portal.room == kNoRoom || cost + gap(portal.site, site) + sites_[site].rest >= best_)
            continue;
        for (std::uint32_t to = sites_[site].first; to < sites_[site].end; ++to) {
            if (portals_[to].room == portal.room && !nodes_[to].isDone &&
                cost + index_->leastCost(portal.cell, portals_[to].cell) < nodes_[to].cost)
                reach(view, to, {cost + indexCost(from, to), parent, true});
        }
    }
}

double Portals::find(const GraphView& view, End start, End goal, std::vector<Stop>& stops) {
    const auto portalCount = static_cast<std::uint32_t>(portals_.size());
    boundSites(goal, Way::Forward);
    findRooms(start.cells, startRooms_);
    nodes_.assign(portalCount, {});
    open_.clear();
    best_ = goalRooms_.reach(start.cells[0], startRooms_.rooms[0]) ? indexCost(start, goal) : kImpassable;
    last_ = kNoParent;
    for (const std::uint32_t site : openSites_) {
        if (sites_[site].rest < best_)
            push(boundLeg(site, start, startRooms_, Way::Backward) + sites_[site].rest, portalCount + site);
    }
    while (!open_.empty() && open_.front().first < best_) {
        std::ranges::pop_heap(open_, std::greater());
        const std::uint32_t id = open_.back().second;
        open_.pop_back();
        if (id >= portalCount)
            enter(view, start, sites_[id - portalCount]);
        else if (!std::exchange(nodes_[id].isDone, true))
            expand(view, id, goal);
    }
    stops.clear();
    for (int at = last_; at != kNoParent; at = nodes_[at].parent)
        stops.push_back({portals_[at].cell, nodes_[at].byIndex});
    std::ranges::reverse(stops);
    return best_;
}

std::optional<int> Portals::roomToSearch(std::span<const Waypoint> leg, bool isSearching) const {
    const int room = roomOf(leg.front().cell);
    const bool holdsBothEnds =
        startRooms_.rooms[0] == room && std::ranges::binary_search(goalRooms_.rooms, room);
    if (room == kNoRoom || (!isSearching && (holdsBothEnds || isWalkable(GraphView(*shut_), leg))))
        return std::nullopt;
    return room;
}

} // namespace navlib::detail
