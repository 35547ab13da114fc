#include "helpers.h"

#include <navlib/search/search.h>

#include <set>
#include <tuple>

using namespace testing;

namespace {

/// Dijkstra on standard containers, over any problem. It shares nothing with the search under test.
template <class State, class Problem> double plainDijkstra(const Problem& problem, const State& start) {
    std::set<std::pair<double, State>> open{{0, start}};
    std::set<State> done;
    while (!open.empty()) {
        const std::pair<double, State> best = open.extract(open.begin()).value();
        if (problem.isGoal(best.second))
            return best.first;
        if (done.insert(best.second).second)
            problem.neighbours(
                best.second, [&](const State& next, double cost) { open.emplace(best.first + cost, next); });
    }
    return kUnreachable;
}

/// The cost of a path along the problem's own edges; infinite if it is not one.
template <class State, class Problem>
double costAlong(const Problem& problem, const std::vector<State>& path) {
    double total = 0;
    for (std::size_t i = 1; i < path.size(); ++i) {
        double cheapest = kUnreachable;
        problem.neighbours(path[i - 1], [&](const State& next, double cost) {
            cheapest = next == path[i] ? std::min(cheapest, cost) : cheapest;
        });
        total += cheapest;
    }
    return total;
}

using Triple = std::array<int, 3>;

struct TripleHash {
    std::size_t operator()(const Triple& t) const {
        return (static_cast<std::size_t>(t[0]) * 4099 + t[1]) * 31 + t[2];
    }
};

using TripleSearch = Search<Triple, HashedNodes<Triple, TripleHash>>;

struct EndlessProblem {
    bool walledIn = false;
    mutable std::set<Triple> offered = {};

    bool isRock(int x, int y) const {
        const int fromGoal = std::max(std::abs(x - 200), std::abs(y));
        return fromGoal < 3 ? walledIn && fromGoal == 2 : x % 10 == 5 && (y + x) % 7 != 0;
    }
    void neighbours(const Triple& at, auto visit) const {
        for (const Cell step : {Cell{1, 0}, Cell{0, 1}, Cell{-1, 0}, Cell{0, -1}}) {
            if (const Triple next{at[0] + step.x, at[1] + step.y}; !isRock(next[0], next[1])) {
                offered.insert(next);
                visit(next, 1.0);
            }
        }
    }
    static double heuristic(const Triple& at) { return std::abs(200 - at[0]) + std::abs(at[1]); }
    static bool isGoal(const Triple& at) { return at == Triple{200, 0}; }
};

/// A corridor with ammo at 0, a barrier at 4 and the goal at 6. States are position, heading and ammo.
struct CorridorProblem {
    double wayRound = 0; ///< From 3 to 5.

    void neighbours(const Triple& at, auto visit) const {
        const auto [x, heading, ammo] = at;
        visit(Triple{x, -heading, ammo}, 1.0);
        if (x == 3)
            visit(Triple{5, heading, ammo}, wayRound);
        const int ahead = x + heading;
        const int left = ahead == 0 ? 1 : ammo - (ahead == 4 ? 1 : 0);
        if (ahead >= 0 && ahead <= 6 && left >= 0)
            visit(Triple{ahead, heading, left}, 1.0);
    }
    static double heuristic(const Triple& at) { return std::max(0, 5 - at[0]); }
    static bool isGoal(const Triple& at) { return at[0] == 6; }
};

struct ListedGraph {
    std::vector<std::vector<std::pair<std::uint32_t, double>>> edges;
    std::vector<double> estimates;
    std::set<std::uint32_t> goals;

