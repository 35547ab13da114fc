#include "index/goal_costs.h"

namespace navlib::detail {

void GoalCosts::begin(const Index& index, Way way) {
    index_ = &index;
    way_ = way;
    states_.resize(index.dissection().idCount());
    states_[0].solvedIn = ++round_;
    costs_ = memory_.reuseFor<float>(index.graph().layout().size());
}

void GoalCosts::add(std::span<const Cell> goals, const Label& label, float rest) {
    for (const Label::Entry& entry : label.entries()) {
        const Subdomain& domain = *entry.domain;
        seed(domain);
        for (std::size_t slot = 0; slot < domain.ownCount && domain.hasRows(); ++slot)
            costAt(domain.front[slot]) =
                std::min(costAt(domain.front[slot]), label.costs(entry)[slot] + rest);
    }
    for (const Cell goal : goals) {
        float& cost = costAt(keyOf(goal));
        cost = index_->graph().fits(goal) ? std::min(cost, rest) : rest;
    }
}

// A subdomain without tables is searched as one, with all below it.
void GoalCosts::seed(const Subdomain& domain) {
    forEachSubdomain(domain, [&](const Subdomain& each) {
        if (std::exchange(states_[each.id].seededIn, round_) == round_)
            return false;
        for (const CellKey key : each.own())
            costAt(key) = kInfinity;
        return each.tables == nullptr;
    });
}

double GoalCosts::below(CellId id, double bound) {
    const SubdomainId owner = index_->dissection().ownerIdOf(id);
    return states_[owner].solvedIn == round_ || mayBeBelow(index_->dissection().domain(owner), bound)
               ? at(id)
               : kImpassable;
}

// A way out of a subdomain without a goal passes its boundary.
bool GoalCosts::mayBeBelow(const Subdomain& domain, double bound) {
    SubdomainState& state = states_[domain.id];
    if (state.seededIn == round_)
        return true;
    if (state.boundedIn != round_) {
        const Subdomain* parent = index_->dissection().parentOf(domain);
        if (parent == nullptr)
            return true;
        if (!mayBeBelow(*parent, bound))
            return false;
        solve(*parent);
        state.boundedIn = round_;
        state.least = kInfinity;
        for (const CellKey key : domain.boundary())
            state.least = std::min(state.least, costAt(key));
    }
    return state.least < bound;
}

void GoalCosts::solve(const Subdomain& domain) {
    if (std::exchange(states_[domain.id].solvedIn, round_) == round_)
        return;
    const Subdomain* parent = index_->dissection().parentOf(domain);
    if (parent != nullptr)
        solve(*parent);
    if (parent != nullptr && parent->tables == nullptr)
        return;
    seed(domain);
    if (domain.tables == nullptr)
        search_.lower(*index_, domain, way_, costs_);
    else if (domain.isLeaf())
        solveLeaf(domain);
    else
        solveSeparator(domain);
}

// A cheapest way either goes down at once, which the seeds hold, or first to a later slot.
void GoalCosts::solveSeparator(const Subdomain& domain) {
    const std::size_t size = domain.front.size();
    front_.resize(size + kLanes);
    std::ranges::transform(domain.front, front_.begin(), [this](CellKey key) { return costAt(key); });
    const float* rows = Tables(domain).costs(way_);
    for (std::size_t own = domain.ownCount; own-- > 0;) {
        const float onward = leastSum(rows + packedCount(size, own), &front_[own + 1], size - own - 1);
        costAt(domain.front[own]) = front_[own] = std::min(front_[own], onward);
    }
}

// Sweeps down the rows along the moves to earlier cells, and up along the others, until one changes nothing.
void GoalCosts::solveLeaf(const Subdomain& leaf) {
    const Graph& graph = index_->graph();
    leafCells_.resize(kMaxLeafCells);
    const std::span cells(leafCells_.data(), leaf.ownCount);
    for (std::size_t slot = 0; slot < cells.size(); ++slot) {
        LeafCell& cell = cells[slot];
        cell.id = graph.layout().idOf(cellAt(leaf.front[slot]));
        const unsigned moves = graph.moves(cell.id, way_);
        for (unsigned d = 0; d < kDirectionCount; ++d) {
            cell.next[d] = (moves >> d & 1) != 0 ? graph.layout().neighbour(cell.id, d) : cell.id;
            cell.costs[d] = static_cast<float>(graph.edgeCost(cell.id, cell.next[d], d, way_));
        }
    }
    float* const costs = costs_;
    bool anyFell = false;
    const auto relax = [&](const LeafCell& cell, unsigned first) {
        const auto via = [&](unsigned d) { return cell.costs[d] + costs[cell.next[d]]; };
        // The move along the row comes last, since it waits for the cell before.
        const float across = std::min({via(first + 1), via(first + 2), via(first + 3)});
        const float best = std::min(across, via(first));
        anyFell |= best < costs[cell.id];
        costs[cell.id] = std::min(best, costs[cell.id]);
    };
    for (int sweep = 0; std::exchange(anyFell, false) || sweep < 2; ++sweep) {
        for (std::size_t i = 0; i < cells.size(); ++i) {
            if (sweep % 2 == 0)
                relax(cells[i], 4);
            else
                relax(cells[cells.size() - 1 - i], 0);
        }
    }
}

} // namespace navlib::detail
