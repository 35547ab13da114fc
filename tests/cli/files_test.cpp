#include "cli/shell.h"
#include "formats/level_file.h"
#include "support/full_level.h"
#include "support/test.h"

#include <navlib/nav_file.h>

using namespace waypaint;
using namespace testing;

class FileCommandsTest : public QObject {
    Q_OBJECT

    static void edit(const Shell& shell, const std::function<void(Level&)>& change) {
        Level level = loadLevel(shell.path("a.waylevel"));
        change(level);
        saveLevel(level, shell.path("a.waylevel"));
    }

    static QString wallsOf(const Shell& shell) {
        return pictureOf(loadLevel(shell.path("a.waylevel")).walls);
    }

private slots:
    void importsBakesAndQueries() {
        const Shell shell;
        shell.write("a.csv", "1,4,1,1\n1,1,1,1\n");
        QCOMPARE(shell.run("import a.csv -o a.waylevel --values-are-costs --moves 4").status, 0);
        QCOMPARE(shell.run("bake a.waylevel -o b.nav").status, 0);
        QCOMPARE(shell.run("query b.nav --from 0,0 --to 3,0 --json").json()["cost"], 5);
    }

    void takesAMappingAsFlags() {
        const Shell shell;
        shell.write("a.csv", "1,2,3,4,5\n");
        VERIFY_HOLDS(shell.run("import a.csv -o a.waylevel").err, "--walls");
        QCOMPARE(shell
                     .run("import --walls 1 --terrain 2 Mud 3 --terrain 3 Sea impassable --cost 4 Noise -0.5 "
                          "--markers-tagged 5 exit a.csv -o a.waylevel")
                     .err,
                 "");
        const Level level = loadLevel(shell.path("a.waylevel"));
        QCOMPARE(pictureOf(level.terrain, 0), ".12..");
        QCOMPARE(level.layers[0].weight, -0.5);
        QCOMPARE(level.markers[0].tag, "exit");
    }

    void badInputLeavesTheOutputAlone() {
        const Shell shell;
        shell.write("a.csv", "0,1,0\n0,1\n0,0,0\n");
        shell.write("out", "old");
        const CommandResult result = shell.run("import a.csv -o out");
        QCOMPARE(result.status, 2);
        QCOMPARE(result.err, "waypaint-cli: a.csv: line 2: the row has 2 cells, but the others have 3\n");
        QCOMPARE(shell.run("bake a.csv -o out").status, 2);
        QCOMPARE(shell.run("bake gone.waylevel --depfile out").status, 2);
        VERIFY_HOLDS(shell.run("info a.csv").err, "must be imported first");
        QCOMPARE(shell.run("info out").status, 2);
        QCOMPARE(shell.run("bake out -o out").status, 2);
        QCOMPARE(shell.read("out"), "old");
    }

    void importingAgainLosesNoWork() {
        const Shell shell;
        shell.write("a.csv", "1,0,0\n");
        shell.write("b.csv", "0,0\n");
        QCOMPARE(shell.run("import b.csv -o a.waylevel").status, 0);
        QCOMPARE(shell.run("import a.csv -o a.waylevel").status, 0);
        edit(shell, [](Level& level) { level.walls.set({2, 0}, 1); });
        VERIFY_HOLDS(shell.run("reimport a.waylevel").out, "up to date");
        shell.write("a.csv", "0,1,0\n");
        QCOMPARE(shell.run("reimport a.waylevel").status, 0);
        QCOMPARE(wallsOf(shell), ".##");
        shell.write("a.csv", "0,0,0\n");
        QCOMPARE(shell.run("import a.csv -o a.waylevel --allow-unmatched").status, 0);
        QCOMPARE(wallsOf(shell), "..#");
        VERIFY_HOLDS(shell.run("import b.csv -o a.waylevel").err, "--replace");
        QCOMPARE(shell.run("import b.csv -o a.waylevel --replace").status, 0);
        QCOMPARE(wallsOf(shell), "..");
    }

    void aSlipOverwritesNoOtherKindOfFile() {
        const Shell shell;
        shell.write("a.csv", "1,0,0\n");
        shell.run("import a.csv -o a.waylevel");
        const QByteArray level = shell.read("a.waylevel");
        shell.write("b.waylevel", level);
        shell.write("b.tmx", "art");
        VERIFY_HOLDS(shell.run("bake a.waylevel -o b.waylevel").err, "should end in .nav");
        VERIFY_HOLDS(shell.run("bake b.waylevel --depfile b.waylevel").err, "is an input too");
        VERIFY_HOLDS(shell.run("import a.csv -o b.tmx").err, "should end in .waylevel");
        QCOMPARE(shell.read("b.waylevel"), level);
        QCOMPARE(shell.read("b.tmx"), "art");

        shell.write("cave.pgm", "P2 2 1 255 0 255\n");
        QCOMPARE(shell.run("import cave.pgm -o cave.waylevel").status, 0);
        VERIFY_HOLDS(shell.run("render cave.waylevel -o cave.pgm").err, "was made from this file");
        VERIFY_HOLDS(shell.run("import a.csv -o a.waylevel --cover nan").err, "is not a number");

        const QByteArray sortedByKey = QJsonDocument::fromJson(encodeLevel(fullLevel(), {})).toJson();
        shell.write("b.waylevel", sortedByKey);
        VERIFY_HOLDS(shell.run("import a.csv -o b.waylevel").err, "--replace");
    }

