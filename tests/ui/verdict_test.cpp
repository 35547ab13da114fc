#include "analysis/level_checks.h"
#include "document/bake_worker.h"
#include "support/random_world.h"
#include "support/stopped_clock.h"
#include "support/test.h"
#include "ui/editor_fixture.h"

using namespace waypaint;

class VerdictTest : public QObject {
    Q_OBJECT

    ScratchSettings settings_;

    /// Its one route must avoid a cell of the game's path, which plain A* does avoid at the same cost.
    static std::optional<Level> levelWithATie(std::uint64_t seed) {
        testing::Random rng(seed);
        Level level(24, 24);
        for (const Cell cell : rng.cells({20, 20}, 80))
            level.walls.set(cell + Cell{2, 2}, 1);
        level.routes = {{.name = "Way", .from = Cell{0, 3}, .to = Cell{23, 19}}};
        AnalysisContext context(level);
        std::vector<navlib::Waypoint> plain;
        context.answer(level.routes[0]).path.expand(plain);
        context.bakeIndex();
        for (const navlib::Waypoint point : context.answer(level.routes[0]).path.points) {
            if (std::ranges::count(plain, point) > 0)
                continue;
            level.markers = {{"Trap", "", point.cell}};
            level.routes[0].assertions = {{Assertion::Kind::Avoids, "Trap"}};
            return level;
        }
        return std::nullopt;
    }

private slots:
    void thePanelWaitsForTheGamesPathAndThenAgreesWithCheck() {
        std::optional<Level> level;
        for (std::uint64_t seed = 0; seed < 200 && !level; ++seed)
            level = levelWithATie(seed);
        QVERIFY(level);
        AnalysisContext context(*level);
        const Finding verdict = checkLevel(context).front();
        QCOMPARE(verdict.text(), "route 'Way' should avoid 'Trap', but goes through it");

        const testing::StoppedClock clock;
        EditorFixture ui;
        ui.editor.workspace().add(*level);
        ui.press("F8");
        ui.path(0);
        const auto* summary = ui.control<QLabel>("Checks' summary");
        for (int turn = 0; turn < 2; ++turn) {
            scheduler().advanceClock(kPauseBeforeIndex / 2 - std::chrono::milliseconds(1));
            scheduler().waitUntilIdle();
            QTest::qWait(30);
        }
        QCOMPARE(summary->text(), "Checking…");
        scheduler().advanceClock(kPauseBeforeIndex);
        QTRY_VERIFY(summary->text().startsWith("Passed: 0   Failed: 1"));
        QCOMPARE(ui.control<QListWidget>("Problems")->item(0)->text(),
                 "Route 'Way' should avoid 'Trap', but goes through it");
    }
};
WAYPAINT_TEST(VerdictTest)
#include "verdict_test.moc"
