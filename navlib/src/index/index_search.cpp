#include "index/index_search.h"

#include "index/prefetch.h"

namespace navlib::detail {

double IndexSearch::find(const Index& index, Cell start, Cell goal, double bound) {
    // Both ends' cache misses overlap.
    for (const Subdomain* owner : {index.dissection().ownerOf(start), index.dissection().ownerOf(goal)})
        prefetch(reinterpret_cast<const std::byte*>(owner), 64);
    forward_.begin(index, {&start, 1}, Way::Forward, localSearch_);
    backward_.begin(index, {&goal, 1}, Way::Backward, localSearch_);
    best_ = static_cast<float>(bound);
    within_ = nullptr;
    const Graph& graph = index.graph();
    const Embedding& embedding = graph.embedding();
    RowFilter filter{.leastSteps = index.leastSteps(),
                     .floorPitch = embedding.floorCount() > 1 ? static_cast<float>(embedding.pitch()) : 0};
    const auto toward = [&](const Climb& other, float leastRest) {
        filter.bound = toBeat();
        filter.leastRest = leastRest;
        filter.otherEnd = embedding.onFloor(other.cell(), 0);
        return filter;
    };
    const Subdomain* top = &index.dissection().commonAncestor(forward_.domain(), backward_.domain());
    if (!top->hasRows()) {
        if (const auto cost = static_cast<float>(localSearch_.find(index, *top, start, goal)); cost < best_) {
            best_ = cost;
            within_ = top;
        }
        top = index.dissection().parentOf(*top);
    }
    // The ends take turns, so that one works while the other's rows are fetched.
    const auto prepare = [&](Climb& climb, const Climb& other) {
        if (&climb.domain() != top)
            climb.prepare(toward(other, 0));
    };
    const auto advance = [&](Climb& climb, const Climb& other) {
        if (&climb.domain() != top)
            climb.ascend();
        prepare(climb, other);
    };
    prepare(forward_, backward_);
    prepare(backward_, forward_);
    while (&forward_.domain() != top || &backward_.domain() != top) {
        advance(forward_, backward_);
        advance(backward_, forward_);
    }
    // From here up, a path may turn back down at any cell.
    for (;;) {
        const std::size_t size = forward_.domain().front.size();
        const float fromStart = leastOf(forward_.costs(), size);
        const float toGoal = leastOf(backward_.costs(), size);
        if (fromStart + toGoal >= toBeat())
            break;
        meet();
        forward_.spread(toward(backward_, toGoal));
        backward_.spread(toward(forward_, fromStart));
        meet();
        if (forward_.isAtRoot())
            break;
        forward_.prepare(toward(backward_, toGoal));
        backward_.prepare(toward(forward_, fromStart));
        forward_.ascend();
        backward_.ascend();
    }
    return best_ < static_cast<float>(bound) ? best_ : kImpassable;
}

void IndexSearch::meet() {
    const Subdomain& domain = forward_.domain();
    const float least = leastSum(forward_.costs(), backward_.costs(), domain.front.size());
    if (least >= toBeat())
        return;
    best_ = least;
    within_ = nullptr;
    meetingLevels_ = {forward_.level(), backward_.level()};
    meetingSlot_ = 0;
    while (forward_.costs()[meetingSlot_] + backward_.costs()[meetingSlot_] != least)
        ++meetingSlot_;
}

double IndexSearch::trace(const Index& index, std::vector<Waypoint>& points) {
    unpacker_.begin(index, localSearch_, points);
    if (forward_.cell() == backward_.cell()) {
        points.push_back({forward_.cell()});
        return 0;
    }
    if (within_ != nullptr) {
        unpacker_.addSearch(*within_, keyOf(forward_.cell()), keyOf(backward_.cell()));
    } else {
        forward_.trace(meetingLevels_[0], meetingSlot_, unpacker_);
        backward_.trace(meetingLevels_[1], meetingSlot_, unpacker_);
    }
    return unpacker_.cost();
}

} // namespace navlib::detail
