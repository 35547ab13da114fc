#include "index/splitter.h"

#include <cmath>

namespace navlib::detail {
namespace {

/// For each side. Up to this share, any 21 cells can be split along x or along y.
constexpr double kLeastShare = 0.2;
/// A strip spans at most this many pixels for each cell, or a thin ring would take as long as a disc.
constexpr std::size_t kMostPixelsPerCell = 8;
constexpr std::size_t kMostOblongCells = 8000;

} // namespace

Steps Splitter::split(const Graph& graph, const Runs& cells, Split& split) {
    const Rect box = cells.box();
    const bool isTall = box.height > box.width;
    bool bestIsHorizontal = isTall;
    seam_.clear();
    if (cells.cellCount() == box.area()) {
        strip_.horizontal = isTall;
        const Rect turned = strip_.turned(box);
        for (int v = turned.bottom(); v >= turned.y; --v)
            seam_.push_back({turned.x + turned.width / 2, v});
    } else {
        // A seam along an oblong is seldom the smaller, so a small subdomain spares that search.
        const bool isSmallOblong = cells.cellCount() < kMostOblongCells &&
                                   3 * std::max(box.width, box.height) > 4 * std::min(box.width, box.height);
        int bestCost = std::numeric_limits<int>::max();
        for (int attempt = 0; attempt < 2 && bestCost > 0 && (seam_.empty() || !isSmallOblong); ++attempt) {
            strip_.horizontal = isTall == (attempt == 0);
            const int before = bestCost;
            if (chooseStrip(cells, strip_))
                co_await finder_.find(graph, cells, strip_, bestCost, seam_);
            bestIsHorizontal = bestCost < before ? strip_.horizontal : bestIsHorizontal;
        }
    }
    strip_.horizontal = bestIsHorizontal;
    split = divide(cells, strip_);
    co_yield 2000 + effortOf(cells.all().size(), 60);
}

bool Splitter::chooseStrip(const Runs& cells, Strip& strip) {
    const Rect box = strip.turned(cells.box());
    counts_.assign(static_cast<std::size_t>(box.width) + 1, 0);
    for (const auto [first, length] : cells.all()) {
        const Rect run = strip.turned(Rect{first.x, first.y, length, 1});
        counts_[run.x - box.x] += run.height;
        counts_[run.right() - box.x] -= run.height;
    }
    std::partial_sum(counts_.begin(), counts_.end(), counts_.begin());

    const auto total = static_cast<double>(cells.cellCount());
    int middle = 0;
    for (double upTo = counts_[0]; upTo <= total / 2;)
        upTo += counts_[++middle];
    const int reach = 1 + static_cast<int>(kMostPixelsPerCell * cells.cellCount() / box.height / 2);
    strip.weights.clear();
    double below = 0;
    for (int i = 0; i < box.width; below += counts_[i++]) {
        if (below < kLeastShare * total || total - below - counts_[i] < kLeastShare * total ||
            std::abs(i - middle) > reach)
            continue;
        strip.low = strip.weights.empty() ? box.x + i : strip.low;
        // A cell weighs more the farther it is from the middle, so an uneven split must be that much smaller.
        const double share = (below + counts_[i] / 2.0) / total;
        const double balance = 4 * share * (1 - share);
        strip.weights.push_back(static_cast<std::uint8_t>(std::ceil(14.5 / (balance * std::sqrt(balance))) -
                                                          (i == middle ? 1 : 0)));
    }
    return !strip.weights.empty();
}

Split Splitter::divide(const Runs& cells, const Strip& strip) {
    // A *step* is where the seam passes from one v to the next. An odd number of steps at a cell's v and a
    // lower u puts it on the far side.
    const Rect box = strip.turned(cells.box());
    steps_.clear();
    seamKeys_.clear();
    for (std::size_t i = 0; i < seam_.size(); ++i) {
        if (box.contains(seam_[i]))
            seamKeys_.push_back(keyOf(strip.turned(seam_[i])));
        if (i > 0 && seam_[i].y != seam_[i - 1].y)
            steps_.push_back(seam_[i].y < seam_[i - 1].y ? seam_[i] : seam_[i - 1]);
    }
    std::ranges::sort(seamKeys_);
    if (!std::ranges::is_sorted(steps_, std::greater(), &Cell::y))
        std::ranges::sort(steps_, std::greater(), &Cell::y);
    firstSteps_.clear();
    for (int v = box.bottom() - 1, step = 0; v >= box.y - 1; --v) {
        while (std::cmp_less(step, steps_.size()) && steps_[step].y > v)
            ++step;
        firstSteps_.push_back(step);
    }
    const auto sideOf = [&](const Cell& cell) {
        const Cell turned = strip.turned(cell);
        const int* first = &firstSteps_[box.bottom() - 1 - turned.y];
        return std::count_if(steps_.begin() + first[0], steps_.begin() + first[1],
                             [&](const Cell& step) { return step.x < turned.x; }) %
               2;
    };

    Split split;
    split.separator.reserve(seamKeys_.size());
    for (Runs& side : split.sides)
        side.reserve(cells.all().size());
    auto cut = seamKeys_.begin();
    for (const Runs::Run run : cells.all()) {
        Cell first = run.first;
        const int end = first.x + run.length;
        const auto addUpTo = [&](int x) {
            if (x > first.x)
                split.sides[sideOf(first)].add({first, x - first.x});
            first.x = x + 1;
        };
        for (; cut != seamKeys_.end() && *cut < keyOf({end, first.y}); ++cut) {
            if (*cut >= keyOf(first)) {
                addUpTo(cellAt(*cut).x);
                split.separator.push_back(*cut);
            }
        }
        addUpTo(end);
    }
    return split;
}

} // namespace navlib::detail
