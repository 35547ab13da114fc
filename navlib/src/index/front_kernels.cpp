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

template <class Narrow>
HWY_INLINE void mergeRow(const Elimination& job, FrontMatrix matrix, std::size_t row,
                         const CliqueRow& clique) {
    const Floats f;
    const Vias v;
    const hn::RebindToSigned<Floats> ints;
    float* costs = matrix.costs + job.rowAt(row);
    Via* vias = matrix.vias + job.rowAt(row);
    const auto* childVias = reinterpret_cast<const Narrow*>(clique.vias);
    // The boundary keeps its order in the parent, so each vector there takes the next few entries.
    for (std::size_t column = row + 1, next = 0; column < job.size; column += hn::Lanes(f)) {
        const auto below = hn::PromoteTo(ints, hn::LoadU(hn::Rebind<Slot, Floats>(), clique.down + column));
        const auto shared = hn::Lt(below, hn::Set(ints, kNoSlot));
        const auto lanes =
            hn::IfThenElseZero(shared, hn::Sub(below, hn::Set(ints, static_cast<int>(clique.first + next))));
        const auto cost =
            hn::TableLookupLanes(hn::LoadU(f, clique.costs + next), hn::IndicesFromVec(f, lanes));
        auto via = hn::Set(v, clique.firstVia);
        if constexpr (std::is_same_v<Narrow, Via>)
            via = hn::Add(via, hn::LoadU(v, childVias + next));
        else
            via = hn::Add(via, hn::PromoteTo(v, hn::LoadU(hn::Rebind<Narrow, Floats>(), childVias + next)));
        const auto before = hn::LoadU(f, costs + column);
        const auto gains = hn::And(hn::RebindMask(f, shared), hn::Lt(cost, before));
        hn::StoreU(hn::IfThenElse(gains, cost, before), f, costs + column);
        hn::StoreU(hn::IfThenElse(hn::RebindMask(v, gains),
                                  hn::TableLookupLanes(via, hn::IndicesFromVec(v, lanes)),
                                  hn::LoadU(v, vias + column)),
                   v, vias + column);
        next += hn::CountTrue(ints, shared);
    }
}

void addCliqueRow(const Elimination& job, FrontMatrix matrix, std::size_t row, const CliqueRow& clique) {
    if (clique.viaBytes == sizeof(Via))
        mergeRow<Via>(job, matrix, row, clique);
    else
        mergeRow<std::uint16_t>(job, matrix, row, clique);
}

HWY_INLINE void lower(hn::Vec<Floats>& cost, hn::Vec<Vias>& via, float first, hn::Vec<Floats> rest,
                      hn::Vec<Vias> through) {
    const auto candidate = hn::Add(hn::Set(Floats(), first), rest);
    via = hn::IfThenElse(hn::RebindMask(Vias(), hn::Lt(candidate, cost)), through, via);
    cost = hn::Min(candidate, cost);
}

/// The own cells from `first` up to `last`, which is not one of them.
struct OwnRange {
    struct Iterator {
        std::size_t at;
        std::size_t operator*() const { return at; }
        void operator++() { ++at; }
        bool operator!=(Iterator other) const { return at != other.at; }
    };

    std::size_t first;
    std::size_t last;

    Iterator begin() const { return {first}; }
    Iterator end() const { return {first + size()}; }
    std::size_t size() const { return last - std::min(first, last); }
    bool empty() const { return last <= first; }
};

/// The first legs of the ways from four rows through an own cell.
struct FirstLegs {
    const float* costs;
    std::size_t perRow;
    std::size_t perOwn;
};

