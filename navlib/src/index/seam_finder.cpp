#include "index/seam_finder.h"

namespace navlib::detail {
namespace {

// A raster byte.
constexpr std::uint8_t kWeight = Band::kMaxWeight;
constexpr std::uint8_t kJoinsSouthEast = 0x20;
constexpr std::uint8_t kJoinsSouthWest = 0x40;
constexpr std::uint8_t kSeen = 0x80;

constexpr std::uint8_t kSeamStart = kDirectionCount;

} // namespace

bool SeamFinder::find(const Graph& graph, const Runs& cells, const Band& band, int& bound,
                      std::vector<Cell>& seam) {
    layOut(graph, cells, band);
    int place = search(bound);
    if (place == 0)
        return false;
    for (seam.clear();; place -= offsets_[cameBy_[place]]) {
        seam.push_back({area_.x + place % area_.width, area_.y + place / area_.width});
        if (cameBy_[place] == kSeamStart)
            return true;
    }
}

void SeamFinder::layOut(const Graph& graph, const Runs& cells, const Band& band) {
    const auto width = static_cast<int>(band.weights.size());
    const Rect box = band.turned(cells.box());
    area_ = {band.low - 1, box.y - 2, width + 2, box.height + 4};
    std::ranges::transform(kSteps, offsets_.begin(),
                           [&](Cell step) { return placeOf(band.turned(step)) - placeOf({}); });
    raster_.assign(area_.area(), kSeen);
    for (int v = area_.y + 1; v < area_.bottom() - 1; ++v)
        std::fill_n(&raster_[placeOf({band.low, v})], width, 0);

    const Rect inside = band.turned(Rect{band.low, box.y, width, box.height});
    const int perCell = offsets_[static_cast<std::size_t>(Direction::East)];
    const int perWeight = band.level ? 0 : 1;
    for (const auto [first, length] : cells.all()) {
        const Rect run = Rect{first.x, first.y, length, 1}.intersected(inside);
        if (run.empty())
            continue;
        const Cell turned = band.turned(Cell{run.x, run.y});
        const CellId id = graph.layout().idOf({run.x, run.y});
        const std::uint8_t* weight = &band.weights[turned.x - band.low];
        std::uint8_t* byte = &raster_[placeOf(turned)];
        for (int i = 0; i < run.width; ++i, weight += perWeight, byte += perCell) {
            const unsigned joins = graph.joins(id + i);
            *byte = static_cast<std::uint8_t>(
                *weight | ((joins & maskOf(Direction::SouthEast)) != 0 ? kJoinsSouthEast : 0) |
                ((joins & maskOf(Direction::SouthWest)) != 0 ? kJoinsSouthWest : 0));
        }
    }
}

int SeamFinder::search(int& bound) {
    cameBy_.resize(raster_.size());
    for (std::vector<int>& bucket : buckets_)
        bucket.clear();
    // Weights lie on cells, so the first way to reach a cell is its cheapest.
    for (int place = area_.width + 1; place < 2 * area_.width - 1; ++place) {
        raster_[place] |= kSeen;
        cameBy_[place] = kSeamStart;
        buckets_[0].push_back(place);
    }
    std::uint8_t* const raster = raster_.data();
    std::uint8_t* const cameBy = cameBy_.data();
    const std::array offsets = offsets_;
    const int lastRow = (area_.height - 2) * area_.width;
    for (int cost = 0; cost < bound; ++cost) {
        std::vector<int>& bucket = buckets_[cost % buckets_.size()];
        while (!bucket.empty()) {
            const int place = bucket.back();
            bucket.pop_back();
            if (place >= lastRow) {
                bound = cost;
                return place;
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
    return 0;
}

} // namespace navlib::detail
