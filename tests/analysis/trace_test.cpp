#include "analysis/search_trace.h"
#include "formats/level_file.h"
#include "support/random_world.h"
#include "support/sketch.h"
#include "support/test.h"

using namespace waypaint;
using namespace testing;

class TraceTest : public QObject {
    Q_OBJECT

    static Level textbook() { return loadLevel(WAYPAINT_SOURCE_DIR "/resources/samples/Textbook.waylevel"); }

    static QString taken(const SearchTrace& trace) {
        QString names;
        for (int step = 0; step < trace.stepCount(); ++step)
            names += trace.event(step).kind == SearchTrace::Event::Kind::Taken
                         ? trace.nameOf(trace.event(step).cell)
                         : "";
        return names;
    }

private slots:
    void theTextbookSampleReadsAsInTheBook() {
        AnalysisFixture fixture(textbook());
        const SearchTrace trace(fixture.context, fixture.route(), {});
        const int end = trace.stepCount() - 1;
        QCOMPARE(taken(trace), "AFKL");
        QCOMPARE(trace.result().path.cost, 38.0);
        QVERIFY(trace.result().path.optimal);
        QCOMPARE(trace.describe(0), "A: the start enters the open set, h = 38");
        QStringList lines;
        for (int step = 0; step <= end; ++step)
            lines << trace.describe(step);
        QVERIFY(lines.contains("C: reached through F, g = 28"));
        QVERIFY(lines.contains("A: no better through F, where g would be 28. It keeps g = 0"));
        QCOMPARE(lines.back(), "L: taken from the open set, and the path ends here, g = 38");
        QCOMPARE(trace.latest({2, 0}, end)->g, 28.0);
        QCOMPARE(trace.nameOf(trace.latest({2, 0}, end)->parent), "F");
        QCOMPARE(trace.stateAt({2, 0}, end), CellState::Open);
        QCOMPARE(trace.stateAt({3, 0}, end), CellState::Unreached);
        QVERIFY(trace.wayTo({3, 2}, end) == (std::vector<Cell>{{0, 0}, {1, 1}, {2, 2}, {3, 2}}));
        QCOMPARE(taken(SearchTrace(fixture.context, fixture.route(), navlib::Strategy::dijkstra())).size(),
                 12);
    }

    void skipsFromExpansionToExpansion() {
        AnalysisFixture fixture(textbook());
        const SearchTrace trace(fixture.context, fixture.route(), {});
        QCOMPARE(trace.nextExpansion(0, true), 1);
        QCOMPARE(trace.nextExpansion(1, true), 5); // A has three neighbours.
        QCOMPARE(trace.nextExpansion(5, false), 1);
        QCOMPARE(trace.nextExpansion(1, false), 0);
    }

    void saysWhyASearchIsShort() {
        AnalysisFixture sealed(sketch("S#G"));
        QVERIFY(
            SearchTrace(sealed.context, sealed.route(), {}).describe(0).startsWith("Nothing is searched"));
        AnalysisFixture ledge(sketch("G>S"));
        const SearchTrace spent(ledge.context, ledge.route(), {});
        QVERIFY(spent.describe(spent.stepCount()).endsWith("there is no path"));
        AnalysisFixture open(textbook());
        const SearchTrace cut(open.context, open.route(), {}, 5);
        QVERIFY(cut.isCutOff());
        QCOMPARE(cut.stepCount(), 5);
    }

    void anyStepMatchesAReplayFromTheStart() {
        QVERIFY(rc::check([](std::uint64_t seed) {
            Random rng(seed);
            Level level = sketch("S......./......../......../......../......../.......G");
            for (const Cell cell : rng.cells(level.grid, 20))
                level.layers[0].painted.set(cell, rng.byte());
            level.profiles[0].turnCost = rng.pick({0.0, 2.0});
            level.routes[0].options.heuristic = static_cast<navlib::Heuristic>(rng.between(0, 4));
            AnalysisFixture fixture(level);
            const SearchTrace trace(fixture.context, fixture.route(),
                                    {static_cast<navlib::Strategy::Kind>(rng.between(0, 4)), 4, seed});
            std::vector<CellState> states(level.grid.cellCount());
            for (int step = 0; step < trace.stepCount(); ++step) {
                const SearchTrace::Event event = trace.event(step);
                if (event.kind != SearchTrace::Event::Kind::Rejected)
                    states[level.grid.indexOf(event.cell)] =
                        event.kind == SearchTrace::Event::Kind::Taken ? CellState::Closed : CellState::Open;
                for (const Cell cell : rng.cells(level.grid, 6))
                    RC_ASSERT(trace.stateAt(cell, step) == states[level.grid.indexOf(cell)]);
                RC_ASSERT(trace.cellOfRow(trace.rowOf(event.cell)) == event.cell);
                RC_ASSERT(trace.wayTo(event.cell, step).front() == Cell{});
            }
            RC_ASSERT(static_cast<std::uint64_t>(trace.expansionsAt(trace.stepCount())) ==
                      trace.result().path.expansions);
        }));
    }
};

WAYPAINT_TEST(TraceTest)
#include "trace_test.moc"
