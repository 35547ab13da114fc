#include "level/thin_walls.h"
#include "support/test.h"
#include "ui/editor_fixture.h"

using namespace waypaint;

/// The window's controls for hexagons, diamonds, floors and thin walls.
class GridControlsTest : public QObject {
    Q_OBJECT

    ScratchSettings settings_;

    static void makeLevel(EditorFixture& ui, const QString& cells) {
        ui.expect<QDialog>([=](QDialog& dialog) {
            auto* shapes = dialog.findChild<QComboBox*>();
            shapes->setCurrentIndex(shapes->findText(cells, Qt::MatchStartsWith));
            dialog.accept();
        });
        ui.press("Ctrl+N");
    }

    static bool offers(const EditorFixture& ui, const QString& name) {
        return std::ranges::any_of(ui.editor.findChildren<QWidget*>(), [&](const QWidget* control) {
            return control->isVisible() && control->accessibleName() == name;
        });
    }

private slots:
    void init() { QSettings().clear(); }

    void hexagonsHideWhatTheyLackAndTurnBySixths() {
        EditorFixture ui;
        QVERIFY(offers(ui, "Brush shape"));
        makeLevel(ui, "Pointy");
        QVERIFY(!offers(ui, "Brush shape"));
        ui.document().setFocus({Part::Kind::Profile});
        ui.control<QWidget>("Near walls");
        QVERIFY(!offers(ui, "Corners") && !offers(ui, "Moves"));
        ui.press("O");
        QVERIFY(offers(ui, "East") && !offers(ui, "North"));
        ui.press("T");
        ui.drag({{10, 10}, {14, 18}});
        QCOMPARE(ui.path(0).cost, 8.0);
        QTest::mouseClick(ui.control<QLabel>("Query"), Qt::LeftButton, {}, {12, 10});
        QCOMPARE(ui.control<QComboBox>("Starts facing")->count(), 7);

        ui.press("B");
        ui.drag({{20, 20}, {24, 20}});
        ui.press("W");
        ui.drag({{22, 20}});
        ui.press("Z");
        QVERIFY(ui.level().walls.at({21, 18}) != 0 && ui.level().walls.at({23, 22}) != 0);
        ui.press("Shift+N");
        QCOMPARE(countThinWalls(ui.level()), 22U);
    }

    void aRouteTakesTheStairs() {
        EditorFixture ui;
        QVERIFY(!offers(ui, "Shown floor"));
        ui.press("U");
        ui.drag({{10, 5}});
        ui.press("T");
        ui.hold({{2, 5}, {10, 9}});
        ui.press("PgUp");
        QTest::mouseRelease(ui.editor.windowHandle(), Qt::LeftButton, {}, ui.pointOf({10, 9}));
        QCOMPARE(ui.path(0).cost, 8.0 + 1 + 4);
        QCOMPARE(ui.control<QComboBox>("Shown floor")->currentText(), "Floor 1");

        auto* routes = ui.control<QTreeView>("Routes");
        QTest::mouseClick(routes->viewport(), Qt::LeftButton, {},
                          routes->visualRect(routes->model()->index(0, 0)).center());
        QCOMPARE(ui.document().floor(), 0);
        ui.press("Ctrl+Shift+F");
        QVERIFY(ui.document().floor() == 1 && ui.level().links.at(0).to.floor == 2);
        ui.editor.action(ActionId("remove-floor"))->trigger();
        QVERIFY(ui.document().floor() == 0 && ui.level().grid.floors == 2);
        QCOMPARE(ui.path(0).cost, 13.0);
    }

    void theLevelsOwnMoveCostsReachARoute() {
        EditorFixture ui;
        ui.press("T");
        ui.drag({{10, 10}, {14, 14}});
        ui.editor.action(ActionId("level-properties"))->trigger();
        QTest::keyClick(ui.control<QComboBox>("Steps"), Qt::Key_End);
        EditorFixture::type(ui.control<QDoubleSpinBox>("Diagonal"), "1.5");
        QCOMPARE(ui.path(0).cost, 6.0);
        ui.document().edit("Water", [](Level& level) { level.terrain.set({10, 10}, 3); });
        QVERIFY(ui.path(0).cost > 8);
        QTest::keyClick(ui.control<QComboBox>("A step pays"), Qt::Key_End);
        QCOMPARE(ui.path(0).cost, 6.0);
    }

    void anIsometricLevelIsPaintedInEitherView() {
        EditorFixture ui;
        makeLevel(ui, "Isometric");
        QVERIFY(ui.pointOf({20, 20}).x() == ui.pointOf({10, 10}).x());
        ui.drag({{10, 10}, {14, 10}});
        ui.press("Ctrl+Shift+I");
        QVERIFY(ui.pointOf({20, 10}).y() == ui.pointOf({10, 10}).y());
        ui.drag({{10, 10}, {13, 10}}, Qt::RightButton);
        QVERIFY(ui.level().walls.countNonZero() == 1 && ui.level().walls.at({14, 10}) != 0);
    }
};
WAYPAINT_TEST(GridControlsTest)
#include "grid_controls_test.moc"
