#pragma once

#include "crowd/lookahead.h"

namespace navlib::detail {

/// Turns wishes into moves that fit together, by priority inheritance with backtracking (PIBT; Okumura and
/// others, 2022): an agent that wants another's cell makes that one move first, and tries its next best cell
/// if it cannot. A large body may push several at once, so a failed try is undone from a log.
class Stepper {
public:
    /// `moved` is scratch space, with room for every agent.
    Stepper(CrowdState& crowd, const Lookahead& lookahead, std::vector<AgentIndex>& moved)
        : crowd_(crowd), lookahead_(lookahead), moved_(moved) {}

    /// Moves the agents, of whom those earlier in `order` have the right of way.
    void run(std::span<const AgentIndex> order);

private:
    struct Choice {
        Step step;
        float loss; ///< In moves, against the best.
    };
    /// Every move, staying, and a few links.
    using Choices = std::array<Choice, kDirectionCount + 4>;

    /// False if the agent stays.
    bool decide(Agent& agent, const Agent* pusher, int depth);
    std::span<const Choice> rank(const Agent& agent, const Agent* pusher, Choices& choices);
    bool attempt(Agent& agent, Step step, int depth);
    bool isFree(Agent& agent, Step step);
    bool crosses(const Agent& agent, CellId from, unsigned direction) const;
    void undo(std::size_t keep);
    void startMotion(Agent& agent);

    CrowdState& crowd_;
    const Lookahead& lookahead_;
    std::vector<AgentIndex>& moved_;
};

} // namespace navlib::detail
