#include "render/route_painter.h"
#include "support/test.h"
#include "ui/actions/stamp_data.h"
#include "ui/desk.h"
#include "ui/dialogs/shortcut_list.h"
#include "ui/files/startup.h"

using namespace waypaint;

class EditingTest : public QObject {
    Q_OBJECT

    ScratchSettings settings_;

private slots:
    void init() { QSettings().clear(); }

    void paintsSavesReopensAndExports() {
        Desk desk;
        desk.press("T");
        desk.drag({{2, 10}, {22, 10}});
        QCOMPARE(desk.path(0).cost, 20.0);
        desk.press("B");
        desk.hold({{12, 5}, {12, 14}});
        const navlib::Path detour = desk.path(0);
        QVERIFY(detour.cost > 23);
        QTest::mouseRelease(desk.editor.windowHandle(), Qt::LeftButton, {}, desk.pointOf({12, 14}));
        desk.press("Ctrl+Z");
        QCOMPARE(desk.path(0).cost, 20.0);
        desk.press("Ctrl+Y");

        desk.expectFileDialog(ScratchSettings::file("yard v1.2"));
        desk.press("Ctrl+S");
        const Level saved = desk.level();
        desk.press("Ctrl+W");
        QVERIFY(desk.level().routes.empty());
        desk.expectFileDialog(ScratchSettings::file("yard v1.2.waylevel"));
        desk.press("Ctrl+O");
        QVERIFY(desk.level() == saved);
        desk.press("Ctrl+W");
        desk.press("Ctrl+Shift+T");
        QVERIFY(desk.level() == saved);

        desk.expectFileDialog(ScratchSettings::file("yard"));
        desk.press("Ctrl+E");
        const auto map = navlib::NavMap::load(
            QFileInfo(ScratchSettings::file("yard.nav")).filesystemFilePath(), {.memoryBudget = 0});
        QVERIFY(map);
        navlib::Path path;
        navlib::Query(*map).findPath({2, 10}, {22, 10}, path);
        QVERIFY(path.points == detour.points);
    }

    void theFirstLaunchShowsTwoWaysThroughTheCourtyard() {
        Desk desk;
        startUp(desk.editor, {});
        QCOMPARE(desk.document().title(), "Courtyard");
        QCOMPARE(desk.editor.workspace().count(), 1);
        QVERIFY(desk.path(0).cost > desk.path(1).cost + 10);
        const QSize canvas = desk.editor.canvas().size();
        QVERIFY(canvas.width() * canvas.height() >= 0.65 * 1400 * 900);
    }

    void everySamplesRoutesAreFound() {
        Desk desk;
        const QFileInfoList samples = QDir(":/samples").entryInfoList();
        QVERIFY(samples.size() >= 4);
        for (const QFileInfo& sample : samples) {
            openSample(desk.editor, sample.completeBaseName());
            for (int route = 0; route < countOf(desk.level().routes); ++route)
                QVERIFY2(desk.path(route).hasPoints(), qPrintable(sample.fileName()));
        }
    }

    void escapeCancelsADragAndTheRightButtonErases() {
        Desk desk;
        desk.drag({{1, 1}, {5, 1}});
        desk.hold({{1, 3}, {5, 3}});
        desk.press("Esc");
        QTest::mouseRelease(desk.editor.windowHandle(), Qt::LeftButton, {}, desk.pointOf({9, 3}));
        desk.drag({{1, 1}}, Qt::RightButton);
        QCOMPARE(desk.level().walls.countNonZero(), 4U);
    }

    void copiesBetweenLevels() {
        Desk desk;
        desk.drag({{1, 1}, {3, 1}});
        desk.press("R");
        desk.drag({{1, 1}, {3, 1}});
        desk.press("Ctrl+X");
        QVERIFY(desk.level().walls.isAllZero());
        desk.editor.workspace().add(Level(20, 20));
        desk.press("Ctrl+V");
        desk.press("Z");
        desk.drag({{10, 10}});
        QVERIFY((desk.level().walls.read({10, 9, 1, 3}) == std::vector<std::uint8_t>{1, 1, 1}));
    }

