#include "search/must_pass.h"

#include <algorithm>

// Only a cell that one way depends on can be must-pass. Those suspects are tried in the order of the way.
// One flood from the start, over positions that no remaining suspect affects, serves all of them, so each
// needs only a short search from that flood's frontier. Unlike a search for cut vertices, this also holds
// for large bodies, corner rules, links and one-way cells.
namespace navlib::detail {
namespace {

constexpr std::uint32_t kAtGoal = ~std::uint32_t{0};

} // namespace

std::span<const CellId> MustPassFinder::find(const Graph& graph, std::span<const CellId> starts,
                                             std::span<const CellId> goals) {
    view_.bind(graph);
    view_.block({});
    ways_.find(view_, starts, goals);
    rejoins_.resize(view_.layout().size());
    found_.clear();
    goals_.clear();
    for (const CellId goal : goals)
        goals_.add(goal);
    for (const CellId start : starts) {
        if (!ways_.exists(start))
            continue;
        listSuspects(start);
        trySuspects(start);
    }
    return found_.ids();
}

void MustPassFinder::listSuspects(CellId start) {
    const Graph& graph = view_.graph();
    const Layout& layout = view_.layout();
    states_.assign(layout.size(), {});
    listed_.clear();
    for (std::uint32_t step = 1, id = start;; ++step, id = ways_.next(id)) {
        states_[id].step = step;
        const Cell here = layout.cellOf(id);
        const Cell next = layout.cellOf(ways_.next(id));
        addSuspects(here, step + 1);
        if (next == here)
            break;
        if (std::abs(next.x - here.x) == 1 && std::abs(next.y - here.y) == 1 && !graph.lattice().isHex()) {
            addSuspects({here.x, next.y}, step + 1);
            addSuspects({next.x, here.y}, step + 1);
        }
    }
    for (const CellId goal : goals_.ids())
        states_[goal].step = kAtGoal;
}

void MustPassFinder::addSuspects(Cell position, std::uint32_t rejoin) {
    const Graph& graph = view_.graph();
    const Layout& layout = view_.layout();
    if (!graph.fits(position))
        return;
    graph.lattice().anyCovered(position, graph.agentSize(), [&](Cell cell) {
        rejoins_[layout.idOf(cell)] = rejoin;
        if (listed_.contains(layout.idOf(cell)))
            return false;
        listed_.add(layout.idOf(cell));
        const auto count = static_cast<std::uint32_t>(listed_.ids().size());
        forEachCell(graph.positionsNear(Rect::of(cell)),
                    [&](Cell near) { states_[layout.idOf(near)].safeFrom = count; });
        return false;
    });
}

void MustPassFinder::trySuspects(CellId start) {
    furthest_ = 0;
    safe_.clear();
    states_[start].isReached = true;
    frontier_.assign(1, {states_[start].safeFrom, start});
    for (std::uint32_t suspect = 0; suspect < listed_.ids().size() && furthest_ != kAtGoal; ++suspect) {
        spread(suspect);
        const CellId id = listed_.ids()[suspect];
        if (furthest_ >= rejoins_[id] || found_.contains(id))
            continue;
        const Cell wall = view_.layout().cellOf(id);
        view_.block({&wall, 1});
        if (!hasWayRound(suspect, rejoins_[id]))
            found_.add(id);
    }
}

void MustPassFinder::spread(std::uint32_t suspect) {
    for (; !frontier_.empty() && frontier_.front().first <= suspect; frontier_.pop_back()) {
        safe_.push_back(frontier_.front().second);
        std::ranges::pop_heap(frontier_, std::greater());
    }
    view_.block({});
    const auto reach = [&](CellId id, double) {
        CellState& state = states_[id];
        if (std::exchange(state.isReached, true))
            return;
        if (state.safeFrom <= suspect) {
            safe_.push_back(id);
        } else {
            frontier_.emplace_back(state.safeFrom, id);
            std::ranges::push_heap(frontier_, std::greater());
        }
    };
    while (!safe_.empty() && furthest_ != kAtGoal) {
        const CellId id = safe_.back();
        safe_.pop_back();
        furthest_ = std::max(furthest_, states_[id].step);
        view_.forEachEdge(id, Way::Forward, reach);
    }
}

bool MustPassFinder::hasWayRound(std::uint32_t suspect, std::uint32_t rejoin) {
    tried_.clear();
    const auto reach = [&](CellId id, double) {
        if (!states_[id].isReached || states_[id].safeFrom > suspect)
            tried_.add(id);
    };
    std::size_t done = 0;
    // The end of the heap lies furthest along the way.
    for (std::size_t i = frontier_.size(); i-- > 0;) {
        if (view_.fits(frontier_[i].second))
            tried_.add(frontier_[i].second);
        while (done < tried_.ids().size()) {
            const CellId id = tried_.ids()[done++];
            if (states_[id].step >= rejoin)
                return true;
            view_.forEachEdge(id, Way::Forward, reach);
        }
    }
    return false;
}

} // namespace navlib::detail
