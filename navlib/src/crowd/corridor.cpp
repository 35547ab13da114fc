#include "crowd/corridor.h"

#include "crowd/crowd_state.h"

#include <hwy/cache_control.h>

namespace navlib::detail {
namespace {

constexpr int kMargin = 2;       // Cells that a window shows beside the route.
constexpr int kArea = 300;       // Of a window, with its rim.
constexpr int kLeastLead = 6;    // A window is moved on when it leads fewer steps ahead.
constexpr int kTolledSteps = 48; // Where an agent will be later than this says little about today's traffic.

} // namespace

void Corridor::countSteps(Traffic& traffic, int first, int last, int sign) const {
    for (int i = first; i < std::min(last, size_ - 1); ++i)
        traffic.addStep(steps_[i].to, steps_[i + 1].direction, sign);
}

void Corridor::count(Traffic& traffic, int sign) const {
    countSteps(traffic, cursor_, cursor_ + kTolledSteps, sign);
}

void Corridor::assign(std::span<const Step> steps, Traffic& traffic) {
    count(traffic, -1);
    size_ = static_cast<int>(std::min(steps.size(), steps_.size()));
    std::copy_n(steps.begin(), size_, steps_.begin());
    cursor_ = 0;
    close();
    count(traffic, 1);
}

bool Corridor::advance(const Layout& layout, CellId id, Traffic& traffic) {
    int reached = cursor_;
    if (const float cost = window_.costAt(layout.cellOf(id)); cost < kInfinity) {
        while (reached < exit_ && steps_[reached].to != id &&
               window_.costAt(layout.cellOf(steps_[reached + 1].to)) >= cost)
            ++reached;
    }
    if (reached + 1 < size_ && steps_[reached + 1].to == id)
        ++reached;
    if (reached > exit_)
        close();
    countSteps(traffic, cursor_, reached, -1);
    countSteps(traffic, cursor_ + kTolledSteps, reached + kTolledSteps, 1);
    return std::exchange(cursor_, reached) != reached;
}

void Corridor::prefetchAround(Cell cell) const {
    hwy::Prefetch(steps_.data() + cursor_);
    hwy::Prefetch(steps_.data() + std::min(cursor_ + kTolledSteps, size_));
    if (window_.box.contains(cell))
        hwy::Prefetch(&window_.costs[window_.placeOf(cell)]);
}

bool Corridor::serves(Cell cell) const {
    return !isOutdated_ && window_.costAt(cell) < kInfinity && (exitIsEnd_ || exit_ - cursor_ >= kLeastLead);
}

bool Corridor::open(const CrowdState& crowd, const Agent& agent) {
    close();
    isOutdated_ = false;
    const Layout& layout = crowd.map.layout();
    const Graph& graph = crowd.graphOf(agent);
    const Cell here = layout.cellOf(agent.cell);
    Rect box = Rect::of(here);
    Rect chosen;
    for (int i = cursor_; i < size_ && (i == cursor_ || steps_[i].isMove()); ++i) {
        box = box.united(Rect::of(layout.cellOf(steps_[i].to)));
        if (box.grown(kMargin + 1).area() > static_cast<std::size_t>(kArea))
            break;
        if (graph.fits(steps_[i].to) && !crowd.isBarred(agent, steps_[i].to)) {
            chosen = box;
            exit_ = i;
        }
    }
    if (chosen.empty())
        return false;
    exitIsEnd_ = exit_ + 1 == size_ || !steps_[exit_ + 1].isMove();
    window_.box = chosen.grown(kMargin + 1);
    fill(crowd, agent);
    if (window_.costAt(here) == kInfinity || (!exitIsEnd_ && steps_[exit_].to == agent.cell))
        close();
    return isOpen();
}

// Bellman-Ford with a queue, backward from the exit. In so small a box it beats a heap.
void Corridor::fill(const CrowdState& crowd, const Agent& agent) {
    constexpr float kRim = -1; // No cost is less, so the search needs no test of bounds.
    constexpr unsigned kRing = 512;
    static_assert(kRing > Window::kCapacity);
    const AgentKind& kind = crowd.kindOf(agent);
    const Graph& graph = kind.graph();
    const Layout& layout = graph.layout();
    auto& costs = window_.costs;
    const int width = window_.box.width;
    const int area = width * window_.box.height;
    std::fill_n(costs.begin(), area, kRim);
    for (int row = width; row < area - width; row += width)
        std::fill_n(&costs[row + 1], width - 2, kInfinity);
    std::array<int, kDirectionCount> strides{};
    for (unsigned d = 0; d < kDirectionCount; ++d)
        strides[d] = window_.strideOf(d);

    struct Entry {
        CellId id;
        int place;
    };
    std::array<Entry, kRing> queue;
    std::array<unsigned, Window::kCapacity> queued{};
    queue[0] = {steps_[exit_].to, window_.placeOf(layout.cellOf(steps_[exit_].to))};
    costs[queue[0].place] = 0;
    for (unsigned head = 0, tail = 1; head != tail; ++head) {
        const Entry entry = queue[head % kRing];
        queued[entry.place] = 0;
        if (crowd.isBarred(agent, entry.id)) {
            costs[entry.place] = kRim;
            continue;
        }
        const float onward = costs[entry.place];
        const Traffic::Tolls tolls = crowd.traffic.at(entry.id);
        std::array<float, kDirectionCount> offers = kind.moveCosts(entry.id, Way::Backward);
        for (unsigned side = 0; side < kDirectionCount; ++side)
            offers[side] = onward + offers[side] * Traffic::nearFactor(tolls[side]);
        // Without branches, which would be mispredicted half of the time.
        const unsigned improved =
            directionsWhere([&](unsigned side) { return offers[side] < costs[entry.place + strides[side]]; });
        forEachDirection(improved & graph.moves(entry.id, Way::Backward), [&](unsigned side) {
            const Entry from{layout.neighbour(entry.id, side), entry.place + strides[side]};
            costs[from.place] = offers[side];
            queue[tail % kRing] = from;
            tail += 1 - std::exchange(queued[from.place], 1U);
        });
    }
    std::replace(costs.begin(), costs.begin() + area, kRim, kInfinity);
}

} // namespace navlib::detail
