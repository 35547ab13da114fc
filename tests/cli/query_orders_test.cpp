#include "cli/shell.h"
#include "formats/level_file.h"
#include "support/test.h"

#include <navlib/nav_file.h>

using namespace waypaint;
using namespace testing;

class QueryOrdersTest : public QObject {
    Q_OBJECT

    QString ask(const QString& options) const { return shell_.run("query a.nav " + options).out.trimmed(); }
    QJsonObject answer(const QString& options) const {
        return shell_.run("query a.nav --json " + options).json();
    }

    Shell shell_;

private slots:
    /// A wall at x = 4, with a shut gate in the top row and a gap in the bottom one.
    void initTestCase() {
        navlib::World world{.grid = {9, 5}};
        world.profiles = {{.name = "Foot", .moves = navlib::Moves::Four}, {.name = "Tank", .turnCost = 5}};
        world.walls.resize(world.grid.cellCount());
        for (const int y : {1, 2, 3})
            world.walls[world.grid.indexOf({4, y})] = 1;
        world.doors.push_back({"Gate", {{4, 0}}, false, {}, 1, {{"key", "brass"}}});
        world.zones.push_back({"Keep", "safe", {{7, 0}, {7, 1}}});
        world.patrols.push_back({"Round", {{0, 0}, {3, 0}, {3, 2}}, true});
        const std::vector<std::byte> bytes = *navlib::encodeNav(world);
        shell_.write("a.nav", QByteArray(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)));
    }

    void aShotEndsWhereItCanSeeTheGoal() {
        QCOMPARE(ask("--from 0,2 --to 5,2 --radius 3"), "found, cost 2: 0,2 2,2");
        QVERIFY(ask("--from 0,2 --to 5,2 --radius 3 --in-sight").endsWith(" 5,4"));
        QCOMPARE(answer("--from 0,4 --to 1,4 --radius 4 --min-radius 3")["cost"], 3);
    }

    void keysOpenDoorsThatAdmitTheProfile() {
        QCOMPARE(ask("--from 0,0 --to 8,0 --max-cost 8"), "too-far");
        QCOMPARE(ask("--from 0,0 --to 8,0 --max-cost 8 --key brass"), "found, cost 8: 0,0 8,0");
        QCOMPARE(ask("--from 0,0 --to 8,0 --max-cost 8 --key brass --profile Tank"), "too-far");
    }

    void choosesAmongZonesGoalsAndStarts() {
        QCOMPARE(ask("--from 7,4 --zone safe"), "found, cost 3, for goal Keep: 7,4 7,1");
        const QJsonObject best =
            answer("--from 8,0 --from 0,0 --any-start --to 1,0 --to 0,3 --goal-cost 0 --goal-cost -5");
        QVERIFY(best["start"] == 1 && best["goal"] == 1 && best["cost"] == 3);
        QVERIFY(ask("--field --to 0,0 --to 3,0 --goal-cost 0 --goal-cost -1").startsWith("0,1,0,-1,"));
        QCOMPARE(ask("--from 4,3 --to 8,3 --way-out"), "found, cost 3: 5,3 8,3");
        QCOMPARE(ask("--from 0,0 --to 1,1 --blocked 1,0 --blocked 0,1 --cut-past --profile Tank"),
                 "found, cost 1.4142136: 0,0 1,1");
    }

    void eachLegIsTheCheapest() {
        const QString trip = "--from 0,0 --via 3,0 --via 1,0 --to 1,2 ";
        QCOMPARE(ask(trip + "--profile Tank"), "found, cost 7: 0,0 3,0 1,0 1,2");
        QCOMPARE(answer(trip + "--explain --radius 1")["breakdown"].toObject()["distance"], 6);
        QCOMPARE(answer(trip + "--max-cost 7")["status"], "found");
        QCOMPARE(ask(trip + "--max-cost 6.5 --smooth"), "too-far");
        QCOMPARE(ask("--from 0,2 --via 4,2 --to 0,0"), "goal-blocked");
        QCOMPARE(ask("--from 0,2 --via 4,2 --zone Keep --partial"), "partial, cost 3: 0,2 3,2");
        QCOMPARE(answer("--patrol Round --profile Foot")["cost"], 10);
    }

    void aPatrolIsWalkedByItsOwnProfile() {
        VERIFY_HOLDS(shell_.run("query a.nav --patrol Round").err, "--profile");
        Level level(4, 1);
        level.profiles.emplace_back("Slow").terrainCosts[0] = 5;
        level.routes.push_back(
            {.name = "Round", .profile = 1, .from = Cell{}, .to = Cell{3, 0}, .exported = true});
        saveLevel(level, shell_.path("a.waylevel"));
        QCOMPARE(shell_.run("query a.waylevel --patrol Round --json").json()["cost"], 15);
    }

    void refusesWhatItCannotHeed() {
        for (const char* options :
             {"--patrol None", "--patrol Round --from 0,0", "--from 0,0 --zone none",
              "--from 0,0 --to 1,1 --key iron", "--from 0,0 --to 1,1 --in-sight",
              "--from 0,0 --to 1,1 --max-cost -1", "--from 0,0 --to 1,1 --to 2,2 --goal-cost 1",
              "--from 0,0 --to 1,1 --via 2,2 --table"})
            QVERIFY2(shell_.run(QString("query a.nav ") + options).status == 2, options);
    }
};

WAYPAINT_TEST(QueryOrdersTest)
#include "query_orders_test.moc"
