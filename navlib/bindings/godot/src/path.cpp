#include "path.h"

namespace addon {

Path::Path(const Question& question, navlib::Path found)
    : path(std::move(found)), frame(question.frame()), agentSize(question.map()->sizeOf(question.profile())) {
    const auto world = question.map()->names();
    for (const navlib::Waypoint point : path.points) {
        if (point.link != navlib::kNoLink && point.link < std::ssize(world->links))
            linkNames[point.link] = world->links[point.link].name;
    }
}

std::string Path::linkName(int link) const {
    const auto found = linkNames.find(link);
    return found == linkNames.end() ? std::string() : found->second;
}

Cells Path::cellsOf(std::span<const navlib::Waypoint> points) const {
    return Cells::of(points, [this](navlib::Waypoint point) { return frame.fromGrid(point.cell); });
}

std::vector<Vector2> Path::positionsOf(std::span<const navlib::Waypoint> points) const {
    std::vector<Vector2> positions(points.size());
    std::ranges::transform(points, positions.begin(),
                           [this](navlib::Waypoint point) { return frame.middleOf(point.cell, agentSize); });
    return positions;
}

void describePath() {
    using enum navlib::PathStatus;
    gd::Class<Path> c(
        "The answer to [method WaypaintMap.find_path].",
        "Its lists are empty unless it is found or partial. Each is made when it is read, so keep it in a "
        "variable. A path does not change with its map: see [WaypaintFollower] for one that does.");
    c.enumeration<navlib::PathStatus>(
        "Status",
        {{"STATUS_FOUND", Found, "The cheapest path."},
         {"STATUS_PARTIAL", Partial,
          "It ends as near to the goal as it can. Only with [member WaypaintOptions.allow_partial]."},
         {"STATUS_UNREACHABLE", Unreachable, "No way leads there."},
         {"STATUS_START_BLOCKED", StartBlocked, "The agent does not fit at the start."},
         {"STATUS_GOAL_BLOCKED", GoalBlocked, "The agent does not fit at the goal."},
         {"STATUS_OUT_OF_BOUNDS", OutOfBounds, "The start or the goal is off the map."},
         {"STATUS_TOO_FAR", TooFar, "No path costs [member WaypaintOptions.max_cost] or less."}});
    c.property("status", "Whether there is a path, and if not, why.",
               [](Path& self) { return self.path.status; });
    c.method("is_found()", "Returns whether it reaches its goal.",
             [](Path& self) { return self.path.status == Found; });
    c.property("cost", "What it costs to walk. It is [constant @GDScript.INF] if there is no path.",
               [](Path& self) { return self.path.hasPoints() ? self.path.cost : navlib::kUnreachable; });
    c.property("cells", "Every cell from the start to the end. A smoothed stretch gives only its end.",
               [](Path& self) {
                   std::vector<navlib::Waypoint> cells;
                   cells.reserve(kUsualPoints);
                   self.path.expand(cells);
                   return self.cellsOf(cells);
               });
    c.property("waypoints", "The start, each cell where it turns, and the end.",
               [](Path& self) { return self.cellsOf(self.path.points); });
    c.property("positions", "Where the middle of the agent's body is at each of [member waypoints].",
               [](Path& self) { return self.positionsOf(self.path.points); });
    c.property("links",
               "For each of [member waypoints], the name of the link that leads to it, or an empty string.",
               [](Path& self) {
                   std::vector<std::string> names(self.path.points.size());
                   std::ranges::transform(self.path.points, names.begin(),
                                          [&](navlib::Waypoint point) { return self.linkName(point.link); });
                   return names;
               });
    c.property("goal_index",
               "Which goal it chose: an index into the list, into [method WaypaintMap.get_markers] for a "
               "tag, or into "
               "[method WaypaintMap.get_zones] for a zone.",
               [](Path& self) { return self.path.goal; });
    c.property("start_index", "Which start [method WaypaintMap.find_path_from_any] chose.",
               [](Path& self) { return self.path.start; });
}

} // namespace addon
