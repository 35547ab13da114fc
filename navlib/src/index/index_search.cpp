#include "index/index_search.h"

namespace navlib::detail {

double IndexSearch::find(const Index& index, Cell start, Cell goal, double bound) {
    forward_.begin(index, start, Way::Forward, partSearch_);
    backward_.begin(index, goal, Way::Backward, partSearch_);
    best_ = static_cast<float>(bound);
    within_ = nullptr;
    if (const Part& foot = forward_.part(); &foot == &backward_.part() && !foot.hasRows()) {
        if (const auto cost = static_cast<float>(partSearch_.find(index, foot, start, goal)); cost < best_) {
            best_ = cost;
            within_ = &foot;
        }
        forward_.ascend({});
        backward_.ascend({});
    }

    const double straight = index.leastCost({0, 0}, {1, 0});
    const double diagonal = index.leastCost({0, 0}, {1, 1});
    const auto toward = [&](const Climb& other, float leastRest) {
        return RowFilter{best_, leastRest, other.cell(), static_cast<float>(straight),
                         static_cast<float>(diagonal - straight)};
    };
    while (&forward_.part() != &backward_.part()) {
        const bool deeper = forward_.part().depth >= backward_.part().depth;
        Climb& climb = deeper ? forward_ : backward_;
        climb.ascend(toward(deeper ? backward_ : forward_, 0));
    }
    // From here up, a path may turn back down at any cell.
    for (;;) {
        const std::size_t size = forward_.part().front.size();
        const float fromStart = leastOf(forward_.costs(), size);
        const float toGoal = leastOf(backward_.costs(), size);
        if (fromStart + toGoal >= best_)
            break;
        meet();
        forward_.spread(toward(backward_, toGoal));
        backward_.spread(toward(forward_, fromStart));
        meet();
        if (forward_.part().parent == nullptr)
            break;
        forward_.ascend(toward(backward_, toGoal));
        backward_.ascend(toward(forward_, fromStart));
    }
    return best_ < static_cast<float>(bound) ? best_ : kImpassable;
}

void IndexSearch::meet() {
    const Part& part = forward_.part();
    const float least = leastSum(forward_.costs(), backward_.costs(), part.front.size());
    if (least >= best_)
        return;
    best_ = least;
    within_ = nullptr;
    meetingLevels_ = {forward_.level(), backward_.level()};
    meetingPlace_ = 0;
    while (forward_.costs()[meetingPlace_] + backward_.costs()[meetingPlace_] != least)
        ++meetingPlace_;
    meetingSpot_ = part.front[meetingPlace_];
}

void IndexSearch::trace(const Index& index, std::vector<Waypoint>& points) {
    unpacker_.begin(forward_.cell(), backward_.cell());
    if (within_ != nullptr) {
        unpacker_.addSearch(Unpacker::kStart, *within_);
    } else {
        const Unpacker::Position meeting = unpacker_.insertAfter(Unpacker::kStart, meetingSpot_);
        forward_.trace(meetingLevels_[0], meetingPlace_, unpacker_, Unpacker::kStart);
        backward_.trace(meetingLevels_[1], meetingPlace_, unpacker_, meeting);
    }
    unpacker_.finish(index, partSearch_, points);
}

} // namespace navlib::detail
