#include "support/test.h"
#include "ui/editor_fixture.h"

using namespace waypaint;

/// A designer's job from File > New, through the real window.
class TowerDefenceTest : public QObject {
    Q_OBJECT

    ScratchSettings settings_;

    static QString readingAt(const EditorFixture& ui, Cell cell) {
        QTest::mouseMove(ui.editor.windowHandle(), ui.pointOf(cell));
        return ui.textOf("Overlay's value");
    }

private slots:
    void placesTowersAndKeepsEverySpawnConnected() {
        EditorFixture ui;
        ui.expect<QDialog>([](QDialog& dialog) {
            for (QSpinBox* box : dialog.findChildren<QSpinBox*>()) {
                if (box->accessibleName() == "Width" || box->accessibleName() == "Height")
                    box->setValue(box->accessibleName() == "Width" ? 21 : 13);
            }
            dialog.accept();
        });
        ui.press("Ctrl+N");
        QTRY_COMPARE(ui.level().grid.width, 21);
        // A wall with a gap of five, and the first spawn in a pen with a gap of one.
        ui.drag({{10, 0}, {10, 3}});
        ui.drag({{10, 9}, {10, 12}});
        ui.drag({{0, 3}, {3, 3}, {3, 2}});
        ui.drag({{3, 0}});
        ui.press("M");
        EditorFixture::type(ui.control<QLineEdit>("Tag"), "spawn");
        for (const Cell cell : {Cell{0, 1}, Cell{1, 6}, Cell{1, 11}})
            ui.drag({cell});
        ui.document().setFocus({}); // The last marker's form has a Tag too.
        QTest::qWait(20);
        EditorFixture::type(ui.control<QLineEdit>("Tag"), "base");
        ui.drag({{19, 6}});
        QCOMPARE(ui.level().markers.at(3).tag, std::string("base"));

        // With no route yet, the overlays find the tags.
        ui.press("F6");
        ui.choose("Overlay", "Traffic and Chokepoints");
        QTRY_VERIFY(ui.textOf("Overlay's summary").endsWith("Pairs with a path: 3 of 3. Chokepoints: 2."));
        QCOMPARE(ui.control<QComboBox>("Overlay's start")->currentText(), "All 'spawn'");
        QCOMPARE(ui.control<QComboBox>("Overlay's goal")->currentText(), "All 'base'");
        ui.choose("Overlay", "Tower Sites");
        QTRY_VERIFY(ui.textOf("Overlay's summary").contains("Cells that cut the path: 3."));
        QCOMPARE(readingAt(ui, {3, 1}), "At 3,1: a tower cuts the path");
        QCOMPARE(readingAt(ui, {10, 6}), "At 10,6: a tower adds 0.83");
        QCOMPARE(readingAt(ui, {18, 0}), "At 18,0: a tower adds 0");

        ui.press("T");
        ui.drag({{1, 6}, {19, 6}});
        ui.choose("From", "Any 'spawn'");
        ui.press("F8");
        ui.press("B");
        ui.drag({{3, 1}});
        QCOMPARE(ui.path(0).cost, 18.0);
        ui.document().setFocus({Part::Kind::Route, 0});
        ui.choose("From", "Every 'spawn'");
        auto* problems = ui.control<QListWidget>("Problems");
        const QString walledIn = QString::fromStdString(ui.level().markers[0].name);
        QTRY_VERIFY(problems->count() > 0 &&
                    problems->item(0)->text().endsWith("from '" + walledIn + "' has no path to its goal"));
        ui.press("F7");
        QTRY_COMPARE(ui.textOf("Verdict"), "No path from '" + walledIn + "'");
        QVERIFY(ui.control<QListWidget>("Causes")->item(0)->text().startsWith("The wall at"));
        ui.drag({{3, 1}}, Qt::RightButton);
        QTRY_COMPARE(ui.textOf("Checks' summary"), "Passed: 1   Failed: 0   Warnings: 0");
        QTRY_COMPARE(ui.textOf("Verdict"), "Costs 21.07 from '" + walledIn + "'");
    }

    void aLargeLevelShowsItsTrafficBeforeItsChokepoints() {
        EditorFixture ui;
        Level level(1100, 240);
        level.walls.fill({0, 12, 1100, 228}, 1);
        level.walls.fill({30, 2, 1, 10}, 1);
        level.routes = {{.name = "Way", .from = Cell{2, 6}, .to = Cell{60, 6}}};
        ui.editor.workspace().add(level);
        ui.press("F6");
        ui.choose("Overlay", "Traffic and Chokepoints");
        bool wasLooking = false;
        const QLabel* summary = ui.control<QLabel>("Overlay's summary");
        QVERIFY(QTest::qWaitFor(
            [&] {
                wasLooking = wasLooking || summary->text().endsWith("1 of 1. Looking for chokepoints…");
                return summary->text().endsWith("1 of 1. Chokepoints: 1.");
            },
            60000));
        QVERIFY(wasLooking);
    }

    void theInspectToolMovesTheNearerEndOfAnOverlay() {
        EditorFixture ui;
        ui.press("F6");
        ui.choose("Overlay", "Tower Sites");
        QTRY_COMPARE(ui.control<QComboBox>("Overlay's goal")->currentText(), "Cell 63,24");
        ui.press("Q");
        ui.drag({{50, 10}});
        ui.drag({{9, 30}});
        QCOMPARE(ui.control<QComboBox>("Overlay's goal")->currentText(), "Cell 50,10");
        QCOMPARE(ui.control<QComboBox>("Overlay's start")->currentText(), "Cell 9,30");
    }

    void aNewLayerIsReadyToBePainted() {
        EditorFixture ui;
        ui.press("T");
        ui.press("Ctrl+Shift+N");
        ui.drag({{3, 3}, {6, 3}});
        QVERIFY(ui.level().routes.empty());
        QCOMPARE(ui.level().layers.at(0).painted.at({5, 3}), 255);
    }

    void theStatusBarKnowsADoorThatIsForOthers() {
        EditorFixture ui;
        ui.document().edit("Door", [](Level& level) { level.doors = {{"Hatch", {{5, 5}}}}; });
        QTest::mouseMove(ui.editor.windowHandle(), ui.pointOf({5, 5}));
        QTRY_VERIFY(ui.textOf("Cell").contains("Cost 1 for Default"));
        ui.document().edit("Access", [](Level& level) { level.doors[0].profiles = 0; });
        QTRY_VERIFY(ui.textOf("Cell").contains("Impassable for Default"));
    }
};

WAYPAINT_TEST(TowerDefenceTest)
#include "tower_defence_test.moc"
