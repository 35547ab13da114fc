#include "formats/level_file.h"
#include "pipeline/to_world.h"
#include "shell.h"
#include "support/test.h"

#include <navlib/nav_file.h>

using namespace waypaint;
using namespace testing;

// The fixtures are files as each version of the formats was saved. Their answers were worked out from the
// cost rules. formats/version_2_test.cpp spells out what those of version 2 hold.
class ReleasedFilesTest : public QObject {
    Q_OBJECT

    static QString fixture(const QString& name) {
        return absolutePath(WAYPAINT_SOURCE_DIR "/tests/fixtures/" + name);
    }

private slots:
    void levelAndNavGiveTheirAnswers_data() {
        QTest::addColumn<QString>("stem");
        for (const char* name : {"v1/yard", "v2/keep", "v2/hive", "v2/strip"})
            QTest::newRow(name) << fixture(name);
    }

    void levelAndNavGiveTheirAnswers() {
        QFETCH(QString, stem);
        const Shell shell;
        QCOMPARE(shell.run("bake \"" + stem + ".waylevel\" -o fresh.nav").status, 0);
        const QStringList lines = QString::fromUtf8(readFile(stem + ".answers")).trimmed().split('\n');
        QVERIFY(lines.size() >= 5);
        for (const QString& line : lines) {
            for (const QString& nav : {QString(stem + ".nav"), shell.path("fresh.nav")}) {
                const QJsonObject answer =
                    shell.run("query \"" + nav + "\" --json " + line.section(' ', 2)).json();
                QVERIFY2(answer["status"] == line.section(' ', 0, 0), qPrintable(line));
                QVERIFY2(std::abs(answer["cost"].toDouble() - line.section(' ', 1, 1).toDouble()) < 1e-5,
                         qPrintable(line));
            }
        }
        QCOMPARE(shell.run("check \"" + stem + ".waylevel\"").status, 0);
    }

    void theNavHoldsTheLevelWhole_data() { levelAndNavGiveTheirAnswers_data(); }

    void theNavHoldsTheLevelWhole() {
        QFETCH(QString, stem);
        navlib::World world = *navlib::readNav(QString(stem + ".nav").toStdU16String());
        world.sourceHash = 0;
        QVERIFY(world == toWorld(loadLevel(stem + ".waylevel")));
    }

    void theLevelKeepsWhatOnlyTheEditorUses() {
        const Level level = loadLevel(fixture("v1/yard.waylevel"));
        QVERIFY((level.grid == navlib::Grid{8, 5, {16, 8}, {-100, 50}}));
        QCOMPARE(level.terrains.at(1).colour, 0x8A6A4AU);
        QVERIFY((level.layers.at(1).view == LayerView{false, true, 0.25}));
        QVERIFY((level.layers.at(1).sun == Sun{90, 1}));
        QVERIFY(level.wallsView.locked && !level.objectsView.visible);
        QCOMPARE(QString::fromStdString(level.reference.value().path), fixture("v1/sketch.png"));
        QCOMPARE(level.routes.at(0).assertions.size(), 7U);
        const RouteOptions options{1,
                                   navlib::Direction::East,
                                   navlib::Direction::SouthEast,
                                   true,
                                   true,
                                   navlib::Heuristic::Zero,
                                   {{"Gate", true}}};
        QVERIFY(level.routes.at(1).options == options);
    }

    void aLinkedLevelKeepsItsSource() {
        const Level level = loadLevel(fixture("v1/linked.waylevel"));
        QCOMPARE(QString::fromStdString(level.source.value().path), fixture("v1/linked.csv"));
        QCOMPARE(level.walls.countNonZero(), 2U);
        QVERIFY(level.source->imported->walls == level.walls);
    }
};

WAYPAINT_TEST(ReleasedFilesTest)
#include "released_files_test.moc"
