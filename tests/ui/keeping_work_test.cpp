#include "document/background.h"
#include "formats/io/files.h"
#include "formats/level_file.h"
#include "support/test.h"
#include "ui/desk.h"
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
        const Desk desk;
        desk.drag({{3, 3}, {9, 3}});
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
            Desk desk;
            desk.expectMessage(QMessageBox::Open);
            startUp(desk.editor, {});
            QCOMPARE(desk.level().walls.countNonZero(), 7U);
            QVERIFY(desk.document().isModified() && desk.document().path().isEmpty());
        }
        QVERIFY(findLostWork().empty());
    }

    void closingAsksFirst() {
        Desk desk;
        desk.drag({{3, 3}});
        desk.expectMessage(QMessageBox::Cancel);
        QVERIFY(!desk.editor.close());
        desk.expectMessage(QMessageBox::Save);
        desk.expectFileDialog(ScratchSettings::file("kept"));
        QVERIFY(desk.editor.close());
        QCOMPARE(loadLevel(ScratchSettings::file("kept.waylevel")).walls.at({3, 3}), 1);

        Desk next;
        startUp(next.editor, {});
        QCOMPARE(next.document().title(), "kept.waylevel");
    }

    void aFailedSaveLeavesTheWorkOpen() {
        Desk desk;
        desk.drag({{3, 3}});
        desk.expectMessage(QMessageBox::Ok);
        QVERIFY(!saveTo(desk.editor, desk.editor.workspace().current(),
                        ScratchSettings::file("missing/a.waylevel")));
        QVERIFY(desk.messages.value(0).contains("cannot be written"));
        QVERIFY(desk.document().isModified() && desk.document().path().isEmpty());
    }

    void aFullDiskLeavesTheOldFilesWhole() {
#ifdef Q_OS_UNIX
        const QTemporaryDir folder;
        const QString path = folder.filePath("a.waylevel");
        const QString nav = folder.filePath("a.nav");
        saveLevel(Level(9, 9), path);
        Desk desk;
        openFiles(desk.editor, {path});
        QVERIFY(exportTo(desk.editor, desk.editor.workspace().current(), nav));
        const QByteArrayList before{readFile(path), readFile(nav)};
        desk.drag({{3, 3}});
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
            desk.expectMessage(QMessageBox::Ok);
            desk.press("Ctrl+S");
            desk.expectMessage(QMessageBox::Ok);
            desk.press("Ctrl+E");
        }
        QCOMPARE(desk.messages.filter("cannot be written").size(), 2);
        QCOMPARE(QByteArrayList({readFile(path), readFile(nav)}), before);
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden).size(), 2);
        QVERIFY(desk.document().isModified());
        desk.press("Ctrl+S");
        QCOMPARE(loadLevel(path).walls.at({3, 3}), 1);
#else
        QSKIP("There is no limit on a file's size to stand in for a full disk.");
#endif
    }

    void aCancelledExportLeavesTheOldFile() {
        Desk desk;
        for (const char* name : {"a.nav", "a.json", "a.tmx", "a.csv", "a.png"}) {
            const QString path = ScratchSettings::file(name);
            writeFile(path, "old");
            // The export cannot end while the scheduler's threads are taken.
            QSemaphore gate;
            for (int thread = 0; thread < scheduler().threadCount(); ++thread)
                scheduler().submit({}, [&gate] { gate.acquire(); });
            desk.expect<QProgressDialog>([](QDialog& dialog) { dialog.findChild<QPushButton*>()->click(); });
            const bool exported = exportTo(desk.editor, desk.editor.workspace().current(), path);
            gate.release(scheduler().threadCount());
            scheduler().waitUntilIdle();
            QVERIFY(!exported);
            QCOMPARE(readFile(path), "old");
        }
        QVERIFY(desk.editor.workspace().current().exportPath.isEmpty());
    }

    void aDamagedFileIsRefusedByName() {
        writeFile(ScratchSettings::file("cut.waylevel"), encodeLevel(Level(9, 9), {}).left(90));
        Desk desk;
        desk.expectMessage(QMessageBox::Ok);
        openFiles(desk.editor, {ScratchSettings::file("cut.waylevel")});
        QVERIFY(desk.messages.value(0).contains("cut.waylevel"));
    }

    void aDroppedLevelOpensAndExportsOnSave() {
        const QString nav = ScratchSettings::file("a.nav");
        saveLevel(Level(9, 9), ScratchSettings::file("a.waylevel"));
        Desk desk;
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(ScratchSettings::file("a.waylevel"))});
        // Qt 6.4 takes only whole coordinates here, and 6.12 deprecates those.
        constexpr bool kTakesReals =
            std::is_constructible_v<QDragEnterEvent, QPointF, Qt::DropActions, QMimeData*, Qt::MouseButtons,
                                    Qt::KeyboardModifiers>;
        QDragEnterEvent enter(std::conditional_t<kTakesReals, QPointF, QPoint>(400, 400), Qt::CopyAction,
                              &data, Qt::LeftButton, {});
        QDropEvent drop({400, 400}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&desk.editor, &enter);
        QApplication::sendEvent(&desk.editor, &drop);
        QTRY_COMPARE(desk.level().grid.width, 9);
        QVERIFY(exportTo(desk.editor, desk.editor.workspace().current(), nav));
        const QByteArray first = readFile(nav);
        desk.editor.action("export-on-save")->trigger();
        desk.drag({{3, 3}});
        desk.press("Ctrl+S");
        QVERIFY(readFile(nav) != first);
    }

    void aChangeOnDiskAsksWhenThereIsUnsavedWork() {
        const QString path = ScratchSettings::file("a.waylevel");
        saveLevel(Level(9, 9), path);
        Desk desk;
        openFiles(desk.editor, {path});
        desk.drag({{3, 3}});
        desk.expect<QMessageBox>([&](QMessageBox& box) {
            desk.messages.append(box.text());
            QTest::keyClick(&box, Qt::Key_Return);
        });
        saveLevel(Level(12, 9), path);
        QTRY_COMPARE(desk.messages.size(), 1);
        QCOMPARE(desk.level().walls.at({3, 3}), 1);
    }
};
WAYPAINT_TEST(KeepingWorkTest)
#include "keeping_work_test.moc"
