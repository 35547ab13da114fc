#include "index/leaf_kernels.h"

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

/// Lowers one cell's costs to those through its neighbours. True if any fell.
HWY_INLINE bool relaxCell(const LeafJob& job, std::size_t place) {
    const Doubles d;
    const LeafMoves moves = job.moves[place];
    const std::size_t stride = job.stride;
    double* const costs = job.costs;
    auto fell = hn::FirstN(d, 0);
    for (std::size_t column = 0; column < stride; column += hn::Lanes(d)) {
        const auto before = hn::LoadU(d, costs + place * stride + column);
        auto best = before;
        for (std::size_t i = 0; i < kDirectionCount; ++i)
            best = hn::Min(best, hn::Add(hn::Set(d, moves.costs[i]),
                                         hn::LoadU(d, costs + moves.places[i] * stride + column)));
        fell = hn::Or(fell, hn::Lt(hn::Mul(best, hn::Set(d, 1 + 1e-14)), before));
        hn::StoreU(best, d, costs + place * stride + column);
    }
    return !hn::AllFalse(d, fell);
}

void findLeafCosts(const LeafJob& job) {
    const std::size_t own = job.ownCount;
    std::fill_n(job.costs, job.moves.size() * job.stride, static_cast<double>(kInfinity));
    for (std::size_t place = own; place < job.moves.size(); ++place)
        job.costs[place * job.stride + place - own] = 0;
    // Sweeps down and up the rows in turn. A cell is skipped if no neighbour fell since its last visit.
    std::array<std::uint32_t, kMaxLeafCells + 1> fellAt{};
    std::array<std::uint32_t, kMaxLeafCells> visitedAt{};
    std::uint32_t time = 0;
    for (bool downward = true, anyFell = true; std::exchange(anyFell, false); downward = !downward) {
        for (std::size_t i = 0; i < own; ++i) {
            const std::size_t place = downward ? i : own - 1 - i;
            std::uint32_t latest = 0;
            for (const Place neighbour : job.moves[place].places)
                latest = std::max(latest, fellAt[std::min<std::size_t>(neighbour, own)]);
            if (visitedAt[place] != 0 && latest <= visitedAt[place])
                continue;
            visitedAt[place] = ++time;
            if (relaxCell(job, place)) {
                fellAt[place] = time;
                anyFell = true;
            }
        }
    }
}

/// Ties go to diagonals and then by a fixed order, so ways over even ground have few turns.
void findFirstMoves(const LeafJob& job, std::size_t place) {
    const Doubles d;
    const hn::Rebind<std::int32_t, Doubles> ints;
    const hn::Rebind<std::uint8_t, Doubles> bytes;
    const LeafMoves moves = job.moves[place];
    const std::size_t stride = job.stride;
    const double* costs = job.costs;
    std::uint8_t* directions = job.directions + place * job.byteStride;
    for (std::size_t column = 0; column < stride; column += hn::Lanes(d)) {
        auto best = hn::Set(d, static_cast<double>(kInfinity));
        auto direction = hn::Set(d, kDirectionCount);
        for (std::size_t rank = 0; rank < kDirectionCount; ++rank) {
            const std::size_t i = rank < 4 ? 2 * rank + 1 : 2 * rank - 8;
            const auto sum =
                hn::Add(hn::Set(d, moves.costs[i]), hn::LoadU(d, costs + moves.places[i] * stride + column));
            const auto biased = hn::Mul(sum, hn::Set(d, 1 + 1e-14 * static_cast<double>(rank)));
            direction = hn::IfThenElse(hn::Lt(biased, best), hn::Set(d, static_cast<double>(i)), direction);
            best = hn::Min(best, biased);
        }
        hn::StoreU(hn::DemoteTo(bytes, hn::DemoteTo(ints, direction)), bytes, directions + column);
        if (place >= job.ownCount)
            hn::StoreU(best, d, job.costs + place * stride + column);
    }
}

/// Settles the turning points of the ways whose first move has one of four directions from `first` on.
void findTurns(const LeafJob& job, std::size_t place, std::size_t first) {
    const Bytes b;
    const std::size_t stride = job.byteStride;
    for (std::size_t column = 0; column < job.stride; column += hn::Lanes(b)) {
        const auto direction = hn::LoadU(b, job.directions + place * stride + column);
        auto turn = hn::LoadU(b, job.turns + place * stride + column);
        for (std::size_t i = first; i < first + 4; ++i) {
            const auto wanted = hn::Set(b, static_cast<std::uint8_t>(i));
            const std::size_t next = job.moves[place].places[i];
            auto end = hn::Set(b, kArrive);
            if (next < job.ownCount) {
                const auto goesOn = hn::Eq(hn::LoadU(b, job.directions + next * stride + column), wanted);
                end = hn::IfThenElse(goesOn, hn::LoadU(b, job.turns + next * stride + column),
                                     hn::Set(b, static_cast<std::uint8_t>(next)));
            }
            turn = hn::IfThenElse(hn::Eq(direction, wanted), end, turn);
        }
        hn::StoreU(turn, b, job.turns + place * stride + column);
    }
}

void solveLeafJob(const LeafJob& job) {
    findLeafCosts(job);
    // Own cells come first: the boundary's rows are their targets until those are overwritten.
    for (std::size_t place = job.turns != nullptr ? 0 : job.ownCount; place < job.moves.size(); ++place)
        findFirstMoves(job, place);
    if (job.turns == nullptr)
        return;
    std::fill_n(job.turns, job.ownCount * job.byteStride, kNoWay);
    // Directions 4 to 7 lead to earlier cells, and 0 to 3 to later ones.
    for (std::size_t place = 0; place < job.ownCount; ++place)
        findTurns(job, place, 4);
    for (std::size_t place = job.ownCount; place-- > 0;)
        findTurns(job, place, 0);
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
