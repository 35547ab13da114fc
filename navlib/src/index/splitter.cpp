#include "index/splitter.h"

#include <cmath>

namespace navlib::detail {
namespace {

/// For each side. Up to this share, any 21 cells can be split along x or along y.
constexpr double kLeastShare = 0.2;
/// A band spans at most this many places for each cell, or a thin ring would take as long as a disc.
constexpr std::size_t kMostPlacesPerCell = 8;

} // namespace

Split Splitter::split(const Graph& graph, const Runs& cells) {
    const Rect box = cells.box();
    const bool isTall = box.height > box.width;
    bool bestIsLevel = isTall;
    seam_.clear();
    if (cells.cellCount() == box.area()) {
        band_.level = isTall;
        const Rect turned = band_.turned(box);
        for (int v = turned.y; v <= turned.bottom(); ++v)
            seam_.push_back({turned.x + turned.width / 2, v});
    } else {
        // The likelier way goes first, so that its cost cuts the other's search short.
        int bestCost = std::numeric_limits<int>::max();
        for (const bool level : {isTall, !isTall}) {
            band_.level = level;
            if (bestCost > 0 && chooseBand(cells, band_) &&
                finder_.find(graph, cells, band_, bestCost, seam_))
                bestIsLevel = level;
        }
    }
    band_.level = bestIsLevel;
    return divide(cells, band_);
}

bool Splitter::chooseBand(const Runs& cells, Band& band) {
    const Rect box = band.turned(cells.box());
    counts_.assign(static_cast<std::size_t>(box.width) + 1, 0);
    for (const auto [first, length] : cells.all()) {
        const Rect run = band.turned(Rect{first.x, first.y, length, 1});
        counts_[run.x - box.x] += run.height;
        counts_[run.right() - box.x] -= run.height;
    }
    std::partial_sum(counts_.begin(), counts_.end(), counts_.begin());

    const auto total = static_cast<double>(cells.cellCount());
    int middle = 0;
    for (double upTo = counts_[0]; upTo <= total / 2;)
        upTo += counts_[++middle];
    const int reach = 1 + static_cast<int>(kMostPlacesPerCell * cells.cellCount() / box.height / 2);
    band.weights.clear();
    double below = 0;
    for (int i = 0; i < box.width; below += counts_[i++]) {
        if (below < kLeastShare * total || total - below - counts_[i] < kLeastShare * total ||
            std::abs(i - middle) > reach)
            continue;
        band.low = band.weights.empty() ? box.x + i : band.low;
        // A cell weighs more the farther it is from the middle, so an uneven split must be that much smaller.
        const double share = (below + counts_[i] / 2.0) / total;
        band.weights.push_back(
            static_cast<std::uint8_t>(std::ceil(4.8 / (share * (1 - share))) - (i == middle ? 1 : 0)));
    }
    return !band.weights.empty();
}

Split Splitter::divide(const Runs& cells, const Band& band) {
    // A cell's side is the parity of the places before it where the seam leaves its v for the next.
    const Rect box = band.turned(cells.box());
    crossings_.clear();
    seamSpots_.clear();
    for (std::size_t i = 0; i < seam_.size(); ++i) {
        if (box.contains(seam_[i]))
            seamSpots_.push_back(spotOf(band.turned(seam_[i])));
        if (i > 0 && seam_[i].y != seam_[i - 1].y)
            crossings_.push_back(seam_[i].y < seam_[i - 1].y ? seam_[i] : seam_[i - 1]);
    }
    std::ranges::sort(seamSpots_);
    std::ranges::sort(crossings_, {}, &Cell::y);
    const auto sideOf = [&](Cell cell) {
        const Cell turned = band.turned(cell);
        return std::ranges::count_if(std::ranges::equal_range(crossings_, turned.y, {}, &Cell::y),
                                     [&](Cell crossing) { return crossing.x < turned.x; }) %
               2;
    };

    Split split;
    auto cut = seamSpots_.begin();
    for (const Runs::Run run : cells.all()) {
        Cell first = run.first;
        const int end = first.x + run.length;
        const auto addUpTo = [&](int x) {
            if (x > first.x)
                split.sides[sideOf(first)].add({first, x - first.x});
            first.x = x + 1;
        };
        for (; cut != seamSpots_.end() && *cut < spotOf({end, first.y}); ++cut) {
            if (*cut >= spotOf(first)) {
                addUpTo(cellAt(*cut).x);
                split.separator.push_back(*cut);
            }
        }
        addUpTo(end);
    }
    return split;
}

} // namespace navlib::detail
