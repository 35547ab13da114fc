#include "document/bake_worker.h"
#include "document/document.h"
#include "level/floors.h"
#include "level/user_error.h"
#include "pipeline/export_nav.h"
#include "support/random_world.h"
#include "support/stopped_clock.h"
#include "support/test.h"

#include <QSemaphore>
#include <QSignalSpy>
#include <QTemporaryDir>

using namespace waypaint;
using testing::StoppedClock;

class DocumentTest : public QObject {
    Q_OBJECT

    static Level corridor() {
        Level level(5, 2);
        level.routes.emplace_back().to = Cell{4, 0};
        return level;
    }

    static double cost(const Document& document) {
        return document.baker().results().answers.at(0).path.cost;
    }

private slots:
    void routesAreOutdatedUntilTheBakeHasFollowed() {
        Document document(corridor());
        QTRY_VERIFY(document.baker().isCurrent());
        QCOMPARE(cost(document), 4.0);
        document.edit("Wall", [](Level& level) { level.walls.set({2, 0}, 1); });
        QVERIFY(!document.baker().isCurrent());
        QTRY_VERIFY(document.baker().isCurrent());
        QVERIFY(std::abs(cost(document) - (2 + 2 * std::numbers::sqrt2)) < 1e-5);
    }

    void aRouteToAMissingMarkerSaysSo() {
        Level level = corridor();
        level.routes[0].to = MarkerRef{"Exit"};
        const Document document(level);
        QTRY_VERIFY(document.baker().isCurrent());
        QVERIFY(QString::fromStdString(document.baker().results().answers.at(0).problem).contains("Exit"));
    }

    void anAnswerIsKeptUntilItsQuestionOrTheMapChanges() {
        using enum BakeResults::State;
        BakeResults results{.routes = {{"a"}, {"b"}, {"c"}},
                            .answers = std::vector<RouteResult>(3),
                            .states = {Current, Current, Current}};
        results.answers[2].path.cost = 7;
        const std::vector<Route> next{{.name = "c", .colour = 1}, {.name = "b", .to = Cell{1, 1}}, {"d"}};
        results.carryOver(next, false);
        QVERIFY(results.states == (std::vector{Current, Outdated, Unanswered}));
        results.carryOver(next, true);
        QVERIFY(results.states == (std::vector{Outdated, Outdated, Unanswered}));
        QCOMPARE(results.answers[0].path.cost, 7.0);
    }

    void theChosenRouteIsShownBeforeSlowOnesAreDone() {
        Level level(700, 700);
        level.routes.assign(
            500, {.name = "Slow", .to = Cell{699, 699}, .options = {.heuristic = navlib::Heuristic::Zero}});
        Baker baker;
        baker.setLevel(level, 1, 400);
        QTRY_VERIFY_WITH_TIMEOUT(baker.currentAnswer(400) != nullptr, 30000);
        QVERIFY(!baker.isCurrent() && baker.currentAnswer(399) == nullptr);
        baker.setLevel(level, 2);
        QVERIFY(baker.currentAnswer(400) == nullptr);
    }

    void theIndexIsRebuiltOnlyAfterAPause() {
        const StoppedClock clock;
        Document document(corridor());
        const Baker& baker = document.baker();
        const auto pass = [](std::chrono::milliseconds time) {
            scheduler().waitUntilIdle();
            scheduler().advanceClock(time);
            scheduler().waitUntilIdle();
            QCoreApplication::processEvents();
        };
        const std::chrono::milliseconds almost = kPauseBeforeIndex - std::chrono::milliseconds(1);
        for (const int x : {1, 2, 3}) {
            document.edit("Wall", [x](Level& level) { level.walls.set({x, 0}, 1); });
            pass(almost);
            QVERIFY(baker.isCurrent() && !baker.isFinal());
            QCOMPARE(baker.memory().profiles.at(0).index, navlib::IndexKind::None);
        }
        // What leaves the map alone neither puts the index off nor spoils it.
        document.edit("Rename", [](Level& level) { level.routes[0].name = "Other"; });
        pass(std::chrono::milliseconds(1));
        QVERIFY(baker.isFinal());
        document.edit("Move", [](Level& level) { level.routes[0].to = Cell{4, 1}; });
        pass({});
        QVERIFY(baker.isFinal());
        document.edit("Wall", [](Level& level) { level.walls.set({1, 0}, 0); });
        pass({});
        QVERIFY(baker.isCurrent() && !baker.isFinal());
    }

