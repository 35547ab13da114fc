#include "analysis/wave_run.h"

#include "level/parts.h"
#include "level/user_error.h"
#include "pipeline/route_query.h"

#include <QObject>

namespace waypaint {
namespace {

void findStops(const Level& level, const Route& route, WavePlan& plan) {
    if (!route.options.doors.empty() || !route.options.keys.empty()) {
        throw UserError(QObject::tr("a crowd carries no keys and sets no doors; let the doors admit its "
                                    "profile instead")
                            .toStdString());
    }
    const auto cellsInside = [&](const Endpoint& end) {
        std::vector<Cell> cells = cellsOfEndpoint(level, end);
        std::erase_if(cells, [&](Cell cell) { return !level.grid.contains(cell); });
        if (cells.empty())
            throw UserError(QObject::tr("one of its stops is outside the level").toStdString());
        return cells;
    };
    plan.starts = cellsInside(route.from);
    for (int stop = 1; stop < route.stopCount(); ++stop)
        plan.stops.push_back(cellsInside(stopOf(route, stop)));
    if (route.looped)
        plan.stops.push_back(plan.starts);
}

} // namespace

std::vector<WavePlan> planWaves(const Level& level) {
    std::vector<WavePlan> plans;
    for (int index = 0; index < countOf(level.routes); ++index) {
        const Route& route = itemAt(level.routes, index);
        if (!route.wave)
            continue;
        WavePlan& plan = plans.emplace_back(WavePlan{index, *route.wave, route.profile});
        plan.wave.withinTicks = 0; // It does not change the run.
        try {
            findStops(level, route, plan);
        } catch (const UserError& error) {
            plan.problem = QString::fromUtf8(error.what());
            plan.wave.agents = 0;
        }
    }
    return plans;
}

WaveRun::WaveRun(const navlib::NavMap& map, const navlib::Lattice& lattice, std::vector<WavePlan> plans,
                 WaveFrame from)
    : crowd_(map), lattice_(lattice), plans_(std::move(plans)), frame_(std::move(from)) {
    frame_.counts.resize(plans_.size());
    for (const WaveAgent& agent : std::exchange(frame_.agents, {})) {
        // One that was built over sets off again.
        if (!hasLeft(agent) && !admit(agent) && !agent.through)
            --itemAt(frame_.counts, agent.wave).sent;
    }
    if (frame_.tick == 0)
        sendDue();
}

const WavePlan& WaveRun::planOf(const WaveAgent& agent) const { return itemAt(plans_, agent.wave); }

int WaveRun::dueOf(const Wave& wave) const {
    constexpr double kRounding = 1e-9;
    const double due = frame_.tick < wave.firstTick ? 0 : 1 + (frame_.tick - wave.firstTick) * wave.rate;
    return static_cast<int>(std::min<double>(due + kRounding, wave.agents));
}

bool WaveRun::admit(WaveAgent agent) {
    const WavePlan& plan = planOf(agent);
    if (!crowd_.hasRoom(agent.cell, plan.profile) || crowd_.size() == navlib::kMaxAgents)
        return false;
    const navlib::AgentId id = orThrow(crowd_.add(agent.cell, {plan.profile, plan.wave.speed}));
    agent.position = crowd_.state(id)->position;
    if (!agent.through)
        order(agent, id);
    frame_.agents.push_back(agent);
    ids_.push_back(id);
    return true;
}

void WaveRun::sendDue() {
    constexpr std::size_t kScatter = 2654435761; // A prime, so that a zone's cells all get their turn.
    for (int wave = 0; wave < countOf(plans_); ++wave) {
        const std::vector<Cell>& starts = itemAt(plans_, wave).starts;
        int& sent = itemAt(frame_.counts, wave).sent;
        const int due = dueOf(itemAt(plans_, wave).wave);
        auto turn = static_cast<std::size_t>(sent);
        for (std::size_t tries = 0; sent < due && tries < starts.size(); ++tries, ++turn) {
            const Cell cell = starts[turn % starts.size() * (kScatter % starts.size()) % starts.size()];
            if (admit({.wave = wave, .number = frame_.nextNumber, .cell = cell})) {
                ++sent;
                ++frame_.nextNumber;
            }
        }
    }
}

void WaveRun::order(const WaveAgent& agent, navlib::AgentId id) {
    const WavePlan& plan = planOf(agent);
    const std::vector<Cell>& cells = itemAt(plan.stops, agent.stop);
    const bool settles = plan.wave.stays && agent.stop + 1 == countOf(plan.stops);
    const navlib::CrowdGoal goal = cells.size() == 1 ? navlib::CrowdGoal(cells[0]) : std::span(cells);
    orThrow(crowd_.setGoal(id, goal, settles ? navlib::Arrival::Near : navlib::Arrival::Exact));
}

void WaveRun::follow(WaveAgent& agent, navlib::AgentId id) {
    const navlib::AgentState state = *crowd_.state(id);
    agent.cell = state.cell;
    agent.position = state.position;
    agent.heading = state.heading;
    agent.status = state.status;
    const std::vector<std::vector<Cell>>& stops = planOf(agent).stops;
    const bool arrived = state.status == navlib::AgentStatus::Arrived;
    if (agent.stop + 1 < countOf(stops)) {
        // As with the crowd's own waypoints, nobody queues to stand on one.
        constexpr double kNearWaypoint = 3;
        const auto isNear = [&](Cell cell) { return lattice_.isWithin(cell, agent.cell, kNearWaypoint); };
        const bool queues = state.status == navlib::AgentStatus::Waiting && !state.optimal;
        if (arrived || (queues && std::ranges::any_of(itemAt(stops, agent.stop), isNear))) {
            ++agent.stop;
            order(agent, id);
        }
    } else if (arrived && !std::exchange(agent.through, true)) {
        ++itemAt(frame_.counts, agent.wave).through;
        if (hasLeft(agent))
            orThrow(crowd_.remove(id));
    }
}

void WaveRun::step() {
    crowd_.step();
    ++frame_.tick;
    std::size_t kept = 0;
    for (std::size_t index = 0; index < ids_.size(); ++index) {
        if (hasLeft(frame_.agents[index]))
            continue;
        frame_.agents[kept] = frame_.agents[index];
        ids_[kept] = ids_[index];
        follow(frame_.agents[kept], ids_[kept]);
        ++kept;
    }
    frame_.agents.resize(kept);
    ids_.resize(kept);
    sendDue();
}

bool WaveRun::isDone() const {
    return std::ranges::equal(plans_, frame_.counts, [](const WavePlan& plan, WaveFrame::Count count) {
        return count.through >= plan.wave.agents;
    });
}

bool WaveRun::isStuck() const {
    // A wave that is behind with sending has no room at its start.
    const auto sendsNoMore = [&](const WavePlan& plan, WaveFrame::Count count) {
        return count.sent >= plan.wave.agents || count.sent < dueOf(plan.wave);
    };
    const auto goesNowhere = [](const WaveAgent& agent) {
        return agent.status == (agent.through ? navlib::AgentStatus::Arrived : navlib::AgentStatus::Stuck);
    };
    return !isDone() && std::ranges::equal(plans_, frame_.counts, sendsNoMore) &&
           std::ranges::all_of(frame_.agents, goesNowhere);
}

} // namespace waypaint
