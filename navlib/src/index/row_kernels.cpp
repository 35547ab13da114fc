#include "index/row_kernels.h"

#include "index/prefetch.h"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "index/row_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace navlib::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, kLanes>;
using Words = hn::RebindToUnsigned<Floats>;

/// The costs over open ground between `other` and the cells from `keys[first]` on. Floors are `floorPitch`
/// rows apart, unless that is 0, and count as one.
HWY_INLINE hn::Vec<Floats> openCosts(std::span<const CellKey> keys, std::size_t first, const Cell& other,
                                     const StepCosts& steps, float floorPitch) {
    const Floats f;
    const hn::RebindToSigned<Floats> ints;
    std::array<CellKey, kLanes> tail;
    const CellKey* next = keys.data() + first;
    if (first + hn::Lanes(f) > keys.size()) {
        for (std::size_t lane = 0; lane < hn::Lanes(f); ++lane)
            tail[lane] = keys[std::min(first + lane, keys.size() - 1)];
        next = tail.data();
    }
    const auto packed = hn::LoadU(Words(), next);
    const auto x = hn::ConvertTo(f, hn::BitCast(ints, hn::And(packed, hn::Set(Words(), 0xFFFF))));
    auto y = hn::ConvertTo(f, hn::BitCast(ints, hn::ShiftRight<16>(packed)));
    if (floorPitch > 0) {
        const auto floor = hn::Floor(hn::Mul(hn::Add(y, hn::Set(f, 0.5F)), hn::Set(f, 1 / floorPitch)));
        y = hn::Sub(y, hn::Mul(floor, hn::Set(f, floorPitch)));
    }
    const auto dx = hn::Sub(x, hn::Set(f, static_cast<float>(other.x)));
    const auto dy = hn::Sub(y, hn::Set(f, static_cast<float>(other.y)));
    const auto perDiagonal = hn::IfThenElse(hn::Lt(hn::Mul(dx, dy), hn::Zero(f)), hn::Set(f, steps.rising),
                                            hn::Set(f, steps.falling));
    return hn::Add(hn::Mul(hn::Set(f, steps.straight), hn::Max(hn::Abs(dx), hn::Abs(dy))),
                   hn::Mul(perDiagonal, hn::Min(hn::Abs(dx), hn::Abs(dy))));
}

void lowerToOpen(const StepCosts& steps, CellKey from, std::span<const CellKey> keys, float* costs) {
    const Floats f;
    const Cell cell = cellAt(from);
    for (std::size_t i = 0; i < keys.size(); i += hn::Lanes(f)) {
        const auto before = hn::LoadU(f, costs + i);
        hn::StoreU(hn::IfThenElse(hn::FirstN(f, std::min(keys.size() - i, kLanes)),
                                  hn::Min(before, openCosts(keys, i, cell, steps, 0)), before),
                   f, costs + i);
    }
}

/// The least that the rest of a path costs from each of the own cells at `slot` and after.
HWY_INLINE hn::Vec<Floats> leastRest(const Subdomain& domain, std::size_t slot, const RowFilter& filter) {
    return hn::Max(openCosts(domain.front, slot, filter.otherEnd, filter.leastSteps, filter.floorPitch),
                   hn::Set(Floats(), filter.leastRest));
}

void spreadOwnRows(const Subdomain& domain, Way way, const RowFilter& filter, float* HWY_RESTRICT costs) {
    const Floats f;
    const std::size_t lanes = hn::Lanes(f);
    const std::size_t count = domain.ownCount;
    const float* HWY_RESTRICT row = Tables(domain).costs(way) - 1; // Indexed by slot.
    const float bound = filter.bound;
    std::array<float, kLanes> rests{};
    for (std::size_t own = 0; own + 1 < count; row += domain.front.size() - own - 2, ++own) {
        if ((own & (lanes - 1)) == 0)
            hn::StoreU(leastRest(domain, own, filter), f, rests.data());
        if (costs[own] + rests[own & (lanes - 1)] >= bound)
            continue;
        const auto base = hn::Set(f, costs[own]);
        std::size_t column = (own + 1) & ~(lanes - 1);
        for (auto earlier = hn::FirstN(f, own + 1 - column); column < count;
             column += lanes, earlier = hn::FirstN(f, 0)) {
            const auto before = hn::LoadU(f, costs + column);
            const auto through = hn::Add(base, hn::LoadU(f, row + column));
            const auto gains = hn::Lt(hn::Mul(through, hn::Set(f, kTie)), before);
            const auto later = hn::AndNot(earlier, hn::FirstN(f, std::min(count - column, kLanes)));
            hn::StoreU(hn::IfThenElse(hn::And(later, gains), through, before), f, costs + column);
        }
    }
}

