#include "crowd/detour_search.h"

namespace navlib::detail {

void DetourSearch::begin(const Agent& agent, CellId end, float rate) {
    end_ = end;
    rate_ = rate;
    expansions_ = 0;
    nodes_.edit(agent.cell) = {.search = ++search_};
    open_.reset({.bucketWidth = rate / 2, .sorted = false});
    open_.push(agent.cell, 0, 0);
}

DetourSearch::Outcome DetourSearch::resume(const CrowdState& crowd, const Agent& agent, int& budget) {
    constexpr int kMostExpansions = 40'000;
    const Graph& graph = crowd.graphOf(agent);
    const Cell end = graph.layout().cellOf(end_);
    const int work = graph.moveRule() == Moves::Four ? 1 : 2;
    for (; budget > 0; budget -= work) {
        const CellId id = open_.pop([&](CellId open) { return !nodes_[open].closed; });
        if (id == kNoNode)
            return Outcome::NoWay;
        if (id == end_ || (agent.hasChoice() && agent.isGoal(id))) {
            end_ = id;
            return Outcome::Found;
        }
        if (++expansions_ > kMostExpansions)
            return Outcome::GaveUp;
        nodes_.edit(id).closed = true;
        const float soFar = nodes_[id].cost;
        CrowdState::forEachStep(graph, id, [&](Step step, float cost) {
            Node& node = nodes_.edit(step.to);
            const bool known = node.search == search_;
            if (known && node.closed)
                return;
            const float total = soFar + crowd.priceOf(graph, step, cost);
            if ((known && total >= node.cost) || crowd.isBarred(agent, step.to))
                return;
            node = {search_, total, id, step.direction};
            open_.push(step.to, total + rate_ * graph.openLength(graph.layout().cellOf(step.to), end), 0);
        });
    }
    return Outcome::Running;
}

void DetourSearch::trace(std::vector<Step>& steps) const {
    steps.clear();
    for (CellId id = end_; id != kNoCell; id = nodes_[id].parent)
        steps.push_back({id, nodes_[id].direction});
    std::ranges::reverse(steps);
}

} // namespace navlib::detail
