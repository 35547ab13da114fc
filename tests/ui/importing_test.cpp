#include "formats/io/images.h"
#include "formats/tiled_files.h"
#include "support/scratch.h"
#include "support/test.h"
#include "ui/editor_fixture.h"
#include "ui/files/exports.h"

using namespace waypaint;
using namespace testing;

class ImportingTest : public QObject {
    Q_OBJECT

    static QByteArray mapWith(const QByteArray& rocks) {
        return tmx(tileset() + csvLayer("Floor", "1,1,1,1,1,1") + csvLayer("Rocks", rocks) +
                   csvLayer("Walls", "1,0,0,0,0,0"));
    }

    /// Sets one row of the next mapping dialog, and imports once the preview has followed.
    static void expectMapping(EditorFixture& ui, const QString& part, const QString& use) {
        ui.expect<QDialog>([&ui, part, use](QDialog& dialog) {
            if (qobject_cast<QProgressDialog*>(&dialog) != nullptr) {
                expectMapping(ui, part, use);
                return;
            }
            ui.control<QComboBox>(part + " becomes")->setCurrentText(use);
            for (QPushButton* button : dialog.findChildren<QPushButton*>()) {
                if (button->text() == "Import" && QTest::qWaitFor([button] { return button->isEnabled(); }))
                    button->click();
            }
        });
    }

private slots:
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
