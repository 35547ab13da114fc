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
};

WAYPAINT_TEST(TowerDefenceTest)
#include "tower_defence_test.moc"
