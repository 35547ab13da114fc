#pragma once

#include "helpers.h"

#include <map>
#include <unordered_map>

namespace testing {

/// A crowd whose every tick is held to the rules, by code that shares nothing with it.
class CrowdWatch {
public:
    explicit CrowdWatch(const World& world, const CrowdOptions& options = {}, const BakeOptions& bake = {})
        : map(*NavMap::bake(world, bake)), crowd(*Crowd::create(map, options)) {}

    AgentId add(Cell start, const std::optional<CrowdGoal>& goal = {}, const AgentOptions& options = {}) {
        const AgentId id = *crowd.add(start, options);
        trails_[id] = {options, {start}};
        if (goal)
            crowd.setGoal(id, *goal).orThrow();
        return id;
    }

    AgentState state(AgentId id) const { return *crowd.state(id); }
    /// Its cell after each tick.
    const std::vector<Cell>& trail(AgentId id) const { return trails_.at(id).cells; }
    std::ptrdiff_t count(AgentStatus status) const {
        return std::ranges::count(states, status, &AgentState::status);
    }

    /// False if a rule has been broken, which `fault` then names.
    bool step() {
        crowd.step();
        crowd.states(states);
        if (std::exchange(revision_, map.revision()) != map.revision() || references_.empty()) {
            references_.clear();
            for (int profile = 0; profile < std::ssize(map.world().profiles); ++profile)
                references_.emplace_back(map.world(), profile);
        }
        std::unordered_map<Cell, AgentId> covered;
        std::unordered_map<Cell, std::pair<Cell, AgentId>> moves;
        for (const AgentState& agent : states) {
            Trail& trail = trails_.at(agent.id);
            const Cell from = trail.cells.back();
            trail.cells.push_back(agent.cell);
            checkTrail(trail);
            const std::vector<Cell> before = bodyAt(from, trail.options.profile);
            const std::vector<Cell> after = bodyAt(agent.cell, trail.options.profile);
            for (std::size_t i = 0; i < after.size(); ++i) {
                expect(covered.emplace(after[i], agent.id).second, "two bodies overlap");
                expect(crowd.agentAt(after[i]) == agent.id, "agentAt is wrong");
                moves[before[i]] = {after[i], agent.id};
            }
        }
        for (const auto& [from, move] : moves) {
            const Cell to = move.first;
            const AgentId id = move.second;
            const auto anotherGoes = [&](Cell a, Cell b) {
                return moves.contains(a) && moves.at(a).first == b && moves.at(a).second != id;
            };
            expect(!anotherGoes(to, from), "two bodies swap");
            const Cell side{to.x, from.y, from.floor};
            const Cell otherSide{from.x, to.y, from.floor};
            if (isDiagonal(from, to) && !isLinked(trails_.at(id)) && moves.contains(side) &&
                !isLinked(trails_.at(moves.at(side).second)))
                expect(!anotherGoes(side, otherSide), "two bodies cross");
        }
        return fault.empty();
    }

    bool run(int ticks) {
        while (ticks-- > 0 && step()) {
        }
        return fault.empty();
    }

    /// Whether all arrive in so many ticks, by the rules, and then stay still.
    bool settles(int ticks) {
        while (ticks-- > 0 && step() && count(AgentStatus::Arrived) < crowd.size()) {
        }
        const std::vector<AgentState> settled = states;
        expect(count(AgentStatus::Arrived) == crowd.size(),
               std::to_string(crowd.size() - count(AgentStatus::Arrived)) + " have not arrived");
        expect(run(10) && states == settled, "they go on jostling");
        return fault.empty();
    }

    NavMap map;
    Crowd crowd;
    std::vector<AgentState> states;
    std::string fault;

private:
    struct Trail {
        AgentOptions options;
        std::vector<Cell> cells;
    };

    void expect(bool holds, const std::string& otherwise) {
        if (!holds && fault.empty())
            fault = std::string("tick ") + std::to_string(crowd.ticks()) + ": " + otherwise;
    }

    std::vector<Cell> bodyAt(Cell position, int profile) const {
        return references_[profile].grid().body(position, map.world().profiles[profile].size);
    }

    bool isDiagonal(Cell from, Cell to) const {
        return map.world().grid.shape == Shape::Square && from.floor == to.floor &&
               std::abs(to.x - from.x) == 1 && std::abs(to.y - from.y) == 1;
    }

    /// Whether a link could have made its last move.
    bool isLinked(const Trail& trail) const {
        return std::ranges::any_of(map.world().links, [&](const Link& link) {
            return link.from == trail.cells.end()[-2] && link.to == trail.cells.back() &&
                   references_[trail.options.profile].allows(link);
        });
    }

    void checkTrail(const Trail& trail) {
        const Reference& reference = references_[trail.options.profile];
        const auto last = trail.cells.end() - 1;
        if (last[0] == last[-1])
            return;
        const bool escapes = !reference.fits(last[-1]) && reference.fits(last[0]);
        expect(escapes || isLinked(trail) || reference.walk({{last[-1]}, {last[0]}}) < Reference::kNever,
               "a move is illegal");
        expect(isLinked(trail) ||
                   map.world().lattice().steps(map.world().lattice().offset(last[-1], last[0])) == 1,
               "a move is too long");
        if (trail.cells.size() > 3)
            expect(last[0] != last[-2] || last[-1] != last[-3], "an agent flickers");
        if (trail.cells.size() > 2 && trail.options.speed <= 0.5)
            expect(last[-1] == last[-2], "an agent is too fast");
    }

    std::map<AgentId, Trail> trails_;
    std::vector<Reference> references_;
    std::uint64_t revision_ = 0;
};

} // namespace testing
