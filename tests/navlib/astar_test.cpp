#include "helpers.h"

#include <navlib/search/search.h>

using namespace testing;

namespace {

struct Recorder : SearchListener {
    struct Opened {
        Cell parent;
        double g;
        double h;
    };

    void opened(Cell cell, Cell parent, double g, double h) override {
        nodes[{cell.x, cell.y}] = {parent, g, h};
    }
    void expanded(Cell cell, double /*g*/) override { taken.push_back(cell); }

    std::map<std::pair<int, int>, Opened> nodes;
    std::vector<Cell> taken;
};

World lettersWorld() {
    World world = openWorld(4, 3);
    world.metric = Metric::Classic;
    return world;
}

} // namespace

class AStarTest : public QObject {
    Q_OBJECT

private slots:
    void opensBothNeighboursOfASquare() {
        Recorder recorder;
        const Path path = solve(
            openWorld(2, 2, Moves::Four),
            {.start = {0, 0}, .goal = Cell{1, 1}, .heuristic = Heuristic::Manhattan, .listener = &recorder});
        QCOMPARE(path.cost, 2.0);
        QCOMPARE(cellsOf(path).size(), 3U);
        for (const auto& cell : {std::pair(1, 0), std::pair(0, 1)})
            QCOMPARE(recorder.nodes.at(cell).g + recorder.nodes.at(cell).h, 2.0);
    }

    void followsTheTextbookExample() {
        Recorder recorder;
        const Path path = solve(
            lettersWorld(),
            {.start = {0, 0}, .goal = Cell{3, 2}, .heuristic = Heuristic::Euclidean, .listener = &recorder});
        const std::vector<Cell> afkl{{0, 0}, {1, 1}, {2, 2}, {3, 2}};
        QVERIFY(cellsOf(path) == afkl);
        QVERIFY(recorder.taken == afkl);
        QCOMPARE(path.cost, 38.0);
        QCOMPARE(std::round(recorder.nodes.at({0, 0}).h * 10), 361.0);
        QCOMPARE(recorder.nodes.at({2, 0}).g, 28.0);
        QVERIFY((recorder.nodes.at({2, 0}).parent == Cell{1, 1}));
        QVERIFY(!recorder.nodes.contains({3, 0}));
        QCOMPARE(
            solve(lettersWorld(), {.start = {0, 0}, .goal = Cell{3, 2}, .strategy = Strategy::dijkstra()})
                .expansions,
            12U);
    }

    void flagsHeuristicsThatCanOverestimate() {
        QVERIFY(canOverestimate(Heuristic::Euclidean, Moves::Eight, Metric::Classic));
        QVERIFY(
            !solve(lettersWorld(), {.start = {0, 0}, .goal = Cell{3, 2}, .heuristic = Heuristic::Euclidean})
                 .optimal);
        for (const Moves moves : {Moves::Four, Moves::Eight}) {
            for (const Metric metric : {Metric::Sqrt2, Metric::Classic}) {
                QVERIFY(!canOverestimate(defaultHeuristic(moves), moves, metric));
                const double diagonal =
                    moves == Moves::Four ? 2 * straightLength(metric) : diagonalLength(metric);
                for (int i = 0; i <= static_cast<int>(Heuristic::Zero); ++i) {
                    const auto heuristic = static_cast<Heuristic>(i);
                    QCOMPARE(canOverestimate(heuristic, moves, metric),
                             estimate(heuristic, metric, 1, 1) > diagonal + 1e-9);
                }
            }
        }
    }

    void randomChoiceIsValidAndRepeatable() {
        const World world = openWorld(12, 9);
        std::set<double> costs;
        for (std::uint64_t seed = 0; seed < 20; ++seed) {
            const PathRequest request{
                .start = {0, 0}, .goal = Cell{11, 8}, .strategy = Strategy::random(seed)};
            const Path path = solve(world, request);
            QVERIFY(!path.optimal);
            QVERIFY(sameCost(Reference(world, 0).walk(path.points), path.cost));
            QVERIFY(solve(world, request).points == path.points);
            costs.insert(path.cost);
        }
        QVERIFY(costs.size() > 1);
    }

    void backsOutOfACup() {
        World world = openWorld(30, 21);
        for (const Rect wall : {Rect{18, 5, 1, 11}, Rect{12, 5, 6, 1}, Rect{12, 15, 6, 1}})
            fill(world, world.walls, wall);
        Recorder recorder;
        const Path path = solve(world, {.start = {2, 10}, .goal = Cell{27, 10}, .listener = &recorder});
        const Path blind =
            solve(world, {.start = {2, 10}, .goal = Cell{27, 10}, .strategy = Strategy::dijkstra()});
        QCOMPARE(std::ranges::count(recorder.taken, Cell{17, 10}), 1);
        QVERIFY(sameCost(path.cost, Reference(world, 0).costsFrom({2, 10})[world.grid.indexOf({27, 10})]));
        QVERIFY(path.expansions < blind.expansions);
    }