    void afterAPauseTheRoutesAreTheGamesVeryPaths() {
        const StoppedClock clock;
        const QTemporaryDir folder;
        int moved = 0;
        QVERIFY(rc::check([&](std::uint64_t seed) {
            testing::Random rng(seed);
            Level start(24, 20);
            start.addLayer("Mud", 1);
            for (int route = 0; route < 6; ++route)
                start.routes.push_back({.name = std::to_string(route),
                                        .from = rng.cell(start.grid),
                                        .to = rng.cell(start.grid)});
            Document document(start);
            for (int round = 0; round < 2; ++round) {
                document.edit("Paint", [&](Level& level) {
                    for (const Cell cell : rng.cells(level.grid, 60))
                        level.walls.set(cell, rng.oneIn(4) ? 0 : 1);
                    level.layers[0].painted.set(rng.cell(level.grid), 255);
                });
                scheduler().waitUntilIdle();
                QCoreApplication::processEvents();
                const std::vector<RouteResult> early = document.baker().results().answers;
                scheduler().advanceClock(kPauseBeforeIndex);
                scheduler().waitUntilIdle();
                QCoreApplication::processEvents();
                RC_ASSERT(document.baker().isFinal());

                exportNav(document.level(), folder.filePath("a.nav"));
                const navlib::NavMap game =
                    orThrow(navlib::NavMap::load(folder.filePath("a.nav").toStdU16String()));
                navlib::Query query(game);
                navlib::Path path;
                for (int index = 0; const Route& route : start.routes) {
                    query.findPath(std::get<Cell>(route.from), std::get<Cell>(route.to), path);
                    RC_ASSERT(document.baker().currentAnswer(index)->path.points == path.points);
                    moved += itemAt(early, index++).path.points != path.points ? 1 : 0;
                }
            }
        }));
        QVERIFY2(moved > 0, "No path had a tie, so this shows nothing.");
    }

    void closingDoesNotWaitForAJob() {
        const auto started = std::make_shared<QSemaphore>();
        const auto closed = std::make_shared<QSemaphore>();
        const auto outlived = std::make_shared<std::atomic<bool>>(false);
        Job job(scheduler());
        {
            Document document(corridor());
            const auto work = [=](const BakedLevel&) {
                started->release();
                return *outlived = closed->tryAcquire(1, 20000);
            };
            document.baker().submit(job, work, [](bool) { QFAIL("The level is closed."); });
            started->acquire();
        }
        closed->release();
        job.finish();
        QVERIFY(*outlived);
    }

    void onlyTheLatestRunOfAJobIsDelivered() {
        Document document(corridor());
        QList<int> results;
        Job job(scheduler());
        const auto submit = [&](int mark) {
            document.baker().submit(
                job,
                [mark](const BakedLevel& baked) {
                    return mark + static_cast<int>(baked.level.walls.countNonZero());
                },
                [&](int result) { results.append(result); });
        };
        submit(10);
        document.edit("Wall", [](Level& level) { level.walls.set({2, 0}, 1); });
        submit(20);
        submit(30);
        QTRY_COMPARE(results, QList<int>{31});
    }

    void editsWithOneKeyMergeAndRefusalsChangeNothing() {
        Document document(corridor());
        for (const double cost : {2, 3})
            document.edit("Cost", [=](Level& level) { level.terrains[0].cost = cost; }, "cost");
        QCOMPARE(document.history().count(), 1);
        const QSignalSpy refusals(&document, &Document::refused);
        document.edit("Bad", [](Level& level) {
            level.terrains.clear();
            throw UserError("no");
        });
        QCOMPARE(refusals.count(), 1);
        QVERIFY(document.isModified());
        document.history().undo();
        QVERIFY(document.level() == corridor() && !document.isModified());
    }

    void aLongEditCanBeCancelledAndOthersWaitForIt() {
        Document document(Level(1024, 1024));
        const auto gate = std::make_shared<QSemaphore>();
        document.editCells("Slow", [gate](EditState& state) {
            gate->acquire();
            state.level.walls.set({0, 0}, 1);
        });
        QCOMPARE(document.runningEdit(), "Slow");
        document.cancel();
        gate->release();
        document.editCells("Second", [](EditState& state) { state.level.walls.set({1, 0}, 1); });
        document.edit("Third", [](Level& level) { level.walls.set({2, 0}, level.walls.at({1, 0})); });
        QVERIFY((document.level().walls.read({0, 0, 3, 1}) == std::vector<std::uint8_t>{0, 1, 1}));
        QCOMPARE(document.history().count(), 2);
    }

    void theFocusFollowsItsObjectAndEndsWithIt() {
        Level level(4, 4);
        level.doors = {{"A", {{0, 0}}}, {"B", {{1, 0}}}, {"C", {{2, 0}}}};
        Document document(level);
        document.setFocus({Part::Kind::Door, 1});
        const auto removeFirst = [](Level& edited) { removePart(edited, {Part::Kind::Door, 0}); };
        document.edit("Remove", removeFirst);
        QVERIFY((document.focus() == Part{Part::Kind::Door, 0}));
        document.edit("Remove", removeFirst);
        QVERIFY(document.focus() == Part{});
    }

    void undoShowsTheFloorWhereAnEditBegan() {
        Level level(4, 4);
        insertFloor(level, 1);
        Document document(level);
        level.walls.set({1, 1}, 1);
        document.preview({level});
        document.setFloor(1);
        document.commit("Paint");
        QCOMPARE(document.floor(), 1);
        document.history().undo();
        QCOMPARE(document.floor(), 0);
    }

    void theTargetFollowsItsLayer() {
        Level level(4, 4);
        level.addLayer("First", 1);
        level.addLayer("Second", 1);
        Document document(level);
        document.setFocus({Part::Kind::Layer, 1});
        document.edit("Remove", [](Level& edited) { removePart(edited, {Part::Kind::Layer, 0}); });
        QVERIFY((document.target() == Part{Part::Kind::Layer, 0}));
        document.edit("Remove", [](Level& edited) { removePart(edited, {Part::Kind::Layer, 0}); });
        QVERIFY(document.target() == Part{Part::Kind::Walls});
    }
};
WAYPAINT_TEST(DocumentTest)
#include "document_test.moc"
