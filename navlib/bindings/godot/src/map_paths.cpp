#include "path.h"

namespace addon {
namespace {

using gd::Ref;

Ref<Path> answer(Question& question, const navlib::PathRequest& request) {
    navlib::Path path;
    path.points.reserve(kUsualPoints);
    path.status = *question->findPath(request, path);
    return Ref<Path>::make(question, std::move(path));
}

struct Search : gd::Instance {
    static constexpr const char* kName = "WaypaintSearch";
    static constexpr const char* kParent = "RefCounted";

    Search(Map& map, Vector2i from, Ref<Goal> wanted, const Ref<Options>& options)
        : goal(std::move(wanted)), question(map.shared(), options) {
        question->beginPath(question.request(from, *goal)).orThrow();
    }

    Ref<Goal> goal;
    Question question;
    Ref<Path> result;
};

void describeSearch(MapClass& map) {
    gd::Class<Search> c(
        "A search that is spread over frames.",
        "It comes from [method WaypaintMap.begin_search]. Few need it: those with a turn cost or "
        "[method WaypaintGoal.matching] on a large map.");
    c.method("resume(max_cells = 1000)",
             "Looks at up to so many cells. Returns [code]null[/code] until it is done, and then the path, "
             "for the map "
             "as it was when the search began.",
             [](Search& self, std::uint32_t maxCells) {
                 navlib::Path path;
                 if (!self.result &&
                     *self.question->resumePath(maxCells, path) != navlib::PathStatus::InProgress)
                     self.result = Ref<Path>::make(self.question, std::move(path));
                 return self.result;
             });
    map.method("begin_search(from, goal, options = null)", "Starts a search that can be spread over frames.",
               [](Map& self, Vector2i from, const Ref<Goal>& goal, const Ref<Options>& options) {
                   return Ref<Search>::make(self, from, goal, options);
               });
}

gd::Dictionary explain(Map& map, const Path& path, const Ref<Options>& options) {
    Question question(map.shared(), options);
    navlib::CostBreakdown costs;
    question->explain(path.path, costs, question.options().doors).orThrow();
    const auto byName = [](const auto& items, const std::vector<double>& values) {
        gd::Dictionary parts;
        for (std::size_t i = 0; i < values.size(); ++i)
            parts[items[i].name] = gd::Variant::of(values[i]);
        return parts;
    };
    const auto world = question.map()->names();
    return gd::Dictionary::of({{"total", costs.total},
                               {"distance", costs.sources.distance},
                               {"terrains", byName(world->terrains, costs.sources.terrains)},
                               {"layers", byName(world->layers, costs.sources.layers)},
                               {"turns", costs.sources.turns},
                               {"links", costs.sources.links},
                               {"near_walls", costs.sources.nearWalls},
                               {"adjustments", costs.sources.adjustments}});
}

void describeCostsOnly(MapClass& c) {
    c.method("find_cost(from, to, profile = '')",
             "Returns the cheapest path's cost, or [constant @GDScript.INF]. It is quicker than the path.",
             [](Map& map, Vector2i from, Vector2i to, const std::string& profile) {
                 Question question(map.shared(), profile);
                 return question->findCost(question.toGrid(from), question.toGrid(to));
             });
    c.method("find_costs(starts, goals, profile = '')",
             "Returns the cost from each start to each goal, with a row for each start.",
             [](Map& map, const Cells& starts, const Cells& goals, const std::string& profile) {
                 Question question(map.shared(), profile);
                 const auto from = question.toGrid(starts);
                 const auto to = question.toGrid(goals);
                 std::vector<double> costs(from.size() * to.size());
                 question->findCosts(from, to, costs).orThrow();
                 return costs;
             });
    c.method("is_reachable(from, to, profile = '')", "Returns whether any path leads there.",
             [](Map& map, Vector2i from, Vector2i to, const std::string& profile) {
                 Question question(map.shared(), profile);
                 return question->isReachable(question.toGrid(from), question.toGrid(to));
             });
    c.method("can_stand(cell, profile = '')", "Returns whether the agent fits at the cell.",
             [](Map& map, Vector2i cell, const std::string& profile) {
                 Question question(map.shared(), profile);
                 return question->inspect(question.toGrid(cell)).fits;
             });
    c.method(
        "get_cost(cell, profile = '')",
        "Returns what the cell costs the agent in all, or [constant @GDScript.INF] if it cannot be passed.",
        [](Map& map, Vector2i cell, const std::string& profile) {
            Question question(map.shared(), profile);
            return question->inspect(question.toGrid(cell)).cost;
        });
}

} // namespace

void describeMapPaths(MapClass& c) {
    describeQuestions(c);
    describePath();
    describeSearch(c);
    describeFollower(c);
    describeCostsOnly(c);
    c.method("find_path(from, to, options = null)", "Returns the cheapest path between two cells.",
             [](Map& map, Vector2i from, Vector2i to, const Ref<Options>& options) {
                 Question question(map.shared(), options);
                 navlib::PathRequest request = question.options();
                 request.start = question.toGrid(from);
                 request.goal = question.toGrid(to);
                 return answer(question, request);
             });
    c.method("find_path_to(from, goal, options = null)",
             "Returns the cheapest path to any kind of goal, such as a list of cells, a tag or a zone.",
             [](Map& map, Vector2i from, const Ref<Goal>& goal, const Ref<Options>& options) {
                 Question question(map.shared(), options);
                 return answer(question, question.request(from, *goal));
             });
    c.method(
        "find_path_from_any(starts, goal, options = null)",
        "Returns the cheapest path from any of the starts, as when the nearest worker should take a job.",
        [](Map& map, const Cells& starts, const Ref<Goal>& goal, const Ref<Options>& options) {
            Question question(map.shared(), options);
            const std::vector<navlib::Cell> cells = question.toGrid(starts);
            navlib::PathRequest request = question.request(kNoCell, *goal);
            request.starts = cells;
            return answer(question, request);
        });
    c.method("explain(path, options = null)",
             "Splits a path's cost on today's map into [code]distance, turns, links, near_walls, "
             "adjustments[/code], and "
             "[code]terrains[/code] and [code]layers[/code] by name. They add up to [code]total[/code]. Pass "
             "the path's "
             "options. A path that can no longer be walked is an error.",
             [](Map& map, const Ref<Path>& path, const Ref<Options>& options) {
                 return explain(map, *path, options);
             });
}

} // namespace addon
