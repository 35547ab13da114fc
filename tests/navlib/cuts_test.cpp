#include "helpers.h"

using namespace testing;

namespace {

/// Starts and goals, mostly where the agent fits, and the plain answer to whether walls part them.
struct CutTrial {
    CutTrial(Random& rng, int maxSide) : world(rng.world(maxSide)) {
        const Reference reference(world, 0);
        const auto pick = [&] {
            Cell cell = rng.cell(world.grid);
            for (int i = 0; i < 4 && !reference.fits(cell); ++i)
                cell = rng.cell(world.grid);
            return cell;
        };
        std::generate_n(std::back_inserter(starts), rng.between(1, 2), pick);
        std::generate_n(std::back_inserter(goals), rng.pick({1, 1, 3}), pick);
        std::ranges::copy_if(starts, std::back_inserter(served),
                             [&](Cell start) { return hasWay(reference, start); });
        starts.push_back({-1, 0});
        goals.push_back({0, 0, 99});
    }

    bool hasWay(const Reference& reference, Cell start) const {
        const std::vector<double> costs = reference.costsFrom(start);
        return std::ranges::any_of(goals, [&](Cell goal) {
            return reference.fits(goal) && costs[reference.at(goal)] != kUnreachable;
        });
    }

    bool isCutBy(const std::vector<Cell>& walls) const {
        if (served.empty())
            return false;
        const Reference walled(world, 0, walls);
        return !std::ranges::all_of(served, [&](Cell start) { return hasWay(walled, start); });
    }

    World world;
    std::vector<Cell> starts;
    std::vector<Cell> goals;
    std::vector<Cell> served; ///< The starts that can reach a goal.
};

} // namespace

class CutsTest : public QObject {
    Q_OBJECT

private slots:
    void theCutTestEqualsBuildingAndSearching() {
        QVERIFY(holds([](Random& rng) {
            const CutTrial trial(rng, 14);
            Query query = queryOf(trial.world);
            for (int i = 0; i < 12; ++i) {
                std::vector<Cell> walls = rng.cells(trial.world.grid, rng.pick({0, 1, 4, 25}));
                const Rect block = rng.area(trial.world.grid, 5);
                for (int n = 0; n < static_cast<int>(block.area()); ++n)
                    walls.push_back({block.x + n % block.width, block.y + n / block.width});
                const bool cuts = trial.isCutBy(walls);
                walls.insert(walls.end(), {{-1, -1}, {std::numeric_limits<int>::max(), 0}});
                RC_ASSERT(query.wouldCutOff(trial.starts, trial.goals, walls) == cuts);
            }
        }));
    }

    void mustPassCellsAreThoseThatCut() {
        QVERIFY(holds([](Random& rng) {
            const CutTrial trial(rng, 10);
            std::vector<Cell> expected;
            for (const Cell cell : Reference(trial.world, 0).cells()) {
                if (std::ranges::count(trial.starts, cell) + std::ranges::count(trial.goals, cell) == 0 &&
                    trial.isCutBy({cell}))
                    expected.push_back(cell);
            }
            std::vector<Cell> cells;
            Query query = queryOf(trial.world);
            query.findMustPass(trial.goals, trial.starts, cells); // It must leave no trace.
            query.findMustPass(trial.starts, trial.goals, cells);
            RC_ASSERT(cells == expected);
        }));
    }

    void bothAgreeOnLargerMaps() {
        QVERIFY(holds([](Random& rng) {
            const CutTrial trial(rng, 28);
            Query query = queryOf(trial.world);
            std::vector<Cell> cells;
            query.findMustPass(trial.starts, trial.goals, cells);
            for (const Cell cell : Reference(trial.world, 0).cells()) {
                if (std::ranges::count(trial.starts, cell) + std::ranges::count(trial.goals, cell) == 0)
                    RC_ASSERT(query.wouldCutOff(trial.starts, trial.goals, {&cell, 1}) ==
                              (std::ranges::count(cells, cell) == 1));
            }
        }));
    }

    void aCornerThatMayNotBeCutIsMustPass() {
        const std::vector<Cell> start{{0, 0}};
        const std::vector<Cell> goal{{2, 2}};
        std::vector<Cell> cells;
        queryOf(worldOf("1 1 # / # 1 # / # 1 1")).findMustPass(start, goal, cells);
        QVERIFY((cells == std::vector<Cell>{{1, 0}, {1, 1}, {1, 2}}));
    }
};

WAYPAINT_TEST(CutsTest)
#include "cuts_test.moc"
