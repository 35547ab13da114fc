#include "formats/level_file.h"
#include "formats/reimport.h"
#include "formats/tiled_files.h"
#include "level/resize.h"
#include "level/stamp.h"
#include "level/world_objects.h"
#include "shell.h"
#include "support/test.h"

using namespace waypaint;
using namespace testing;

class LinkedLevelsTest : public QObject {
    Q_OBJECT

    static double costOf(int x) { return x == 299 ? 900000 : 2 + x / 7.0; }

    static QByteArray costRow() {
        QByteArrayList fields;
        for (int x = 0; x < 300; ++x)
            fields << QByteArray::number(costOf(x), 'g', QLocale::FloatingPointShortest);
        return fields.join(',') + '\n';
    }

    static void edit(const QString& path, const std::function<void(Level&)>& change) {
        Level level = loadLevel(path);
        change(level);
        saveLevel(level, path);
    }

private slots:
    void anAcceptedProblemFailsNoCheck() {
        const Shell shell;
        shell.write("a.tmx",
                    tmx(tileset() + csvLayer("Rock", "1,1,0,0,0,0") + csvLayer("Slope", "0,0,0,0,0,1") +
                        objectLayer("Things", "<object id='1' name='Button' x='8' y='8'/>"
                                              "<object id='2' type='Hatch' x='24' y='8'/>")));
        QCOMPARE(
            shell
                .run("import a.tmx -o a.waylevel --walls Rock --markers Things --doors Things:class=Hatch "
                     "--one-way-to Slope west")
                .status,
            0);
        QCOMPARE(shell.run("check a.waylevel").status, 1);
        edit(shell.path("a.waylevel"), [](Level& level) {
            QVERIFY(level.markers.size() == 1 && level.doors.size() == 1);
            QCOMPARE(level.exits.at({2, 1}), maskOf(navlib::Direction::West));
            level.accepted.push_back({"marker-in-wall", "source:1"});
        });
        shell.write("a.tmx", shell.read("a.tmx").replace("Button", "Lever"));
        QCOMPARE(shell.run("reimport a.waylevel").status, 0);
        const CommandResult result = shell.run("check a.waylevel --strict -v --junit a.xml");
        QCOMPARE(result.status, 0);
        VERIFY_HOLDS(result.out, "accepted: marker 'Lever' is in a wall");
        VERIFY_HOLDS(result.out, "0 warnings, 1 accepted");
        VERIFY_HOLDS(shell.read("a.xml"), "<skipped");
    }

    void checkFailsWhileTheSourceHasChanged() {
        const Shell shell;
        shell.write("a.csv", "0,0,0\n0,1,0\n");
        QCOMPARE(shell.run("import a.csv -o a.waylevel").status, 0);
        shell.write("a.csv", "0;0;0\r\n0;1;0\r\n");
        QCOMPARE(shell.run("check a.waylevel").status, 0);
        shell.write("a.csv", "0,1,0\n0,1,0\n");
        const CommandResult stale = shell.run("check a.waylevel");
        QCOMPARE(stale.status, 1);
        VERIFY_HOLDS(stale.out, "source 'a.csv' has changed");
        QCOMPARE(shell.run("reimport a.waylevel").status, 0);
        QCOMPARE(shell.run("check a.waylevel").status, 0);
        QFile::remove(shell.path("a.csv"));
        QCOMPARE(shell.run("check a.waylevel").status, 1);
    }