// These give the costs of the flanks of the own cells at `slot` and after. Only the first lane's flanks
// lie far off. The others' are in this vector, or begin the next.
HWY_INLINE hn::Vec<Floats> lowerFlankCosts(const float* costs, std::size_t slot) {
    const Floats f;
    const hn::RebindToSigned<Floats> ints;
    const auto lanes = hn::And(hn::Iota(ints, 0), hn::Iota(ints, -1));
    return hn::IfThenElse(hn::FirstN(f, 1), hn::Set(f, costs[lowerFlank(slot)]),
                          hn::TableLookupLanes(hn::LoadU(f, costs + slot), hn::IndicesFromVec(f, lanes)));
}

HWY_INLINE hn::Vec<Floats> upperFlankCosts(const float* costs, std::size_t slot, std::size_t own) {
    const Floats f;
    const hn::RebindToSigned<Floats> ints;
    const auto first = hn::FirstN(f, 1);
    const auto lanes = hn::Add(hn::Or(hn::Iota(ints, 0), hn::Iota(ints, -1)), hn::Set(ints, 1));
    const auto wrapped = hn::TableLookupLanes(
        hn::IfThenElse(first, hn::Set(f, costs[slot + hn::Lanes(f)]), hn::LoadU(f, costs + slot)),
        hn::IndicesFromVec(f, hn::And(lanes, hn::Set(ints, static_cast<int>(hn::Lanes(f)) - 1))));
    const auto inside = hn::RebindMask(f, hn::Lt(lanes, hn::Set(ints, static_cast<int>(own - slot))));
    return hn::IfThenElse(first, hn::Set(f, costs[upperFlank(slot, own)]),
                          hn::IfThenElse(inside, wrapped, hn::Set(f, costs[own - 1])));
}

std::size_t listRows(const Subdomain& domain, Way way, const RowFilter& filter, const float* costs,
                     std::uint32_t* rows) {

    const Floats f;
    const Words w;
    const Tables tables(domain);
    std::size_t count = 0;
    for (std::size_t own = 0; own < domain.ownCount; own += hn::Lanes(f)) {
        const auto cost = hn::LoadU(f, costs + own);
        const auto limit = hn::Mul(cost, hn::Set(f, kTie));
        const auto lower = hn::Sub(limit, lowerFlankCosts(costs, own));
        const auto upper = hn::Sub(limit, upperFlankCosts(costs, own, domain.ownCount));
        const auto leads = [&](hn::Vec<Floats> lead, Margin margin) HWY_ATTR {
            return hn::Ge(lead, hn::LoadU(f, tables.margins(way, margin) + own));
        };
        const auto covered =
            hn::Or(hn::Or(leads(lower, Margin::LowerAlone), leads(upper, Margin::UpperAlone)),
                   hn::Or(hn::And(leads(lower, Margin::Main), leads(upper, Margin::UpperHelping)),
                          hn::And(leads(upper, Margin::Main), leads(lower, Margin::LowerHelping))));
        const auto promise = filter.bound < kInfinity ? hn::Add(cost, leastRest(domain, own, filter)) : cost;
        const auto wanted = hn::And(hn::Lt(promise, hn::Set(f, filter.bound)),
                                    hn::FirstN(f, std::min(domain.ownCount - own, kLanes)));
        const auto chosen = hn::RebindMask(w, hn::AndNot(covered, wanted));
        hn::StoreU(hn::Compress(hn::Iota(w, static_cast<std::uint32_t>(own)), chosen), w, rows + count);
        count += hn::CountTrue(w, chosen);
    }
    // Rows are too short and scattered for the processor to see them coming.
    constexpr std::size_t kMostFetched = 256;
    for (const std::uint32_t row : std::span(rows, count))
        prefetch(tables.costs(way) + packedAt(domain.front.size(), row, domain.ownCount),
                 std::min(domain.boundary().size(), kMostFetched));
    return count;
}

