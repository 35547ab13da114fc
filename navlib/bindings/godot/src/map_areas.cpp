#include "field.h"
#include "path.h"

// Questions whose answer is a place or a set of places.
namespace addon {
namespace {

using gd::Ref;

struct Range : gd::Instance {
    static constexpr const char* kName = "WaypaintRange";
    static constexpr const char* kParent = "RefCounted";

    Range(Map& map, Vector2i from, double budget, const Ref<Options>& given, const Cells& friends)
        : question(map.shared(), given) {
        const std::vector<navlib::Cell> allies = question.toGrid(friends);
        const navlib::PathRequest& options = question.options();
        const navlib::RangeRequest request{.start = question.toGrid(from),
                                           .budget = budget,
                                           .startHeading = options.startHeading,
                                           .blocked = options.blocked,
                                           .cutsPastBlocked = options.cutsPastBlocked,
                                           .doors = options.doors,
                                           .allies = allies};
        question->findRange(request, cells).orThrow();
    }

    navlib::Path pathTo(Vector2i cell) {
        navlib::Path path;
        question->pathInRange(question.toGrid(cell), path);
        return path;
    }

    Question question; ///< Its query remembers the ways.
    std::vector<navlib::ReachedCell> cells;
};

void describeRange(MapClass& map) {
    gd::Class<Range> c(
        "The cells that a unit can reach in one move, and the way to each.",
        "It comes from [method WaypaintMap.find_range]. It holds a search's memory, so keep only the ranges "
        "that you need.");
    c.property("cells", "Cheapest first. It is empty if the start is blocked.", [](Range& self) {
        return Cells::of(self.cells,
                         [&](navlib::ReachedCell each) { return self.question.frame().fromGrid(each.cell); });
    });
    c.property("costs", "The cost of each of [member cells].", [](Range& self) {
        std::vector<double> costs(self.cells.size());
        std::ranges::transform(self.cells, costs.begin(), &navlib::ReachedCell::cost);
        return costs;
    });
    c.method("has(cell)", "Returns whether the unit can end its move on the cell.",
             [](Range& self, Vector2i cell) { return self.pathTo(cell).hasPoints(); });
    c.method("get_path_to(cell)",
             "Returns the way to a cell, with no new search. Any other cell is unreachable.",
             [](Range& self, Vector2i cell) { return Ref<Path>::make(self.question, self.pathTo(cell)); });
    map.method("find_range(from, budget, options = null, allies = [])",
               "Returns the cells that cost [param budget] or less to reach. [param allies] may be passed "
               "but not stopped on.",
               [](Map& self, Vector2i from, double budget, const Ref<Options>& options, const Cells& allies) {
                   return Ref<Range>::make(self, from, budget, options, allies);
               });
}

} // namespace

void describeMapAreas(MapClass& c) {
    describeRange(c);
    describeField(c);
    c.method(
        "find_nearest_open(cell, max_distance = INF, profile = '')",
        "Returns the nearest cell where the agent fits, or [constant Vector2i.MAX]. It may be out of reach.",
        [](Map& map, Vector2i cell, double maxDistance, const std::string& profile) {
            Question question(map.shared(), profile);
            return question.frame().fromGrid(*question->nearestOpen(question.toGrid(cell), maxDistance));
        });
    c.method("find_random_reachable(from, seed, max_cost = INF, profile = '')",
             "Returns a cell that can be reached, each as likely, or [constant Vector2i.MAX] if the start is "
             "blocked. The "
             "same [param seed] gives the same cell, so pass [method @GlobalScope.randi].",
             [](Map& map, Vector2i from, std::int64_t seed, double maxCost, const std::string& profile) {
                 Question question(map.shared(), profile);
                 return question.frame().fromGrid(*question->randomReachable(
                     question.toGrid(from), static_cast<std::uint64_t>(seed), maxCost));
             });
    c.method("would_cut_off(starts, goals, walls, profile = '')",
             "Returns whether new walls, such as a tower, would leave a start with no way to any goal. The "
             "map does not "
             "change.",
             [](Map& map, const Cells& starts, const Cells& goals, const Cells& walls,
                const std::string& profile) {
                 Question question(map.shared(), profile);
                 return question->wouldCutOff(question.toGrid(starts), question.toGrid(goals),
                                              question.toGrid(walls));
             });
    c.method("find_must_pass(starts, goals, profile = '')",
             "Returns every cell where a single wall would cut a start off from all goals.",
             [](Map& map, const Cells& starts, const Cells& goals, const std::string& profile) {
                 Question question(map.shared(), profile);
                 std::vector<navlib::Cell> cells;
                 question->findMustPass(question.toGrid(starts), question.toGrid(goals), cells);
                 return question.frame().fromGrid(cells);
             });
}

} // namespace addon