    void everyStrategyKeepsItsPromise() {
        QVERIFY(holds([](Random& rng) {
            const World world = rng.world(24);
            const Reference reference(world, 0);
            const Cell start = rng.cell(world.grid);
            const Cell goal = rng.cell(world.grid);
            const double optimum = reference.costsFrom(start)[reference.at(goal)];
            Query query = queryOf(world);
            for (const Strategy strategy : {Strategy(), Strategy::dijkstra(), Strategy::greedy(),
                                            Strategy::weighted(2), Strategy::random(7)}) {
                const auto heuristic = static_cast<Heuristic>(rng.between(0, 4));
                const PathRequest request{
                    .start = start, .goal = goal, .strategy = strategy, .heuristic = heuristic};
                const Path path = solve(query, request);
                assertOptimal(reference, request, path,
                              path.optimal || optimum == kUnreachable ? optimum : path.cost);
                if (strategy.kind == Strategy::Kind::Weighted &&
                    !world.lattice().canOverestimate(heuristic, world.profiles[0].moves))
                    RC_ASSERT(path.cost <= 2.0001 * optimum);
            }
        }));
    }

    void slicesGiveTheBlockingAnswer() {
        QVERIFY(holds([](Random& rng) {
            World world = rng.world(24);
            world.profiles[0].turnCost = rng.pick({0.0, 1.0});
            const PathRequest request{.start = rng.cell(world.grid),
                                      .goal = rng.cell(world.grid),
                                      .allowPartial = rng.oneIn(2),
                                      .engine = rng.pick({Engine::Auto, Engine::AStar})};
            Query query = queryOf(world);
            const Path whole = solve(query, request);
            RC_ASSERT(static_cast<bool>(query.beginPath(request)));
            Path sliced;
            for (std::uint64_t spent = 0; query.resumePath(5, sliced) == PathStatus::InProgress; spent += 5)
                RC_ASSERT(sliced.expansions == spent + 5);
            RC_ASSERT(sliced.status == whole.status);
            RC_ASSERT(sliced.points == whole.points);
            RC_ASSERT(sliced.cost == whole.cost);
        }));
    }

    void refusesANegativeEdge() {
        struct Downhill {
            static void neighbours(Cell cell, const std::function<void(const Cell&, double)>& visit) {
                visit({1 - cell.x, 0}, -1);
            }
            static double heuristic(Cell /*cell*/) { return 0; }
            static bool isGoal(Cell /*cell*/) { return false; }
        };
        QCOMPARE(Search<Cell>().find(Downhill(), {0, 0}), SearchStatus::NegativeCost);
    }

    void anExceptionEndsASlicedSearch() {
        Query query = queryOf(openWorld(9, 1));
        const auto fragile = [](Cell cell) { return cell.x == 4 ? throw std::logic_error("") : cell.x == 8; };
        Path path;
        QVERIFY(query.beginPath({{0, 0}, fragile}));
        QVERIFY_THROWS_EXCEPTION(std::logic_error, static_cast<void>(query.resumePath(99, path)));
        QVERIFY(!query.resumePath(99, path).ok());
    }

    void denseNodesMayBeReservedAfterAReset() {
        DenseNodes nodes;
        nodes.reset();
        nodes.reserve(4);
        QVERIFY(!nodes.has(2));
    }

    void aSlicedSearchFinishesOnTheRevisionWhereItBegan() {
        QVERIFY(holds([](Random& rng) {
            World world = rng.world(30);
            world.profiles[0].turnCost = rng.pick({0.0, 1.0});
            const PathRequest request{.start = rng.cell(world.grid),
                                      .goal = rng.cell(world.grid),
                                      .engine = rng.pick({Engine::Auto, Engine::AStar})};
            NavMap map = *NavMap::bake(world);
            Query query(map);
            const Path whole = solve(query, request);
            RC_ASSERT(query.beginPath(request).ok());
            Path sliced;
            while (query.resumePath(20, sliced) == PathStatus::InProgress) {
                RC_ASSERT((rng.oneIn(8) ? map.rebuildIndex({}) : map.apply(rng.change(world))).ok());
                query.inspect(request.start);
            }
            RC_ASSERT(sliced.status == whole.status);
            RC_ASSERT(sliced.points == whole.points);
            RC_ASSERT(sliced.current == (map.revision() == 0));
            RC_ASSERT(!query.resumePath(3, sliced).ok());
        }));
    }
};

WAYPAINT_TEST(AStarTest)
#include "astar_test.moc"