    void oneFlagKeepsTheRestOfTheMapping() {
        const Shell shell;
        shell.write("a.csv", "1,0,0\n");
        shell.write("a.scen", "version 1\n0 a.map 3 1 1 0 2 0 1\n");
        shell.run("import a.csv -o a.waylevel --moves 4 --scen a.scen");
        edit(shell, [](Level& level) { level.walls.set({2, 0}, 1); });
        QCOMPARE(shell.run("import a.csv -o a.waylevel --size 2").status, 0);
        const Level level = loadLevel(shell.path("a.waylevel"));
        QCOMPARE(level.profiles[0].size, 2);
        QVERIFY(level.profiles[0].moves == navlib::Moves::Four);
        QCOMPARE(level.routes.size(), 1U);
        QCOMPARE(wallsOf(shell), "#.#");
    }

    void aBakeSaysWhatItsReimportLeftOut() {
        const Shell shell;
        shell.write("a.csv", "1,0,0\n");
        shell.run("import a.csv -o a.waylevel");
        shell.write("a.csv", "1,0,2\n");
        VERIFY_HOLDS(shell.run("bake a.waylevel --reimport").out, "Left out: 1 cell");
    }

    void bakesManyLevels() {
        const Shell shell;
        shell.write("far/away/a.waylevel", encodeLevel(fullLevel(), {}));
        shell.write("b.waylevel", encodeLevel(fullLevel(), {}));
        const CommandResult result = shell.run("bake gone.waylevel far/away/a.waylevel b.waylevel -o navs");
        QCOMPARE(result.status, 2);
        VERIFY_HOLDS(result.err, "gone.waylevel");
        QCOMPARE(shell.read("navs/a.nav"), shell.read("navs/b.nav"));
        QVERIFY(orThrow(navlib::readNav(shell.path("navs/a.nav").toStdU16String())).grid == fullLevel().grid);
        VERIFY_HOLDS(shell.run("bake a.waylevel far/away/a.waylevel -o navs").err, "would be baked to it");
    }

    void expandsWildcardsInLevels() {
        const Shell shell;
        for (const QString name : {"levels/a.waylevel", "levels/b.waylevel", "levels/long.waylevel"})
            shell.write(name, encodeLevel(Level(2, 2), {}));
        QCOMPARE(shell.run(QDir::toNativeSeparators("bake levels/?.waylevel -o navs/")).status, 0);
        QCOMPARE(QDir(shell.path("navs")).entryList(QDir::Files), QStringList({"a.nav", "b.nav"}));
        QCOMPARE(shell.run("bake levels/*.waylevel").out.count("Wrote"), 3);
        const CommandResult none = shell.run("check levels/x*.waylevel");
        QCOMPARE(none.status, 2);
        VERIFY_HOLDS(none.err, "x*.waylevel: cannot be read");
    }

    void infoTellsAStaleExport() {
        const Shell shell;
        saveLevel(fullLevel(), shell.path("a.waylevel"));
        shell.run("bake a.waylevel");
        const QJsonObject info = shell.run("info a.nav --json").json();
        QCOMPARE(info["width"], 8);
        QCOMPARE(info["walls"], 3);
        QVERIFY(info["memoryBytes"].toInt() > 0);
        edit(shell, [](Level& level) { level.layers[0].view.visible = false; });
        QCOMPARE(shell.run("info a.nav --json").json()["stale"], false);
        edit(shell, [](Level& level) { level.walls.set({0, 0}, 1); });
        QCOMPARE(shell.run("info a.waylevel --json").json()["stale"], true);
        VERIFY_HOLDS(shell.run("info a.nav").out, "STALE");
    }

    void helpIsNoError() {
        const Shell shell;
        QCOMPARE(shell.run("query --help").status, 0);
        VERIFY_HOLDS(shell.run("--help").out, "reimport");
        QCOMPARE(shell.run("").status, 2);
        QCOMPARE(shell.run("paint").status, 2);
    }
};

WAYPAINT_TEST(FileCommandsTest)
#include "files_test.moc"
