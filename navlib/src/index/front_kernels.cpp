#include "index/front_kernels.h"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "index/front_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace navlib::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, kLanes>;
using Vias = hn::RebindToUnsigned<Floats>;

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

/// The most of `valueOf(overLower, overUpper, slack)` across the columns that a row reaches, where those are
/// by how much its flanks' entries exceed its own.
template <class ValueOf>
HWY_INLINE float mostAcross(const std::array<const float*, 3>& rows, std::size_t count,
                            const ValueOf& valueOf) {
    // Ties differ by rounding, so a flank may be dearer by this share.
    constexpr float kForgiven = 6e-7F;
    const Floats f;
    // Finite, because Highway's portable target would make it so.
    auto most = hn::Set(f, std::numeric_limits<float>::lowest());
    for (std::size_t column = 0; column < count; column += hn::Lanes(f)) {
        const auto entry = hn::LoadU(f, rows[1] + column);
        const auto slack = hn::Mul(entry, hn::Set(f, kForgiven / 2));
        const auto limit = hn::Add(entry, hn::Add(slack, slack));
        const auto value = valueOf(hn::Sub(hn::LoadU(f, rows[0] + column), limit),
                                   hn::Sub(hn::LoadU(f, rows[2] + column), limit), slack);
        most = hn::IfThenElse(hn::Lt(entry, hn::Set(f, kInfinity)), hn::Max(most, value), most);
    }
    return hn::GetLane(hn::MaxOfLanes(f, most));
}

void findRowMargins(const Part& part, Way way, const float* matrix, std::size_t stride) {
    using Lanes = hn::Vec<Floats>;
    const std::size_t own = part.ownCount;
    const auto rowAt = [&](std::size_t row) { return matrix + row * stride + own; };
    for (std::size_t row = 0; row < own; ++row) {
        const std::array rows{rowAt(lowerFlank(row)), rowAt(row), rowAt(upperFlank(row, own))};
        const auto find = [&](Margin margin, const auto& valueOf) HWY_ATTR {
            const bool flanked = row > 0 && row + 1 < own;
            return Tables(part).margins(way, margin)[row] =
                       flanked ? mostAcross(rows, part.boundary().size(), valueOf) : kInfinity;
        };
        find(Margin::LowerAlone, [](Lanes lower, Lanes, Lanes) HWY_ATTR { return lower; });
        find(Margin::UpperAlone, [](Lanes, Lanes upper, Lanes) HWY_ATTR { return upper; });
        const Lanes main =
            hn::Set(Floats(), find(Margin::Main, [](Lanes lower, Lanes upper, Lanes slack) HWY_ATTR {
                        return hn::Add(hn::Min(lower, upper), slack);
                    }));
        const Lanes none = hn::Set(Floats(), -kInfinity);
        find(Margin::LowerHelping, [&](Lanes lower, Lanes upper, Lanes)
                                       HWY_ATTR { return hn::IfThenElse(hn::Gt(upper, main), lower, none); });
        find(Margin::UpperHelping, [&](Lanes lower, Lanes upper, Lanes)
                                       HWY_ATTR { return hn::IfThenElse(hn::Gt(lower, main), upper, none); });
    }
}

} // namespace
} // namespace navlib::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace navlib::detail {

// NOLINTBEGIN(modernize-avoid-c-arrays): Highway's dispatch tables
HWY_EXPORT(eliminateFront);
HWY_EXPORT(closeFront);
HWY_EXPORT(findRowMargins);
// NOLINTEND(modernize-avoid-c-arrays)

void eliminate(const Elimination& job) { HWY_DYNAMIC_DISPATCH(eliminateFront)(job); }

void closeOwnRows(const Elimination& job) { HWY_DYNAMIC_DISPATCH(closeFront)(job); }

void findMargins(const Part& part, Way way, const float* matrix, std::size_t stride) {
    HWY_DYNAMIC_DISPATCH(findRowMargins)(part, way, matrix, stride);
}

} // namespace navlib::detail
#endif
