#include "analysis/route_checks.h"
#include "render/marks.h"
#include "render/route_painter.h"
#include "support/sketch.h"
#include "support/test.h"
#include "ui/editor_fixture.h"

using namespace waypaint;

/// Making a route, and what the window then says about it.
class RouteFeedbackTest : public QObject {
    Q_OBJECT

    ScratchSettings settings_;

    static void clickRoute(EditorFixture& ui, Cell from, Cell to) {
        ui.press("T");
        ui.drag({from});
        QTest::mouseMove(ui.editor.windowHandle(), ui.pointOf(to));
        ui.drag({to});
    }

    static QString listed(const EditorFixture& ui, int role) {
        return ui.control<QTreeView>("Routes")->model()->index(0, 1).data(role).toString();
    }

    static QColor colourAt(EditorFixture& ui, Cell cell) {
        Canvas& canvas = ui.editor.canvas();
        return canvas.grab().toImage().pixelColor(canvas.view().centreOf(cell).toPoint());
    }

private slots:
    void init() { QSettings().clear(); }

    void twoClicksMakeARouteAndEscapeTakesOneBack() {
        EditorFixture ui;
        clickRoute(ui, {2, 5}, {12, 5});
        QCOMPARE(ui.path(0).cost, 10.0);
        QCOMPARE(ui.document().history().count(), 1);
        ui.drag({{2, 20}});
        QTest::mouseMove(ui.editor.windowHandle(), ui.pointOf({8, 20}));
        QCOMPARE(ui.path(1).cost, 6.0);
        QTest::keyClick(&ui.editor.canvas(), Qt::Key_Escape);
        QCOMPARE(ui.level().routes.size(), 1U);
        ui.drag({{2, 20}});
        QTest::mouseMove(ui.editor.windowHandle(), ui.pointOf({8, 20}));
        ui.editor.action(ids::kSelectNone)->trigger();
        QCOMPARE(ui.level().routes.size(), 1U);
    }

    void onlyTheSpawnThatIsWalledInGetsABadge() {
        EditorFixture ui;
        ui.document().edit("Spawns", [](Level& level) {
            level.walls.fill({8, 8, 5, 5}, 1);
            level.walls.fill({9, 9, 3, 3}, 0);
            level.markers = {{"A", "spawn", {10, 30}}, {"B", "spawn", {10, 10}}};
            level.routes = {{.name = "Creeps", .from = TagRef{"spawn", true}, .to = Cell{50, 20}}};
        });
        const auto hasBadge = [&](Cell cell) {
            Canvas& canvas = ui.editor.canvas();
            const QPointF badge = markSquare(canvas.view(), cell).topRight();
            return canvas.grab().toImage().pixelColor(badge.toPoint() + QPoint(3, 0)) == QColor("#C01F1F");
        };
        QTRY_VERIFY(hasBadge({10, 10}));
        QVERIFY(!hasBadge({10, 30}));
    }

    void theFocusDoesNotStrayWhenPropertiesAreBuiltAnew() {
        EditorFixture ui;
        clickRoute(ui, {2, 5}, {12, 5});
        const QPointer<QCheckBox> before = ui.control<QCheckBox>("Watches");
        before->setFocus();
        before->click();
        QTRY_VERIFY(before.isNull());
        QCOMPARE(ui.editor.focusWidget(), ui.control<QCheckBox>("Watches"));
        ui.document().setFocus({Part::Kind::Walls});
        QTRY_COMPARE(ui.editor.focusWidget(), &ui.editor.canvas());
    }

    void oneWayCellsFollowTheDragUntilAnArrowIsChosen() {
        using enum navlib::Direction;
        EditorFixture ui;
        ui.press("O");
        ui.drag({{9, 5}, {6, 5}, {6, 8}, {8, 10}});
        QCOMPARE(ui.level().exits.at({9, 5}), navlib::maskOf(West));
        QCOMPARE(ui.level().exits.at({6, 5}), navlib::maskOf(South));
        QCOMPARE(ui.level().exits.at({8, 10}),
                 navlib::maskOf(East) | navlib::maskOf(SouthEast) | navlib::maskOf(South));
        ui.document().setFocus({});
        ui.control<QWidget>("Steps"); // The cell's own arrows have gone.
        QTest::mouseClick(ui.control<QToolButton>("North"), Qt::LeftButton);
        ui.drag({{20, 5}, {16, 5}});
        QCOMPARE(ui.level().exits.at({18, 5}), navlib::maskOf(East) | navlib::maskOf(North));
    }

