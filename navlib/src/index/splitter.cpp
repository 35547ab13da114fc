#include "index/splitter.h"

#include <cmath>

namespace navlib::detail {
namespace {

constexpr int kBorder = 2; // A diagonal step can change u by 2.
/// For each side. Up to this share, any 21 cells can be split along x or along y.
constexpr double kLeastShare = 0.2;
constexpr std::size_t kTryDiagonalsFrom = 2000; // Cells. Below, they take time and gain nothing.

// A raster byte.
constexpr std::uint8_t kWeight = 0x1F;
constexpr std::uint8_t kJoinsSouthEast = 0x20;
constexpr std::uint8_t kJoinsSouthWest = 0x40;
constexpr std::uint8_t kSeen = 0x80;

constexpr std::uint8_t kSeamStart = 8;

int dot(Cell a, Cell b) { return a.x * b.x + a.y * b.y; }

} // namespace

int Splitter::Band::offsetOf(Cell step) const { return dot(step, axes.v) * width + dot(step, axes.u); }

int Splitter::Band::placeOf(Cell cell) const { return offsetOf(cell) - top * width - low + kBorder; }

Split Splitter::split(const Graph& graph, std::span<const Spot> cells) {
    constexpr std::array<Axes, 4> kAxes{
        {{{1, 0}, {0, 1}}, {{0, 1}, {1, 0}}, {{1, 1}, {0, 1}}, {{1, -1}, {0, 1}}}};
    Band best;
    int bestCost = std::numeric_limits<int>::max();
    for (const Axes axes : std::span(kAxes).first(cells.size() >= kTryDiagonalsFrom ? 4 : 2)) {
        Band band{axes};
        if (const int cost = bestCost > 0 && layOut(graph, cells, band) ? findSeam(band, bestCost) : -1;
            cost >= 0) {
            bestCost = cost;
            best = band;
            std::swap(seam_, bestSeam_);
        }
    }
    return divide(cells, best, bestSeam_);
}

bool Splitter::layOut(const Graph& graph, std::span<const Spot> cells, Band& band) {
    const auto uOf = [axis = band.axes.u](Spot spot) { return dot(cellAt(spot), axis); };
    const auto [least, most] = std::ranges::minmax(cells, {}, uOf);
    const int first = uOf(least);
    counts_.assign(static_cast<std::size_t>(uOf(most) - first) + 1, 0);
    for (const Spot spot : cells)
        ++counts_[uOf(spot) - first];

    // A cell weighs more the farther it is from the middle, so an uneven split must be that much smaller.
    weights_.clear();
    const auto total = static_cast<double>(cells.size());
    double below = 0;
    for (int i = 0; i < std::ssize(counts_); below += counts_[i++]) {
        if (below < kLeastShare * total || total - below - counts_[i] < kLeastShare * total)
            continue;
        band.low = weights_.empty() ? first + i : band.low;
        band.high = first + i;
        const double share = (below + counts_[i] / 2.0) / total;
        const bool isMiddle = below <= total / 2 && total / 2 < below + counts_[i];
        weights_.push_back(
            static_cast<std::uint8_t>(std::ceil(4.8 / (share * (1 - share))) - (isMiddle ? 1 : 0)));
    }
    if (std::ssize(weights_) < std::abs(band.axes.u.x) + std::abs(band.axes.u.y))
        return false;

    const auto isNear = [&](Spot spot) { return uOf(spot) >= band.low - 1 && uOf(spot) <= band.high + 1; };
    int top = kMaxSide;
    int bottom = 0;
    for (const Spot spot : cells) {
        const int v = dot(cellAt(spot), band.axes.v);
        top = std::min(top, isNear(spot) ? v : kMaxSide);
        bottom = std::max(bottom, isNear(spot) ? v : 0);
    }
    band.top = std::min(top, bottom) - kBorder;
    band.height = bottom + kBorder + 1 - band.top;
    band.width = band.high - band.low + 1 + 2 * kBorder;

    raster_.assign(Rect{0, 0, band.width, band.height}.area(), kSeen);
    for (int row = 1; row < band.height - 1; ++row)
        std::fill_n(&raster_[row * band.width + kBorder], weights_.size(), 0);
    weights_.insert(weights_.begin(), kSeen);
    weights_.push_back(kSeen);
    for (const Spot spot : cells) {
        if (!isNear(spot))
            continue;
        const unsigned joins = graph.joins(graph.layout().idOf(cellAt(spot)));
        raster_[band.placeOf(cellAt(spot))] =
            static_cast<std::uint8_t>(weights_[uOf(spot) - band.low + 1] |
                                      ((joins & maskOf(Direction::SouthEast)) != 0 ? kJoinsSouthEast : 0) |
                                      ((joins & maskOf(Direction::SouthWest)) != 0 ? kJoinsSouthWest : 0));
    }
    return true;
}

int Splitter::findSeam(const Band& band, int bound) {
    std::array<int, kDirectionCount> offsets{};
    std::ranges::transform(kSteps, offsets.begin(), [&](Cell step) { return band.offsetOf(step); });
    cameBy_.resize(raster_.size());
    for (std::vector<int>& bucket : buckets_)
        bucket.clear();
    // Weights lie on cells, so the first way to reach a cell is its cheapest.
    for (int place = band.width + kBorder; place < 2 * band.width - kBorder; ++place) {
        raster_[place] |= kSeen;
        cameBy_[place] = kSeamStart;
        buckets_[0].push_back(place);
    }
    std::uint8_t* const raster = raster_.data();
    std::uint8_t* const cameBy = cameBy_.data();
    const int lastRow = (band.height - 2) * band.width;
    for (int cost = 0; cost < bound; ++cost) {
        std::vector<int>& bucket = buckets_[cost % buckets_.size()];
        while (!bucket.empty()) {
            int place = bucket.back();
            bucket.pop_back();
            if (place >= lastRow) {
                for (seam_.assign(1, place); cameBy[place] != kSeamStart; seam_.push_back(place))
                    place -= offsets[cameBy[place]];
                return cost;
            }
            const auto around = [&](Direction d) -> unsigned {
                return raster[place + offsets[static_cast<std::size_t>(d)]];
            };
            unsigned closed = 0;
            for (unsigned d = 0; d < kDirectionCount; ++d)
                closed |= around(static_cast<Direction>(d)) >> 7 << d;
            // A seam may step diagonally only where no move would cross that step.
            const auto crossed = [&](Direction step, Direction beside, std::uint8_t joins) {
                return (around(beside) & joins) != 0 ? maskOf(step) : 0U;
            };
            closed |= crossed(Direction::SouthEast, Direction::East, kJoinsSouthWest) |
                      crossed(Direction::SouthWest, Direction::West, kJoinsSouthEast) |
                      crossed(Direction::NorthEast, Direction::North, kJoinsSouthEast) |
                      crossed(Direction::NorthWest, Direction::North, kJoinsSouthWest);
            forEachDirection(~closed & 0xFF, [&](unsigned d) {
                const int next = place + offsets[d];
                buckets_[(cost + (raster[next] & kWeight)) % buckets_.size()].push_back(next);
                raster[next] |= kSeen;
                cameBy[next] = static_cast<std::uint8_t>(d);
            });
        }
    }
    return -1;
}

Split Splitter::divide(std::span<const Spot> cells, const Band& band, std::span<const int> seam) {
    // A cell's side is the parity of the places before it where the seam leaves its row for the next.
    constexpr std::uint8_t kOnSeam = 2;
    raster_.assign(Rect{0, 0, band.width, band.height}.area(), 0);
    for (std::size_t i = 0; i < seam.size(); ++i) {
        raster_[seam[i]] |= kOnSeam;
        if (i > 0 && seam[i] / band.width != seam[i - 1] / band.width)
            raster_[std::min(seam[i], seam[i - 1])] ^= 1;
    }
    for (int row = 0; row < band.height; ++row) {
        std::uint8_t parity = 0;
        for (std::uint8_t& mark :
             std::span(raster_).subspan(Rect{0, 0, band.width, row}.area(), band.width)) {
            parity ^= mark & 1;
            mark = (mark & kOnSeam) != 0 ? kOnSeam : parity;
        }
    }
    const auto partOf = [&](Spot spot) -> std::size_t {
        const int u = dot(cellAt(spot), band.axes.u);
        return u < band.low ? 0 : u > band.high ? 1 : raster_[band.placeOf(cellAt(spot))];
    };
    std::array<std::size_t, 3> sizes{};
    for (const Spot spot : cells)
        ++sizes[partOf(spot)];
    Split split{std::vector<Spot>(sizes[kOnSeam]),
                {std::vector<Spot>(sizes[0]), std::vector<Spot>(sizes[1])}};
    std::array<Spot*, 3> ends{split.sides[0].data(), split.sides[1].data(), split.separator.data()};
    for (const Spot spot : cells)
        *ends[partOf(spot)]++ = spot;
    return split;
}

} // namespace navlib::detail
