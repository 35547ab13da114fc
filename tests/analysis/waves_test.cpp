#include "analysis/level_checks.h"
#include "analysis/wave_report.h"
#include "formats/level_file.h"
#include "support/sketch.h"
#include "support/test.h"

#include <QTemporaryDir>

using namespace waypaint;
using namespace testing;

class WavesTest : public QObject {
    Q_OBJECT

    static Level withWave(const QString& picture, const Wave& wave) {
        Level level = sketchOfFour(picture);
        level.routes[0].wave = wave;
        return level;
    }

    static QString outcomes(const Level& level) {
        QStringList texts;
        for (const WaveOutcome& outcome : runWaves(AnalysisContext(level)))
            texts << outcome.text();
        return texts.join(" | ");
    }

private slots:
    void takeTheTicksThatRateAndSpeedGive() {
        QCOMPARE(outcomes(withWave("S....G", {.agents = 1})), "gets through in 5 ticks");
        QCOMPARE(outcomes(withWave("S....G", {.agents = 1, .speed = 0.5})), "gets through in 10 ticks");
        QCOMPARE(outcomes(withWave("S....G", {.agents = 4, .rate = 0.1, .firstTick = 7})),
                 "gets through in 42 ticks");
    }

    void visitTheirWaypointsAndMayStay() {
        Level level = withWave("S.G../.....", {.agents = 1});
        level.routes[0].via = {Cell{4, 0}};
        QCOMPARE(outcomes(level), "gets through in 6 ticks");
        level.routes[0].looped = true;
        QCOMPARE(outcomes(level), "gets through in 8 ticks");

        const AnalysisFixture camp(withWave("S......./.....G../........", {.agents = 6, .stays = true}));
        WaveFrame last;
        QVERIFY(runWaves(camp.context, 200, [&](const WaveFrame& frame) { last = frame; })[0].isThrough());
        QCOMPARE(countOf(last.agents), 6);
    }

    void sayWhyTheyFail() {
        QCOMPARE(outcomes(withWave("S.#.G", {})), "gets stuck with 0 of 50 through");
        Level level = withWave("S..G", {});
        level.walls.set({0, 0}, 1);
        QCOMPARE(outcomes(level), "has no room at its start");
        level.routes[0].options.keys = {"red"};
        QVERIFY(outcomes(level).startsWith("cannot be sent: a crowd carries no keys"));
    }

    void meetInADoorwayAndAreChecked() {
        Level level = withWave("....#..../S.......G/....#....", {.agents = 20, .rate = 1, .withinTicks = 30});
        const auto verdict = [&] {
            AnalysisContext context(level);
            return checkLevel(context).back();
        };
        QCOMPARE(verdict().text(), "wave 'Way' gets through within 30 ticks");
        QCOMPARE(verdict().outcome, Finding::Outcome::Passed);

        level.routes.push_back({.name = "Back", .from = Cell{8, 0}, .to = Cell{0, 2}, .wave = Wave{20, 1}});
        QCOMPARE(verdict().outcome, Finding::Outcome::Failed);
        QVERIFY(std::ranges::all_of(runWaves(AnalysisContext(level)), &WaveOutcome::isThrough));
        const OverlayData waiting = computeOverlay(AnalysisContext(level), {OverlayKind::Waiting});
        QVERIFY(waiting.high > 0 && !waiting.at({4, 0}));
    }

    void goOnFromAFrame() {
        const AnalysisFixture level(withWave("S.........G", {.agents = 5, .rate = 0.5}));
        WaveRun whole(level.map, level.level.lattice(), planWaves(level.level));
        for (int tick = 0; tick < 5; ++tick)
            whole.step();
        WaveRun resumed(level.map, level.level.lattice(), whole.plans(), whole.frame());
        while (!whole.isDone()) {
            whole.step();
            resumed.step();
            QVERIFY(std::ranges::equal(whole.frame().agents, resumed.frame().agents, {}, &WaveAgent::cell,
                                       &WaveAgent::cell));
        }
        QVERIFY(resumed.isDone());
    }

    void areSaved() {
        const QTemporaryDir folder;
        const Level level = withWave("S.G", {7, 0.25, 0.5, 3, true, 90});
        saveLevel(level, folder.filePath("a.waylevel"));
        QVERIFY(loadLevel(folder.filePath("a.waylevel")).routes[0].wave == level.routes[0].wave);
    }
};

WAYPAINT_TEST(WavesTest)
#include "waves_test.moc"