/// Lowers the four rows from `row`, from `column` to `end`, through some own cells. It gives how many
/// entries it compared.
template <class Pivots>
HWY_INLINE std::size_t lowerRows(const Elimination& job, FrontMatrix matrix, FirstLegs legs, std::size_t row,
                                 std::size_t column, std::size_t end, const Pivots& pivots) {
    const Floats f;
    const Vias v;
    const std::size_t stride = job.stride;
    const std::size_t compared = 4 * (end - column) * (pivots.size() + 1);
    for (; column < end && !pivots.empty(); column += hn::Lanes(f)) {
        float* costs = matrix.costs + job.rowAt(row) + column;
        Via* vias = matrix.vias + job.rowAt(row) + column;
        auto cost0 = hn::LoadU(f, costs);
        auto cost1 = hn::LoadU(f, costs + stride);
        auto cost2 = hn::LoadU(f, costs + 2 * stride);
        auto cost3 = hn::LoadU(f, costs + 3 * stride);
        auto via0 = hn::LoadU(v, vias);
        auto via1 = hn::LoadU(v, vias + stride);
        auto via2 = hn::LoadU(v, vias + 2 * stride);
        auto via3 = hn::LoadU(v, vias + 3 * stride);
        for (const std::size_t own : pivots) {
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
    return compared;
}

std::size_t wayCount(const Elimination& job) { return job.ways[0].costs == job.ways[1].costs ? 1 : 2; }

std::size_t ownPanels(const Elimination& job) { return padded(job.ownCount) / kLanes; }

/// Of a tile with `count` rows. Its first row has no flanks, and its last only the first.
void findGains(const float* tile, std::size_t stride, std::size_t count, FlankGains& gains) {
    // Finite stand-ins for "the flank cannot get there", and for "nor can this row", which outweighs it.
    constexpr float kNeeded = 1e30F;
    constexpr float kUseless = -1e35F;
    const Floats f;
    const auto gain = [&](std::size_t row, std::size_t flank) HWY_ATTR {
        auto most = hn::Set(f, kUseless);
        for (std::size_t column = 0; column < kLanes; column += hn::Lanes(f)) {
            const auto entry = hn::Mul(hn::LoadU(f, tile + row * stride + column), hn::Set(f, kTie));
            const auto other =
                flank == row ? hn::Set(f, kInfinity) : hn::LoadU(f, tile + flank * stride + column);
            most = hn::IfThenElse(hn::Lt(entry, hn::Set(f, kInfinity)), hn::Max(most, hn::Sub(other, entry)),
                                  most);
        }
        return std::min(hn::GetLane(hn::MaxOfLanes(f, most)), kNeeded);
    };
    gains.lower.fill(kUseless);
    gains.upper.fill(kUseless);
    for (std::size_t row = 0; row < count; ++row) {
        const bool isEnd = row == 0 || row + 1 == count;
        gains.lower[row] = gain(row, isEnd ? 0 : lowerFlank(row));
        gains.upper[row] = isEnd ? kNeeded : gain(row, upperFlank(row, count));
    }
}

/// Of a panel's own rows, in the tiles from `column` on. It stores them from the `tile`th on.
std::size_t findPanelGains(const Elimination& job, FrontMatrix matrix, std::size_t panel, std::size_t column,
                           std::size_t tile) {
    const std::size_t count = std::min(kLanes, job.ownCount - panel * kLanes);
    constexpr std::size_t kLikeComparisons = 5; // For each entry.
    const std::size_t compared = kLikeComparisons * count * (job.size - std::min(column, job.size));
    for (; column < job.size; column += kLanes, ++tile)
        findGains(matrix.costs + panel * kLanes * job.stride + column, job.stride, count,
                  matrix.gains[tile * ownPanels(job) + panel]);
    return compared;
}

/// The own cells of some panels that a tile needs, given the gains of its first legs and of the rest.
HWY_INLINE std::span<const std::uint32_t> choosePivots(const Elimination& job, const FlankGains* first,
                                                       const FlankGains* rest, std::size_t begin,
                                                       std::size_t end) {
    const Floats f;
    const Vias v;
    std::size_t count = 0;
    for (std::size_t panel = begin; panel < end; ++panel) {
        for (std::size_t lane = 0; lane < kLanes; lane += hn::Lanes(f)) {
            const auto beats = [&](const float* a, const float* b) HWY_ATTR {
                return hn::Gt(hn::Add(hn::LoadU(f, a + lane), hn::LoadU(f, b + lane)), hn::Zero(f));
            };
            const auto needed =
                hn::RebindMask(v, hn::And(beats(first[panel].lower.data(), rest[panel].lower.data()),
                                          beats(first[panel].upper.data(), rest[panel].upper.data())));
            hn::StoreU(hn::Compress(hn::Iota(v, static_cast<std::uint32_t>(panel * kLanes + lane)), needed),
                       v, job.pivots + count);
            count += hn::CountTrue(v, needed);
        }
    }
    return {job.pivots, count};
}

std::size_t eliminatePanel(const Elimination& job, std::size_t panel) {
    const std::size_t top = panel * kLanes;
    const std::size_t bottom = std::min(top + kLanes, job.size);
    const std::size_t panels = ownPanels(job);
    std::size_t compared = 0;
    const auto lowerThrough = [&](std::size_t way, std::size_t row, std::size_t column, std::size_t end,
                                  const auto& pivots) HWY_ATTR {
        compared += lowerRows(job, job.ways[way], {job.ways[1 - way].costs + row, 1, job.stride}, row, column,
                              end, pivots);
    };
    for (std::size_t way = 0; way < wayCount(job); ++way) {
        for (std::size_t column = top; column < job.size; column += kLanes) {
            const auto pivots =
                choosePivots(job, job.ways[1 - way].gains + panel * panels,
                             job.ways[way].gains + column / kLanes * panels, 0, std::min(panel, panels));
            for (std::size_t row = top; row < bottom; row += 4)
                lowerThrough(way, row, column, column + kLanes, pivots);
        }
    }
    if (panel >= panels)
        return compared;

    const auto lowerWithin = [&](std::size_t row, OwnRange pivots) HWY_ATTR {
        for (std::size_t way = 0; way < wayCount(job); ++way)
            lowerThrough(way, row, top, job.size, pivots);
    };
    for (std::size_t row = top; row < bottom; row += 4) {
        lowerWithin(row, {top, std::min(row, job.ownCount)});
        // Within the four, each row must be final before later ones use it. It leaves those up to
        // itself alone, because its entries for them are made infinite.
        for (std::size_t own = row; own < std::min(row + 3, job.ownCount); ++own) {
            for (const FrontMatrix& matrix : job.ways)
                std::fill_n(matrix.costs + own * job.stride + row, own - row + 1, kInfinity);
            lowerWithin(row, {own, own + 1});
        }
    }
    for (std::size_t way = 0; way < wayCount(job); ++way)
        compared += findPanelGains(job, job.ways[way], panel, top + kLanes, panel + 1);
    return compared;
}

/// The gains of the first legs from a panel's rows to the own cells of each later panel.
const FlankGains* findLegGains(const Elimination& job, FrontMatrix matrix, std::size_t panel) {
    FlankGains* gains = matrix.gains + job.stride / kLanes * ownPanels(job);
    std::array<float, kLanes * kLanes> turned;
    for (std::size_t later = panel + 1; later < ownPanels(job); ++later) {
        const float* tile = matrix.costs + (panel * job.stride + later) * kLanes;
        for (std::size_t i = 0; i < turned.size(); ++i)
            turned[i] = tile[i % kLanes * job.stride + i / kLanes];
        findGains(turned.data(), kLanes, std::min(kLanes, job.ownCount - later * kLanes), gains[later]);
    }
    return gains;
}

std::size_t closePanel(const Elimination& job, std::size_t panel) {
    const std::size_t own = job.ownCount;
    const std::size_t top = panel * kLanes;
    const std::size_t bottom = std::min(top + kLanes, own);
    std::size_t compared = 0;
    for (const FrontMatrix& matrix : std::span(job.ways).first(job.size > own ? wayCount(job) : 0)) {
        const auto lowerThrough = [&](std::size_t row, std::size_t column, std::size_t end,
                                      const auto& pivots) HWY_ATTR {
            compared += lowerRows(job, matrix, {matrix.costs + row * job.stride, job.stride, 1}, row, column,
                                  end, pivots);
        };
        const FlankGains* legs = findLegGains(job, matrix, panel);
        for (std::size_t tile = 0, column = own; column < job.size; ++tile, column += kLanes) {
            const auto pivots =
                choosePivots(job, legs, matrix.gains + tile * ownPanels(job), panel + 1, ownPanels(job));
            for (std::size_t row = top; row < bottom; row += 4)
                lowerThrough(row, column, column + kLanes, pivots);
        }
        for (std::size_t end = padded(bottom, 4); end > top; end -= 4) {
            const std::size_t row = end - 4;
            std::fill_n(matrix.costs + (row + 3) * job.stride + row, 4, kInfinity);
            lowerThrough(row, own, job.size, OwnRange{end, bottom});
            for (std::size_t pivot = std::min(end, own) - 1; pivot > row; --pivot)
                lowerThrough(row, own, job.size, OwnRange{pivot, pivot + 1});
        }
        if (panel > 0)
            compared += findPanelGains(job, matrix, panel, own, 0);
    }
    return compared;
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

void findRowMargins(const Subdomain& domain, Way way, const float* matrix, std::size_t stride,
                    std::size_t panel) {
    using Lanes = hn::Vec<Floats>;
    const std::size_t own = domain.ownCount;
    const auto rowAt = [&](std::size_t row) { return matrix + row * stride + own; };
    for (std::size_t row = panel * kLanes; row < std::min(own, (panel + 1) * kLanes); ++row) {
        const std::array rows{rowAt(lowerFlank(row)), rowAt(row), rowAt(upperFlank(row, own))};
        const auto find = [&](Margin margin, const auto& valueOf) HWY_ATTR {
            const bool flanked = row > 0 && row + 1 < own;
            return Tables(domain).margins(way, margin)[row] =
                       flanked ? mostAcross(rows, domain.boundary().size(), valueOf) : kInfinity;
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
HWY_EXPORT(addCliqueRow);
HWY_EXPORT(eliminatePanel);
HWY_EXPORT(closePanel);
HWY_EXPORT(findRowMargins);
// NOLINTEND(modernize-avoid-c-arrays)

void addClique(const Elimination& job, FrontMatrix matrix, std::size_t row, const CliqueRow& clique) {
    HWY_DYNAMIC_DISPATCH(addCliqueRow)(job, matrix, row, clique);
}

std::size_t eliminate(const Elimination& job, std::size_t panel) {
    return HWY_DYNAMIC_DISPATCH(eliminatePanel)(job, panel);
}

std::size_t closeOwnRows(const Elimination& job, std::size_t panel) {
    return HWY_DYNAMIC_DISPATCH(closePanel)(job, panel);
}

void findMargins(const Subdomain& domain, Way way, const float* matrix, std::size_t stride,
                 std::size_t panel) {
    HWY_DYNAMIC_DISPATCH(findRowMargins)(domain, way, matrix, stride, panel);
}

} // namespace navlib::detail
#endif
