#include "c_helpers.h"

using namespace testing;

namespace {

bool isOnThirdColumn(void* /*context*/, NavlibCell cell) { return cell.x == 2; }

/// One random request in both languages.
struct TwinRequest {
    TwinRequest(Random& rng, const Grid& grid)
        : goals(rng.cells(grid, rng.between(0, 3))),
          blocked(rng.cells(grid, rng.between(0, 3))),
          cpp{.start = rng.cell(grid), .goal = {}, .blocked = blocked} {
        c.start = cellForC(cpp.start);
        c.blocked = cBlocked.data();
        c.blocked_count = static_cast<int>(blocked.size());
        chooseGoal(rng, grid);
        c.in_sight = cpp.inSight = rng.oneIn(3);
        c.min_radius = cpp.minRadius = rng.oneIn(3) ? cpp.radius / 2 : 0;
        c.cuts_past_blocked = cpp.cutsPastBlocked = rng.oneIn(2);
        c.allow_blocked_start = cpp.allowBlockedStart = rng.oneIn(2);
        if (rng.oneIn(4))
            c.max_cost = cpp.maxCost = 9;
        if (rng.oneIn(4)) {
            cpp.starts = blocked;
            c.starts = c.blocked;
            c.start_count = c.blocked_count;
        }
        c.allow_partial = cpp.allowPartial = rng.oneIn(2);
        c.smooth = cpp.smooth = rng.oneIn(2);
        if (rng.oneIn(2)) {
            cpp.startHeading = static_cast<Direction>(c.start_heading = rng.between(0, 7));
            cpp.goalHeading = static_cast<Direction>(c.goal_heading = rng.between(0, 7));
        }
        if (rng.oneIn(2)) {
            cpp.engine = static_cast<Engine>(c.engine = rng.between(0, 1));
            cpp.heuristic = static_cast<Heuristic>(c.heuristic = rng.between(0, 4));
            cpp.strategy = {static_cast<Strategy::Kind>(c.strategy = rng.between(0, 4)), c.weight = 2,
                            c.seed = 7};
        }
    }

    void chooseGoal(Random& rng, const Grid& grid) {
        c.goal_kind = rng.between(0, 3);
        if (c.goal_kind == NAVLIB_GOAL_CELL) {
            cpp.goal = rng.cell(grid);
            c.goal = cellForC(std::get<Cell>(cpp.goal));
            c.radius = cpp.radius = rng.pick({0.0, 2.5});
        } else if (c.goal_kind == NAVLIB_GOAL_LIST) {
            cpp.goal = goals;
            c.goals = cGoals.data();
            c.goal_count = static_cast<int>(goals.size());
            static constexpr std::array kCosts{7.0, -2.0, 0.0};
            if (rng.oneIn(2))
                cpp.goalCosts = std::span(c.goal_costs = kCosts.data(), goals.size());
        } else if (c.goal_kind == NAVLIB_GOAL_TAG) {
            cpp.goal = Tag{c.goal_tag = "fuel"};
        } else {
            cpp.goal = [](Cell cell) { return cell.x == 2; };
            c.is_goal = isOnThirdColumn;
        }
    }

