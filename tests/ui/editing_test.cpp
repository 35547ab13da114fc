#include "render/route_painter.h"
#include "support/test.h"
#include "ui/actions/stamp_data.h"
#include "ui/dialogs/shortcut_list.h"
#include "ui/editor_fixture.h"
#include "ui/files/startup.h"

using namespace waypaint;

class EditingTest : public QObject {
    Q_OBJECT

    ScratchSettings settings_;

private slots:
    void init() { QSettings().clear(); }

    void paintsSavesReopensAndExports() {
        EditorFixture ui;
        ui.press("T");
        ui.drag({{2, 10}, {22, 10}});
        QCOMPARE(ui.path(0).cost, 20.0);
        ui.press("B");
        ui.hold({{12, 5}, {12, 14}});
        const navlib::Path detour = ui.path(0);
        QVERIFY(detour.cost > 23);
        QTest::mouseRelease(ui.editor.windowHandle(), Qt::LeftButton, {}, ui.pointOf({12, 14}));
        ui.press("Ctrl+Z");
        QCOMPARE(ui.path(0).cost, 20.0);
        ui.press("Ctrl+Y");

        ui.expectFileDialog(ScratchSettings::file("yard v1.2"));
        ui.press("Ctrl+S");
        const Level saved = ui.level();
        ui.press("Ctrl+W");
        QVERIFY(ui.level().routes.empty());
        ui.expectFileDialog(ScratchSettings::file("yard v1.2.waylevel"));
        ui.press("Ctrl+O");
        QVERIFY(ui.level() == saved);
        ui.press("Ctrl+W");
        ui.press("Ctrl+Shift+T");
        QVERIFY(ui.level() == saved);

        ui.expectFileDialog(ScratchSettings::file("yard"));
        ui.press("Ctrl+E");
        const auto map =
            navlib::NavMap::load(QFileInfo(ScratchSettings::file("yard.nav")).filesystemFilePath());
        QVERIFY(map);
        navlib::Path path;
        navlib::Query(*map).findPath({2, 10}, {22, 10}, path);
        QCOMPARE(path.cost, detour.cost);
        QTRY_VERIFY(ui.document().baker().isFinal());
        QVERIFY(path.points == ui.path(0).points);
    }

    void theFirstLaunchShowsTwoWaysThroughTheCourtyard() {
        EditorFixture ui;
        startUp(ui.editor, {});
        QCOMPARE(ui.document().title(), "Courtyard");
        QCOMPARE(ui.editor.workspace().count(), 1);
        QVERIFY(ui.path(0).cost > ui.path(1).cost + 10);
        const QSize canvas = ui.editor.canvas().size();
        QVERIFY(canvas.width() * canvas.height() >= 0.65 * 1400 * 900);
    }

    void everySamplesRoutesAreFound() {
        EditorFixture ui;
        const QFileInfoList samples = QDir(":/samples").entryInfoList();
        QVERIFY(samples.size() >= 4);
        for (const QFileInfo& sample : samples) {
            openSample(ui.editor, sample.completeBaseName());
            for (int route = 0; route < countOf(ui.level().routes); ++route)
                QVERIFY2(ui.path(route).hasPoints() != mustBeUnreachable(itemAt(ui.level().routes, route)),
                         qPrintable(sample.fileName()));
        }
    }

    void escapeCancelsADragAndTheRightButtonErases() {
        EditorFixture ui;
        ui.drag({{1, 1}, {5, 1}});
        ui.hold({{1, 3}, {5, 3}});
        ui.press("Esc");
        QTest::mouseRelease(ui.editor.windowHandle(), Qt::LeftButton, {}, ui.pointOf({9, 3}));
        ui.drag({{1, 1}}, Qt::RightButton);
        QCOMPARE(ui.level().walls.countNonZero(), 4U);
    }

    void copiesBetweenLevels() {
        EditorFixture ui;
        ui.drag({{1, 1}, {3, 1}});
        ui.press("R");
        ui.drag({{1, 1}, {3, 1}});
        ui.press("Ctrl+X");
        QVERIFY(ui.level().walls.isAllZero());
        ui.editor.workspace().add(Level(20, 20));
        ui.press("Ctrl+V");
        ui.press("Z");
        ui.drag({{10, 10}});
        QVERIFY((ui.level().walls.read({10, 9, 1, 3}) == std::vector<std::uint8_t>{1, 1, 1}));
    }

