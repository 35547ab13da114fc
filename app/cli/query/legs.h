#pragma once

#include <navlib/query.h>

namespace waypaint::cli {

/// A path through waypoints, as the cheapest path to each from the one before. Turning at a waypoint is free.
class Legs {
public:
    explicit Legs(navlib::Query& query) : query_(query) {}

    /// What the request says of its start holds for the first leg, of its goal for the last, and of its
    /// greatest cost for them all together. The whole ends where a leg is partial, and fails as one does.
    void find(const navlib::PathRequest& request, std::span<const navlib::Cell> via);

    const navlib::Path& whole() const { return legs_.size() == 1 ? legs_.front() : whole_; }
    /// Whether the last leg was asked for, so that `whole().goal` is one of the request's goals.
    bool aimedAtGoal() const { return aimedAtGoal_; }
    navlib::CostBreakdown explain() const;

private:
    /// Gives what the leg takes from the greatest cost, which counts it before smoothing.
    double findLeg(navlib::PathRequest request, navlib::Path& leg);
    void join();

    navlib::Query& query_;
    std::vector<navlib::Path> legs_;
    navlib::Path whole_;
    bool aimedAtGoal_ = false;
};

} // namespace waypaint::cli
