#include "index/kernels.h"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "index/kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace navlib::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, kLanes>;
using Vias = hn::RebindToUnsigned<Floats>;
using Doubles = hn::CappedTag<double, 8>;
using Bytes = hn::CappedTag<std::uint8_t, 64>;

HWY_INLINE void lower(hn::Vec<Floats>& cost, hn::Vec<Vias>& via, float first, hn::Vec<Floats> rest,
                      hn::Vec<Vias> through) {
    const auto candidate = hn::Add(hn::Set(Floats(), first), rest);
    via = hn::IfThenElse(hn::RebindMask(Vias(), hn::Lt(candidate, cost)), through, via);
    cost = hn::Min(candidate, cost);
}

/// The first legs of the ways from four rows through an own cell.
struct FirstLegs {
    const float* costs;
    std::size_t perRow;
    std::size_t perOwn;
};

/// Lowers the four rows from `row`, from `column` on, through the own cells `begin` to `end`.
HWY_INLINE void lowerRows(const Elimination& job, FrontMatrix matrix, FirstLegs legs, std::size_t row,
                          std::size_t column, std::size_t begin, std::size_t end) {
    const Floats f;
    const Vias v;
    const std::size_t stride = job.stride;
    for (; column < job.size; column += hn::Lanes(f)) {
        float* costs = matrix.costs + row * stride + column;
        Via* vias = matrix.vias + row * stride + column;
        auto cost0 = hn::LoadU(f, costs);
        auto cost1 = hn::LoadU(f, costs + stride);
        auto cost2 = hn::LoadU(f, costs + 2 * stride);
        auto cost3 = hn::LoadU(f, costs + 3 * stride);
        auto via0 = hn::LoadU(v, vias);
        auto via1 = hn::LoadU(v, vias + stride);
        auto via2 = hn::LoadU(v, vias + 2 * stride);
        auto via3 = hn::LoadU(v, vias + 3 * stride);
        for (std::size_t own = begin; own < end; ++own) {
            const auto rest = hn::LoadU(f, matrix.costs + own * stride + column);
            const auto through = hn::Set(v, job.firstOwnVia + static_cast<Via>(own));
            const float* first = legs.costs + own * legs.perOwn;
            lower(cost0, via0, first[0], rest, through);
            lower(cost1, via1, first[legs.perRow], rest, through);
            lower(cost2, via2, first[2 * legs.perRow], rest, through);
            lower(cost3, via3, first[3 * legs.perRow], rest, through);
        }
        hn::StoreU(cost0, f, costs);
        hn::StoreU(cost1, f, costs + stride);
        hn::StoreU(cost2, f, costs + 2 * stride);
        hn::StoreU(cost3, f, costs + 3 * stride);
        hn::StoreU(via0, v, vias);
        hn::StoreU(via1, v, vias + stride);
        hn::StoreU(via2, v, vias + 2 * stride);
        hn::StoreU(via3, v, vias + 3 * stride);
    }
}

std::size_t wayCount(const Elimination& job) { return job.ways[0].costs == job.ways[1].costs ? 1 : 2; }

void eliminateFront(const Elimination& job) {
    const auto lowerThrough = [&](std::size_t row, std::size_t begin, std::size_t end) HWY_ATTR {
        for (std::size_t way = 0; way < wayCount(job); ++way)
            lowerRows(job, job.ways[way], {job.ways[1 - way].costs + row, 1, job.stride}, row,
                      row & ~(hn::Lanes(Floats()) - 1), begin, end);
    };
    for (std::size_t row = 0; row < job.size; row += 4) {
        lowerThrough(row, 0, std::min(row, job.ownCount));
        // Within the four, each row must be final before later ones use it. It leaves those up to
        // itself alone, because its entries for them are made infinite.
        for (std::size_t own = row; own < std::min(row + 3, job.ownCount); ++own) {
            for (const FrontMatrix& matrix : job.ways)
                std::fill_n(matrix.costs + own * job.stride + row, own - row + 1, kInfinity);
            lowerThrough(row, own, own + 1);
        }
    }
}

void closeFront(const Elimination& job) {
    for (const FrontMatrix& matrix : std::span(job.ways).first(wayCount(job))) {
        for (std::size_t end = padded(job.ownCount, 4); end > 0; end -= 4) {
            const std::size_t row = end - 4;
            const FirstLegs legs{matrix.costs + row * job.stride, job.stride, 1};
            std::fill_n(matrix.costs + (row + 3) * job.stride + row, 4, kInfinity);
            lowerRows(job, matrix, legs, row, job.ownCount, end, job.ownCount);
            for (std::size_t own = std::min(end, job.ownCount) - 1; own > row; --own)
                lowerRows(job, matrix, legs, row, job.ownCount, own, own + 1);
        }
    }
}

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
    for (std::size_t place = 0; place < job.moves.size(); ++place)
        findFirstMoves(job, place);
    std::fill_n(job.turns, job.ownCount * job.byteStride, kNoWay);
    // Directions 4 to 7 lead to earlier cells, and 0 to 3 to later ones.
    for (std::size_t place = 0; place < job.ownCount; ++place)
        findTurns(job, place, 4);
    for (std::size_t place = job.ownCount; place-- > 0;)
        findTurns(job, place, 0);
}

