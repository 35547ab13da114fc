#include "analysis/level_checks.h"
#include "formats/io/images.h"
#include "formats/level_file.h"
#include "formats/tiled_files.h"
#include "support/scratch.h"
#include "support/test.h"
#include "ui/editor_fixture.h"
#include "ui/files/exports.h"
#include "ui/ids.h"
#include "ui/import/level_preview.h"
#include "ui/import/mapping_dialog.h"

using namespace waypaint;
using namespace testing;

class ImportingTest : public QObject {
    Q_OBJECT

    static QByteArray mapWith(const QByteArray& rocks) {
        return tmx(tileset() + csvLayer("Floor", "1,1,1,1,1,1") + csvLayer("Rocks", rocks) +
                   csvLayer("Walls", "1,0,0,0,0,0"));
    }

    static void expectDialog(EditorFixture& ui, const std::function<void()>& choose) {
        ui.expect<MappingDialog>([choose](MappingDialog& dialog) {
            const QPushButton* accept = nullptr;
            for (const QPushButton* button : dialog.findChildren<QPushButton*>())
                accept = button->text() == "Import" ? button : accept;
            const auto settle = [accept] {
                return QTest::qWaitFor([accept] { return accept->isEnabled(); });
            };
            if (settle())
                choose();
            dialog.done(settle() ? QDialog::Accepted : QDialog::Rejected);
        });
    }

    /// Sets one row of the next mapping dialog, and imports once the preview has followed.
    static void expectMapping(EditorFixture& ui, const QString& part, const QString& use) {
        expectDialog(ui, [&ui, part, use] {
            auto* tree = ui.control<QTreeWidget>("Mapping");
            tree->setCurrentItem(tree->findItems(part, Qt::MatchExactly).value(0));
            ui.control<QComboBox>("Becomes")->setCurrentText(use);
        });
    }

    /// Two maps of 6 x 4 side by side: an island with a bay, and a hut with a button in its wall.
    static QString writeWorld(const Scratch& scratch) {
        QImage dark(128, 16, QImage::Format_RGB32);
        dark.fill(QColor(0x30, 0x34, 0x44));
        writeImage(scratch.path("set.png"), dark);
        const auto write = [&](const char* name, const QByteArray& ground, const QByteArray& things) {
            scratch.write(
                name, tmx(tileset("<wangsets><wangset type='corner'><wangcolor name='Bay'/>"
                                  "<wangtile tileid='1' wangid='0,1,0,1,0,1,0,1'/>"
                                  "<wangtile tileid='2' wangid='0,1,0,1,0,0,0,0'/></wangset></wangsets>") +
                              csvLayer("Ground", ground) + objectLayer("Things", things),
                          "width='6' height='4' tilewidth='16' tileheight='16'"));
        };
        write("west.tmx", "1,1,2,3,1,1, 1,1,3,2,1,1, 1,1,1,1,1,1, 1,1,1,1,1,1",
              "<object id='1' name='Player' type='Actor' x='8' y='8'/>");
        write("east.tmx", "1,1,1,4,1,1, 1,1,1,5,1,1, 1,1,1,6,1,1, 1,1,1,4,1,1",
              "<object id='1' name='Chest' type='Loot' x='88' y='8'/><object id='2' name='Button' "
              "type='Switch' x='56' y='56'/>"
              "<object id='3' name='Front' type='Hatch' x='48' y='16' width='16' height='16'>" +
                  withProperty("name='key' value='brass'") + "</object>");
        return scratch.write("land.world",
                             json("{'maps':[{'fileName':'west.tmx'},{'fileName':'east.tmx','x':96}]}"));
    }

    /// An LDtk level of 3 x 1 cells, whose first is a wall.
    static QString ldtkLevel(const QString& name, int x, int depth = 0) {
        return QString("{'iid':'%1','identifier':'%1','worldX':%2,'worldDepth':%3,'pxWid':24,'pxHei':8,'"
                       "layerInstances':[{"
                       "'__cWid':3,'__cHei':1,'__gridSize':8,'__identifier':'Walls','__type':'IntGrid','"
                       "intGridCsv':[1,0,0]}]}")
            .arg(name)
            .arg(x)
            .arg(depth);
    }