    void pastesWhatAnotherEditorCopied() {
        const auto offer = [](const QByteArray& bytes) {
            auto* data = new QMimeData;
            data->setData(kStampMimeType, bytes);
            QApplication::clipboard()->setMimeData(data);
        };
        QByteArray bytes;
        {
            Desk other;
            other.drag({{1, 1}, {3, 1}});
            other.drag({{1, 2}});
            other.press("M");
            other.drag({{2, 1}});
            other.press("W");
            other.drag({{1, 1}});
            other.press("Ctrl+C");
            bytes = QApplication::clipboard()->mimeData()->data(kStampMimeType);
        }
        Desk desk;
        desk.drag({{11, 11}});
        offer(bytes.left(bytes.size() / 3));
        desk.expectMessage(QMessageBox::Ok);
        desk.press("Ctrl+V");
        QVERIFY(desk.messages.value(0).startsWith("The clipboard"));
        offer(bytes);
        desk.press("Ctrl+V");
        desk.drag({{10, 10}});
        QVERIFY((desk.level().walls.read({9, 10, 3, 2}) == std::vector<std::uint8_t>{1, 1, 1, 1, 0, 1}));
        QVERIFY((desk.level().markers.at(0).cell == Cell{10, 10}));
    }

    void aNewLayerDiffersInColourFromTheRoutes() {
        Desk desk;
        desk.press("T");
        desk.drag({{2, 10}, {22, 10}});
        desk.press("Ctrl+Shift+N");
        QVERIFY(desk.level().layers.at(0).colour != desk.level().routes.at(0).colour);
    }

    void removeNeedsAChosenRow() {
        Desk desk;
        desk.press("Ctrl+Shift+N");
        auto* list = desk.control<QTreeView>("Layers");
        QVERIFY(list->selectionModel()->hasSelection());
        list->clearSelection(); // As a click below the last row does in Qt 6.4.
        const QList<QToolButton*> buttons = list->parentWidget()->findChildren<QToolButton*>();
        const auto remove = std::ranges::find(buttons, "Remove", &QWidget::accessibleName);
        QVERIFY(remove != buttons.end() && !(*remove)->isEnabled());
    }

    void unsavedTabsHaveTitlesOfTheirOwn() {
        Desk desk;
        Workspace& workspace = desk.editor.workspace();
        QCOMPARE(workspace.add(Level()).document.title(), "Untitled");
        QCOMPARE(workspace.add(Level()).document.title(), "Untitled (2)");
        auto* tabs = desk.control<QTabBar>("Open levels");
        QTest::mouseClick(tabs, Qt::MiddleButton, {}, tabs->tabRect(0).center());
        QTRY_COMPARE(workspace.count(), 1);
        QCOMPARE(desk.document().title(), "Untitled (2)");
    }

    void labelsKeepClearOfOneAnother() {
        Level level(40, 20);
        level.markers = {{"Start", {}, {18, 10}}, {"Beside it", {}, {19, 10}}};
        const DrawnRoute route{.points = {{{18, 10}}, {{22, 10}}},
                               .start = Cell{18, 10},
                               .goal = Cell{22, 10},
                               .label = "A route  4"};
        QImage image(640, 320, QImage::Format_RGB32);
        QPainter painter(&image);
        LabelLayout layout(painter.font(), image.rect());
        paintRoutes(painter, layout, {&kSquareProjection, 16, {}, image.size()}, level,
                    std::vector(5, route));
        const std::vector<LabelLayout::Label>& labels = layout.labels();
        QCOMPARE(labels.size(), 7U);
        for (const auto& label : labels)
            QCOMPARE(std::ranges::count_if(
                         labels, [&](const auto& other) { return other.plate.intersects(label.plate); }),
                     1);
    }

    void tiledsKeysChooseHideAndLockLayers() {
        Desk desk;
        desk.press("Ctrl+Shift+N");
        desk.press("Ctrl+H");
        QVERIFY(!desk.level().layers.at(0).view.visible);
        desk.press("Ctrl+PgDown");
        QCOMPARE(desk.document().target().kind, Part::Kind::Terrain);
        desk.press("Ctrl+PgUp");
        desk.press("Ctrl+PgUp");
        desk.press("Ctrl+L");
        QVERIFY(desk.level().wallsView.locked);
    }

    void goesToACellAndCopiesItsPosition() {
        Desk desk;
        desk.expect<QInputDialog>([](QInputDialog& dialog) {
            dialog.setTextValue("(60, 3)");
            dialog.accept();
        });
        desk.press("Ctrl+Shift+G");
        Canvas& canvas = desk.editor.canvas();
        QTest::mouseMove(desk.editor.windowHandle(), canvas.mapTo(&desk.editor, canvas.rect().center()));
        desk.press("Alt+C");
        QCOMPARE(QApplication::clipboard()->text(), "60,3");
    }

