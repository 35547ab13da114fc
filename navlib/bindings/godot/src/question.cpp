#include "question.h"

namespace addon {
namespace {

using gd::Ref;

std::optional<navlib::Direction> headingOf(Direction direction) {
    return direction == Direction::None ? std::nullopt
                                        : std::optional(static_cast<navlib::Direction>(direction));
}

void describeOptions() {
    gd::Class<Options> c(
        "Says who asks a [WaypaintMap], and what kind of answer will do.",
        "Keep one for each kind of unit, and pass it with each question. Ranges and fields use the "
        "profile, the blocked cells and the doors. A field also uses [member max_cost], and a range "
        "[member start_heading].");
    c.field("profile", "The name of one of the map's profiles. Empty means the first.", &Options::profile);
    c.field("smooth", "Joins waypoints at any angle. The path is never dearer for it.", &Options::smooth);
    c.field("allow_partial", "If no goal can be reached, the path leads as near to one as it can.",
            &Options::allowPartial);
    c.field("allow_blocked_start", "An agent that was built over starts from the nearest cell where it fits.",
            &Options::allowBlockedStart);
    c.field("max_cost", "A dearer path gives [constant WaypaintPath.STATUS_TOO_FAR].", &Options::maxCost);
    c.group("Close Enough");
    c.field("radius", "Any cell within so many cells of the goal will do, even if the goal is a wall.",
            &Options::radius, gd::kHintRange, "0,32,0.1,or_greater,suffix:cells");
    c.field("min_radius", "The path ends no nearer to its goal than this. At most [member radius].",
            &Options::minRadius, gd::kHintRange, "0,32,0.1,or_greater,suffix:cells");
    c.field("in_sight", "The path ends where it can see its goal.", &Options::inSight);
    c.group("Headings");
    c.field("start_heading", "It counts if the profile has a turn cost.", &Options::startHeading);
    c.field("goal_heading", "The path pays for a last turn to this heading.", &Options::goalHeading);
    c.group("Units and Doors");
    c.field("blocked",
            "Walls for these questions alone, such as units. The agent's own cells do not count, so one list "
            "serves all.",
            &Options::blocked);
    c.field("cuts_past_blocked", "A blocked cell bars no diagonal move beside it.",
            &Options::cutsPastBlocked);
    c.field("open_doors", "The names of doors that count as open, as for an agent with their keys.",
            &Options::openDoors);
    c.field("shut_doors", "The names of doors that count as shut, even if [member open_doors] has them.",
            &Options::shutDoors);
}

Ref<Goal> goalOf(Goal::Parts parts) { return Ref<Goal>::make(std::move(parts)); }

void describeGoal() {
    using enum Goal::Kind;
    gd::Class<Goal> c(
        "Where a path, an agent or a member of a crowd should go.",
        "Make one with a static method. Of many places, the cheapest to reach wins, in a single search.");
    c.staticMethod("cell(cell)", "One cell.", [](Vector2i cell) { return goalOf({Cell, {cell}}); });
    c.staticMethod(
        "any_of(cells, costs = [])",
        "Any of these cells. If [param costs] has a number for each, it is added to that cell's path when "
        "choosing. Crowds take no costs.",
        [](const Cells& cells, const std::vector<double>& costs) {
            return goalOf({AnyOf, cells.items(), costs});
        });
    c.staticMethod("tag(tag)", "Any marker with this tag.",
                   [](const std::string& tag) { return goalOf({.kind = Tag, .name = tag}); });
    c.staticMethod("zone(name)", "Any cell of the zone with this name, or of the zones with this tag.",
                   [](const std::string& name) { return goalOf({.kind = Zone, .name = name}); });
    c.staticMethod(
        "matching(test)",
        "Any cell for which [param test] returns [code]true[/code], given its [Vector2i]. It is called for "
        "each cell that the search meets, so this is far slower. Not for crowds.",
        [](const gd::Callable& test) { return goalOf({.kind = Matching, .test = test.value}); });
    c.staticMethod("waypoints(cells, looped = false)", "These cells in order. Only for crowds.",
                   [](const Cells& cells, bool looped) {
                       return goalOf({.kind = Waypoints, .cells = cells.items(), .looped = looped});
                   });
    c.staticMethod("patrol(name)", "The waypoints of one of the map's patrols. Only for crowds.",
                   [](const std::string& name) { return goalOf({.kind = Patrol, .name = name}); });
}

} // namespace

Question::Question(std::shared_ptr<SharedMap> map, const std::string& profile)
    : map_(std::move(map)), profile_(map_->profileNamed(profile)), query_(map_->borrow(profile_)) {}

Question::Question(std::shared_ptr<SharedMap> map, const Ref<Options>& options)
    : Question(std::move(map), options ? options->profile : std::string()) {
    take(options);
}

void Question::take(const Ref<Options>& options) {
    if (!options)
        return;
    const Options& given = *options;
    blocked_ = toGrid(given.blocked);
    doors_.clear();
    for (const bool open : {true, false}) {
        for (const std::string& name : (open ? given.openDoors : given.shutDoors).items())
            doors_.push_back({indexOf(map_->names()->doors, name, "door"), open});
    }
    options_ = {.start = {},
                .goal = {},
                .radius = given.radius,
                .startHeading = headingOf(given.startHeading),
                .goalHeading = headingOf(given.goalHeading),
                .allowPartial = given.allowPartial,
                .smooth = given.smooth,
                .blocked = blocked_,
                .cutsPastBlocked = given.cutsPastBlocked,
                .doors = doors_,
                .maxCost = given.maxCost,
                .minRadius = given.minRadius,
                .inSight = given.inSight,
                .allowBlockedStart = given.allowBlockedStart};
}

navlib::PathRequest Question::request(Vector2i from, const Goal& goal) {
    const Goal::Parts& parts = goal.parts;
    navlib::PathRequest request = options_;
    request.start = toGrid(from);
    goals_ = toGrid(parts.cells);
    switch (parts.kind) {
    case Goal::Kind::Cell:
        request.goal = goals_[0];
        break;
    case Goal::Kind::AnyOf:
        request.goal = goals_;
        request.goalCosts = parts.costs;
        break;
    case Goal::Kind::Tag:
        request.goal = navlib::Tag{parts.name};
        break;
    case Goal::Kind::Zone:
        request.goal = navlib::InZone{parts.name};
        break;
    case Goal::Kind::Matching:
        // An idle query may keep this. If it owned the script's lambda, a map which that captures would leak.
        request.goal = [&test = parts.test, cells = frame()](navlib::Cell cell) {
            return test.call<bool>("call", cells.fromGrid(cell));
        };
        break;
    default:
        throw gd::Error("only crowds follow waypoints and patrols");
    }
    return request;
}

void describeQuestions(MapClass& map) {
    using enum Direction;
    map.enumeration<Direction>(
        "Direction", {{"DIRECTION_NONE", None, "No heading."},
                      {"DIRECTION_EAST", East,
                       "Right. On an isometric map all are turned clockwise: this is down and right."},
                      {"DIRECTION_SOUTH_EAST", SouthEast, "Down and right."},
                      {"DIRECTION_SOUTH", South, "Down."},
                      {"DIRECTION_SOUTH_WEST", SouthWest, "Down and left."},
                      {"DIRECTION_WEST", West, "Left."},
                      {"DIRECTION_NORTH_WEST", NorthWest, "Up and left."},
                      {"DIRECTION_NORTH", North, "Up."},
                      {"DIRECTION_NORTH_EAST", NorthEast, "Up and right."}});
    describeOptions();
    describeGoal();
}

} // namespace addon
