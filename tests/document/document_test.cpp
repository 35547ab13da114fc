#include "document/document.h"
#include "level/user_error.h"
#include "pipeline/live_map.h"
#include "support/test.h"

#include <QSemaphore>
#include <QSignalSpy>

using namespace waypaint;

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

    void aPatchThatTakesTooLongGivesWayToAFreshBake() {
        Level level(300, 300);
        LiveMap live;
        live.update(level);
        for (const int patience : {60000, 0}) {
            std::atomic<bool> indexed = false;
            live.dropIndex();
            live.startIndexing([](double) { return true; }, [&](bool built) { indexed = built; });
            QTRY_VERIFY_WITH_TIMEOUT(indexed, 30000);
            const int row = patience > 0 ? 100 : 200;
            level.walls.fill({1, row, 299, 1}, 1);
            const LiveMap::Update update = live.update(level, {}, LiveMap::Milliseconds(patience));
            QVERIFY(patience == 0 || update == LiveMap::Update::Patched);
            QCOMPARE(live.hasIndex(), update == LiveMap::Update::Patched);
            QCOMPARE(navlib::Query(live.map()).findCost({1, row - 1}, {1, row + 1}), 4.0);
        }
    }

    void closingDoesNotWaitForAJob() {
        const auto started = std::make_shared<QSemaphore>();
        const auto closed = std::make_shared<QSemaphore>();
        const auto outlived = std::make_shared<std::atomic<bool>>(false);
        {
            Document document(corridor());
            const auto work = [=](const BakedLevel&) {
                started->release();
                return *outlived = closed->tryAcquire(1, 20000);
            };
            document.baker().submit(this, work, [](bool) { QFAIL("The level is closed."); });
            started->acquire();
        }
        closed->release();
        QTRY_VERIFY(*outlived);
    }

    void onlyTheLatestJobOfAnOwnerIsDelivered() {
        Document document(corridor());
        QList<int> results;
        const auto submit = [&](int mark) {
            document.baker().submit(
                this,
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
