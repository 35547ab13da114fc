#include "support/sketch.h"
#include "support/test.h"
#include "ui/editor_fixture.h"
#include "ui/inspect/cost_charts.h"

using namespace waypaint;
using testing::sketch;
using testing::sketchOfFour;

class InspectingTest : public QObject {
    Q_OBJECT

    ScratchSettings settings_;

    static void click(QAbstractItemView* view, int row) {
        const QModelIndex index = view->model()->index(row, 0);
        view->scrollTo(index);
        QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, view->visualRect(index).center());
    }

    /// Near the cell's corner, which the routes leave free.
    static QRgb colourOf(const EditorFixture& ui, Cell cell) {
        return ui.editor.canvas().grab().toImage().pixel(
            ui.editor.canvas().view().toScreen(QPointF(cell.x + 0.1, cell.y + 0.5)).toPoint());
    }

private slots:
    void init() { QSettings().clear(); }

    void aNewcomerLearnsAStarFromTheTextbook() {
        EditorFixture ui;
        openSample(ui.editor, "Textbook");
        ui.press("F9");
        QTRY_COMPARE(ui.textOf("This step"), "A: the start enters the open set, h = 38");
        QVERIFY(
            ui.textOf("The search's rule").startsWith("A* takes the open cell with the lowest f = g + h."));
        QCOMPARE(ui.textOf("Warning"), "");
        auto* table = ui.control<QTableView>("Cells of the search");
        const auto row = [&](int index) {
            QStringList cells;
            for (int column = 0; column < table->model()->columnCount(); ++column)
                cells << table->model()->index(index, column).data().toString();
            return cells.join('|');
        };
        QCOMPARE(row(2), "C|||||not reached");
        const QRgb unreached = colourOf(ui, {2, 0});

        ui.press(".");
        QCOMPARE(ui.textOf("This step"), "A: taken from the open set for its lowest f = g + h = 0 + 38 = 38");
        ui.control<QToolButton>("Next expansion")->click();
        QCOMPARE(ui.textOf("This step"),
                 "F: taken from the open set for its lowest f = g + h = 14 + 24 = 38");
        for (int step = 0; step < 8 && !ui.textOf("This step").startsWith("B"); ++step)
            ui.press(".");
        QCOMPARE(ui.textOf("This step"), "B: no better through F, where g would be 24. It keeps g = 10");

        QHeaderView* header = table->horizontalHeader();
        const auto clickHeading = [header](int column) {
            QTest::mouseClick(header->viewport(), Qt::LeftButton, {},
                              {header->sectionViewportPosition(column) + header->sectionSize(column) / 2, 5});
        };
        clickHeading(5);
        QCOMPARE(row(0), "K|28|10|38|F|open"); // The next to be taken.
        QCOMPARE(table->currentIndex().siblingAtColumn(0).data().toString(), "B");
        ui.choose("Speed", "Fast");
        ui.control<QToolButton>("Play")->click();
        QTRY_VERIFY(ui.textOf("This step").startsWith("L: taken"));
        QCOMPARE(ui.textOf("Score"), "4 expanded, cost 38");
        QVERIFY(colourOf(ui, {2, 0}) != unreached);
        clickHeading(2);
        QCOMPARE(row(0), "L|38|0|38|K|closed");
        clickHeading(2);
        QCOMPARE(row(0), "A|0|38|38||closed");
        QCOMPARE(row(11), "D|||||not reached");
        clickHeading(0);

        ui.press("Q");
        ui.drag({{2, 1}});
        QCOMPARE(table->currentIndex().row(), 6);
        ui.editor.canvas().panBy({-5000, 0});
        click(table, 0);
        QVERIFY(ui.editor.canvas().view().visibleCells().contains({0, 0}));

        ui.choose("Second strategy", "Dijkstra");
        QTRY_COMPARE(ui.textOf("Second score"), "12 expanded, cost 38");
        ui.choose("Heuristic", "Euclidean");
        QTRY_COMPARE(ui.textOf("Warning"), "This heuristic can overestimate");
        QVERIFY(!ui.document().isModified());

        openSample(ui.editor, "Courtyard");
        ui.press("F7");
        QTRY_VERIFY(ui.textOf("Comparison")
                        .contains(QRegularExpression("^[0-9.]+ longer, to miss [0-9.]+ of Sunlight")));
    }

    void explainsComparesAndFlipsARoute() {
        EditorFixture ui;
        ui.editor.workspace().add(sketchOfFour("S**G/.##./.##./...."));
        ui.press("F7");
        QTRY_COMPARE(ui.textOf("Verdict"), "Costs 9");
        QTRY_COMPARE(ui.textOf("Comparison"), "6 longer, to miss 16 of Sunlight");
        QTRY_COMPARE(ui.textOf("Flips"), "Flips at 3");
        ui.press("Q");
        ui.drag({{0, 2}, {1, 0}});
        QTRY_COMPARE(ui.textOf("Comparison"), "Through 1,0: +10 (+16 Sunlight, -6 distance)");
        QTest::mouseMove(ui.editor.windowHandle(), ui.pointOf({2, 0}));
        QVERIFY(ui.control<CostPlot>("Cost along the route")->cursorCell() == (Cell{2, 0}));

        ui.control<QSlider>("Weight slider")->setValue(100);
        QCOMPARE(ui.textOf("Flips"), "Flips at 3");
        QCOMPARE(ui.path(0).cost, 7.0);
        QTRY_COMPARE(ui.control<CostBar>("Cost by source")->accessibleDescription(),
                     "Sunlight 4, distance 3");
        ui.press("Ctrl+Z");
        QTRY_COMPARE(ui.textOf("Verdict"), "Costs 9");
    }

    void aProblemFollowsThePaintAndLeadsToItsCause() {
        EditorFixture ui;
        ui.editor.workspace().add(sketch("S...G"));
        ui.press("F8");
        QTRY_COMPARE(ui.textOf("Checks' summary"), "Passed: 1   Failed: 0   Warnings: 0");
        ui.drag({{2, 0}});
        QTRY_COMPARE(ui.textOf("Checks' summary"), "Passed: 0   Failed: 1   Warnings: 1");
        auto* problems = ui.control<QListWidget>("Problems");
        QCOMPARE(problems->item(0)->text(), "Route 'Way' has no path to its goal");
        click(problems, 0);
        QVERIFY(ui.document().focus() == (Part{Part::Kind::Route, 0}));
        QTRY_COMPARE(ui.control<QListWidget>("Causes")->count(), 1);
        QCOMPARE(ui.control<QListWidget>("Causes")->item(0)->text(), "The wall at 2,0 is in the way");
        ui.press("Ctrl+Z");
        QTRY_COMPARE(problems->count(), 0);
    }

    void theFormSetsEndsDoorsAndChecks() {
        EditorFixture ui;
        ui.editor.workspace().add(sketch("S.D.G.a"));
        ui.document().setFocus({Part::Kind::Route, 0});
        emit ui.control<QLabel>("Query")->linkActivated({});
        ui.choose("Doors", "Gate");
        QCOMPARE(ui.path(0).cost, 4.0);
        QTest::qWait(20);
        emit ui.control<QLabel>("Route")->linkActivated({});
        ui.choose("Add a check", "Costs at most");
        QTRY_COMPARE(ui.control<QLabel>("State of check 1")->accessibleDescription(), "Passed");
        ui.choose("To", "Any 'lower'");
        QTRY_COMPARE(ui.control<QLabel>("State of check 1")->accessibleDescription(),
                     "costs 6, which is over 5");
        ui.control<QToolButton>("Remove check 1")->click();
        QVERIFY(ui.level().routes[0].assertions.empty());
    }

    void anOverlayFollowsTheToolAndIsNeverStale() {
        EditorFixture ui;
        Level level(600, 600);
        level.routes = {{.name = "Way", .from = Cell{300, 300}, .to = Cell{310, 300}}};
        ui.editor.workspace().add(level);
        ui.editor.canvas().zoomTo(16);
        const QRgb plain = colourOf(ui, {300, 305});
        ui.editor.action(ActionId("overlay-distance"))->trigger();
        QTRY_VERIFY(ui.textOf("Overlay's summary").endsWith("Cells: 360000."));
        QVERIFY(colourOf(ui, {300, 305}) != plain);
        ui.press("Q");
        ui.drag({{290, 305}});
        QTest::mouseMove(ui.editor.windowHandle(), ui.pointOf({297, 305}));
        QTRY_COMPARE(ui.textOf("Overlay's value"), "At 297,305: 7");
        ui.press("Ctrl+L");
        QVERIFY(ui.textOf("Overlay's summary").endsWith("Cells: 360000."));
        ui.document().edit("Wall", [](Level& edited) { edited.walls.set({0, 0}, 1); });
        QVERIFY(ui.textOf("Overlay's summary").endsWith("Updating…"));
        QTRY_VERIFY(ui.textOf("Overlay's summary").endsWith("Cells: 359999."));
        ui.press("Shift+F6");
        QTRY_COMPARE(colourOf(ui, {300, 305}), plain);
    }

    void agentsWalk() {
        EditorFixture ui;
        ui.editor.workspace().add(sketch("S*******G"));
        ui.path(0);
        const QImage still = ui.editor.canvas().grab().toImage();
        ui.press("F5");
        const QImage first = ui.editor.canvas().grab().toImage();
        QVERIFY(first != still);
        QTRY_VERIFY(ui.editor.canvas().grab().toImage() != first);
    }

    void openPanelsOutliveWhatTheyShow() {
        EditorFixture ui;
        for (const char* panel : {"inspect-why", "inspect-search"}) {
            ui.editor.action(ActionId(panel))->trigger();
            for (const char* overlay :
                 {"overlay-traffic", "overlay-towers", "overlay-range", "overlay-graph"}) {
                openSample(ui.editor, "Heist");
                ui.editor.action(ActionId(overlay))->trigger();
                QTest::qWait(30);
                for (const Part::Kind kind : {Part::Kind::Layer, Part::Kind::Marker, Part::Kind::Route}) {
                    while (exists(ui.level(), {kind, 0})) {
                        ui.document().edit("Remove", [=](Level& level) { removePart(level, {kind, 0}); });
                        QTest::qWait(2);
                    }
                }
                ui.editor.workspace().remove(ui.editor.workspace().currentIndex());
            }
        }
        QTRY_VERIFY(ui.textOf("This step").startsWith("Draw a route"));
    }
};

WAYPAINT_TEST(InspectingTest)
#include "inspecting_test.moc"
