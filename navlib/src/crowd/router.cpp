#include "crowd/router.h"

namespace navlib::detail {
namespace {

constexpr float kWorthADetour = 1.03F; // Tolls that raise a route's cost by less are put up with.
constexpr float kGreed = 0.5F;         // How much of a route's tolls the search expects to pay on any other.
constexpr int kQueryWork = 60;

PathRequest requestFor(const CrowdState& crowd, const Agent& agent, CellId start) {
    PathRequest request{.start = crowd.map.cellOf(start), .goal = Cell{}};
    if (!agent.hasChoice())
        request.goal = crowd.map.cellOf(agent.target);
    else
        request.goal = std::span<const Cell>(agent.list->cells);
    return request;
}

} // namespace

void Router::run(CrowdState& crowd, int budget) {
    budget_ = budget;
    // A map that changes in every tick must leave time for detours.
    const int keptFromReviews = budget / 2;
    while (budget_ > 0) {
        if (cheapest_.agent == kNobody) {
            const Agent* agent = takeNext(crowd, Need::Route);
            const bool isReview = agent == nullptr;
            if (isReview && budget_ > keptFromReviews)
                agent = takeNext(crowd, Need::Review);
            if (agent == nullptr)
                break;
            const bool hasMoved = agent->motion.from != kNoCell;
            cheapest_ = {.agent = agent->index,
                         .start = agent->cell,
                         .heading = hasMoved ? std::optional(agent->heading) : std::nullopt,
                         .isReview = isReview};
        }
        findCheapest(crowd);
    }
    while (budget_ > 0) {
        if (detouring_ != kNobody) {
            resumeDetour(crowd);
            continue;
        }
        Agent* agent = takeNext(crowd, Need::Detour);
        agent = agent != nullptr ? agent : takeNext(crowd, Need::Refresh);
        if (agent == nullptr)
            break;
        beginDetour(crowd, *agent);
    }
}

void Router::forget(const Agent& agent) {
    if (cheapest_.agent == agent.index)
        cheapest_ = {};
    if (detouring_ == agent.index)
        detouring_ = kNobody;
}

Agent* Router::takeNext(CrowdState& crowd, Need need) {
    std::vector<Need>& needs = crowd.needs;
    std::size_t& turn = turns_[static_cast<std::size_t>(need)];
    const auto middle = needs.begin() + static_cast<std::ptrdiff_t>(turn);
    auto found = std::find(middle, needs.end(), need);
    if (found == needs.end()) {
        found = std::find(needs.begin(), middle, need);
        if (found == middle)
            return nullptr;
    }
    *found = Need::Nothing;
    turn = static_cast<std::size_t>(found - needs.begin()) + 1;
    return &crowd.agents[turn - 1];
}

void Router::findCheapest(CrowdState& crowd) {
    Agent& agent = crowd.agents[cheapest_.agent];
    Query& query = crowd.map.query(agent.options.profile);
    auto slice = static_cast<std::uint64_t>(budget_ + 1) / 2;
    const std::uint64_t allowed = cheapest_.expansions + slice;
    if (!std::exchange(cheapest_.isInQuery, true)) {
        PathRequest request = requestFor(crowd, agent, cheapest_.start);
        request.startHeading = cheapest_.heading;
        static_cast<void>(query.beginPath(request));
        slice = allowed;
    }
    const Result<PathStatus> status = query.resumePath(slice, path_);
    if (status == PathStatus::InProgress) {
        cheapest_.expansions = allowed;
        budget_ = 0;
        return;
    }
    budget_ -= kQueryWork +
               2 * static_cast<int>(std::max(path_.expansions, cheapest_.expansions) - cheapest_.expansions);
    if (status == PathStatus::Found) {
        takeCheapest(crowd, agent);
    } else {
        crowd.corridorOf(agent).clear(crowd.traffic);
        agent.noWay = true;
    }
    cheapest_ = {};
}

void Router::takeCheapest(CrowdState& crowd, Agent& agent) {
    const Layout& layout = crowd.map.layout();
    path_.expand(cells_);
    steps_.clear();
    for (const Waypoint& point : std::span(cells_).first(std::min<std::size_t>(cells_.size(), 4096))) {
        Step step{crowd.map.idOf(point.cell), Step::kLink};
        if (!steps_.empty() && point.link == kNoLink)
            step.direction = static_cast<std::uint8_t>(
                directionOf(layout.cellOf(step.to) - layout.cellOf(steps_.back().to)));
        steps_.push_back(step);
    }
    Corridor& corridor = crowd.corridorOf(agent);
    corridor.count(crowd.traffic, -1);
    const Price price = priceOf(crowd, agent, steps_);
    const bool meetsTraffic = price.tolled > price.plain * kWorthADetour;
    const bool keepsOwn = cheapest_.isReview && meetsTraffic && !corridor.empty() &&
                          agent.isGoal(corridor.ahead().back().to) &&
                          priceOf(crowd, agent, corridor.ahead()).tolled < price.tolled;
    corridor.count(crowd.traffic, 1);
    if (keepsOwn)
        return;
    agent.target = crowd.map.idOf(cells_.back().cell);
    adopt(crowd, agent);
    if (meetsTraffic)
        crowd.ask(agent, Need::Detour);
}

void Router::beginDetour(CrowdState& crowd, Agent& agent) {
    const Corridor& corridor = crowd.corridorOf(agent);
    auto ahead = corridor.ahead();
    while (!ahead.empty() && crowd.isBarred(agent, ahead.back().to))
        ahead = ahead.first(ahead.size() - 1);
    --budget_;
    if (ahead.empty() || agent.rests())
        return;
    corridor.count(crowd.traffic, -1);
    const Price price = priceOf(crowd, agent, ahead);
    corridor.count(crowd.traffic, 1);
    if (price.tolled <= price.plain * kWorthADetour && corridor.passes(agent.cell) && !agent.noWay)
        return;
    const Graph& graph = crowd.graphOf(agent);
    const float expected =
        price.plain + (price.tolled < kInfinity ? kGreed * (price.tolled - price.plain) : 0);
    const bool isKnown = price.length > 0 && expected > 0;
    search_.begin(agent, ahead.back().to,
                  isKnown ? expected / price.length : static_cast<float>(graph.minCost()));
    detouring_ = agent.index;
}

void Router::resumeDetour(CrowdState& crowd) {
    Agent& agent = crowd.agents[detouring_];
    const Corridor& corridor = crowd.corridorOf(agent);
    corridor.count(crowd.traffic, -1);
    const DetourSearch::Outcome outcome = search_.resume(crowd, agent, budget_);
    bool isBetter = false;
    if (outcome == DetourSearch::Outcome::Found) {
        search_.trace(steps_);
        isBetter = priceOf(crowd, agent, steps_).tolled < priceOf(crowd, agent, corridor.ahead()).tolled ||
                   !corridor.passes(agent.cell) || agent.noWay;
    }
    corridor.count(crowd.traffic, 1);
    if (outcome == DetourSearch::Outcome::Running)
        return;
    detouring_ = kNobody;
    agent.noWay |= outcome == DetourSearch::Outcome::NoWay;
    if (!isBetter)
        return;
    if (agent.isGoal(steps_.back().to))
        agent.target = steps_.back().to;
    agent.optimal = false;
    adopt(crowd, agent);
}

Router::Price Router::priceOf(const CrowdState& crowd, const Agent& agent, std::span<const Step> steps) {
    const Graph& graph = crowd.graphOf(agent);
    budget_ -= static_cast<int>(steps.size() / 2);
    Price price;
    for (std::size_t i = 1; i < steps.size(); ++i) {
        const CellId from = steps[i - 1].to;
        const Step step = steps[i];
        if (!CrowdState::canTake(graph, from, step)) {
            price.tolled = kInfinity;
        } else if (step.isMove()) {
            const auto cost = static_cast<float>(graph.moveCost(from, step.to, step.direction));
            price.plain += cost;
            price.length += static_cast<float>(graph.length(step.direction));
            price.tolled += crowd.isBarred(agent, step.to) ? kInfinity : crowd.priceOf(graph, step, cost);
        } else {
            const auto cost = static_cast<float>(graph.cheapestLink(from, step.to)->cost);
            price.plain += cost;
            price.tolled += crowd.isBarred(agent, step.to) ? kInfinity : cost;
        }
    }
    return price;
}

void Router::adopt(CrowdState& crowd, Agent& agent) {
    const auto here = std::ranges::find(steps_, agent.cell, &Step::to);
    crowd.corridorOf(agent).assign({here == steps_.end() ? steps_.begin() : here, steps_.end()},
                                   crowd.traffic);
    agent.noWay = false;
    if (detouring_ == agent.index)
        detouring_ = kNobody;
}

} // namespace navlib::detail