    void commandsAndListsWaitForALongEdit() {
        Desk desk;
        Level level(1024, 1024);
        level.markers = {{"First", {}, {0, 0}}, {"Second", {}, {1, 0}}};
        desk.editor.workspace().add(level);
        const auto dropFirst = [&] {
            desk.document().editCells(
                "Slow", [](EditState& state) { removePart(state.level, {Part::Kind::Marker, 0}); });
        };
        QAction* undo = desk.editor.action("undo");
        dropFirst();
        undo->trigger();
        QVERIFY(desk.document().runningEdit().isEmpty() && desk.level() == level);

        desk.editor.showPanel("objects-panel");
        QAbstractItemModel* rows = desk.control<QTreeView>("Objects")->model();
        dropFirst();
        rows->setData(rows->index(0, 0), "Renamed");
        QCOMPARE(desk.level().markers.at(0).name, "Second");

        undo->trigger();
        desk.document().editCells("Slow", [](EditState& state) { state.level.walls.set({5, 5}, 1); });
        desk.editor.action("redo")->trigger();
        QCOMPARE(desk.level().walls.at({5, 5}), 1);
    }

    void zoomsAtThePointerAndPans() {
        Desk desk;
        Canvas& canvas = desk.editor.canvas();
        const QPointF place(200, 300);
        const Viewport before = canvas.view();
        QWheelEvent wheel(place, canvas.mapToGlobal(place), {}, {0, 360}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&canvas, &wheel);
        QCOMPARE(canvas.view().zoom, 2 * before.zoom);
        QCOMPARE(canvas.view().toPlane(place), before.toPlane(place));
        const QPointF origin = canvas.view().origin;
        QWheelEvent swipe(place, canvas.mapToGlobal(place), {7, 9}, {14, 18}, {}, {}, Qt::ScrollUpdate,
                          false);
        QApplication::sendEvent(&canvas, &swipe);
        QCOMPARE(canvas.view().origin, origin + QPointF(7, 9));
        QNativeGestureEvent pinch(Qt::ZoomNativeGesture, QPointingDevice::primaryPointingDevice(), 2, place,
                                  place, place, 0.5, {});
        QApplication::sendEvent(&canvas, &pinch);
        QCOMPARE(canvas.view().zoom, 3 * before.zoom);
        desk.editor.action("wheel-zooms")->trigger();
        QApplication::sendEvent(&canvas, &wheel);
        QCOMPARE(canvas.view().zoom, 3 * before.zoom);
        desk.press("Ctrl+/");
        QVERIFY(canvas.view() == before);
        desk.hold({{10, 10}, {12, 10}}, Qt::MiddleButton);
        QTest::mouseRelease(desk.editor.windowHandle(), Qt::MiddleButton, {}, desk.pointOf({10, 10}));
        QCOMPARE(canvas.view().origin, before.origin + QPointF(2 * before.zoom, 0));
    }

    void draggingTheSunIsOneStep() {
        Desk desk;
        desk.editor.action("add-sunlight")->trigger();
        auto* dial = desk.control<QWidget>("Sun");
        QTest::mousePress(dial, Qt::LeftButton, {}, {30, 30});
        QTest::mouseMove(dial, {72, 52});
        QTest::mouseRelease(dial, Qt::LeftButton, {}, {72, 52});
        QVERIFY((desk.level().layers.at(0).sun == Sun{180, 7}));
        QCOMPARE(desk.document().history().count(), 2);
    }

    void panelsEditTheLevel() {
        Desk desk;
        desk.press("Ctrl+Shift+N");
        Desk::type(desk.control<QLineEdit>("Name"), "<b>Noise");
        Desk::type(desk.control<QDoubleSpinBox>("Weight"), "-2.5");
        QCOMPARE(desk.level().layers.at(0).name, "<b>Noise");
        QCOMPARE(desk.level().layers.at(0).weight, -2.5);

        auto* layers = desk.control<QTreeView>("Layers");
        QTest::mouseClick(layers->viewport(), Qt::LeftButton, {},
                          layers->visualRect(layers->model()->index(1, 3)).center());
        QVERIFY(desk.level().wallsView.locked);

        QAbstractItemModel* costs =
            desk.editor.findChild<QDockWidget*>("costs-panel-dock")->findChild<QTableView*>()->model();
        costs->setData(costs->index(4, 1), "x");
        costs->setData(costs->index(2, 1), "-1");
        QVERIFY((desk.level().profiles[0].terrainCosts == std::map<int, double>{{3, navlib::kImpassable}}));
        QVERIFY(desk.editor.canvas().message().contains("-1"));
    }

