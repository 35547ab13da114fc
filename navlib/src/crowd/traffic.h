#pragma once

#include "crowd/agent.h"
#include "crowd/sparse_plane.h"

namespace navlib::detail {

// The toll of one route, by the angle at which another meets it.
inline constexpr int kHeadOn = 30;
inline constexpr int kOblique = 8;
inline constexpr int kAcross = 2;
inline constexpr int kAlong = 1;
// What a unit of toll adds to a move's cost, as a share. To pass is dear only where there is no room.
inline constexpr float kOpenRate = 0.001F;
inline constexpr float kNarrowRate = 0.008F;
// Among nearby cells: the share that no toll exceeds, and the toll that adds half of it.
inline constexpr float kMostNear = 5;
inline constexpr float kHalfToll = 2000;

/// What other agents add to the cost of each move: those whose routes pass the cell, above all the other
/// way, and those who are held up on it. So opposite streams form lanes, and a full way sheds its traffic.
/// Every toll is taken back exactly as it was added, so nothing lingers.
class Traffic {
public:
    /// For entering a cell, by the side from which one comes.
    using Tolls = std::array<std::uint16_t, kDirectionCount>;

    explicit Traffic(std::size_t cellCount) : tolls_(cellCount) {
        const std::array byAngle{kHeadOn, kOblique, kAcross, kAlong, kAlong, kAlong, kAcross, kOblique};
        for (unsigned leaving = 0; leaving < kDirectionCount; ++leaving) {
            for (unsigned side = 0; side < kDirectionCount; ++side)
                ofStep_[leaving][side] = static_cast<std::uint16_t>(byAngle[(side - leaving) % 8]);
        }
        ofStep_[Step::kLink].fill(static_cast<std::uint16_t>(kAcross));
    }

    /// Counts a route's step out of a cell. A `sign` of -1 takes it back.
    void addStep(CellId from, unsigned direction, int sign) { add(from, ofStep_[direction], sign); }
    void addDelay(CellId id, int delay) { add(id, {1, 1, 1, 1, 1, 1, 1, 1}, delay); }

    const Tolls& at(CellId id) const { return tolls_[id]; }
    /// By how much a toll multiplies a move's cost.
    static float factor(std::uint16_t toll, bool isNarrow) {
        return 1 + static_cast<float>(toll) * (isNarrow ? kNarrowRate : kOpenRate);
    }
    /// The same for choosing among nearby cells. It levels off, or in a busy place all would want one lane.
    static float nearFactor(std::uint16_t toll) {
        return 1 + kMostNear * static_cast<float>(toll) / (static_cast<float>(toll) + kHalfToll);
    }

    std::size_t byteCount() const { return tolls_.byteCount(); }

private:
    // A sum may wrap round under thousands of routes. That misprices the cell only while it lasts.
    void add(CellId id, Tolls tolls, int times) {
        Tolls& sums = tolls_.edit(id);
        for (unsigned side = 0; side < kDirectionCount; ++side)
            sums[side] = static_cast<std::uint16_t>(sums[side] + tolls[side] * times);
    }

    SparsePlane<Tolls> tolls_;
    std::array<Tolls, kDirectionCount + 1> ofStep_{};
};

} // namespace navlib::detail