    void anUnclearShiftChangesNothingAndNamesTheFlag() {
        const Shell shell;
        shell.write("a.csv", "1,0,0,1\n");
        QCOMPARE(shell.run("import a.csv -o a.waylevel").status, 0);
        edit(shell.path("a.waylevel"), [](Level& level) { level.walls.set({2, 0}, 1); });
        const QByteArray before = shell.read("a.waylevel");
        shell.write("a.csv", "1,0,1\n");
        for (const char* command :
             {"reimport a.waylevel", "import a.csv -o a.waylevel", "bake --reimport a.waylevel"}) {
            const CommandResult result = shell.run(command);
            QCOMPARE(result.status, 2);
            VERIFY_HOLDS(result.err, "--shift X,Y");
        }
        QCOMPARE(shell.run("reimport a.waylevel --shift left").status, 2);
        QCOMPARE(shell.read("a.waylevel"), before);
        QCOMPARE(shell.run("reimport a.waylevel --shift -1,0").status, 0);
        QCOMPARE(pictureOf(loadLevel(shell.path("a.waylevel")).walls), "###");
    }

    void workMovesWithItsMapOrTheFlagsAreNamed() {
        const Shell shell;
        const auto writeMap = [&](const char* name, const QByteArray& cells) {
            shell.write(name, tmx(tileset() + csvLayer("Walls", cells),
                                  "height='1' tilewidth='16' tileheight='16' width='" +
                                      QByteArray::number(cells.count(',') + 1) + "'"));
        };
        const auto writeWorld = [&](const QByteArray& second, const QByteArray& x) {
            shell.write("w.world",
                        json("{'maps':[{'fileName':'a.tmx'},{'fileName':'" + second + "','x':" + x + "}]}"));
        };
        const auto walls = [&] { return pictureOf(loadLevel(shell.path("w.waylevel")).walls); };
        writeMap("a.tmx", "0,0,0,0,0");
        writeMap("b.tmx", "1,0,0,1");
        writeWorld("b.tmx", "80");
        QCOMPARE(shell.run("import w.world --walls Walls -o w.waylevel").status, 0);
        edit(shell.path("w.waylevel"), [](Level& level) { level.walls.set({6, 0}, 1); });
        writeWorld("b.tmx", "-64");
        VERIFY_HOLDS(shell.run("reimport w.waylevel").out, "The map 'b' has moved, and your work with it.");
        QCOMPARE(walls(), "##.#.....");

        writeMap("c.tmx", "1,0,0,0,0,1");
        writeWorld("c.tmx", "80");
        VERIFY_HOLDS(shell.run("reimport w.waylevel").err, "--renamed OLD=NEW. The new maps: c");
        VERIFY_HOLDS(shell.run("reimport w.waylevel --renamed b=d").err, "no map named 'd'");
        VERIFY_HOLDS(shell.run("reimport w.waylevel --renamed b=c").err, "--shift c=X,Y");
        VERIFY_HOLDS(shell.run("reimport w.waylevel --renamed b=c --shift 2,0").err, "--shift MAP=X,Y");
        QCOMPARE(walls(), "##.#.....");
        QCOMPARE(shell.run("reimport --renamed b=c --shift c=2,0 --shift a=0,0 w.waylevel").status, 0);
        QCOMPARE(walls(), ".....#..#.#");

        writeWorld("a.tmx", "0");
        QCOMPARE(shell.run("reimport w.waylevel").status, 2);
        VERIFY_HOLDS(shell.run("reimport w.waylevel --discard-stranded").out, "Discarded work. At 8,0");
        QCOMPARE(walls(), ".....");

        writeWorld("b.tmx", "80");
        QCOMPARE(shell.run("import w.world --walls Walls -o w.waylevel --replace").status, 0);
        writeWorld("b.tmx", "-64");
        QCOMPARE(shell.run("import w.world --walls Walls -o w.waylevel").status, 0);
        QCOMPARE(loadLevel(shell.path("w.waylevel")).rearrangements.size(), 1U);
    }