    static QByteArray ldtkProject(const QStringList& levels) {
        return json("{'defaultGridSize':8,'defs':{},'levels':[" + levels.join(',').toUtf8() + "]}");
    }

private slots:
    void aWorldIsMappedByPointingAndCrossed() {
        const ScratchSettings settings;
        const Scratch scratch;
        EditorFixture ui;
        ui.expectFileDialog(writeWorld(scratch));
        expectDialog(ui, [&ui] {
            auto* preview = ui.control<LevelPreview>("Preview");
            QVERIFY(preview->window()->minimumSizeHint().width() <= 800 &&
                    preview->window()->minimumSizeHint().height() <= 500);
            QWindow* window = preview->window()->windowHandle();
            const auto at = [&](Cell cell) {
                return preview->mapTo(preview->window(), preview->view().centreOf(cell).toPoint());
            };
            auto* becomes = ui.control<QComboBox>("Becomes");
            QTest::mouseClick(window, Qt::LeftButton, {}, at({2, 0}));
            becomes->setCurrentText("Barred terrain");
            QTest::mouseClick(window, Qt::LeftButton, {}, at({9, 0}));
            QTest::mouseClick(window, Qt::LeftButton, Qt::ControlModifier, at({9, 2}));
            becomes->setCurrentText("Walls");
            QTest::mouseClick(window, Qt::LeftButton, {}, at({9, 1}));
            becomes->setCurrentText("Doors");
            QTest::mousePress(window, Qt::LeftButton, {}, at({9, 0}));
            QTest::mouseMove(window, at({9, 2}));
            QTest::mouseRelease(window, Qt::LeftButton, {}, at({9, 2}));
            QCOMPARE(ui.control<QTreeWidget>("Mapping")->selectedItems().size(), 3);
            QCOMPARE(becomes->currentIndex(), -1);
        });
        ui.press("Ctrl+O");
        QCOMPARE(pictureOf(ui.level().walls), ".........#../............/.........#../.........#..");
        QCOMPARE(pictureOf(ui.level().terrain), "..##......../..##......../............/............");
        QCOMPARE(ui.level().terrains.at(1).name, "Bay");
        QCOMPARE(ui.level().doors.at(0).properties.at("key"), "brass");

        // The art is nearly the colour that walls have without it.
        const auto shownAt = [&](Cell cell) {
            return ui.editor.grab().toImage().pixelColor(ui.pointOf(cell));
        };
        QTRY_COMPARE(shownAt({7, 3}), QColor(0x30, 0x34, 0x44));
        QVERIFY(shownAt({9, 0}).lightness() > shownAt({7, 3}).lightness() + 50);
        QVERIFY(shownAt({3, 0}).blue() > shownAt({3, 0}).red() + 50);

        ui.activate();
        ui.editor.action(ids::kRoute)->trigger();
        ui.drag({{0, 0}, {11, 0}});
        QVERIFY(ui.path(0).status == navlib::PathStatus::Found);
        QVERIFY(ui.path(0).cost > 13); // Round the bay.

        ui.editor.showPanel(PanelId("problems-panel"));
        auto* problems = ui.control<QListWidget>("Problems");
        auto* summary = ui.control<QLabel>("Checks' summary");
        QTRY_VERIFY(summary->text().contains("Failed: 1"));
        QTest::mouseClick(problems->viewport(), Qt::LeftButton, {},
                          problems->visualItemRect(problems->item(0)).center());
        QTest::mouseClick(ui.control<QPushButton>("Accept"), Qt::LeftButton);
        QTRY_VERIFY(summary->text().contains("Failed: 0"));
        VERIFY_HOLDS(problems->item(0)->text(), "Accepted: marker 'Button' is in a wall");

        scratch.write("east.tmx", scratch.read("east.tmx").replace("brass", "iron"));
        ui.press("Ctrl+R");
        QCOMPARE(ui.level().doors.at(0).properties.at("key"), "iron");
        const QString file = scratch.path("land.waylevel");
        ui.expectFileDialog(file);
        ui.press("Ctrl+S");
        QTRY_VERIFY(QFile::exists(file));
        const Level saved = loadLevel(file);
        AnalysisContext context(saved);
        const std::vector<Finding> findings = checkLevel(context);
        QCOMPARE(std::ranges::count(findings, Finding::Outcome::Accepted, &Finding::outcome), 1);
        QCOMPARE(std::ranges::count(findings, Finding::Outcome::Failed, &Finding::outcome), 0);
    }