/// The least that the rest of a path costs from each of the own cells at `place` and after.
HWY_INLINE hn::Vec<Floats> leastRest(const Part& part, std::size_t place, const RowFilter& filter) {
    const Floats f;
    const hn::RebindToSigned<Floats> ints;
    std::array<Spot, kLanes> tail;
    const Spot* spots = part.front.data() + place;
    if (place + hn::Lanes(f) > part.front.size()) {
        std::fill(std::copy(spots, part.front.data() + part.front.size(), tail.begin()), tail.end(), 0);
        spots = tail.data();
    }
    const auto packed = hn::BitCast(ints, hn::LoadU(Vias(), spots));
    const auto dx =
        hn::Abs(hn::Sub(hn::And(packed, hn::Set(ints, 0xFFFF)), hn::Set(ints, filter.otherEnd.x)));
    const auto dy = hn::Abs(hn::Sub(hn::ShiftRight<16>(packed), hn::Set(ints, filter.otherEnd.y)));
    const auto straight = hn::Mul(hn::Set(f, filter.perStraight), hn::ConvertTo(f, hn::Max(dx, dy)));
    const auto diagonal = hn::Mul(hn::Set(f, filter.perDiagonal), hn::ConvertTo(f, hn::Min(dx, dy)));
    return hn::Max(hn::Add(straight, diagonal), hn::Set(f, filter.leastRest));
}

void spreadOwnRows(const Part& part, Way way, const RowFilter& filter, float* HWY_RESTRICT costs) {
    const Floats f;
    const std::size_t lanes = hn::Lanes(f);
    const std::size_t count = part.ownCount;
    const float* HWY_RESTRICT row = Tables(part).costs(way) - 1; // Indexed by place.
    const float bound = filter.bound;
    std::array<float, kLanes> rests{};
    for (std::size_t own = 0; own + 1 < count; row += part.front.size() - own - 2, ++own) {
        if ((own & (lanes - 1)) == 0)
            hn::StoreU(leastRest(part, own, filter), f, rests.data());
        if (costs[own] + rests[own & (lanes - 1)] >= bound)
            continue;
        const auto base = hn::Set(f, costs[own]);
        std::size_t column = (own + 1) & ~(lanes - 1);
        for (auto earlier = hn::FirstN(f, own + 1 - column); column < count;
             column += lanes, earlier = hn::FirstN(f, 0)) {
            const auto before = hn::LoadU(f, costs + column);
            const auto lowered = hn::Min(before, hn::Add(base, hn::LoadU(f, row + column)));
            const auto later = hn::AndNot(earlier, hn::FirstN(f, std::min(count - column, kLanes)));
            hn::StoreU(hn::IfThenElse(later, lowered, before), f, costs + column);
        }
    }
}

/// A cell that is as cheaply reached along the separator needs no row: its neighbour's row covers it.
std::size_t chooseRows(const Part& part, Way way, const RowFilter& filter, const float* costs,
                       std::uint32_t* rows) {
    // Ties differ by rounding. Keeping every 16th row stops what that forgives from adding up.
    constexpr float kTie = 1 + 1.2e-7F;
    const Floats f;
    const Vias v;
    const Tables tables(part);
    const Way back = way == Way::Forward ? Way::Backward : Way::Forward;
    std::size_t count = 0;
    for (std::size_t own = 0; own < part.ownCount; own += hn::Lanes(f)) {
        const auto cost = hn::LoadU(f, costs + own);
        const auto limit = hn::Mul(cost, hn::Set(f, kTie));
        const auto covers = [&](const float* neighbours, const float* steps) HWY_ATTR {
            const auto there = hn::LoadU(f, neighbours + own);
            return hn::And(hn::Lt(there, cost), hn::Le(hn::Add(there, hn::LoadU(f, steps + own)), limit));
        };
        auto covered = hn::FirstN(f, 0);
        for (std::size_t gap = 1; gap <= Tables::kNearPlaces; ++gap)
            covered = hn::Or(covered, hn::Or(covers(costs - gap, tables.nearCosts(way, gap) - gap),
                                             covers(costs + gap, tables.nearCosts(back, gap))));
        const auto places = hn::Iota(v, static_cast<std::uint32_t>(own));
        covered =
            hn::AndNot(hn::RebindMask(f, hn::Eq(hn::And(places, hn::Set(v, 15)), hn::Set(v, 15))), covered);
        const auto promise = filter.bound < kInfinity ? hn::Add(cost, leastRest(part, own, filter)) : cost;
        const auto wanted = hn::And(hn::Lt(promise, hn::Set(f, filter.bound)),
                                    hn::FirstN(f, std::min(part.ownCount - own, kLanes)));
        const auto chosen = hn::RebindMask(v, hn::AndNot(covered, wanted));
        hn::StoreU(hn::Compress(places, chosen), v, rows + count);
        count += hn::CountTrue(v, chosen);
    }
    return count;
}