    std::vector<Cell> goals;
    std::vector<Cell> blocked;
    std::vector<NavlibCell> cGoals = cellsForC(goals);
    std::vector<NavlibCell> cBlocked = cellsForC(blocked);
    PathRequest cpp;
    NavlibPathRequest c = navlib_default_path_request();
};

void assertSamePath(const CSession& c, const Path& path) {
    RC_ASSERT(navlib_path_status_name(c.path.status) == nameOf(path.status));
    RC_ASSERT(c.pathPoints() == path.points && c.path.start == path.start);
    RC_ASSERT(std::tie(c.path.cost, c.path.goal, c.path.optimal, c.path.smoothed, c.path.used_index,
                       c.path.expansions) ==
              std::tie(path.cost, path.goal, path.optimal, path.smoothed, path.usedIndex, path.expansions));
}

void assertSameSteps(CSession& c, Query& query, const Path& path) {
    CostBreakdown expected;
    RC_ASSERT(static_cast<bool>(query.explain(path, expected)));
    NavlibBreakdown got;
    std::vector<NavlibStepCost> steps(1024);
    expectOk(navlib_explain_path(c.query.get(), &c.path, &got, steps.data(), 1024));
    const CostSources& sources = expected.sources;
    RC_ASSERT(std::tie(got.total, got.distance, got.adjustments, got.turns, got.links, got.near_walls) ==
              std::tie(expected.total, sources.distance, sources.adjustments, sources.turns, sources.links,
                       sources.nearWalls));
    RC_ASSERT(std::equal(sources.terrains.begin(), sources.terrains.end(), got.terrains));
    RC_ASSERT(std::equal(sources.layers.begin(), sources.layers.end(), got.layers));
    RC_ASSERT(std::equal(expected.exposure.begin(), expected.exposure.end(), got.exposure));
    steps.resize(got.step_count);
    RC_ASSERT(std::ranges::equal(steps, expected.steps, [](const NavlibStepCost& a, const StepCost& b) {
        return pointOf(a.to) == b.to && a.cost == b.cost;
    }));

    std::vector<Waypoint> cells;
    path.expand(cells);
    std::vector<NavlibWaypoint> cCells(1024);
    int count = 0;
    expectOk(navlib_expand_path(c.query.get(), &c.path, cCells.data(), 1024, &count));
    RC_ASSERT(std::ranges::equal(std::span(cCells).first(count), cells, {}, pointOf));
}

void assertSameForPair(CSession& c, Query& query, Cell a, Cell b) {
    Path path;
    query.findPath(a, b, path);
    expectOk(navlib_find_path_between(c.query.get(), cellForC(a), cellForC(b), &c.path));
    assertSamePath(c, path);
    double cost = -1;
    expectOk(navlib_find_cost(c.query.get(), cellForC(a), cellForC(b), &cost));
    RC_ASSERT(cost == query.findCost(a, b));
    bool answer = false;
    expectOk(navlib_is_reachable(c.query.get(), cellForC(a), cellForC(b), &answer));
    RC_ASSERT(answer == query.isReachable(a, b));
    expectOk(navlib_has_line_of_sight(c.query.get(), cellForC(a), cellForC(b), &answer));
    RC_ASSERT(answer == query.hasLineOfSight(a, b));
    NavlibCell nearest{};
    expectOk(navlib_nearest_open(c.query.get(), cellForC(a), 1, &answer, &nearest));
    RC_ASSERT((answer ? std::optional(cellOf(nearest)) : std::nullopt) == *query.nearestOpen(a, 1));
    NavlibCellInfo got{};
    expectOk(navlib_inspect(c.query.get(), {a.x, a.y, 1, 1, a.floor}, &got, 1));
    const CellInfo info = query.inspect(a);
    RC_ASSERT(std::tie(got.cost, got.clearance, got.region, got.separator_depth, got.moves, got.fits) ==
              std::tie(info.cost, info.clearance, info.region, info.separatorDepth, info.moves, info.fits));
}

void assertSameField(CSession& c, Query& query, const TwinRequest& twin, Random& rng) {
    NavlibFieldRequest request = navlib_default_field_request();
    request.flow = rng.between(0, 2);
    const std::vector<double> seeds(rng.oneIn(2) ? twin.goals.size() : 0, -2.5);
    request.source_costs = seeds.empty() ? nullptr : seeds.data();
    request.flee_weight = 2;
    request.doors = twin.c.doors;
    request.door_count = twin.c.door_count;
    request.cuts_past_blocked = twin.c.cuts_past_blocked;
    request.max_cost = rng.pick({request.max_cost, 9.0});
    request.sources = twin.cGoals.data();
    request.source_count = static_cast<int>(twin.goals.size());
    request.blocked = twin.c.blocked;
    request.blocked_count = twin.c.blocked_count;
    expectOk(navlib_find_field(c.query.get(), &request, c.field.get()));
    Field field;
    RC_ASSERT(
        static_cast<bool>(query.findField({twin.goals, static_cast<Flow>(request.flow), request.max_cost,
                                           twin.blocked, twin.cpp.cutsPastBlocked, twin.cpp.doors, seeds, 2},
                                          field)));
    std::vector<float> costs(field.costs.size());
    std::vector<std::uint8_t> steps(costs.size());
    expectOk(navlib_field_copy(c.field.get(), costs.data(), steps.data(), static_cast<int>(costs.size())));
    RC_ASSERT(costs == field.costs && steps == field.steps);
    double cost = -1;
    bool found = false;
    NavlibWaypoint next{};
    expectOk(navlib_field_cost(c.field.get(), twin.c.start, &cost));
    expectOk(navlib_field_next(c.field.get(), twin.c.start, &found, &next));
    RC_ASSERT(cost == field.costAt(twin.cpp.start));
    RC_ASSERT((found ? std::optional(pointOf(next)) : std::nullopt) == field.next(twin.cpp.start));
}

void assertSameRangeAndTable(CSession& c, Query& query, const TwinRequest& twin) {
    NavlibRangeRequest request = navlib_default_range_request();
    request.start = twin.c.start;
    request.budget = 12;
    request.start_heading = twin.c.start_heading;
    request.blocked = twin.c.blocked;
    request.blocked_count = twin.c.blocked_count;
    request.allies = twin.cGoals.data();
    request.ally_count = static_cast<int>(twin.goals.size());
    request.doors = twin.c.doors;
    request.door_count = twin.c.door_count;
    request.cuts_past_blocked = twin.c.cuts_past_blocked;
    std::vector<NavlibReachedCell> got(1024);
    int count = 0;
    expectOk(navlib_find_range(c.query.get(), &request, got.data(), 1024, &count));
    std::vector<ReachedCell> cells;
    RC_ASSERT(static_cast<bool>(query.findRange({twin.cpp.start, 12, twin.cpp.startHeading, twin.blocked,
                                                 twin.cpp.cutsPastBlocked, twin.cpp.doors, twin.goals},
                                                cells)));
    RC_ASSERT(std::ranges::equal(std::span(got).first(count), cells, [](const auto& a, const auto& b) {
        return cellOf(a.cell) == b.cell && a.cost == b.cost;
    }));

    std::vector<double> table(twin.goals.size() * twin.blocked.size());
    std::vector<double> cTable = table;
    RC_ASSERT(static_cast<bool>(query.findCosts(twin.blocked, twin.goals, table)));
    expectOk(navlib_find_costs(c.query.get(), twin.c.blocked, twin.c.blocked_count, twin.cGoals.data(),
                               static_cast<int>(twin.goals.size()), cTable.data(),
                               static_cast<int>(table.size())));
    RC_ASSERT(cTable == table);
}

} // namespace