void spreadBoundaryRows(const Subdomain& domain, Way way, std::span<const std::uint32_t> rows, float* costs) {
    const Floats f;
    const std::size_t size = domain.front.size();
    const std::size_t own = domain.ownCount;
    const float* table = Tables(domain).costs(way);
    float* HWY_RESTRICT boundary = costs + own;
    const auto rowAt = [&](std::size_t i) { return rows[std::min(i, rows.size() - 1)]; };
    const auto entriesAt = [&](std::size_t i) { return table + packedAt(size, rowAt(i), own); };
    for (std::size_t first = 0; first < rows.size(); first += 4) {
        const std::array entries{entriesAt(first), entriesAt(first + 1), entriesAt(first + 2),
                                 entriesAt(first + 3)};
        const std::array bases{costs[rowAt(first)], costs[rowAt(first + 1)], costs[rowAt(first + 2)],
                               costs[rowAt(first + 3)]};
        for (std::size_t column = 0; column < size - own; column += hn::Lanes(f)) {
            auto least = hn::LoadU(f, boundary + column);
            for (std::size_t i = 0; i < 4; ++i)
                least = hn::Min(least, hn::Add(hn::Set(f, bases[i]), hn::LoadU(f, entries[i] + column)));
            hn::StoreU(least, f, boundary + column);
        }
    }
}

void carryToParent(const Subdomain& domain, const Subdomain& parent, Way way,
                   std::span<const std::uint32_t> rows, float* costs, float* above) {
    if (!rows.empty())
        spreadBoundaryRows(domain, way, rows, costs);
    // The boundary keeps its order in the parent, so each vector there takes the next few of its costs.
    const Floats f;
    const hn::RebindToSigned<Floats> ints;
    const Slot* down = Tables(parent).down(domain.side);
    const std::size_t size = parent.front.size();
    for (std::size_t slot = 0, next = domain.ownCount; slot < size; slot += hn::Lanes(f)) {
        const auto below = hn::PromoteTo(ints, hn::LoadU(hn::Rebind<Slot, Floats>(), down + slot));
        const auto shared =
            hn::And(hn::Lt(below, hn::Set(ints, kNoSlot)), hn::FirstN(ints, std::min(size - slot, kLanes)));
        const auto lanes = hn::IfThenElseZero(shared, hn::Sub(below, hn::Set(ints, static_cast<int>(next))));
        const auto carried = hn::TableLookupLanes(hn::LoadU(f, costs + next), hn::IndicesFromVec(f, lanes));
        hn::StoreU(hn::IfThenElse(hn::RebindMask(f, shared), carried, hn::Set(f, kInfinity)), f,
                   above + slot);
        next += hn::CountTrue(ints, shared);
    }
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

} // namespace
} // namespace navlib::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace navlib::detail {

// NOLINTBEGIN(modernize-avoid-c-arrays): Highway's dispatch tables
HWY_EXPORT(spreadOwnRows);
HWY_EXPORT(listRows);
HWY_EXPORT(carryToParent);
HWY_EXPORT(lowerToOpen);
HWY_EXPORT(findLeastSum);
// NOLINTEND(modernize-avoid-c-arrays)

void spreadAmongOwn(const Subdomain& domain, Way way, const RowFilter& filter, float* costs) {
    HWY_DYNAMIC_DISPATCH(spreadOwnRows)(domain, way, filter, costs);
}

std::size_t chooseRows(const Subdomain& domain, Way way, const RowFilter& filter, const float* costs,
                       std::uint32_t* rows) {
    return HWY_DYNAMIC_DISPATCH(listRows)(domain, way, filter, costs, rows);
}

void carryUp(const Subdomain& domain, const Subdomain& parent, Way way, std::span<const std::uint32_t> rows,
             float* costs, float* above) {
    HWY_DYNAMIC_DISPATCH(carryToParent)(domain, parent, way, rows, costs, above);
}

void lowerToOpenCosts(const StepCosts& steps, CellKey from, std::span<const CellKey> keys, float* costs) {
    HWY_DYNAMIC_DISPATCH(lowerToOpen)(steps, from, keys, costs);
}

float leastSum(const float* a, const float* b, std::size_t count) {
    return HWY_DYNAMIC_DISPATCH(findLeastSum)(a, b, count);
}

float leastOf(const float* values, std::size_t count) { return leastSum(values, values, count) / 2; }

} // namespace navlib::detail
#endif
