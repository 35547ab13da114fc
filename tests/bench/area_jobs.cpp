#include "workload.h"

#include <chrono>

namespace bench {
namespace {

using benchmark::State;

/// Calls `prepare(trip)` and then times `action(trip)`, a trip an iteration. It adds the median and the
/// 99th percentile.
template <class Prepare, class Action>
void timeSpread(State& state, const Workload& workload, const Prepare& prepare, const Action& action) {
    std::vector<double> micros;
    for (std::size_t next = 0; state.KeepRunning(); ++next) {
        const Trip& trip = workload.trips[next % workload.trips.size()];
        state.PauseTiming();
        prepare(trip);
        state.ResumeTiming();
        const auto began = std::chrono::steady_clock::now();
        action(trip);
        micros.push_back(
            std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - began).count());
    }
    std::ranges::sort(micros);
    state.counters["median_us"] = micros[micros.size() / 2];
    state.counters["p99_us"] = micros[micros.size() * 99 / 100];
}

std::array<Cell, 4> towerAt(Cell corner) {
    return {corner, corner + Cell{1, 0}, corner + Cell{0, 1}, corner + Cell{1, 1}};
}

void timeCuts(State& state, const Workload& workload) {
    Query query(workload.map);
    const Trip& way = workload.trips[0];
    double cuts = 0;
    timeSpread(
        state, workload, [](const Trip&) {},
        [&](const Trip& trip) {
            cuts += query.wouldCutOff({&way.start, 1}, {&way.goal, 1}, towerAt(trip.start)) ? 1 : 0;
        });
    state.counters["cuts"] = {cuts, benchmark::Counter::kAvgIterations};
}

/// Towers go up one after another, on open cells anywhere.
void timeRepairs(State& state, const Workload& workload) {
    NavMap map = *NavMap::bake(workload.map.world(), {.memoryBudget = 0});
    Query query(map);
    Field field;
    const FieldRequest request{.sources = {&workload.trips[0].goal, 1}, .repair = true};
    query.findField(request, field).orThrow();
    const auto build = [&](const Trip& trip) {
        map.apply(change::Walls{{{trip.start.x, trip.start.y, 2, 2}, {1}, trip.start.floor}}).orThrow();
    };
    timeSpread(state, workload, build, [&](const Trip&) { query.findField(request, field).orThrow(); });
}

/// What the kinds below may need, made outside the timing.
struct AreaKit {
    explicit AreaKit(const Workload& workload) : query(workload.map), grid(workload.map.world().grid) {
        for (const Trip& trip : std::span(workload.trips).first(100)) {
            units.push_back(trip.start);
            seeds.push_back(-static_cast<double>(seeds.size()));
        }
    }

    /// A move of so many cells, from the trip's start towards its goal.
    SlideRequest moveOf(Trip trip, double length) const {
        const Point from = grid.centreOf(trip.start);
        const Point to = grid.centreOf(trip.goal);
        const double share = length * grid.cellSize.x / (std::hypot(to.x - from.x, to.y - from.y) + 1e-9);
        return {from,
                {from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)},
                0.4 * grid.cellSize.x,
                trip.start.floor};
    }
    void fill(const FieldRequest& request) { query.findField(request, field).orThrow(); }
    void view(Trip trip, double radius) { query.findView(trip.start, radius, cells).orThrow(); }

    Query query;
    Grid grid;
    std::vector<Cell> units;
    std::vector<double> seeds;
    std::vector<Cell> cells;
    std::vector<ReachedCell> reached;
    Field field;
    Path path;
};

struct AreaKind {
    const char* name;
    void (*run)(AreaKit&, Trip);
};

constexpr std::array kAreaKinds{
    AreaKind{"view-8", [](AreaKit& kit, Trip trip) { kit.view(trip, 8); }},
    AreaKind{"view-32", [](AreaKit& kit, Trip trip) { kit.view(trip, 32); }},
    AreaKind{"ray-32",
             [](AreaKit& kit, Trip trip) {
                 const SlideRequest line = kit.moveOf(trip, 32);
                 static_cast<void>(kit.query.castRay(line.from, line.to, line.floor));
             }},
    AreaKind{"slide",
             [](AreaKit& kit, Trip trip) { static_cast<void>(kit.query.slide(kit.moveOf(trip, 0.5))); }},
    AreaKind{"random-cell",
             [](AreaKit& kit, Trip trip) {
                 static_cast<void>(kit.query.randomReachable(trip.start, std::hash<Cell>()(trip.goal)));
             }},
    AreaKind{"range",
             [](AreaKit& kit, Trip trip) { kit.query.findRange({trip.start, 20}, kit.reached).orThrow(); }},
    AreaKind{"range-allies-path",
             [](AreaKit& kit, Trip trip) {
                 kit.query
                     .findRange({.start = trip.start, .budget = 20, .allies = std::span(kit.units).first(10)},
                                kit.reached)
                     .orThrow();
                 kit.query.pathInRange(kit.reached.back().cell, kit.path);
             }},
    AreaKind{"field", [](AreaKit& kit, Trip trip) { kit.fill({.sources = {&trip.goal, 1}}); }},
    AreaKind{"field-seeded",
             [](AreaKit& kit, Trip) { kit.fill({.sources = kit.units, .sourceCosts = kit.seeds}); }},
    AreaKind{"field-units",
             [](AreaKit& kit, Trip trip) { kit.fill({.sources = {&trip.goal, 1}, .blocked = kit.units}); }},
    AreaKind{"field-flee",
             [](AreaKit& kit, Trip trip) { kit.fill({.sources = {&trip.goal, 1}, .flow = Flow::Flee}); }},
    AreaKind{"must-pass",
             [](AreaKit& kit, Trip trip) {
                 kit.query.findMustPass({&trip.start, 1}, {&trip.goal, 1}, kit.cells);
             }},
};

} // namespace

void addAreaJobs(std::string_view kind, int side) {
    for (const AreaKind& area : kAreaKinds) {
        add(kind, side, std::string("area-") + area.name,
            [run = area.run](State& state, const Workload& workload) {
                AreaKit kit(workload);
                run(kit, workload.trips.back()); // Grows the buffers.
                for (std::size_t next = 0; state.KeepRunning(); ++next)
                    run(kit, workload.trips[next % workload.trips.size()]);
            });
    }
    add(kind, side, "area-cut", timeCuts)->Iterations(1000);
    add(kind, side, "area-field-repair", timeRepairs)->Iterations(side / 2);
}

} // namespace bench
