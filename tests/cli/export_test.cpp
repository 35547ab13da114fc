#include "cli/shell.h"
#include "formats/level_file.h"
#include "pipeline/export_level.h"
#include "pipeline/export_nav.h"
#include "pipeline/to_world.h"
#include "support/full_level.h"
#include "support/test.h"

#include <navlib/nav_file.h>
#include <navlib/query.h>

#include <QStandardPaths>

using namespace waypaint;
using namespace testing;

class ExportCommandTest : public QObject {
    Q_OBJECT

    /// Runs another program in the scratch folder. Gives its output, or a null array if it failed.
    QByteArray runProgram(const QString& program, const QStringList& arguments) const {
        QProcess process;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char* name : {"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"})
            environment.insert(name, shell_.path("."));
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(shell_.path("."));
        process.start(program, arguments);
        if (process.waitForFinished(120'000) && process.exitCode() == 0)
            return process.readAllStandardOutput() + '\n';
        qWarning() << process.readAllStandardError();
        return {};
    }

    void verifyTiledMap(const QString& name) const {
        QCOMPARE(shell_
                     .run("import " + name +
                          " -o back.waylevel --walls Walls --terrains Terrain --markers Markers "
                          "--cost Danger:property=amount Danger value")
                     .err,
                 "");
        const Level level = fullLevel();
        const Level back = loadLevel(shell_.path("back.waylevel"));
        QVERIFY(back.walls == level.walls && withoutIds(back.markers) == level.markers);
        for (const Cell cell : {Cell{0, 0}, Cell{1, 3}, Cell{6, 2}})
            QCOMPARE(back.terrains[back.terrain.at(cell)].name, level.terrains[level.terrain.at(cell)].name);
        QCOMPARE(back.layers[0].weight, 0.8);
        QCOMPARE(pictureOf(back.layers[0].painted), pictureOf(level.layers[0].painted));
    }

    Shell shell_;

private slots:
    void costsThatCountUpComeBack() {
        Level level(8, 2);
        for (int x = 1; x < 8; ++x) {
            level.terrains.push_back({"Cost " + std::to_string(x + 1), 0, x + 1.0});
            level.terrain.set({x, 0}, static_cast<std::uint8_t>(x));
        }
        exportLevel(level, shell_.path("ramp.csv"));
        QCOMPARE(shell_.run("import ramp.csv -o ramp.waylevel --values-are-costs").err, "");
        QVERIFY(loadLevel(shell_.path("ramp.waylevel")).terrain == level.terrain);
    }

    void anAbandonedExportLeavesTheOldFile() {
        for (const QString suffix : {"nav", "json", "tmx", "csv", "png"}) {
            const QString path = shell_.write("old." + suffix, "old");
            const auto attempt = [&] { exportLevel(fullLevel(), path, {.abandoned = [] { return true; }}); };
            VERIFY_HOLDS(refusalOf(attempt), "cancelled");
            QCOMPARE(shell_.read("old." + suffix), "old");
        }
    }

    void theSourceHashIsThatOfTheLevelsText() {
        Level level(300, 600);
        level.terrains[0].colour = 0;
        for (int i = 0; i < 300 * 600; i += 3)
            level.exits.set({i % 300, i / 300}, static_cast<std::uint8_t>(i));
        const QByteArray text = encodeLevel(level, {});
        QCOMPARE(sourceHashOf(level), navlib::hashBytes(std::as_bytes(std::span(text))));
    }

    void initTestCase() {
        saveLevel(fullLevel(), shell_.path("a.waylevel"));
        QCOMPARE(shell_.run("export a.waylevel -o a.json").err, "");
        QCOMPARE(shell_.run("export a.waylevel -o a.tmx").err, "");
    }

    void aTableHoldsOneProfilesCosts() {
        QCOMPARE(shell_.run("export a.waylevel -o a.csv").status, 0);
        QCOMPARE(shell_.read("a.csv"), "1,1,1,0,1.8,1.8,1,1\n1,1,1,0,1.8,1.8,1,1\n1,1,1,0,1,1,0,1\n"
                                       "2.5,2.5,2.5,0,2.5,2.5,2.5,2.5\n1,1,1,1,1,1,1,1\n");
        QCOMPARE(shell_.run("export a.waylevel -o a.tsv --walls-only --profile Vampire").status, 0);
        QVERIFY(shell_.read("a.tsv").startsWith("0\t0\t0\t1\t0\t0\t0\t0\n"));
    }

    void aCostImageComesBack() {
        const QString range =
            shell_.run("export a.waylevel -o a.png").out.section("range is ", 1).section(". ", 0, 0);
        QCOMPARE(shell_.run("import a.png -o image.waylevel --threshold 1 --cost-range " + range).err, "");
        const auto cost = [&](const QString& file) {
            return shell_.run("query " + file + " --from 0,0 --to 5,0 --json").json()["cost"].toDouble();
        };
        QVERIFY(cost("a.waylevel") > 10 && std::abs(cost("image.waylevel") - cost("a.waylevel")) < 0.02);
        VERIFY_HOLDS(shell_.run("export image.waylevel -o a.png").err, "was made from this file");
    }

    void aTiledMapComesBack() { verifyTiledMap("a.tmx"); }

    void tiledOpensTheMap() {
        if (QStandardPaths::findExecutable("tiled").isEmpty())
            QSKIP("Tiled is not installed");
        QVERIFY(!runProgram("tiled", {"--export-map", "json", "a.tmx", "tiled.tmj"}).isNull());
        verifyTiledMap("tiled.tmj");
    }

    void jsonFitsItsSchema() {
        if (QStandardPaths::findExecutable("jsonschema").isEmpty())
            QSKIP("jsonschema is not installed");
        QVERIFY(
            !runProgram("jsonschema", {"-i", "a.json", WAYPAINT_SOURCE_DIR "/docs/navigation.schema.json"})
                 .isNull());
    }

    void jsonGivesEachProfileItsOwnGrid() {
        const QJsonValue json = QJsonDocument::fromJson(shell_.read("a.json")).object();
        QCOMPARE(json["origin"][0], -100);
        QCOMPARE(json["links"][1]["profiles"], (QJsonArray{"Human", "Vampire"}));
        const QJsonValue human = json["profiles"][0];
        QCOMPARE(human["walls"][1][3], 1); // The door is shut at first,
        QCOMPARE(human["costs"][1][3], 1); // but has a cost for when it opens.
        QCOMPARE(human["moves"][2][1], 4);
        QCOMPARE(json["profiles"][1]["costs"][2][6], 9);
        QCOMPARE(json["profiles"][2]["walls"][0][2], 1);
    }

    /// For every pair of cells, Godot's A* on the JSON must agree with navlib on whether there is a
    /// path, and navlib must be able to walk the one that it gives.
    void godotFindsTheSamePaths() {
        if (QStandardPaths::findExecutable("godot3-server").isEmpty())
            QSKIP("Godot 3 is not installed");
        shell_.write("navigation.gd", readFile(WAYPAINT_SOURCE_DIR "/docs/examples/navigation.gd"));
        shell_.write("all_paths.gd", readFile(WAYPAINT_SOURCE_DIR "/tests/cli/all_paths.gd"));
        QVERIFY(!runProgram("godot3-server", {"-s", "all_paths.gd"}).isNull());
        const navlib::NavMap map = orThrow(navlib::NavMap::bake(toWorld(fullLevel())));
        const QJsonArray answers = QJsonDocument::fromJson(shell_.read("paths.json")).array();
        QCOMPARE(answers.size(), 3 * 40 * 40);
        const auto cellOf = [](const QJsonValue& pair) { return Cell{pair[0].toInt(), pair[1].toInt()}; };
        for (const QJsonValue answer : answers) {
            const int profile = answer["profile"].toInt();
            navlib::Query query = orThrow(navlib::Query::forProfile(map, profile));
            const double best = query.findCost(cellOf(answer["from"]), cellOf(answer["to"]));
            navlib::Path path{navlib::PathStatus::Found};
            for (const QJsonValue cell : answer["path"].toArray()) {
                const auto& links = map.world().links;
                const auto link = std::ranges::find_if(links, [&](const navlib::Link& l) {
                    return path.hasPoints() && l.from == path.points.back().cell && l.to == cellOf(cell);
                });
                path.points.push_back({cellOf(cell), link == links.end()
                                                         ? navlib::kNoLink
                                                         : static_cast<int>(link - links.begin())});
            }
            QCOMPARE(path.hasPoints(), best != navlib::kUnreachable);
            navlib::CostBreakdown walked;
            QVERIFY(!path.hasPoints() || query.explain(path, walked));
            // Godot's A* knows nothing of the tank's turns.
            QVERIFY(!path.hasPoints() || profile == 2 || std::abs(walked.total - best) < 1e-3);
        }
    }

    void refusesAnUnknownFormat() {
        VERIFY_HOLDS(shell_.run("export a.waylevel -o a.doc").err, "must end in .json");
    }
};

WAYPAINT_TEST(ExportCommandTest)
#include "export_test.moc"