    void resizesFromThePalette() {
        Desk desk;
        desk.drag({{63, 47}});
        desk.expect<QDialog>([&](QDialog& palette) {
            desk.expect<QDialog>([&](QDialog& dialog) {
                desk.control<QToolButton>("Bottom right")->click();
                desk.control<QSpinBox>("Width")->setValue(10);
                dialog.accept();
            });
            Desk::type(palette.findChild<QLineEdit*>(), "resiz");
        });
        desk.press("Ctrl+Shift+P");
        QCOMPARE(desk.level().grid.width, 10);
        QCOMPARE(desk.level().walls.at({9, 47}), 1);
    }

    void everyControlIsDescribed() {
        Desk desk;
        openSample(desk.editor, "Heist");
        for (int kind = 0; kind <= static_cast<int>(Part::Kind::Route); ++kind) {
            desk.document().setFocus({static_cast<Part::Kind>(kind)});
            QTest::qWait(5);
            for (QWidget* widget : desk.editor.findChildren<QWidget*>()) {
                const bool isControl =
                    std::ranges::any_of(std::array{"QAbstractButton", "QComboBox", "QAbstractSpinBox",
                                                   "QSlider", "QTreeView", "QTableView"},
                                        [&](const char* type) { return widget->inherits(type); });
                const bool isQts = widget->objectName().startsWith("qt_") ||
                                   widget->parent()->inherits("QTabBar") ||
                                   widget->inherits("QTableCornerButton");
                if (!isControl || isQts)
                    continue;
                const auto* button = qobject_cast<QAbstractButton*>(widget);
                const QString name =
                    widget->accessibleName() + (button != nullptr ? button->text() : QString());
                QVERIFY2(!name.isEmpty() && !widget->toolTip().isEmpty(),
                         qPrintable(widget->metaObject()->className() + name));
            }
        }
    }

    void noShortcutIsUsedTwice() {
        const Desk desk;
        QSet<QKeySequence> seen;
        for (const QAction* action : desk.editor.findChildren<QAction*>()) {
            for (const QKeySequence& keys : action->shortcuts()) {
                QVERIFY2(!keys.isEmpty() && !seen.contains(keys), qPrintable(action->text()));
                seen.insert(keys);
            }
        }
    }

    void theShortcutsDialogHasAlignedTables() {
        Desk desk;
        QList<double> widths;
        desk.expect<QDialog>([&](QDialog& dialog) {
            const QTextDocument* page = dialog.findChild<QTextBrowser*>()->document();
            for (QTextFrame* table : page->rootFrame()->childFrames())
                widths.append(page->documentLayout()->frameBoundingRect(table).width());
            dialog.reject();
        });
        desk.press("F1");
        QVERIFY(widths.size() > 1);
        QVERIFY(std::ranges::max(widths) - std::ranges::min(widths) < 2);
    }

    // With WAYPAINT_UPDATE_DOCS set, it writes the table.
    void theManualListsTheShortcuts() {
#ifdef Q_OS_MACOS
        QSKIP("The manual spells keys as Windows and Linux do.");
#endif
        const Desk desk;
        QFile page(WAYPAINT_SOURCE_DIR "/docs/shortcuts.md");
        QVERIFY(page.open(QIODevice::ReadOnly | QIODevice::Text));
        QByteArray text = page.readAll();
        const QByteArray expected =
            text.left(text.indexOf("\n## File")) + shortcutTable(desk.editor).toUtf8();
        page.close();
        if (qEnvironmentVariableIsSet("WAYPAINT_UPDATE_DOCS") && page.open(QIODevice::WriteOnly))
            page.write(text = expected);
        QVERIFY2(text == expected,
                 "Run this test with WAYPAINT_UPDATE_DOCS=1 to write docs/shortcuts.md again.");
    }
};
WAYPAINT_TEST(EditingTest)
#include "editing_test.moc"