    void pastesWhatAnotherEditorCopied() {
        const auto offer = [](const QByteArray& bytes) {
            auto* data = new QMimeData;
            data->setData(kStampMimeType, bytes);
            QApplication::clipboard()->setMimeData(data);
        };
        QByteArray bytes;
        {
            EditorFixture other;
            other.drag({{1, 1}, {3, 1}});
            other.drag({{1, 2}});
            other.press("M");
            other.drag({{2, 1}});
            other.press("W");
            other.drag({{1, 1}});
            other.press("Ctrl+C");
            bytes = QApplication::clipboard()->mimeData()->data(kStampMimeType);
        }
        EditorFixture ui;
        ui.drag({{11, 11}});
        offer(bytes.left(bytes.size() / 3));
        ui.expectMessage(QMessageBox::Ok);
        ui.press("Ctrl+V");
        QVERIFY(ui.messages.value(0).startsWith("The clipboard"));
        offer(bytes);
        ui.press("Ctrl+V");
        ui.drag({{10, 10}});
        QVERIFY((ui.level().walls.read({9, 10, 3, 2}) == std::vector<std::uint8_t>{1, 1, 1, 1, 0, 1}));
        QVERIFY((ui.level().markers.at(0).cell == Cell{10, 10}));
    }

    void aNewLayerDiffersInColourFromTheRoutes() {
        EditorFixture ui;
        ui.press("T");
        ui.drag({{2, 10}, {22, 10}});
        ui.press("Ctrl+Shift+N");
        QVERIFY(ui.level().layers.at(0).colour != ui.level().routes.at(0).colour);
    }

    void removeNeedsAChosenRow() {
        EditorFixture ui;
        ui.press("Ctrl+Shift+N");
        auto* list = ui.control<QTreeView>("Layers");
        QVERIFY(list->selectionModel()->hasSelection());
        list->clearSelection(); // As a click below the last row does in Qt 6.4.
        const QList<QToolButton*> buttons = list->parentWidget()->findChildren<QToolButton*>();
        const auto remove = std::ranges::find(buttons, "Remove", &QWidget::accessibleName);
        QVERIFY(remove != buttons.end() && !(*remove)->isEnabled());
    }

    void unsavedTabsHaveTitlesOfTheirOwn() {
        EditorFixture ui;
        Workspace& workspace = ui.editor.workspace();
        QCOMPARE(workspace.add(Level()).document.title(), "Untitled");
        QCOMPARE(workspace.add(Level()).document.title(), "Untitled (2)");
        auto* tabs = ui.control<QTabBar>("Open levels");
        QTest::mouseClick(tabs, Qt::MiddleButton, {}, tabs->tabRect(0).center());
        QTRY_COMPARE(workspace.count(), 1);
        QCOMPARE(ui.document().title(), "Untitled (2)");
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
        EditorFixture ui;
        ui.press("Ctrl+Shift+N");
        ui.press("Ctrl+H");
        QVERIFY(!ui.level().layers.at(0).view.visible);
        ui.press("Ctrl+PgDown");
        QCOMPARE(ui.document().target().kind, Part::Kind::Terrain);
        ui.press("Ctrl+PgUp");
        ui.press("Ctrl+PgUp");
        ui.press("Ctrl+L");
        QVERIFY(ui.level().wallsView.locked);
    }

    void goesToACellAndCopiesItsPosition() {
        EditorFixture ui;
        ui.expect<QInputDialog>([](QInputDialog& dialog) {
            dialog.setTextValue("(60, 3)");
            dialog.accept();
        });
        ui.press("Ctrl+Shift+G");
        Canvas& canvas = ui.editor.canvas();
        QTest::mouseMove(ui.editor.windowHandle(), canvas.mapTo(&ui.editor, canvas.rect().center()));
        ui.press("Alt+C");
        QCOMPARE(QApplication::clipboard()->text(), "60,3");
    }

    void commandsAndListsWaitForALongEdit() {
        EditorFixture ui;
        Level level(1024, 1024);
        level.markers = {{"First", {}, {0, 0}}, {"Second", {}, {1, 0}}};
        ui.editor.workspace().add(level);
        const auto dropFirst = [&] {
            ui.document().editCells(
                "Slow", [](EditState& state) { removePart(state.level, {Part::Kind::Marker, 0}); });
        };
        QAction* undo = ui.editor.action(ActionId("undo"));
        dropFirst();
        undo->trigger();
        QVERIFY(ui.document().runningEdit().isEmpty() && ui.level() == level);

        ui.editor.showPanel(PanelId("objects-panel"));
        QAbstractItemModel* rows = ui.control<QTreeView>("Objects")->model();
        dropFirst();
        rows->setData(rows->index(0, 0), "Renamed");
        QCOMPARE(ui.level().markers.at(0).name, "Second");

        undo->trigger();
        ui.document().editCells("Slow", [](EditState& state) { state.level.walls.set({5, 5}, 1); });
        ui.editor.action(ActionId("redo"))->trigger();
        QCOMPARE(ui.level().walls.at({5, 5}), 1);
    }

    void zoomsAtThePointerAndPans() {
        EditorFixture ui;
        Canvas& canvas = ui.editor.canvas();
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
        ui.editor.action(ActionId("wheel-zooms"))->trigger();
        QApplication::sendEvent(&canvas, &wheel);
        QCOMPARE(canvas.view().zoom, 3 * before.zoom);
        ui.press("Ctrl+/");
        QVERIFY(canvas.view() == before);
        ui.hold({{10, 10}, {12, 10}}, Qt::MiddleButton);
        QTest::mouseRelease(ui.editor.windowHandle(), Qt::MiddleButton, {}, ui.pointOf({10, 10}));
        QCOMPARE(canvas.view().origin, before.origin + QPointF(2 * before.zoom, 0));
    }

