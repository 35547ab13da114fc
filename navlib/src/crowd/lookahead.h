#pragma once

#include "crowd/crowd_state.h"

namespace navlib::detail {

/// Chooses each agent's wish. Agents book the cells that they mean to stand on in the next few ticks, and
/// plan round each other's bookings, as in windowed cooperative A*. A booking binds nobody: a clash only has
/// a price. So there always is a plan, and the `Stepper` settles what clashes remain.
class Lookahead {
public:
    explicit Lookahead(std::size_t cellCount) : bookings_(cellCount) {}

    void resize(std::size_t agentCount) { plans_.resize(agentCount); }
    /// For an agent that is on its way, and free to move.
    Step wishOf(CrowdState& crowd, const Agent& agent);
    /// For any other: books the cells that it covers.
    void hold(const CrowdState& crowd, const Agent& agent);
    void cancel(const Agent& agent);
    /// Starts fetching its bookings into the cache.
    void prefetchFor(const Agent& agent) const;
    /// Who means to stand on the cell so many ticks after the start of this one.
    AgentIndex bookedBy(const CrowdState& crowd, CellId id, int ticks) const {
        return bookings_[id][(crowd.tick + static_cast<unsigned>(ticks)) % kSlots];
    }

    std::size_t byteCount() const { return bookings_.byteCount() + plans_.size() * sizeof(Plan); }

private:
    static constexpr int kSlots = 8;
    static constexpr int kHorizon = kSlots - 1;

    struct Slots : std::array<AgentIndex, kSlots> {
        Slots() : array() { fill(kNobody); }
    };

    struct Plan {
        std::uint64_t tick = 0; ///< At whose start the agent stands on the first step's cell.
        int size = 0;
        CellId target = kNoCell;
        std::array<Step, kSlots> steps{};
    };

    /// A cell at a time, in the search for a plan.
    struct Node {
        Step step;
        std::int16_t place; ///< In the window.
        std::int16_t parent;
        std::int16_t next; ///< In its bucket.
        std::uint8_t ticks;
    };

    bool clashes(const CrowdState& crowd, const Agent& agent, CellId from, CellId to, int ticks) const;
    /// Whether the agent can take these steps from now on, with no clash.
    bool isClear(const CrowdState& crowd, const Agent& agent, std::span<const Step> steps) const;
    void search(const CrowdState& crowd, const Agent& agent);
    void book(const CrowdState& crowd, const Agent& agent, std::span<const Step> steps);

    SparsePlane<Slots> bookings_; ///< By tick, in a ring.
    std::vector<Plan> plans_;     ///< By agent.
};

} // namespace navlib::detail
