#include "formats/level_file.h"
#include "level/user_error.h"
#include "pipeline/to_world.h"
#include "support/test.h"
#include "ui/monkey.h"

using namespace waypaint;

/// WAYPAINT_MONKEY_ACTIONS and WAYPAINT_MONKEY_SEED choose another run.
class MonkeyTest : public QObject {
    Q_OBJECT

    ScratchSettings settings_;
    int routesCompared_ = 0;
    int onHexagons_ = 0;
    int onFloors_ = 0;
    int patrols_ = 0;

    /// The level can be saved, and its routes cost what they do in a fresh bake.
    void check(Document& document) {
        QVERIFY(QTest::qWaitFor([&] { return document.baker().isCurrent(); }, 60000));
        const Level& level = document.level();
        const BakeResults& shown = document.baker().results();
        QCOMPARE(shown.error, QString());
        QVERIFY(decodeLevel(encodeLevel(level, {}), {}) == level);
        QVERIFY(shown.routes == level.routes);
        const navlib::NavMap map = orThrow(navlib::NavMap::bake(toWorld(level), {.memoryBudget = 0}));
        RouteQuery query(map);
        for (int index = 0; index < countOf(level.routes); ++index) {
            const RouteResult fresh = query.run(level, itemAt(level.routes, index)).value_or(RouteResult());
            const RouteResult& answer = itemAt(shown.answers, index);
            QCOMPARE(answer.problem, fresh.problem);
            QCOMPARE(answer.path.status, fresh.path.status);
            if (fresh.found()) {
                QCOMPARE(answer.path.cost, fresh.path.cost);
                ++routesCompared_;
                patrols_ += itemAt(level.routes, index).isPatrol() ? 1 : 0;
                onHexagons_ += level.lattice().isHex() ? 1 : 0;
                onFloors_ += level.grid.floors > 1 ? 1 : 0;
            }
        }
    }

private slots:
    void routesStayTrueThroughRandomUse() {
        constexpr int kActionsBetweenChecks = 25;
        const int actions = qEnvironmentVariable("WAYPAINT_MONKEY_ACTIONS", "2000").toInt();
        const unsigned seed = qEnvironmentVariable("WAYPAINT_MONKEY_SEED", "1").toUInt();
        EditorFixture ui;
        Monkey monkey(ui, seed);
        for (const char* name : {"Heist", "Museum", "Skirmish", "Farmhouse"})
            openSample(ui.editor, name);
        for (int done = 1; done <= actions; ++done) {
            monkey.act();
            if (done % kActionsBetweenChecks != 0 && done != actions)
                continue;
            monkey.letGo();
            for (int tab = 0; tab < ui.editor.workspace().count(); ++tab)
                check(ui.editor.workspace().at(tab).document);
            if (QTest::currentTestFailed())
                return qWarning("With the seed %u, after %d actions.", seed, done);
        }
        qInfo("Compared the costs of %d routes: %d on hexagons, and %d on levels with floors.",
              routesCompared_, onHexagons_, onFloors_);
        QVERIFY(onHexagons_ > 0 && onFloors_ > 0 && patrols_ > 0);
    }
};
WAYPAINT_TEST(MonkeyTest)
#include "monkey_test.moc"