    void draggingTheSunIsOneStep() {
        EditorFixture ui;
        ui.editor.action(ActionId("add-sunlight"))->trigger();
        auto* dial = ui.control<QWidget>("Sun");
        QTest::mousePress(dial, Qt::LeftButton, {}, {30, 30});
        QTest::mouseMove(dial, {72, 52});
        QTest::mouseRelease(dial, Qt::LeftButton, {}, {72, 52});
        QVERIFY((ui.level().layers.at(0).sun == Sun{180, 7}));
        QCOMPARE(ui.document().history().count(), 2);
    }

    void panelsEditTheLevel() {
        EditorFixture ui;
        ui.press("Ctrl+Shift+N");
        EditorFixture::type(ui.control<QLineEdit>("Name"), "<b>Noise");
        EditorFixture::type(ui.control<QDoubleSpinBox>("Weight"), "-2.5");
        QCOMPARE(ui.level().layers.at(0).name, "<b>Noise");
        QCOMPARE(ui.level().layers.at(0).weight, -2.5);

        auto* layers = ui.control<QTreeView>("Layers");
        QTest::mouseClick(layers->viewport(), Qt::LeftButton, {},
                          layers->visualRect(layers->model()->index(1, 3)).center());
        QVERIFY(ui.level().wallsView.locked);

        QAbstractItemModel* costs =
            ui.editor.findChild<QDockWidget*>("costs-panel-dock")->findChild<QTableView*>()->model();
        costs->setData(costs->index(4, 1), "x");
        costs->setData(costs->index(2, 1), "-1");
        QVERIFY((ui.level().profiles[0].terrainCosts == std::map<int, double>{{3, navlib::kImpassable}}));
        QVERIFY(ui.editor.canvas().message().contains("-1"));
    }

    void resizesFromThePalette() {
        EditorFixture ui;
        ui.drag({{63, 47}});
        ui.expect<QDialog>([&](QDialog& palette) {
            ui.expect<QDialog>([&](QDialog& dialog) {
                ui.control<QToolButton>("Bottom right")->click();
                ui.control<QSpinBox>("Width")->setValue(10);
                dialog.accept();
            });
            EditorFixture::type(palette.findChild<QLineEdit*>(), "resiz");
        });
        ui.press("Ctrl+Shift+P");
        QCOMPARE(ui.level().grid.width, 10);
        QCOMPARE(ui.level().walls.at({9, 47}), 1);
    }

    void everyControlIsDescribed() {
        EditorFixture ui;
        openSample(ui.editor, "Heist");
        for (int kind = 0; kind <= static_cast<int>(Part::Kind::Route); ++kind) {
            ui.document().setFocus({static_cast<Part::Kind>(kind)});
            QTest::qWait(5);
            for (QWidget* widget : ui.editor.findChildren<QWidget*>()) {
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
        const EditorFixture ui;
        QSet<QKeySequence> seen;
        for (const QAction* action : ui.editor.findChildren<QAction*>()) {
            for (const QKeySequence& keys : action->shortcuts()) {
                QVERIFY2(!keys.isEmpty() && !seen.contains(keys), qPrintable(action->text()));
                seen.insert(keys);
            }
        }
    }

    void theShortcutsDialogHasAlignedTables() {
        EditorFixture ui;
        QList<double> widths;
        ui.expect<QDialog>([&](QDialog& dialog) {
            const QTextDocument* page = dialog.findChild<QTextBrowser*>()->document();
            for (QTextFrame* table : page->rootFrame()->childFrames())
                widths.append(page->documentLayout()->frameBoundingRect(table).width());
            dialog.reject();
        });
        ui.press("F1");
        QVERIFY(widths.size() > 1);
        QVERIFY(std::ranges::max(widths) - std::ranges::min(widths) < 2);
    }

    // With WAYPAINT_UPDATE_DOCS set, it writes the table.
    void theManualListsTheShortcuts() {
#ifdef Q_OS_MACOS
        QSKIP("The manual spells keys as Windows and Linux do.");
#endif
        const EditorFixture ui;
        QFile page(WAYPAINT_SOURCE_DIR "/docs/shortcuts.md");
        QVERIFY(page.open(QIODevice::ReadOnly | QIODevice::Text));
        QByteArray text = page.readAll();
        const QByteArray expected = text.left(text.indexOf("\n## File")) + shortcutTable(ui.editor).toUtf8();
        page.close();
        if (qEnvironmentVariableIsSet("WAYPAINT_UPDATE_DOCS") && page.open(QIODevice::WriteOnly))
            page.write(text = expected);
        QVERIFY2(text == expected,
                 "Run this test with WAYPAINT_UPDATE_DOCS=1 to write docs/shortcuts.md again.");
    }
};
WAYPAINT_TEST(EditingTest)
#include "editing_test.moc"
