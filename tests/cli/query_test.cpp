#include "cli/shell.h"
#include "formats/level_file.h"
#include "support/full_level.h"
#include "support/test.h"

using namespace waypaint;
using namespace testing;

class QueryCommandTest : public QObject {
    Q_OBJECT

    CommandResult query(const QString& options) const { return shell_.run("query a.nav " + options); }
    QJsonObject answer(const QString& options) const { return query("--json " + options).json(); }
    double cost(const QString& options) const { return answer(options)["cost"].toDouble(-1); }

    static bool near(double a, double b) { return std::abs(a - b) < 1e-5; }

    static QString compact(const QJsonValue& array) {
        return QJsonDocument(array.toArray()).toJson(QJsonDocument::Compact);
    }

    Shell shell_;

private slots:
    void initTestCase() {
        saveLevel(fullLevel(), shell_.path("a.waylevel"));
        QCOMPARE(shell_.run("bake a.waylevel -o a.nav").status, 0);
    }

    void printsAPath() {
        QCOMPARE(query("--from 0,4 --to 7,4").out, "found, cost 7: 0,4 7,4\n");
        const QJsonObject json = answer("--from 0,4 --to 2,4 --cells --engine astar");
        QCOMPARE(json["status"], "found");
        QCOMPARE(compact(json["path"]), "[[0,4],[1,4],[2,4]]");
        QVERIFY(json["micros"].toDouble() > 0);
        QCOMPARE(json["usedIndex"], false);
    }

    void noPathIsAnAnswer() {
        QCOMPARE(query("--from 3,0 --to 0,0").out, "start-blocked\n");
        QCOMPARE(query("--from 0,0 --to 6,2").out, "goal-blocked\n");
        QCOMPARE(query("--from -1,0 --to 0,0").out, "out-of-bounds\n");
        const CommandResult sealed = query("--from 0,1 --to 5,1 --blocked 3,4");
        QCOMPARE(sealed.out, "unreachable\n");
        QCOMPARE(sealed.status, 0);
        QCOMPARE(answer("--from 0,1 --to 5,1 --blocked 3,4 --partial")["status"], "partial");
    }

    void choosesAmongGoals() {
        QCOMPARE(answer("--from Start --to 7,4 --to 0,2")["goal"], 1);
        QCOMPARE(answer("--from Start --tag fuel")["goalName"], "Near");
        QVERIFY(near(cost("--from 0,4 --to 7,4 --radius 3"), 4));
    }

    void marksLinks() {
        QCOMPARE(query("--from 0,0 --to 7,0 --profile Vampire").out, "found, cost 0.5: 0,0 [link Bat] 7,0\n");
        QCOMPARE(compact(answer("--from Far --to 0,4")["links"]), R"([{"name":"Drop","point":1}])");
        QVERIFY(cost("--from 0,0 --to 7,0") > 10);
    }

    void changesTheWorld() {
        QVERIFY(near(cost("--from 2,1 --to 4,1 --open Gate"), 2.4));
        QVERIFY(near(cost("--from 2,1 --to 4,1 --open Gate --weight Danger=0"), 2));
        QVERIFY(near(cost("--from 0,3 --to 0,4 --terrain-cost Mud=5"), 3));
        QCOMPARE(query("--from 0,0 --to 0,4 --terrain-cost Mud=impassable").out, "unreachable\n");
    }

    void countsTurns() {
        QVERIFY(near(cost("--profile Tank --from 0,0 --to 1,0 --heading south --goal-heading west"), 4));
    }

    void labelsWhatMayNotBeOptimal() {
        QCOMPARE(answer("--from 0,0 --to 7,0 --strategy greedy")["optimal"], false);
        QCOMPARE(answer("--from 0,0 --to 7,0 --heuristic manhattan")["optimal"], false);
        QVERIFY(near(cost("--from 0,0 --to 7,0 --strategy dijkstra"),
                     cost("--from 0,0 --to 7,0 --memory-budget 1 --threads 1")));
        QVERIFY(near(cost("--from 0,0 --to 2,1 --smooth"), std::sqrt(5.0)));
    }

    void explainsTheCost() {
        const QJsonValue parts = answer("--from 0,2 --to 0,4 --explain")["breakdown"];
        QVERIFY(near(parts["distance"].toDouble(), 2) && near(parts["terrains"]["Mud"].toDouble(), 1.5));
        QCOMPARE(parts["steps"].toArray().size(), 2);
        VERIFY_HOLDS(query("--from 0,2 --to 0,4 --explain").out, "1.5  terrain Mud");
    }

    void takesWorldPositions() {
        QCOMPARE(query("--world --from -99,83 --to -60.5,89").out, "found, cost 2: -92,86 -60,86\n");
    }

