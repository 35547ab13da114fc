#include "support/sketch.h"
#include "support/test.h"
#include "ui/desk.h"
#include "ui/inspect/cost_charts.h"

using namespace waypaint;
using testing::sketch;
using testing::sketchOfFour;

class InspectingTest : public QObject {
    Q_OBJECT

    ScratchSettings settings_;

    static QString textOf(const Desk& desk, const QString& label) {
        return desk.control<QLabel>(label)->text();
    }

    static void choose(const Desk& desk, const QString& name, const QString& item) {
        auto* box = desk.control<QComboBox>(name);
        const int index = box->findText(item);
        QVERIFY2(index >= 0, qPrintable(item));
        box->setCurrentIndex(index);
        emit box->activated(index);
    }

    static void click(QAbstractItemView* view, int row) {
        const QModelIndex index = view->model()->index(row, 0);
        view->scrollTo(index);
        QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, view->visualRect(index).center());
    }

    /// Near the cell's corner, which the routes leave free.
    static QRgb colourOf(const Desk& desk, Cell cell) {
        return desk.editor.canvas().grab().toImage().pixel(
            desk.editor.canvas().view().toScreen(QPointF(cell.x + 0.1, cell.y + 0.5)).toPoint());
    }

private slots:
    void init() { QSettings().clear(); }

    void stepsThroughTheTextbook() {
        Desk desk;
        openSample(desk.editor, "Textbook");
        desk.press("F9");
        QTRY_COMPARE(textOf(desk, "Score"), "4 expanded, cost 38");
        QCOMPARE(textOf(desk, "Warning"), "This heuristic can overestimate");
        auto* table = desk.control<QTableView>("Cells of the search");
        const auto row = [&](int index) {
            QStringList cells;
            for (int column = 0; column < table->model()->columnCount(); ++column)
                cells << table->model()->index(index, column).data().toString();
            return cells.join('|');
        };
        QCOMPARE(row(0), "A|0|36.1|36.1||closed");
        QCOMPARE(row(2), "C|28|22.4|50.4|F|open");
        QCOMPARE(row(3), "D|||||not reached");
        const QRgb reached = colourOf(desk, {2, 0});

        QTest::keyClick(desk.control<QSlider>("Step"), Qt::Key_Home);
        QCOMPARE(row(2), "C|||||not reached");
        QVERIFY(colourOf(desk, {2, 0}) != reached);
        desk.press(".");
        QCOMPARE(textOf(desk, "This step"), "A: taken from the open set, f = 36.1");
        desk.control<QToolButton>("Next expansion")->click();
        QCOMPARE(textOf(desk, "This step"), "F: taken from the open set, f = 36.4");
        choose(desk, "Speed", "Fast");
        desk.control<QToolButton>("Play")->click();
        QTRY_VERIFY(textOf(desk, "This step").startsWith("L: taken"));

        desk.press("Q");
        desk.drag({{2, 1}});
        QCOMPARE(table->currentIndex().row(), 6);
        desk.editor.canvas().panBy({-5000, 0});
        click(table, 0);
        QVERIFY(desk.editor.canvas().view().visibleCells().contains({0, 0}));

        choose(desk, "Second strategy", "Dijkstra");
        QTRY_COMPARE(textOf(desk, "Second score"), "12 expanded, cost 38");
        QVERIFY(!desk.document().isModified());
    }

    void explainsComparesAndFlipsARoute() {
        Desk desk;
        desk.editor.workspace().add(sketchOfFour("S**G/.##./.##./...."));
        desk.press("F7");
        QTRY_COMPARE(textOf(desk, "Verdict"), "Costs 9");
        QTRY_COMPARE(textOf(desk, "Flips"), "Flips at 3");
        desk.press("Q");
        desk.drag({{0, 2}, {1, 0}});
        QTRY_COMPARE(textOf(desk, "Comparison"), "Through 1,0: +10 (+16 Sunlight, -6 distance)");
        QTest::mouseMove(desk.editor.windowHandle(), desk.pointOf({2, 0}));
        QVERIFY(desk.control<CostPlot>("Cost along the route")->cursorCell() == (Cell{2, 0}));

        desk.control<QSlider>("Weight slider")->setValue(100);
        QCOMPARE(textOf(desk, "Flips"), "Flips at 3");
        QCOMPARE(desk.path(0).cost, 7.0);
        QTRY_COMPARE(desk.control<CostBar>("Cost by source")->accessibleDescription(),
                     "Sunlight 4, distance 3");
        desk.press("Ctrl+Z");
        QTRY_COMPARE(textOf(desk, "Verdict"), "Costs 9");
    }

    void aProblemFollowsThePaintAndLeadsToItsCause() {
        Desk desk;
        desk.editor.workspace().add(sketch("S...G"));
        desk.press("F8");
        QTRY_COMPARE(textOf(desk, "Checks' summary"), "Passed: 1   Failed: 0   Warnings: 0");
        desk.drag({{2, 0}});
        QTRY_COMPARE(textOf(desk, "Checks' summary"), "Passed: 0   Failed: 1   Warnings: 1");
        auto* problems = desk.control<QListWidget>("Problems");
        QCOMPARE(problems->item(0)->text(), "Route 'Way' has no path to its goal");
        click(problems, 0);
        QVERIFY(desk.document().focus() == (Part{Part::Kind::Route, 0}));
        QCOMPARE(desk.control<QListWidget>("Causes")->item(0)->text(), "The wall at 2,0 is in the way");
        desk.press("Ctrl+Z");
        QTRY_COMPARE(problems->count(), 0);
    }

    void theFormSetsEndsDoorsAndChecks() {
        Desk desk;
        desk.editor.workspace().add(sketch("S.D.G.a"));
        desk.document().setFocus({Part::Kind::Route, 0});
        choose(desk, "Doors", "Gate");
        QCOMPARE(desk.path(0).cost, 4.0);
        QTest::qWait(20);
        choose(desk, "Add a check", "Costs at most");
        QTRY_COMPARE(desk.control<QLabel>("State of check 1")->accessibleDescription(), "Passed");
        choose(desk, "To", "Any 'lower'");
        QTRY_COMPARE(desk.control<QLabel>("State of check 1")->accessibleDescription(),
                     "costs 6, which is over 5");
        desk.control<QToolButton>("Remove check 1")->click();
        QVERIFY(desk.level().routes[0].assertions.empty());
    }

    void anOverlayFollowsTheToolAndIsNeverStale() {
        Desk desk;
        Level level(600, 600);
        level.routes = {{.name = "Way", .from = Cell{300, 300}, .to = Cell{310, 300}}};
        desk.editor.workspace().add(level);
        desk.editor.canvas().zoomTo(16);
        const QRgb plain = colourOf(desk, {300, 305});
        desk.editor.action("overlay-distance")->trigger();
        QTRY_VERIFY(textOf(desk, "Overlay's summary").endsWith("Cells: 360000."));
        QVERIFY(colourOf(desk, {300, 305}) != plain);
        desk.press("Q");
        desk.drag({{290, 305}});
        QTest::mouseMove(desk.editor.windowHandle(), desk.pointOf({297, 305}));
        QTRY_COMPARE(textOf(desk, "Overlay's value"), "At 297,305: 7");
        desk.press("Ctrl+L");
        QVERIFY(textOf(desk, "Overlay's summary").endsWith("Cells: 360000."));
        desk.document().edit("Wall", [](Level& edited) { edited.walls.set({0, 0}, 1); });
        QVERIFY(textOf(desk, "Overlay's summary").endsWith("Updating…"));
        QTRY_VERIFY(textOf(desk, "Overlay's summary").endsWith("Cells: 359999."));
        desk.press("Shift+F6");
        QTRY_COMPARE(colourOf(desk, {300, 305}), plain);
    }

    void agentsWalk() {
        Desk desk;
        desk.editor.workspace().add(sketch("S*******G"));
        desk.path(0);
        const QImage still = desk.editor.canvas().grab().toImage();
        desk.press("F5");
        const QImage first = desk.editor.canvas().grab().toImage();
        QVERIFY(first != still);
        QTRY_VERIFY(desk.editor.canvas().grab().toImage() != first);
    }

    void openPanelsOutliveWhatTheyShow() {
        Desk desk;
        for (const char* panel : {"inspect-why", "inspect-search"}) {
            desk.editor.action(panel)->trigger();
            for (const char* overlay : {"overlay-traffic", "overlay-range", "overlay-graph"}) {
                openSample(desk.editor, "Heist");
                desk.editor.action(overlay)->trigger();
                QTest::qWait(30);
                for (const Part::Kind kind : {Part::Kind::Layer, Part::Kind::Marker, Part::Kind::Route}) {
                    while (exists(desk.level(), {kind, 0})) {
                        desk.document().edit("Remove", [=](Level& level) { removePart(level, {kind, 0}); });
                        QTest::qWait(2);
                    }
                }
                desk.editor.workspace().remove(desk.editor.workspace().currentIndex());
            }
        }
        QTRY_VERIFY(textOf(desk, "This step").startsWith("Draw a route"));
    }
};

WAYPAINT_TEST(InspectingTest)
#include "inspecting_test.moc"