    void everyCostReachesTheGameAndTheExports() {
        const Shell shell;
        shell.write("a.csv", costRow());
        QCOMPARE(shell.run("import a.csv --values-are-costs -o a.waylevel").status, 0);
        for (const char* file : {"b.csv", "b.json", "b.tmx"})
            QCOMPARE(shell.run(QString("export a.waylevel -o ") + file).status, 0);
        QCOMPARE(shell.run("import b.csv --values-are-costs -o b.waylevel").status, 0);
        QCOMPARE(shell.run("import b.tmx --cell-costs Terrain:property=cost -o c.waylevel").status, 0);
        const QJsonArray row =
            QJsonDocument::fromJson(shell.read("b.json"))["profiles"][0]["costs"][0].toArray();
        const std::array copies{loadLevel(shell.path("b.waylevel")), loadLevel(shell.path("c.waylevel"))};
        for (int x = 0; x < 300; ++x)
            QVERIFY(row[x].toDouble() == costOf(x) && copies[0].costs.at({x, 0}) == costOf(x) &&
                    copies[1].costs.at({x, 0}) == costOf(x));

        edit(shell.path("a.waylevel"),
             [](Level& level) { level.addLayer("Danger", 10).painted.set({7, 0}, 255); });
        QCOMPARE(shell.run("bake a.waylevel -o a.nav").status, 0);
        const double cost = shell.run("query a.nav --from 6,0 --to 8,0 --json").json()["cost"].toDouble();
        QVERIFY(std::abs(cost - (costOf(6) / 2 + costOf(7) + 10 + costOf(8) / 2)) < 1e-5);
    }

    void ownCostsAreMovedResizedAndMerged() {
        const Scratch scratch;
        Level level = importLevel(scratch.write("a.csv", costRow()), {{{"*", Role::CellCost}}}).level;
        moveRegion(level, Region(Rect{0, 0, 2, 1}), {2, 0});
        turnRegion(level, Region(Rect{2, 0, 2, 1}), Turn::FlipHorizontal);
        resizeLevel(level, {-1, 0, 7, 1});
        scratch.write("a.csv", "5.5,5.5,5.5,5.5,5.5," + costRow().split(',').mid(5).join(','));
        QVERIFY((reimportLevel(level).level.costs.read(level.grid.bounds()) ==
                 std::vector{0.0, 0.0, 0.0, costOf(1), costOf(0), 5.5, costOf(5)}));
    }

    void aCostLayersAmountsAreNotRounded() {
        for (const char* text : {"0,1,2,7", "0.001,0,300,7.77"}) {
            const Shell shell;
            shell.write("a.csv", text);
            QCOMPARE(shell.run("import a.csv --cost Grid Danger value -o a.waylevel").status, 0);
            QCOMPARE(shell.run("export a.waylevel -o b.csv").status, 0);
            const QByteArrayList costs = shell.read("b.csv").trimmed().split(',');
            for (int x = 0; const QByteArray& amount : QByteArray(text).split(','))
                QCOMPARE(costs.at(x++).toDouble(), 1 + amount.toDouble());
        }
    }

    void upgradingKeepsTheLevelWhole() {
        const Shell shell;
        QByteArray old = readFile(WAYPAINT_SOURCE_DIR "/tests/fixtures/v1/yard.waylevel");
        old.replace(R"("links": [)", R"("links": [{"name": "Up", "from": [0, 0], "to": [1, 1], "cost": 2},
                                                  {"name": "Down", "from": [1, 1], "to": [0, 0], "cost": 2},)");
        old.replace(R"("name": "Far")", R"("name": "Near")");
        const Level level = loadLevel(shell.write("a.waylevel", old));
        QVERIFY(level.links.size() == 3 && level.links[0].bothWays);
        QCOMPARE(worldLinks(level).at(1).name, "Down");
        QCOMPARE(level.markers.at(2).name, "Near");
        QCOMPARE(shell.run("upgrade a.waylevel").status, 0);
        VERIFY_HOLDS(shell.read("a.waylevel"), "\"version\": 2");
        QVERIFY(loadLevel(shell.path("a.waylevel")) == level);
        VERIFY_HOLDS(shell.run("upgrade a.waylevel").out, "is up to date");
    }
};

WAYPAINT_TEST(LinkedLevelsTest)
#include "linked_levels_test.moc"