    void answersAScenarioInOrder() {
        shell_.write("a.scen", "version 1\n0 a 8 5 0 4 2 4 2\n0 a 8 5 0 4 3 0 0\n");
        QCOMPARE(query("--scen a.scen").out, "found, cost 2: 0,4 2,4\ngoal-blocked\n");
    }

    void answersOtherQuestions() {
        QCOMPARE(compact(answer("--from 0,4 --range 1")["cells"]), "[[0,4],[1,4]]");
        const QJsonObject field = answer("--to 1,4 --field");
        QCOMPARE(field["costs"].toArray()[4].toArray()[0], 1);
        QCOMPARE(field["steps"].toArray()[4].toArray()[0], 0);
        QVERIFY(field["costs"].toArray()[0].toArray()[3].isNull());
        VERIFY_HOLDS(query("--from 1,4 --field").out, "\n1,0,1,2,3,4,5,6\n");
        QCOMPARE(compact(answer("--table --from 0,4 --from Far --to 1,4 --to 3,0")["costs"]),
                 "[[1,null],[4,null]]");
        QCOMPARE(query("--nearest --from 3,0").out, "2,0\n");
        QCOMPARE(answer("--reachable --from 0,0 --to 7,0")["reachable"], true);
        QCOMPARE(query("--sight --from 0,0 --to 7,0").out, "7,0 is not visible from 0,0\n");
    }

    void seesAndShoots() {
        QCOMPARE(compact(answer("--view 1 --from 2,1")["cells"]), "[[2,0],[1,1],[2,1],[3,1],[2,2]]");
        QCOMPARE(query("--view 0 --from Start").out, "cells in view of 0,1: 1\n0,1\n");
        QCOMPARE(query("--ray --from 0,1 --to 7,1").out,
                 "hits the west side of 3,1 at world position -52,62\n");
        QCOMPARE(answer("--ray --from 7,0 --to 0,0")["hit"].toObject()["fraction"], 0.5);
        QVERIFY(answer("--ray --from 0,1 --to 7,1 --open Gate")["hit"].isNull());
    }

    void findsCuts() {
        QCOMPARE(compact(answer("--must-pass --from 0,4 --to 7,4")["cells"]), "[[2,4],[3,4],[4,4]]");
        QCOMPARE(query("--must-pass --from 0,4 --to 7,4 --open Gate").out, "must-pass cells: 0\n");
        QCOMPARE(answer("--cut-by 1,1 --cut-by 3,4 --from 0,4 --to 7,4")["cutsOff"], true);
        QCOMPARE(query("--cut-by 1,1 --from 0,4 --to 7,4").out, "cuts no start off\n");
    }

    void passesAlliesAndFlees() {
        QCOMPARE(compact(answer("--from 3,4 --range 1 --ally 2,4")["cells"]), "[[3,4],[4,4]]");
        QCOMPARE(answer("--flee 2 --from 0,4")["steps"].toArray()[4].toArray()[2], 0);
    }

    void refusals_data() {
        QTest::addColumn<QString>("message");
        QTest::newRow("--from 0,0") << "needs --from, and --to or --tag";
        QTest::newRow("--from 0 --to 1,1") << "'0' is neither X,Y nor";
        QTest::newRow("--from 0.5,0 --to 1,1") << "add --world";
        QTest::newRow("--from 0,0 --to 1,1 --profile Ghost") << "it has 'Human', 'Vampire', 'Tank'";
        QTest::newRow("--from 0,0 --tag ammo") << "no marker has the tag 'ammo'";
        QTest::newRow("--from 0,0 --to 1,1 --engine fast") << "not one of auto|astar";
        QTest::newRow("--from 0,0 --to 1,1 --radius -1") << "radius";
        QTest::newRow("--from 0,0 --to 1,1 --table --blocked 1,0") << "--blocked does not apply to --table";
        QTest::newRow("--from 0,0 --to 1,1 --seed 3") << "--seed needs --strategy random";
        QTest::newRow("--from 0,0 --view -1") << "radius";
        QTest::newRow("--from 0,0 --flee 0.5") << "flee weight";
        QTest::newRow("--from 0,0 --field --ally 1,1") << "--range";
        QTest::newRow("--from 0,0 --nearest --range 3") << "different questions";
    }

    void refusals() {
        QFETCH(QString, message);
        const CommandResult result = query(QTest::currentDataTag());
        QCOMPARE(result.status, 2);
        QCOMPARE(result.out, "");
        VERIFY_HOLDS(result.err, message);
    }
};

WAYPAINT_TEST(QueryCommandTest)
#include "query_test.moc"
