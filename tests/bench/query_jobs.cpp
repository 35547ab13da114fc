#include "workload.h"

namespace bench {
namespace {

/// What each kind of query may need, made outside the timing.
struct Kit {
    Kit(const NavMap& map, std::span<const Trip> trips) : query(map) {
        for (const Trip& trip : trips.first(100)) {
            starts.push_back(trip.start);
            goals.push_back(trip.goal);
        }
        static_cast<void>(query.findPath(trips[0].start, trips[0].goal, found));
    }

    void find(const PathRequest& request) { static_cast<void>(query.findPath(request, path)); }

    Query query;
    std::vector<Cell> starts;
    std::vector<Cell> goals;
    Path path;
    Path found;

    CostBreakdown breakdown;
    std::vector<ReachedCell> reached;
    std::vector<double> table = std::vector<double>(100);
    Field field;
};

struct QueryKind {
    const char* name;
    void (*run)(Kit&, Trip);
};

constexpr std::array kQueryKinds{
    QueryKind{"ten-goals",
              [](Kit& kit, Trip trip) { kit.find({trip.start, std::span<const Cell>(kit.goals).last(10)}); }},
    QueryKind{"radius-5", [](Kit& kit, Trip trip) { kit.find({trip.start, trip.goal, 5}); }},
    QueryKind{"predicate",
              [](Kit& kit, Trip trip) {
                  kit.find({trip.start, [](Cell cell) { return cell.x % 50 == 1 && cell.y % 50 == 1; }});
              }},
    QueryKind{"partial",
              [](Kit& kit, Trip trip) {
                  kit.find(
                      {.start = trip.start, .goal = Cell{trip.goal.y, trip.goal.x}, .allowPartial = true});
              }},
    QueryKind{
        "smooth",
        [](Kit& kit, Trip trip) { kit.find({.start = trip.start, .goal = trip.goal, .smooth = true}); }},
    QueryKind{"blocked-20",
              [](Kit& kit, Trip trip) {
                  kit.find(
                      {.start = trip.start, .goal = trip.goal, .blocked = std::span(kit.goals).last(20)});
              }},
    QueryKind{"blocked-midway",
              [](Kit& kit, Trip trip) {
                  kit.find({trip.start, trip.goal});
                  const Cell unit = kit.path.points[kit.path.points.size() / 2].cell;
                  kit.find({.start = trip.start, .goal = trip.goal, .blocked = {&unit, 1}});
              }},
    QueryKind{"sliced-astar",
              [](Kit& kit, Trip trip) {
                  static_cast<void>(
                      kit.query.beginPath({.start = trip.start, .goal = trip.goal, .engine = Engine::AStar}));
                  while (kit.query.resumePath(500, kit.path) == PathStatus::InProgress) {
                  }
              }},
    QueryKind{"reachable", [](Kit& kit, Trip trip) { kit.query.isReachable(trip.start, trip.goal); }},
    QueryKind{
        "nearest-open",
        [](Kit& kit, Trip trip) { static_cast<void>(kit.query.nearestOpen({trip.goal.y, trip.goal.x})); }},
    QueryKind{"sight", [](Kit& kit, Trip trip) { kit.query.hasLineOfSight(trip.start, trip.goal); }},
    QueryKind{"explain",
              [](Kit& kit, Trip) { static_cast<void>(kit.query.explain(kit.found, kit.breakdown)); }},
    QueryKind{
        "range-20",
        [](Kit& kit, Trip trip) { static_cast<void>(kit.query.findRange({trip.start, 20}, kit.reached)); }},
    QueryKind{"table-10x10",
              [](Kit& kit, Trip) {
                  static_cast<void>(kit.query.findCosts(std::span(kit.starts).first(10),
                                                        std::span(kit.goals).first(10), kit.table));
              }},
    QueryKind{"field-20",
              [](Kit& kit, Trip trip) {
                  static_cast<void>(
                      kit.query.findField({.sources = {&trip.goal, 1}, .maxCost = 20}, kit.field));
              }},
};

void timeHeadings(benchmark::State& state, const Workload& workload) {
    World world = workload.map.world();
    world.profiles[0].turnCost = 1;
    Kit kit(*NavMap::bake(world), workload.trips);
    timeEach(state, workload.fewTrips(), [&](Trip trip) {
        kit.find({.start = trip.start, .goal = trip.goal, .startHeading = Direction::East});
    });
}

void timeWeightChanges(benchmark::State& state, const Workload& workload) {
    NavMap map = *NavMap::bake(workload.map.world(), {.expectUpdates = true});
    for (double cost = 1; state.KeepRunning();)
        static_cast<void>(map.apply(change::TerrainCost{0, cost += 0.01}));
}

} // namespace

void addQueryJobs(std::string_view kind, int side) {
    for (const QueryKind& query : kQueryKinds) {
        add(kind, side, query.name, [run = query.run](benchmark::State& state, const Workload& workload) {
            Kit kit(workload.map, workload.trips);
            run(kit, workload.trips.back()); // Grows the buffers.
            std::size_t next = 0;
            // One trip an iteration, since on the largest levels a few kinds take seconds.
            while (state.KeepRunning())
                run(kit, workload.trips[next++ % workload.trips.size()]);
        });
    }

    add(kind, side, "heading", timeHeadings);
    add(kind, side, "change-all-costs", timeWeightChanges);
}

} // namespace bench