std::size_t spreadBoundaryRows(const Part& part, Way way, const RowFilter& filter, float* costs,
                               std::uint32_t* rows) {
    const Floats f;
    const std::size_t count = chooseRows(part, way, filter, costs, rows);
    const std::size_t size = part.front.size();
    const std::size_t own = part.ownCount;
    const float* table = Tables(part).costs(way);
    float* HWY_RESTRICT boundary = costs + own;
    const auto rowAt = [&](std::size_t i) { return rows[std::min(i, count - 1)]; };
    const auto entriesAt = [&](std::size_t i) { return table + packedAt(size, rowAt(i), own); };
    // Rows are too short and scattered for the processor to see them coming.
    const std::size_t ahead = size - own > 256 ? 4 : 8;
    for (std::size_t first = 0; first < count; first += 4) {
        const std::array entries{entriesAt(first), entriesAt(first + 1), entriesAt(first + 2),
                                 entriesAt(first + 3)};
        const std::size_t later = first + ahead;
        const std::array coming{entriesAt(later), entriesAt(later + 1), entriesAt(later + 2),
                                entriesAt(later + 3)};
        const std::array bases{costs[rowAt(first)], costs[rowAt(first + 1)], costs[rowAt(first + 2)],
                               costs[rowAt(first + 3)]};
        for (std::size_t column = 0; column < size - own; column += hn::Lanes(f)) {
            auto least = hn::LoadU(f, boundary + column);
            for (std::size_t i = 0; i < 4; ++i) {
                hwy::Prefetch(coming[i] + column);
                least = hn::Min(least, hn::Add(hn::Set(f, bases[i]), hn::LoadU(f, entries[i] + column)));
            }
            hn::StoreU(least, f, boundary + column);
        }
    }
    return count;
}

float findLeastSum(const float* a, const float* b, std::size_t count) {
    const Floats f;
    auto least = hn::Set(f, kInfinity);
    for (std::size_t i = 0; i < count; i += hn::Lanes(f)) {
        const auto sum = hn::Add(hn::LoadU(f, a + i), hn::LoadU(f, b + i));
        least = hn::Min(least, hn::IfThenElse(hn::FirstN(f, std::min(count - i, kLanes)), sum, least));
    }
    // Highway's portable target reduces infinities to the largest finite float.
    const float result = hn::GetLane(hn::MinOfLanes(f, least));
    return result < std::numeric_limits<float>::max() ? result : kInfinity;
}

} // namespace navlib::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace navlib::detail {

// NOLINTBEGIN(modernize-avoid-c-arrays): Highway's dispatch tables
HWY_EXPORT(eliminateFront);
HWY_EXPORT(solveLeafJob);
HWY_EXPORT(closeFront);
HWY_EXPORT(spreadOwnRows);
HWY_EXPORT(spreadBoundaryRows);
HWY_EXPORT(findLeastSum);
// NOLINTEND(modernize-avoid-c-arrays)

void eliminate(const Elimination& job) { HWY_DYNAMIC_DISPATCH(eliminateFront)(job); }

void solveLeaf(const LeafJob& job) { HWY_DYNAMIC_DISPATCH(solveLeafJob)(job); }

void closeOwnRows(const Elimination& job) { HWY_DYNAMIC_DISPATCH(closeFront)(job); }

void spreadAmongOwn(const Part& part, Way way, const RowFilter& filter, float* costs) {
    HWY_DYNAMIC_DISPATCH(spreadOwnRows)(part, way, filter, costs);
}

std::size_t spreadToBoundary(const Part& part, Way way, const RowFilter& filter, float* costs,
                             std::uint32_t* rows) {
    return HWY_DYNAMIC_DISPATCH(spreadBoundaryRows)(part, way, filter, costs, rows);
}

float leastSum(const float* a, const float* b, std::size_t count) {
    return HWY_DYNAMIC_DISPATCH(findLeastSum)(a, b, count);
}

float leastOf(const float* values, std::size_t count) { return leastSum(values, values, count) / 2; }

} // namespace navlib::detail
#endif
