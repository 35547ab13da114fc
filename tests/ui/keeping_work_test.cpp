#include "document/background.h"
#include "formats/io/files.h"
#include "formats/level_file.h"
#include "level/floors.h"
#include "support/test.h"
#include "ui/editor_fixture.h"
#include "ui/files/exports.h"
#include "ui/files/startup.h"

#ifdef Q_OS_UNIX
#include <csignal>
#include <sys/resource.h>
#endif

using namespace waypaint;

class KeepingWorkTest : public QObject {
    Q_OBJECT

    /// Set for the editor that a test starts in order to kill it. It names the settings to share.
    static constexpr const char* kVictim = "WAYPAINT_TEST_VICTIM";

    std::optional<ScratchSettings> settings_;

private slots:
    void initTestCase() {
        if (!qEnvironmentVariableIsSet(kVictim))
            return;
        const ScratchSettings shared(qEnvironmentVariable(kVictim));
        const EditorFixture ui;
        ui.drag({{3, 3}, {9, 3}});
        QTest::qWait(60000);
    }

    void init() { settings_.emplace(); }

    void untitledWorkIsOfferedAfterAKill() {
        QProcess victim;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert(kVictim, QCoreApplication::applicationName());
        victim.setProcessEnvironment(environment);
        victim.start(QCoreApplication::applicationFilePath(), {"keeping_work_test", "closingAsksFirst"});
        QTRY_VERIFY_WITH_TIMEOUT(!QDir(recoveryFolder()).entryList({"*.waylevel"}).isEmpty(), 30000);
        QVERIFY2(findLostWork().empty(), "The work of an editor that still runs is not lost.");
        victim.kill();
        QVERIFY(victim.waitForFinished());
        {
            EditorFixture ui;
            ui.expectMessage(QMessageBox::Open);
            startUp(ui.editor, {});
            QCOMPARE(ui.level().walls.countNonZero(), 7U);
            QVERIFY(ui.document().isModified() && ui.document().path().isEmpty());
        }
        QVERIFY(findLostWork().empty());
    }

    void closingAsksFirst() {
        EditorFixture ui;
        ui.drag({{3, 3}});
        ui.expectMessage(QMessageBox::Cancel);
        QVERIFY(!ui.editor.close());
        ui.expectMessage(QMessageBox::Save);
        ui.expectFileDialog(ScratchSettings::file("kept"));
        QVERIFY(ui.editor.close());
        QCOMPARE(loadLevel(ScratchSettings::file("kept.waylevel")).walls.at({3, 3}), 1);

        EditorFixture next;
        startUp(next.editor, {});
        QCOMPARE(next.document().title(), "kept.waylevel");
    }

    void aFailedSaveLeavesTheWorkOpen() {
        EditorFixture ui;
        ui.drag({{3, 3}});
        ui.expectMessage(QMessageBox::Ok);
        QVERIFY(
            !saveTo(ui.editor, ui.editor.workspace().current(), ScratchSettings::file("missing/a.waylevel")));
        QVERIFY(ui.messages.value(0).contains("cannot be written"));
        QVERIFY(ui.document().isModified() && ui.document().path().isEmpty());
    }

    void aFullDiskLeavesTheOldFilesWhole() {
#ifdef Q_OS_UNIX
        const QTemporaryDir folder;
        const QString path = folder.filePath("a.waylevel");
        const QString nav = folder.filePath("a.nav");
        saveLevel(Level(9, 9), path);
        EditorFixture ui;
        openFiles(ui.editor, {path});
        QVERIFY(exportTo(ui.editor, ui.editor.workspace().current(), nav));
        const QByteArrayList before{readFile(path), readFile(nav)};
        ui.drag({{3, 3}});
        {
            rlimit usual{};
            QCOMPARE(getrlimit(RLIMIT_FSIZE, &usual), 0);
            const auto handler = std::signal(SIGXFSZ, SIG_IGN);
            const auto restore = qScopeGuard([&] {
                setrlimit(RLIMIT_FSIZE, &usual);
                std::ignore = std::signal(SIGXFSZ, handler);
            });
            const rlimit full{64, usual.rlim_max};
            QCOMPARE(setrlimit(RLIMIT_FSIZE, &full), 0);
            ui.expectMessage(QMessageBox::Ok);
            ui.press("Ctrl+S");
            ui.expectMessage(QMessageBox::Ok);
            ui.press("Ctrl+E");
        }
        QCOMPARE(ui.messages.filter("cannot be written").size(), 2);
        QCOMPARE(QByteArrayList({readFile(path), readFile(nav)}), before);
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden).size(), 2);
        QVERIFY(ui.document().isModified());
        ui.press("Ctrl+S");
        QCOMPARE(loadLevel(path).walls.at({3, 3}), 1);
#else
        QSKIP("There is no limit on a file's size to stand in for a full disk.");