    void aLargeAgentsRouteIsAsWideAsItsBody() {
        EditorFixture ui;
        std::map<int, QColor> ground;
        for (const int y : {18, 19, 21, 22, 23})
            ground[y] = colourAt(ui, {12, y});
        ui.document().edit("Grow", [](Level& level) { level.profiles[0].size = 4; });
        clickRoute(ui, {8, 20}, {56, 20});
        ui.path(0);
        for (const auto& [y, colour] : ground)
            QCOMPARE(colourAt(ui, {12, y}) != colour, y >= 19 && y <= 22);
    }

    void aFailingCheckShowsInTheListOnTheCanvasAndWhenExporting() {
        EditorFixture ui;
        clickRoute(ui, {2, 5}, {32, 5});
        ui.path(0);
        QCOMPARE(listed(ui, Qt::ToolTipRole), QString());
        ui.document().edit("Check", [](Level& level) {
            level.routes[0].assertions = {{Assertion::Kind::CostAtMost, "", 20}};
        });
        ui.expectFileDialog(ScratchSettings::file("a.nav"));
        ui.press("Ctrl+E");
        QTRY_VERIFY(ui.editor.canvas().message().contains("over 20"));
        QVERIFY(ui.editor.canvas().message().startsWith("Exported"));
        QTRY_VERIFY(listed(ui, Qt::ToolTipRole).contains("over 20"));
        ui.editor.canvas().repaint();
        QVERIFY(std::ranges::any_of(ui.editor.canvas().labels().labels(), [](const auto& label) {
            return label.text.contains("over 20") && label.fill != kPlateColour;
        }));
    }

    void aLateWaveShowsInTheListAndWhenExporting() {
        EditorFixture ui;
        clickRoute(ui, {2, 5}, {32, 5});
        ui.document().edit("Wave",
                           [](Level& level) { level.routes[0].wave = Wave{.agents = 1, .withinTicks = 20}; });
        ui.expectFileDialog(ScratchSettings::file("late.nav"));
        ui.press("Ctrl+E");
        QTRY_VERIFY(ui.editor.canvas().message().contains("over 20"));
        QTRY_VERIFY(listed(ui, Qt::ToolTipRole).contains("over 20"));
    }

    void onlyTheBranchesThatFailAreMarked() {
        Level level = testing::sketch("a#b#c.d.GS");
        level.routes[0].from = TagRef{"lower", true};
        const std::vector<RouteResult> answers = AnalysisContext(level).answerAll();
        std::vector<DrawnRoute> drawn{drawnStopsOf(level, level.routes[0])};
        drawn[0].failing = true;
        addBranches(drawn, 0, answers[0],
                    [&](const RouteResult& branch) { return branchFails(level, answers, 0, branch); });
        QCOMPARE(drawn.size(), 4U);
        for (const DrawnRoute& each : drawn)
            QCOMPARE(each.failing, each.start.value().x < 3);
    }

    void messagesKeepTheirNamesAndTheirTabs() {
        EditorFixture ui;
        ui.document().edit("Set up", [](Level& level) {
            level.addLayer("Noise", 1).view.locked = true;
            level.routes.push_back({.name = "Way", .to = MarkerRef{"Vault"}});
        });
        QTRY_VERIFY(listed(ui, Qt::DisplayRole).contains("Vault"));
        ui.document().setFocus({Part::Kind::Layer});
        ui.drag({{20, 20}});
        QVERIFY(ui.editor.canvas().message().contains("Noise"));
        Document& first = ui.document();
        openSample(ui.editor, "Textbook");
        QCOMPARE(ui.editor.canvas().message(), QString());
        emit first.refused("For the first tab");
        QCOMPARE(ui.editor.canvas().message(), QString());
        ui.editor.workspace().setCurrent(0);
        QCOMPARE(ui.editor.canvas().message(), "For the first tab");
    }
};
WAYPAINT_TEST(RouteFeedbackTest)
#include "route_feedback_test.moc"
