#include "formats/io/images.h"
#include "formats/tiled_files.h"
#include "support/scratch.h"
#include "support/test.h"
#include "ui/desk.h"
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
    static void expectMapping(Desk& desk, const QString& part, const QString& use) {
        desk.expect<QDialog>([&desk, part, use](QDialog& dialog) {
            if (qobject_cast<QProgressDialog*>(&dialog) != nullptr) {
                expectMapping(desk, part, use);
                return;
            }
            desk.control<QComboBox>(part + " becomes")->setCurrentText(use);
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
        Desk desk;
        expectMapping(desk, "Rocks", "Walls");
        openFiles(desk.editor, {scratch.write("cave.tmx", mapWith("0,1,0,0,0,0"))});
        QCOMPARE(pictureOf(desk.level().walls), "##./...");
        QTRY_COMPARE(desk.editor.grab().toImage().pixelColor(desk.pointOf({2, 1})), QColor(Qt::magenta));

        desk.activate();
        desk.drag({{0, 1}});
        const QWidget* offer = desk.editor.findChild<QWidget*>("reimport-offer");
        QVERIFY(!offer->isVisible());
        scratch.write("cave.tmx", mapWith("0,0,1,0,0,0"));
        QTRY_VERIFY(offer->isVisible());
        QTest::mouseClick(offer->findChild<QPushButton*>(), Qt::LeftButton);
        QCOMPARE(pictureOf(desk.level().walls), "#.#/#..");
        QVERIFY(!offer->isVisible());
        desk.press("Ctrl+Z");
        QCOMPARE(pictureOf(desk.level().walls), "##./#..");

        expectMapping(desk, "Rocks", "Nothing");
        desk.editor.action("change-mapping")->trigger();
        QCOMPARE(pictureOf(desk.level().walls), "#../#..");
        desk.editor.action("unlink-source")->trigger();
        QVERIFY(!desk.editor.action("reimport")->isEnabled());
    }

    void closingAFreshImportAsksToSaveItsMapping() {
        const ScratchSettings settings;
        const Scratch scratch;
        Desk desk;
        expectMapping(desk, "Rocks", "Walls");
        openFiles(desk.editor, {scratch.write("cave.tmx", mapWith("0,1,0,0,0,0"))});
        desk.expectMessage(QMessageBox::Cancel);
        QVERIFY(!closeLevel(desk.editor, 0));
        VERIFY_HOLDS(desk.messages.value(0), "Save the changes to cave?");
    }

    void aChangedSourceIsAProblemUntilItsShiftIsGiven() {
        const ScratchSettings settings;
        const Scratch scratch;
        Desk desk;
        openFiles(desk.editor, {scratch.write("in.csv", "1,0,0,1\n")});
        desk.activate();
        desk.drag({{1, 0}});
        desk.editor.showPanel("problems-panel");
        const auto isListed = [list = desk.control<QListWidget>("Problems")] {
            return !list->findItems("has changed", Qt::MatchContains).isEmpty();
        };
        QTRY_VERIFY(desk.control<QLabel>("Checks' summary")->text().startsWith("Passed"));
        QVERIFY(!isListed());
        scratch.write("in.csv", "1,0,0,0,0,1\n");
        QTRY_VERIFY(isListed());

        QTimer answer;
        connect(&answer, &QTimer::timeout, [&] {
            auto* dialog = desk.editor.findChild<QDialog*>("shift-dialog");
            if (dialog == nullptr || !dialog->isVisible())
                return;
            answer.stop();
            desk.control<QSpinBox>("Right")->setValue(2);
            dialog->accept();
        });
        answer.start(5);
        desk.editor.action("reimport")->trigger();
        QCOMPARE(pictureOf(desk.level().walls), "#..#.#");
        QTRY_VERIFY(!isListed());
    }

    void paintingTerrainReplacesACellsOwnCost() {
        const ScratchSettings settings;
        Desk desk;
        desk.document().edit("Costs", [](Level& level) { level.costs.fill({5, 5, 20, 20}, 40); });
        const auto lightness = [&](Cell cell) {
            return desk.editor.grab().toImage().pixelColor(desk.pointOf(cell)).lightness();
        };
        QTRY_VERIFY(lightness({9, 9}) + 50 < lightness({2, 2}));
        desk.document().setFocus({Part::Kind::Terrain, 1});
        desk.drag({{9, 9}});
        QVERIFY(desk.level().costs.at({9, 9}) == 0 && desk.level().costs.at({20, 20}) == 40);
        QTRY_VERIFY(lightness({9, 9}) > lightness({20, 20}) + 50);
    }

    void aPlainTableNeedsNoDialogAndExportsAgain() {
        const ScratchSettings settings;
        const Scratch scratch;
        Desk desk;
        openFiles(desk.editor, {scratch.write("in.csv", "0;1\r\n0;0\r\n")});
        QVERIFY(exportTo(desk.editor, desk.editor.workspace().current(), scratch.path("out.csv")));
        QCOMPARE(scratch.read("out.csv"), "1,0\n1,1\n");
    }
};

WAYPAINT_TEST(ImportingTest)
#include "importing_test.moc"