    void neighbours(std::uint32_t at, auto visit) const {
        for (const auto& [next, cost] : edges[at])
            visit(next, cost);
    }
    double heuristic(std::uint32_t at) const { return estimates[at]; }
    bool isGoal(std::uint32_t at) const { return goals.contains(at); }
};

/// Directed, with loops, twin and free edges. Its heuristic never overestimates, but is not consistent.
ListedGraph randomGraph(Random& rng) {
    const int size = rng.between(1, 50);
    const auto anyNode = [&] { return static_cast<std::uint32_t>(rng.between(0, size - 1)); };
    ListedGraph graph{.edges = {}, .estimates = {}, .goals = {anyNode(), anyNode()}};
    graph.edges.resize(size);
    for (int i = size * rng.between(1, 4); i > 0; --i) {
        const std::uint32_t from = anyNode();
        const std::uint32_t to = anyNode();
        graph.edges[from].emplace_back(to, rng.pick({0.0, 0.01, 1.0, 1.0, 3.0, 1e6}) * rng.between(1, 9));
    }
    for (std::uint32_t at = 0; at < graph.edges.size(); ++at)
        graph.estimates.push_back(std::min(plainDijkstra(graph, at), 1e9) * rng.pick({0.0, 0.5, 1.0}));
    return graph;
}

template <class Searcher> void assertStrategiesOn(Searcher& search, Random& rng) {
    const ListedGraph graph = randomGraph(rng);
    const double optimum = plainDijkstra(graph, 0U);
    for (const Strategy strategy : {Strategy(), Strategy::dijkstra(), Strategy::weighted(1.5),
                                    Strategy::greedy(), Strategy::random(rng.byte())}) {
        const SearchStatus status = search.find(graph, 0, strategy);
        RC_ASSERT(status == (optimum == kUnreachable ? SearchStatus::Exhausted : SearchStatus::Found));
        if (status != SearchStatus::Found)
            continue;
        std::vector<std::uint32_t> path;
        search.path(path);
        RC_ASSERT(path.front() == 0U && graph.isGoal(path.back()));
        const double walked = costAlong(graph, path);
        RC_ASSERT(walked <= search.cost() * (1 + 1e-9));
        if (strategy.isOptimal())
            RC_ASSERT(sameCost(search.cost(), optimum) && sameCost(walked, optimum));
        if (strategy.kind == Strategy::Kind::Weighted)
            RC_ASSERT(search.cost() <= 1.5 * optimum * (1 + 1e-8));

        search.reset(strategy);
        search.addStart(graph, 0);
        while (search.run(graph, rng.between(0, 3)) == SearchStatus::OutOfBudget) {
        }
        std::vector<std::uint32_t> sliced;
        search.path(sliced);
        RC_ASSERT(sliced == path);
    }
}

} // namespace

class GenericSearchTest : public QObject {
    Q_OBJECT

private slots:
    void endlessWorldHoldsOnlyTouchedCells() {
        const EndlessProblem world;
        TripleSearch search;
        QCOMPARE(search.find(world, {}), SearchStatus::Found);
        QCOMPARE(search.nodes().size(), world.offered.size());
        QVERIFY(search.nodes().size() < 20'000);
        std::vector<Triple> path;
        search.path(path);
        QVERIFY(search.cost() > 200);
        QCOMPARE(costAlong(world, path), search.cost());
        QCOMPARE(plainDijkstra(world, Triple{}), search.cost());
    }

    void endlessWorldStopsAtTheBudget() {
        const EndlessProblem world{.walledIn = true};
        TripleSearch search;
        QCOMPARE(search.find(world, {}, {}, 20'000), SearchStatus::OutOfBudget);
        QCOMPARE(search.expansions(), 20'000U);
    }

    void collectsAmmoOnlyWhenThatIsCheaper() {
        TripleSearch search;
        std::vector<Triple> path;
        for (const auto& [wayRound, cost, shoots] : {std::tuple{20.0, 10.0, true}, {7.0, 9.0, false}}) {
            const CorridorProblem corridor{wayRound};
            QCOMPARE(search.find(corridor, {2, 1, 0}), SearchStatus::Found);
            QCOMPARE(search.cost(), cost);
            search.path(path);
            QCOMPARE(std::ranges::count(path, Triple{0, 1, 1}) == 1, shoots);
        }
    }

    void reopensUnderAnInconsistentHeuristic() {
        // Node 1 looks dear, so node 2 is first closed by the direct, costlier edge.
        const ListedGraph graph{{{{1, 1}, {2, 4}}, {{2, 1}}, {{3, 10}}, {}}, {0, 11, 0, 0}, {3}};
        struct Recorder : NoListener {
            std::vector<std::uint32_t> order;
            void expanded(std::uint32_t state, double /*g*/) { order.push_back(state); }
        } recorder;
        Search<std::uint32_t> search;
        search.reset();
        search.addStart(graph, 0);
        QCOMPARE(search.run(graph, kNoBudget, recorder), SearchStatus::Found);
        QCOMPARE(search.cost(), 12.0);
        QCOMPARE(recorder.order, (std::vector<std::uint32_t>{0, 2, 1, 2, 3}));
    }

    void edgesOfInfiniteOrNanCostAreNoEdges() {
        const ListedGraph graph{{{{1, kUnreachable}, {1, std::nan("")}}, {}}, {0, 0}, {1}};
        QCOMPARE(Search<std::uint32_t>().find(graph, 0), SearchStatus::Exhausted);
    }

    void everyStrategyKeepsItsPromiseOnRandomGraphs() {
        Search<std::uint32_t> hashed;
        Search<std::uint32_t, DenseNodes> dense;
        dense.nodes().reserve(50);
        QVERIFY(holds([&](Random& rng) {
            assertStrategiesOn(hashed, rng);
            assertStrategiesOn(dense, rng);
        }));
    }
};

WAYPAINT_TEST(GenericSearchTest)
#include "generic_search_test.moc"
