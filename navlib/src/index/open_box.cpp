#include "index/open_box.h"

#include "index/row_kernels.h"

namespace navlib::detail {
namespace {

/// `GoalCosts` works out an open subdomain whole, so a larger one would slow the searches that it guides.
constexpr std::size_t kMostOpenCells = 4096;
/// It adds up steps in floats, whose rounding would tell over a longer side.
constexpr int kLongestOpenSide = 128;

Rect boxOf(Rect box, std::span<const CellKey> keys) {
    for (const CellKey key : keys)
        box = box.united(Rect::of(cellAt(key)));
    return box;
}

/// Whether the lattice has moves in this direction.
bool hasStep(const Graph& graph, Cell step) {
    return graph.lattice().isHex() ? step.x != step.y
                                   : graph.moveRule() == Moves::Eight || step.x * step.y == 0;
}

/// Whether every move within a box can be made, between cells of one cost.
bool isEvenBox(const Graph& graph, Rect box) {
    const auto isEvenFrom = [&](Cell from, Cell step) {
        const int across = step.x > 0 ? box.right() - 1 - from.x : from.x - box.x;
        const int down = box.bottom() - 1 - from.y;
        const int count = step.x == 0 ? down : step.y == 0 ? across : std::min(across, down);
        return !hasStep(graph, step) || graph.isEvenRun(from, from + Cell{step.x * count, step.y * count});
    };
    bool even = true;
    for (int y = box.y; even && y < box.bottom(); ++y) {
        even = isEvenFrom({box.x, y}, {1, 0}) && isEvenFrom({box.x, y}, {1, 1}) &&
               isEvenFrom({box.right() - 1, y}, {-1, 1});
    }
    for (int x = box.x; even && x < box.right(); ++x)
        even = isEvenFrom({x, box.y}, {0, 1}) && isEvenFrom({x, box.y}, {1, 1}) &&
               isEvenFrom({x, box.y}, {-1, 1});
    return even;
}

} // namespace

StepCosts::StepCosts(const Graph& graph, double costPerLength)
    : straight(static_cast<float>(costPerLength * graph.length(0))) {
    const auto extraFor = [&](Cell diagonal) {
        return static_cast<float>(costPerLength *
                                  (graph.lattice().openLength(graph.moveRule(), diagonal) - graph.length(0)));
    };
    falling = extraFor({1, 1});
    rising = extraFor({1, -1});
}

void findOpenBox(const Graph& graph, Subdomain& domain) {
    Rect box;
    for (std::size_t side = 0; side < 2 && !domain.isLeaf(); ++side) {
        if (!domain.children[side]->isOpen())
            return;
        box = box.united(domain.children[side]->openBox);
    }
    if (domain.depth == 0 || domain.directed || domain.cellCount() > kMostOpenCells)
        return;
    // A leaf's first and last cells are a rectangle's corners, which rules out most at once.
    if (const std::span own = domain.own();
        domain.isLeaf() &&
        (own.empty() || boxOf({}, std::array{own.front(), own.back()}).area() != own.size()))
        return;
    box = boxOf(box, domain.own());
    if (std::max(box.width, box.height) > kLongestOpenSide || box.area() != domain.cellCount() ||
        !isEvenBox(graph, boxOf(box, domain.boundary())))
        return;
    domain.openBox = box;
    domain.evenCost = graph.cost(graph.layout().idOf({box.x, box.y}));
}

// Its vias stay 0, since any cell of the subdomain leads an unpacker to it.
void fillOpenClique(const Graph& graph, const Subdomain& domain, Clique& clique) {
    const StepCosts steps(graph, domain.evenCost);
    const std::span boundary = domain.boundary();
    const std::size_t count = packedCount(boundary.size(), boundary.size());
    float* costs = clique.costs(Way::Forward);
    std::fill_n(costs, count + kLanes, kInfinity);
    std::fill_n(clique.vias(Way::Forward), count * domain.viaBytes(), std::byte{0});
    for (std::size_t row = 0; row < boundary.size(); ++row)
        lowerToOpenCosts(steps, boundary[row], boundary.subspan(row + 1),
                         costs + packedCount(boundary.size(), row));
}

// Steps can be made in any order here, so one sweep down the rows and one up them are enough.
void lowerAcrossOpenBox(const Graph& graph, const Subdomain& domain, float* costs) {
    const Rect box = domain.openBox;
    const Rect known = boxOf(box, domain.boundary());
    const auto rowAt = [&](int y) { return costs + graph.layout().idOf({0, y}); };
    const auto costOf = [&](int dx) {
        return static_cast<float>(domain.evenCost * graph.length(static_cast<unsigned>(dx != 0)));
    };
    for (const int sense : {1, -1}) {
        for (int i = 0; i < box.height; ++i) {
            const int y = sense > 0 ? box.y + i : box.bottom() - 1 - i;
            float* row = rowAt(y);
            for (int dx = -1; dx <= 1 && known.contains({box.x, y - sense}); ++dx) {
                const float* before = rowAt(y - sense);
                const float step = costOf(dx);
                const int end = hasStep(graph, {dx, -sense}) ? std::min(box.right(), known.right() - dx) : 0;
                for (int x = std::max(box.x, known.x - dx); x < end; ++x)
                    row[x] = std::min(row[x], before[x + dx] + step);
            }
            const float step = costOf(0);
            int x = sense > 0 ? box.x : box.right() - 1;
            float last = known.contains({x - sense, y}) ? row[x - sense] : kInfinity;
            for (int left = box.width; left > 0; --left, x += sense)
                row[x] = last = std::min(row[x], last + step);
        }
    }
}

} // namespace navlib::detail
