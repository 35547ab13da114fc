#include "index/leaf_kernels.h"

// Highway 1.0.3 has no vectors of doubles for WebAssembly, so there the compiler vectorises its plain loops.
#if defined(__wasm__)
#define HWY_COMPILE_ONLY_EMU128
#endif

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "index/leaf_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace navlib::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Doubles = hn::CappedTag<double, 8>;
using Bytes = hn::CappedTag<std::uint8_t, 64>;

/// Lowers one cell's costs to those through the neighbours in four directions from `first` on. True if any
/// fell.
HWY_INLINE bool relaxCell(const LeafJob& job, std::size_t slot, std::size_t first) {
    const Doubles d;
    const LeafMoves& moves = job.moves[slot];
    const std::size_t stride = job.stride;
    double* const costs = job.costs + slot * stride;
    const auto rowOf = [&](std::size_t i) { return job.costs + moves.slots[first + i] * stride; };
    const std::array rows{rowOf(0), rowOf(1), rowOf(2), rowOf(3)};
    const std::array steps{moves.costs[first], moves.costs[first + 1], moves.costs[first + 2],
                           moves.costs[first + 3]};
    auto fell = hn::FirstN(d, 0);
    for (std::size_t column = 0; column < stride; column += hn::Lanes(d)) {
        const auto through = [&](std::size_t i) HWY_ATTR {
            return hn::Add(hn::Set(d, steps[i]), hn::LoadU(d, rows[i] + column));
        };
        const auto before = hn::LoadU(d, costs + column);
        const auto best = hn::Min(hn::Min(through(1), through(2)), hn::Min(through(3), through(0)));
        fell = hn::Or(fell, hn::Lt(hn::Mul(best, hn::Set(d, 1 + 1e-14)), before));
        hn::StoreU(hn::Min(best, before), d, costs + column);
    }
    return !hn::AllFalse(d, fell);
}

// Sweeps down the rows along the moves to earlier cells, and up along the others, until one changes nothing.
void findLeafCosts(const LeafJob& job) {
    const std::size_t own = job.ownCount;
    std::fill_n(job.costs, job.moves.size() * job.stride, static_cast<double>(kInfinity));
    for (std::size_t slot = own; slot < job.moves.size(); ++slot)
        job.costs[slot * job.stride + slot - own] = 0;
    // The last sweep in which each cell fell. A cell is skipped if no neighbour did since its last visit.
    std::array<int, kMaxLeafCells + 1> fellIn{};
    bool anyFell = false;
    for (int sweep = 0; std::exchange(anyFell, false) || sweep < 2; ++sweep) {
        const bool downward = sweep % 2 == 0;
        const std::size_t first = downward ? 4 : 0;
        for (std::size_t i = 0; i < own; ++i) {
            const std::size_t slot = downward ? i : own - 1 - i;
            int latest = 0;
            for (const Slot neighbour : std::span(job.moves[slot].slots).subspan(first).first<4>())
                latest = std::max(latest, fellIn[std::min<std::size_t>(neighbour, own)]);
            const bool fell = latest >= sweep - 1 && relaxCell(job, slot, first);
            fellIn[slot] = std::max(fellIn[slot], sweep * static_cast<int>(fell));
            anyFell |= fell;
        }
    }
}

/// Ties go to diagonals and then by a fixed order, so ways over even ground have few turns.
void findFirstMoves(const LeafJob& job, std::size_t slot) {
    const Doubles d;
    const hn::Rebind<std::int32_t, Doubles> ints;
    const hn::Rebind<std::uint8_t, Doubles> bytes;
    const LeafMoves moves = job.moves[slot];
    const std::size_t stride = job.stride;
    const double* costs = job.costs;
    std::uint8_t* directions = job.directions + slot * job.byteStride;
    for (std::size_t column = 0; column < stride; column += hn::Lanes(d)) {
        const auto best = hn::LoadU(d, costs + slot * stride + column);
        const auto limit = hn::Min(hn::Mul(best, hn::Set(d, 1 + 2e-14)), hn::Set(d, 1e300));
        auto direction = hn::Set(d, kDirectionCount);
        for (const std::size_t i : {6U, 4U, 2U, 0U, 7U, 5U, 3U, 1U}) {
            const auto sum =
                hn::Add(hn::Set(d, moves.costs[i]), hn::LoadU(d, costs + moves.slots[i] * stride + column));
            direction = hn::IfThenElse(hn::Le(sum, limit), hn::Set(d, static_cast<double>(i)), direction);
        }
        hn::StoreU(hn::DemoteTo(bytes, hn::DemoteTo(ints, direction)), bytes, directions + column);
    }
}

/// Settles the turning points of the ways whose first move has one of four directions from `first` on.
void findTurns(const LeafJob& job, std::size_t slot, std::size_t first) {
    const Bytes b;
    const std::size_t stride = job.byteStride;
    for (std::size_t column = 0; column < job.stride; column += hn::Lanes(b)) {
        const auto direction = hn::LoadU(b, job.directions + slot * stride + column);
        auto turn = hn::LoadU(b, job.turns + slot * stride + column);
        for (std::size_t i = first; i < first + 4; ++i) {
            const auto wanted = hn::Set(b, static_cast<std::uint8_t>(i));
            const std::size_t next = job.moves[slot].slots[i];
            auto end = hn::Set(b, kArrive);
            if (next < job.ownCount) {
                const auto goesOn = hn::Eq(hn::LoadU(b, job.directions + next * stride + column), wanted);
                end = hn::IfThenElse(goesOn, hn::LoadU(b, job.turns + next * stride + column),
                                     hn::Set(b, static_cast<std::uint8_t>(next)));
            }
            turn = hn::IfThenElse(hn::Eq(direction, wanted), end, turn);
        }
        hn::StoreU(turn, b, job.turns + slot * stride + column);
    }
}

void solveLeafJob(const LeafJob& job) {
    findLeafCosts(job);
    // Own cells come first: the boundary's rows are their targets until those are overwritten.
    for (std::size_t slot = job.turns != nullptr ? 0 : job.ownCount; slot < job.moves.size(); ++slot) {
        if (slot >= job.ownCount) {
            relaxCell(job, slot, 0);
            relaxCell(job, slot, 4);
        }
        findFirstMoves(job, slot);
    }
    if (job.turns == nullptr)
        return;
    std::fill_n(job.turns, job.ownCount * job.byteStride, kNoWay);
    // Directions 4 to 7 lead to earlier cells, and 0 to 3 to later ones.
    for (std::size_t slot = 0; slot < job.ownCount; ++slot)
        findTurns(job, slot, 4);
    for (std::size_t slot = job.ownCount; slot-- > 0;)
        findTurns(job, slot, 0);
}

} // namespace
} // namespace navlib::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace navlib::detail {

// NOLINTBEGIN(modernize-avoid-c-arrays): Highway's dispatch tables
HWY_EXPORT(solveLeafJob);
// NOLINTEND(modernize-avoid-c-arrays)

void solveLeaf(const LeafJob& job) { HWY_DYNAMIC_DISPATCH(solveLeafJob)(job); }

} // namespace navlib::detail
#endif
