#include "index/seam_finder.h"

namespace navlib::detail {
namespace {

// A raster byte. A seam may step diagonally only where no move would cross that step.
constexpr std::uint8_t kWeight = Strip::kMaxWeight;
constexpr std::uint8_t kJoinsAhead = 0x20;  ///< A move joins the cell to the one at u + 1, v + 1.
constexpr std::uint8_t kJoinsBehind = 0x40; ///< Likewise at u - 1, v + 1.
constexpr std::uint8_t kTried = 0x80;

/// A flag that is shifted this far outweighs any seam.
constexpr int kBarShift = 23;
constexpr int kNoSeam = kJoinsAhead << kBarShift;

/// In a smaller subdomain, doubling back gains next to nothing.
constexpr std::size_t kLeastCellsToWind = 8000;
constexpr int kPixelsAtOnce = 8000;

} // namespace

Steps SeamFinder::find(const Graph& graph, const Runs& cells, const Strip& strip, int& bound,
                       std::vector<Cell>& seam) {
    const Rect box = strip.turned(cells.box());
    area_ = Rect{strip.low, box.y, static_cast<int>(strip.weights.size()), box.height}.grown(1);
    raster_ = rasterMemory_.reuseFor<std::uint8_t>(area_.area());
    costs_ = costMemory_.reuseFor<int>(area_.area());
    for (std::size_t first = 0; first < area_.area(); first += kPixelsAtOnce) {
        const std::size_t count = std::min<std::size_t>(kPixelsAtOnce, area_.area() - first);
        std::fill_n(raster_ + first, count, 0);
        std::fill_n(costs_ + first, count, kNoSeam);
        co_yield effortOf(count, 0.5);
    }
    std::fill_n(costs_ + 1, strip.weights.size(), 0);
    constexpr std::size_t kRunsAtOnce = 32;
    for (auto runs = cells.all(); !runs.empty();) {
        const std::size_t count = std::min(kRunsAtOnce, runs.size());
        layOut(graph, runs.first(count), strip);
        runs = runs.subspan(count);
        co_yield effortOf(count * cells.cellCount() / cells.all().size(), 2);
    }
    co_await sweep(1);
    const bool winds = cells.cellCount() >= kLeastCellsToWind &&
                       4 * costs_[cheapestEnd()] < box.height * std::ranges::min(strip.weights);
    for (int before = kNoSeam; winds && costs_[cheapestEnd()] < before;) {
        before = costs_[cheapestEnd()];
        co_await sweep(-1);
        co_await sweep(1);
    }
    if (const int end = cheapestEnd(); costs_[end] < bound) {
        bound = costs_[end];
        co_await traceFrom(end, winds, seam);
    }
}

void SeamFinder::layOut(const Graph& graph, std::span<const Runs::Run> runs, const Strip& strip) {
    const Rect inside = strip.turned(area_.grown(-1));
    const int perCell = strip.horizontal ? area_.width : 1;
    const int perWeight = strip.horizontal ? 0 : 1;
    const unsigned behind = maskOf(strip.horizontal ? Direction::NorthEast : Direction::SouthWest);
    for (const auto [first, length] : runs) {
        const Rect run = Rect{first.x, first.y, length, 1}.intersected(inside);
        if (run.empty())
            continue;
        const Cell turned = strip.turned(Cell{run.x, run.y});
        const CellId id = graph.layout().idOf({run.x, run.y});
        const std::uint8_t* weight = &strip.weights[turned.x - strip.low];
        std::uint8_t* byte = &raster_[pixelOf(turned)];
        graph.forEachJoins(id, static_cast<std::size_t>(run.width), [&](unsigned joins) {
            *byte = static_cast<std::uint8_t>(
                *weight | ((joins & maskOf(Direction::SouthEast)) != 0 ? kJoinsAhead : 0) |
                ((joins & behind) != 0 ? kJoinsBehind : 0));
            weight += perWeight;
            byte += perCell;
        });
    }
}

Steps SeamFinder::sweep(int sense) {
    const int rows = area_.height - 2;
    const int rowsAtOnce = 1 + kPixelsAtOnce / area_.width;
    for (int first = 0; first < rows; first += rowsAtOnce) {
        const int end = std::min(rows, first + rowsAtOnce);
        for (int i = first; i < end; ++i)
            lowerRow(sense > 0 ? 1 + i : rows - i, sense);
        co_yield Effort{2} * (end - first) * area_.width;
    }
}

void SeamFinder::lowerRow(int row, int sense) {
    const std::ptrdiff_t width = area_.width;
    int* __restrict costs = &costs_[row * width];
    const int* __restrict before = costs - sense * width;
    const std::uint8_t* __restrict bytes = &raster_[row * width];
    // What bars a step from the left, and from the right.
    const std::uint8_t* __restrict left = sense > 0 ? bytes - width : bytes - 1;
    const std::uint8_t* __restrict right = sense > 0 ? bytes - width : bytes + 1;
    const int leftFlag = sense > 0 ? kJoinsBehind : kJoinsAhead;
    const int rightFlag = sense > 0 ? kJoinsAhead : kJoinsBehind;
    for (std::ptrdiff_t u = 1; u < width - 1; ++u) {
        const int aslant = std::min(before[u - 1] + ((left[u] & leftFlag) << kBarShift),
                                    before[u + 1] + ((right[u] & rightFlag) << kBarShift));
        costs[u] = std::min(costs[u], std::min(before[u], aslant) + (bytes[u] & kWeight));
    }
    // Both ways along the row at once, since each step waits for the one before.
    int rightward = kNoSeam;
    int leftward = kNoSeam;
    for (std::ptrdiff_t u = 1, back = width - 2; back > 0; ++u, --back) {
        costs[u] = rightward = std::min(costs[u], rightward + (bytes[u] & kWeight));
        costs[back] = leftward = std::min(costs[back], leftward + (bytes[back] & kWeight));
    }
}

int SeamFinder::cheapestEnd() const {
    const int* const end = costs_ + area_.area() - area_.width;
    return static_cast<int>(std::min_element(end - area_.width, end) - costs_);
}

bool SeamFinder::stepBack(std::span<const Cell> steps) {
    const int here = trail_.back();
    raster_[here] |= kTried;
    for (const Cell& step : steps) {
        const int from = here + step.y * area_.width + step.x;
        const int slope = step.x * step.y;
        if (costs_[from] + (raster_[here] & kWeight) <= costs_[here] && (raster_[from] & kTried) == 0 &&
            (slope == 0 ||
             (raster_[std::min(here, from) + slope] & (slope > 0 ? kJoinsBehind : kJoinsAhead)) == 0)) {
            trail_.push_back(from);
            return true;
        }
    }
    return false;
}

// Across walls, many neighbours tie, and some of them are dead ends. So this is a depth-first search.
Steps SeamFinder::traceFrom(int pixel, bool mayGoDown, std::vector<Cell>& seam) {
    static constexpr std::array<Cell, kDirectionCount> kUpwardFirst{
        {{0, -1}, {-1, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {1, 1}, {0, 1}}};
    const int width = area_.width;
    trail_.assign(1, pixel + width);
    for (trail_.push_back(pixel); trail_.back() >= width;) {
        std::size_t tried = 0;
        for (; tried < 1000 && trail_.back() >= width; ++tried) {
            if (!stepBack(std::span(kUpwardFirst).first(mayGoDown ? kDirectionCount : 5)))
                trail_.pop_back();
        }
        co_yield effortOf(tried, 10);
    }
    const Layout pixels(width, area_.height);
    seam.resize(trail_.size());
    std::ranges::transform(trail_, seam.begin(), [&](int each) {
        return Cell{area_.x, area_.y} + pixels.cellOf(static_cast<CellId>(each));
    });
}

} // namespace navlib::detail
