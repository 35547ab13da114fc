#include "formats/import.h"
#include "formats/scenario.h"
#include "support/scratch.h"
#include "support/test.h"

using namespace waypaint;
using namespace testing;

class MovingAiTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    QByteArray map_ = "type octile\nheight 2\nwidth 4\nmap\n.@TO\nGSWt\n";

private slots:
    void readsEverySpelling() {
        for (const QByteArray& text :
             {map_, map_.chopped(1), QByteArray(map_).replace("\n", "\r\n") + "\r\n\r\n",
              QByteArray("Type octile\nwidth 4\nheight 2\nMAP\n.@TO\nGSWt\n")}) {
            const Level level = importLevel(scratch_.write("a.MAP", text)).level;
            QCOMPARE(pictureOf(level.walls), ".###/...#");
            QCOMPARE(pictureOf(level.terrain, 0), "..../.12.");
            QCOMPARE(level.terrains[1].cost, 1.0);
            QVERIFY((level.profiles[0].terrainCosts == std::map<int, double>{{2, navlib::kImpassable}}));
        }
    }

    void namesWhatIsWrong() {
        const auto refusal = [&](const char* from, const char* to) {
            return refusalOf(
                [&] { importLevel(scratch_.write("a.map", QByteArray(map_).replace(from, to))); });
        };
        VERIFY_HOLDS(refusal("octile", "octile-corner"), "line 1: maps of type 'octile-corner'");
        VERIFY_HOLDS(refusal("GSWt", "GSW"), "line 6: the row has 3 cells");
        VERIFY_HOLDS(refusal("height 2", "height 3"), "ends after 2 of its 3 rows");
        VERIFY_HOLDS(refusal("height 2", "height 1"), "line 6: there are more rows");
        VERIFY_HOLDS(refusal("width 4", "width 4000000000"), "limit of 8192");
        VERIFY_HOLDS(importLevel(scratch_.write("a.map", QByteArray(map_).replace('G', '?'))).notes[0],
                     "'?'");
    }

    void readsEveryKindOfScenario() {
        for (const char* text : {"version 1\n0\tmaps/old/a b.map\t4\t2\t1\t0\t3\t1\t2.41421\n",
                                 "version 1.0\r\n0 a.map 4 2 1 0 3 1 2.41\r\n\r\n", "0 a.map 1 0 3 1 2.41",
                                 "version 1\n0 a.map 8 4 2 1 7 3 5\n"}) {
            const auto rows = readScenario(scratch_.write("a.scen", text), {4, 2});
            QCOMPARE(rows.size(), 1U);
            QVERIFY((rows[0].start == Cell{1, 0} && rows[0].goal == Cell{3, 1}));
        }
        VERIFY_HOLDS(refusalOf([&] {
                         readScenario(scratch_.write("a.scen", "version 1\n0 a.map 4 2 1 0 3 1\n"), {4, 2});
                     }),
                     "line 2");
    }

    void scenarioRowsBecomeRoutes() {
        const QString scenario =
            scratch_.write("a.scen", "version 1\n" + QByteArray("0 a.map 4 2 0 0 1 1 1.4\n").repeated(6));
        const Level level =
            importLevel(scratch_.write("a.map", map_), {.scenario = scenario.toStdString(), .maxRoutes = 2})
                .level;
        QCOMPARE(level.routes.size(), 2U);
        QCOMPARE(level.routes[1].name, "Scenario 6");
        QVERIFY((level.routes[1].to == Endpoint(Cell{1, 1})));
    }
};

WAYPAINT_TEST(MovingAiTest)
#include "moving_ai_test.moc"