/// The C++ API is held to an independent Dijkstra elsewhere. Here the C API is held to it.
class SameAnswersTest : public QObject {
    Q_OBJECT

private slots:
    void everyQueryOnRandomWorlds() {
        QVERIFY(holds([](Random& rng) {
            World world = rng.plainWorld(24);
            world.profiles[1].turnCost = rng.pick({0.0, 1.5});
            CSession c(world, "Second");
            Query query = queryOf(world, 1);
            for (int i = 0; i < 6; ++i) {
                const TwinRequest twin(rng, world.grid);
                const Path path = solve(query, twin.cpp);
                expectOk(navlib_find_path(c.query.get(), &twin.c, &c.path));
                assertSamePath(c, path);
                assertSameSteps(c, query, path);

                expectOk(navlib_begin_path(c.query.get(), &twin.c));
                do
                    expectOk(navlib_resume_path(c.query.get(), 5, &c.path));
                while (c.path.status == NAVLIB_PATH_IN_PROGRESS);
                RC_ASSERT(sameCost(c.path.cost, path.cost));

                assertSameForPair(c, query, twin.cpp.start, rng.cell(world.grid));
                assertSameField(c, query, twin, rng);
                assertSameRangeAndTable(c, query, twin);
            }
        }));
    }
};

WAYPAINT_TEST(SameAnswersTest)
#include "same_answers_test.moc"
