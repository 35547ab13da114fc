#include "path.h"

namespace addon {
namespace {

using gd::Ref;

class Follower : public gd::Instance {
public:
    static constexpr const char* kName = "WaypaintFollower";
    static constexpr const char* kParent = "RefCounted";

    Follower(Map& map, Vector2i from, Ref<Goal> goal, Ref<Options> options)
        : map_(map), goal_(std::move(goal)), options_(std::move(options)) {
        Question question(map.shared(), options_);
        start(question, from);
    }

    const navlib::PathFollower& unit() const { return unit_; }
    const Ref<Path>& path() const { return path_; }
    Vector2i cell() const { return path_->frame.fromGrid(unit_.position()); }
    /// The unit's own cell if there is no other.
    navlib::Waypoint next() const { return unit_.next().value_or(navlib::Waypoint{unit_.position()}); }
    void moveTo(Vector2i cell) { unit_.moveTo(path_->frame.toGrid(cell)); }

    bool isClear() {
        Question question(map_->shared(), options_);
        return resume(question) && unit_.isClear(*question, question.options().blocked);
    }

    navlib::PathStatus repair() {
        if (unit_.path().status == navlib::PathStatus::Found && isClear())
            return navlib::PathStatus::Found;
        Question question(map_->shared(), options_);
        if (!resume(question))
            return start(question, cell());
        return keep(question, *unit_.repair(*question, question.options().blocked));
    }

    std::string nextLink() const {
        // `isClear` renumbers the unit's links when the map does, and the path keeps the old numbers.
        const std::span<const navlib::Waypoint> points = path_->path.points;
        return unit_.ahead().empty() ? std::string()
                                     : path_->linkName(points.last(unit_.ahead().size())[0].link);
    }

private:
    static bool areSame(navlib::DoorState a, navlib::DoorState b) {
        return a.door == b.door && a.open == b.open;
    }

    /// Gives the unit today's door states. False if its path belongs to another map or profile.
    bool resume(const Question& question) {
        if (const auto& doors = question.options().doors; !std::ranges::equal(doors, doors_, areSame)) {
            doors_.assign(doors.begin(), doors.end());
            unit_.setDoors(doors_);
        }
        return question.map() == foundOn_.lock() && question.profile() == profile_;
    }

    navlib::PathStatus start(Question& question, Vector2i from) {
        return keep(question, *unit_.follow(*question, question.request(from, *goal_)));
    }

    navlib::PathStatus keep(const Question& question, navlib::PathStatus status) {
        path_ = Ref<Path>::make(question, unit_.path());
        foundOn_ = question.map();
        profile_ = question.profile();
        doors_.assign(question.options().doors.begin(), question.options().doors.end());
        return status;
    }

    Ref<Map> map_;
    Ref<Goal> goal_;
    Ref<Options> options_;
    navlib::PathFollower unit_;
    // What the unit's path was found with.
    Ref<Path> path_;
    std::weak_ptr<SharedMap> foundOn_;
    int profile_ = 0;
    std::vector<navlib::DoorState> doors_;
};

} // namespace

void describeFollower(MapClass& map) {
    gd::Class<Follower> c(
        "A path that one unit keeps while it walks.",
        "It comes from [method WaypaintMap.follow], and keeps its [WaypaintOptions], so it sees later "
        "changes to their blocked cells and doors. [WaypaintAgent2D] is built on it.\n"
        "[codeblock]\n"
        "if follower.repair() == WaypaintPath.STATUS_FOUND:\n"
        "\tfollower.move_to(follower.next_cell)\n"
        "[/codeblock]");
    c.property("path", "From where it was last found.", [](Follower& self) { return self.path(); });
    c.property("cell", "Where the unit is.", [](Follower& self) { return self.cell(); });
    c.property("next_cell",
               "The cell after the unit's or, on a smoothed path, the next waypoint. At the end, or with no "
               "path, it "
               "is the unit's own.",
               [](Follower& self) { return self.path()->frame.fromGrid(self.next().cell); });
    c.property("next_position", "Where the middle of the body is at [member next_cell].", [](Follower& self) {
        return self.path()->frame.middleOf(self.next().cell, self.path()->agentSize);
    });
    c.property("next_link", "The name of the link that leads to [member next_cell], or an empty string.",
               [](Follower& self) { return self.nextLink(); });
    c.property("waypoints_ahead",
               "Those of the path's [member WaypaintPath.waypoints] that are still to come.",
               [](Follower& self) { return self.path()->cellsOf(self.unit().ahead()); });
    c.property("positions_ahead",
               "Those of the path's [member WaypaintPath.positions] that are still to come.",
               [](Follower& self) { return self.path()->positionsOf(self.unit().ahead()); });
    c.method("move_to(cell)",
             "Says where the unit is now. A cell that is not on the way ahead calls for [method repair].",
             [](Follower& self, Vector2i cell) { self.moveTo(cell); });
    c.method("has_arrived()", "Returns whether the unit is at the end of its path.",
             [](Follower& self) { return self.unit().hasArrived(); });
    c.method("is_clear()",
             "Returns whether the rest can still be walked. It looks only where the map has changed.",
             [](Follower& self) { return self.isClear(); });
    c.method("repair()",
             "Keeps a path that is clear, and otherwise finds the cheapest from where the unit is.",
             [](Follower& self) { return self.repair(); });
    map.method("follow(from, goal, options = null)", "Finds a path for a unit to keep while it walks.",
               [](Map& self, Vector2i from, const Ref<Goal>& goal, const Ref<Options>& options) {
                   return Ref<Follower>::make(self, from, goal, options);
               });
}

} // namespace addon
