#include "index/seam_finder.h"

namespace navlib::detail {
namespace {

// A raster byte.
constexpr std::uint8_t kWeight = Strip::kMaxWeight;
constexpr std::uint8_t kJoinsSouthEast = 0x20;
constexpr std::uint8_t kJoinsSouthWest = 0x40;
constexpr std::uint8_t kSeen = 0x80;

constexpr std::uint8_t kSeamStart = kDirectionCount;

} // namespace

Steps SeamFinder::find(const Graph& graph, const Runs& cells, const Strip& strip, int& bound,
                       std::vector<Cell>& seam) {
    constexpr std::size_t kRunsAtOnce = 32;
    clear(cells, strip);
    for (auto runs = cells.all(); !runs.empty();) {
        const std::size_t count = std::min(kRunsAtOnce, runs.size());
        layOut(graph, runs.first(count), strip);
        runs = runs.subspan(count);
        co_yield effortOf(count * cells.cellCount() / cells.all().size(), 2);
    }
    int pixel = 0;
    for (int cost = 0; cost < bound;) {
        Effort spent = 0;
        for (; spent < 20 * kMicrosecond && cost < bound;
             cost += buckets_[cost % buckets_.size()].empty() ? 1 : 0) {
            pixel = search(cost, spent);
            bound = pixel != 0 ? cost : bound;
        }
        co_yield spent;
    }
    if (pixel == 0)
        co_return;
    for (seam.clear();; pixel -= offsets_[cameBy_[pixel]]) {
        seam.push_back({area_.x + pixel % area_.width, area_.y + pixel / area_.width});
        if (cameBy_[pixel] == kSeamStart)
            break;
    }
}

void SeamFinder::clear(const Runs& cells, const Strip& strip) {
    const auto width = static_cast<int>(strip.weights.size());
    const Rect box = strip.turned(cells.box());
    area_ = {strip.low - 1, box.y - 2, width + 2, box.height + 4};
    std::ranges::transform(kSteps, offsets_.begin(),
                           [&](Cell step) { return pixelOf(strip.turned(step)) - pixelOf({}); });
    raster_.assign(area_.area(), kSeen);
    for (int v = area_.y + 1; v < area_.bottom() - 1; ++v)
        std::fill_n(&raster_[pixelOf({strip.low, v})], width, 0);
    cameBy_.resize(raster_.size());
    for (std::vector<int>& bucket : buckets_)
        bucket.clear();
    // Weights lie on cells, so the first way to reach a cell is its cheapest.
    for (int pixel = area_.width + 1; pixel < 2 * area_.width - 1; ++pixel) {
        raster_[pixel] |= kSeen;
        cameBy_[pixel] = kSeamStart;
        buckets_[0].push_back(pixel);
    }
}

void SeamFinder::layOut(const Graph& graph, std::span<const Runs::Run> runs, const Strip& strip) {
    const Rect inside = strip.turned(Rect{strip.low, area_.y, area_.width - 2, area_.height});
    const int perCell = offsets_[static_cast<std::size_t>(Direction::East)];
    const int perWeight = strip.horizontal ? 0 : 1;
    for (const auto [first, length] : runs) {
        const Rect run = Rect{first.x, first.y, length, 1}.intersected(inside);
        if (run.empty())
            continue;
        const Cell turned = strip.turned(Cell{run.x, run.y});
        const CellId id = graph.layout().idOf({run.x, run.y});
        const std::uint8_t* weight = &strip.weights[turned.x - strip.low];
        std::uint8_t* byte = &raster_[pixelOf(turned)];
        for (int i = 0; i < run.width; ++i, weight += perWeight, byte += perCell) {
            const unsigned joins = graph.joins(id + i);
            *byte = static_cast<std::uint8_t>(
                *weight | ((joins & maskOf(Direction::SouthEast)) != 0 ? kJoinsSouthEast : 0) |
                ((joins & maskOf(Direction::SouthWest)) != 0 ? kJoinsSouthWest : 0));
        }
    }
}

int SeamFinder::search(int cost, Effort& spent) {
    std::uint8_t* const raster = raster_.data();
    std::uint8_t* const cameBy = cameBy_.data();
    const std::array offsets = offsets_;
    const int lastRow = (area_.height - 2) * area_.width;
    std::vector<int>& bucket = buckets_[cost % buckets_.size()];
    for (int count = 0; count < 1000 && !bucket.empty(); ++count) {
        spent += 16;
        const int pixel = bucket.back();
        bucket.pop_back();
        if (pixel >= lastRow)
            return pixel;
        const auto around = [&](Direction d) -> unsigned {
            return raster[pixel + offsets[static_cast<std::size_t>(d)]];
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
            const int next = pixel + offsets[d];
            buckets_[(cost + (raster[next] & kWeight)) % buckets_.size()].push_back(next);
            raster[next] |= kSeen;
            cameBy[next] = static_cast<std::uint8_t>(d);
        });
    }
    return 0;
}

} // namespace navlib::detail