#endif
    }

    void aCancelledExportLeavesTheOldFile() {
        EditorFixture ui;
        for (const char* name : {"a.nav", "a.json", "a.tmx", "a.csv", "a.png"}) {
            const QString path = ScratchSettings::file(name);
            writeFile(path, "old");
            // The export cannot end while the scheduler's threads are taken.
            QSemaphore gate;
            for (int thread = 0; thread < scheduler().threadCount(); ++thread)
                scheduler().submit({}, [&gate] { gate.acquire(); });
            ui.expect<QProgressDialog>([](QDialog& dialog) { dialog.findChild<QPushButton*>()->click(); });
            const bool exported = exportTo(ui.editor, ui.editor.workspace().current(), path);
            gate.release(scheduler().threadCount());
            scheduler().waitUntilIdle();
            QVERIFY(!exported);
            QCOMPARE(readFile(path), "old");
        }
        QVERIFY(ui.editor.workspace().current().lastExport.path.isEmpty());
    }

    void aDamagedFileIsRefusedByName() {
        writeFile(ScratchSettings::file("cut.waylevel"), encodeLevel(Level(9, 9), {}).left(90));
        EditorFixture ui;
        ui.expectMessage(QMessageBox::Ok);
        openFiles(ui.editor, {ScratchSettings::file("cut.waylevel")});
        QVERIFY(ui.messages.value(0).contains("cut.waylevel"));
    }

    void aDroppedLevelOpensAndExportsOnSave() {
        const QString nav = ScratchSettings::file("a.nav");
        saveLevel(Level(9, 9), ScratchSettings::file("a.waylevel"));
        EditorFixture ui;
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(ScratchSettings::file("a.waylevel"))});
        // Qt 6.4 takes only whole coordinates here, and 6.12 deprecates those.
        constexpr bool kTakesReals =
            std::is_constructible_v<QDragEnterEvent, QPointF, Qt::DropActions, QMimeData*, Qt::MouseButtons,
                                    Qt::KeyboardModifiers>;
        QDragEnterEvent enter(std::conditional_t<kTakesReals, QPointF, QPoint>(400, 400), Qt::CopyAction,
                              &data, Qt::LeftButton, {});
        QDropEvent drop({400, 400}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&ui.editor, &enter);
        QApplication::sendEvent(&ui.editor, &drop);
        QTRY_COMPARE(ui.level().grid.width, 9);
        QVERIFY(exportTo(ui.editor, ui.editor.workspace().current(), nav));
        const QByteArray first = readFile(nav);
        ui.editor.action(ActionId("export-on-save"))->trigger();
        ui.drag({{3, 3}});
        ui.press("Ctrl+S");
        QVERIFY(readFile(nav) != first);
    }

    void aRepeatedExportKeepsItsFloor() {
        EditorFixture ui;
        ui.document().edit("Build", [](Level& level) {
            insertFloor(level, 1);
            level.walls.set({0, 0}, 1);
        });
        const QString table = ScratchSettings::file("ground.csv");
        QVERIFY(exportTo(ui.editor, ui.editor.workspace().current(), table));
        const QByteArray ground = readFile(table);
        QVERIFY(QFile::remove(table));
        ui.document().setFloor(1);
        ui.press("Ctrl+E");
        QCOMPARE(readFile(table), ground);
    }

    void halfTypedTextGoesToWhatItWasTypedFor() {
        EditorFixture ui;
        const auto startTyping = [&](QWidget* field, const QString& text) {
            ui.activate();
            field->setFocus();
            QTest::keySequence(field, QKeySequence::SelectAll);
            QTest::keyClicks(field, text);
        };
        ui.document().edit("Route", [](Level& level) { level.routes = {{.name = "Way", .to = Cell{3, 3}}}; });
        ui.document().edit("Check", [](Level& level) {
            level.routes[0].assertions = {{Assertion::Kind::CostAtMost, "", 20}};
        });
        ui.document().setFocus({Part::Kind::Route, 0});
        startTyping(ui.control<QLineEdit>("Name"), "Escape");
        openSample(ui.editor, "Textbook");
        ui.editor.workspace().setCurrent(0);
        QCOMPARE(ui.level().routes[0].name, "Escape");
        ui.document().history().undo();

        // The field outlives its check.
        startTyping(ui.control<QAbstractSpinBox>("Cost"), "50");
        ui.document().history().undo();
        QCoreApplication::processEvents();
        QVERIFY(ui.level().routes[0].assertions.empty());
        QVERIFY(ui.document().history().canRedo());
    }

    void aChangeOnDiskAsksWhenThereIsUnsavedWork() {
        const QString path = ScratchSettings::file("a.waylevel");
        saveLevel(Level(9, 9), path);
        EditorFixture ui;
        openFiles(ui.editor, {path});
        ui.drag({{3, 3}});
        ui.expect<QMessageBox>([&](QMessageBox& box) {
            ui.messages.append(box.text());
            QTest::keyClick(&box, Qt::Key_Return);
        });
        saveLevel(Level(12, 9), path);
        QTRY_COMPARE(ui.messages.size(), 1);
        QCOMPARE(ui.level().walls.at({3, 3}), 1);
    }
};
WAYPAINT_TEST(KeepingWorkTest)
#include "keeping_work_test.moc"