    void aMapIsMappedPaintedAndFollowed() {
        const ScratchSettings settings;
        const Scratch scratch;
        QImage tiles(16, 16, QImage::Format_RGB32);
        tiles.fill(Qt::magenta);
        writeImage(scratch.path("set.png"), tiles);
        EditorFixture ui;
        expectMapping(ui, "Rocks", "Walls");
        openFiles(ui.editor, {scratch.write("cave.tmx", mapWith("0,1,0,0,0,0"))});
        QCOMPARE(pictureOf(ui.level().walls), "##./...");
        QTRY_COMPARE(ui.editor.grab().toImage().pixelColor(ui.pointOf({2, 1})), QColor(Qt::magenta));

        ui.activate();
        ui.drag({{0, 1}});
        const QWidget* offer = ui.editor.findChild<QWidget*>("reimport-offer");
        QVERIFY(!offer->isVisible());
        scratch.write("cave.tmx", mapWith("0,0,1,0,0,0"));
        QTRY_VERIFY(offer->isVisible());
        QTest::mouseClick(offer->findChild<QPushButton*>(), Qt::LeftButton);
        QCOMPARE(pictureOf(ui.level().walls), "#.#/#..");
        QVERIFY(!offer->isVisible());
        ui.press("Ctrl+Z");
        QCOMPARE(pictureOf(ui.level().walls), "##./#..");

        expectMapping(ui, "Rocks", "Nothing");
        ui.editor.action(ActionId("change-mapping"))->trigger();
        QCOMPARE(pictureOf(ui.level().walls), "#../#..");
        ui.editor.action(ActionId("unlink-source"))->trigger();
        QVERIFY(!ui.editor.action(ActionId("reimport"))->isEnabled());
    }

    void aWorldOpensOnItsRoomiestFloor() {
        const ScratchSettings settings;
        const Scratch scratch;
        EditorFixture ui;
        expectDialog(ui, [&] { ui.control<QComboBox>("Level")->setCurrentText("The whole world"); });
        openFiles(ui.editor,
                  {scratch.write("game.ldtk", ldtkProject({ldtkLevel("Pit", 0, -1), ldtkLevel("West", 0),
                                                           ldtkLevel("East", 24)}))});
        QCOMPARE(ui.editor.document().floor(), 1);
    }

    void aLevelGrowsIntoItsWorldWithItsWork() {
        const ScratchSettings settings;
        const Scratch scratch;
        EditorFixture ui;
        expectDialog(ui, [] {});
        openFiles(ui.editor,
                  {scratch.write("game.ldtk", ldtkProject({ldtkLevel("East", 24), ldtkLevel("West", 0)}))});
        ui.activate();
        ui.drag({{2, 0}});

        int choices = 0;
        expectDialog(ui, [&] {
            choices = ui.control<QComboBox>("Level")->count();
            ui.control<QComboBox>("Level")->setCurrentText("The whole world");
        });
        ui.editor.action(ActionId("change-mapping"))->trigger();
        QCOMPARE(choices, 2);
        QCOMPARE(pictureOf(ui.level().walls), "#..#.#");
    }

    void closingAFreshImportAsksToSaveItsMapping() {
        const ScratchSettings settings;
        const Scratch scratch;
        EditorFixture ui;
        expectMapping(ui, "Rocks", "Walls");
        openFiles(ui.editor, {scratch.write("cave.tmx", mapWith("0,1,0,0,0,0"))});
        ui.expectMessage(QMessageBox::Cancel);
        QVERIFY(!closeLevel(ui.editor, 0));
        VERIFY_HOLDS(ui.messages.value(0), "Save the changes to cave?");
    }

    void aChangedSourceIsAProblemUntilItsShiftIsGiven() {
        const ScratchSettings settings;
        const Scratch scratch;
        EditorFixture ui;
        openFiles(ui.editor, {scratch.write("in.csv", "1,0,0,1\n")});
        ui.activate();
        ui.drag({{1, 0}});
        ui.editor.showPanel(PanelId("problems-panel"));
        const auto isListed = [list = ui.control<QListWidget>("Problems")] {
            return !list->findItems("has changed", Qt::MatchContains).isEmpty();
        };
        QTRY_VERIFY(ui.control<QLabel>("Checks' summary")->text().startsWith("Passed"));
        QVERIFY(!isListed());
        scratch.write("in.csv", "1,0,0,0,0,1\n");
        QTRY_VERIFY(isListed());

        QTimer answer;
        connect(&answer, &QTimer::timeout, [&] {
            auto* dialog = ui.editor.findChild<QDialog*>("shift-dialog");
            if (dialog == nullptr || !dialog->isVisible())
                return;
            answer.stop();
            ui.control<QSpinBox>("Right")->setValue(2);
            dialog->accept();
        });
        answer.start(5);
        ui.editor.action(ActionId("reimport"))->trigger();
        QCOMPARE(pictureOf(ui.level().walls), "#..#.#");
        QTRY_VERIFY(!isListed());
    }

    void workFollowsARenamedMapInOneStep() {
        const ScratchSettings settings;
        const Scratch scratch;
        const auto writeWorld = [&](const QByteArray& name, const QByteArray& x, const QByteArray& cells) {
            scratch.write(name, tmx(tileset() + csvLayer("Walls", cells)));
            return scratch.write(
                "w.world", json("{'maps':[{'fileName':'a.tmx'},{'fileName':'" + name + "','x':" + x + "}]}"));
        };
        scratch.write("a.tmx", tmx(tileset() + csvLayer("Walls", "0,0,0,0,0,0")));
        Level painted = importLevel(writeWorld("b.tmx", "48", "1,0,0,0,0,0"), {{{"Walls"}}}).level;
        painted.walls.set({4, 1}, 1);
        saveLevel(painted, scratch.path("w.waylevel"));
        EditorFixture ui;
        openFiles(ui.editor, {scratch.path("w.waylevel")});
        writeWorld("c.tmx", "-48", "0,0,1,0,0,0");

        QTimer answer;
        connect(&answer, &QTimer::timeout, [&] {
            auto* dialog = ui.editor.findChild<QDialog*>("stranded-dialog");
            if (dialog == nullptr || !dialog->isVisible())
                return;
            answer.stop();
            for (QPushButton* button : dialog->findChildren<QPushButton*>()) {
                if (button->text() == "Move the Work There")
                    button->click();
            }
        });
        answer.start(5);
        ui.editor.action(ActionId("reimport"))->trigger();
        QCOMPARE(pictureOf(ui.level().walls), "..#.../.#....");
        ui.editor.action(ActionId("undo"))->trigger();
        QVERIFY(ui.level() == painted);
    }

    void paintingTerrainReplacesACellsOwnCost() {
        const ScratchSettings settings;
        EditorFixture ui;
        ui.document().edit("Costs", [](Level& level) { level.costs.fill({5, 5, 20, 20}, 40); });
        const auto lightness = [&](Cell cell) {
            return ui.editor.grab().toImage().pixelColor(ui.pointOf(cell)).lightness();
        };
        QTRY_VERIFY(lightness({9, 9}) + 50 < lightness({2, 2}));
        ui.document().setFocus({Part::Kind::Terrain, 1});
        ui.drag({{9, 9}});
        QVERIFY(ui.level().costs.at({9, 9}) == 0 && ui.level().costs.at({20, 20}) == 40);
        QTRY_VERIFY(lightness({9, 9}) > lightness({20, 20}) + 50);
    }

    void aPlainTableNeedsNoDialogAndExportsAgain() {
        const ScratchSettings settings;
        const Scratch scratch;
        EditorFixture ui;
        openFiles(ui.editor, {scratch.write("in.csv", "0;1\r\n0;0\r\n")});
        QVERIFY(exportTo(ui.editor, ui.editor.workspace().current(), scratch.path("out.csv")));
        QCOMPARE(scratch.read("out.csv"), "1,0\n1,1\n");
    }
};

WAYPAINT_TEST(ImportingTest)
#include "importing_test.moc"
