#include "document/disk_watcher.h"
#include "formats/level_file.h"
#include "support/stopped_clock.h"
#include "support/test.h"

#include <QDir>
#include <QSignalSpy>
#include <QTemporaryDir>
#include <QThread>

#include <thread>

using namespace waypaint;

class DiskWatcherTest : public QObject {
    Q_OBJECT

    struct Watched {
        static QString saved(const QString& path) {
            saveLevel(Level(4, 4), path);
            return path;
        }

        QTemporaryDir folder;
        Document document{Level(4, 4), saved(folder.filePath("a.waylevel"))};
        DiskWatcher watcher{document};
    };

private slots:
    void aRunningEditIsWorkToKeep() {
        Watched file;

        const QSignalSpy conflicts(&file.watcher, &DiskWatcher::conflict);
        saveLevel(Level(9, 4), file.document.path());
        file.document.editInBackground("Slow", [](EditState& state) {
            QThread::msleep(800);
            state.level.walls.set({0, 0}, 1);
        });
        QTRY_COMPARE(conflicts.count(), 1);
        QCOMPARE(file.document.level().walls.at({0, 0}), 1);
    }

    void anUntouchedLevelReloads() {
        Watched file;
        for (const int width : {9, 12}) {
            saveLevel(Level(width, 4), file.document.path());
            QTRY_COMPARE(file.document.level().grid.width, width);
            QVERIFY(!file.document.isModified());
        }
    }

    void unsavedWorkIsKept() {
        Watched file;
        QSignalSpy conflicts(&file.watcher, &DiskWatcher::conflict);
        file.document.edit("Wall", [](Level& level) { level.walls.set({1, 1}, 1); });
        saveLevel(Level(9, 4), file.document.path());
        QVERIFY(conflicts.wait());
        QCOMPARE(file.document.level().walls.at({1, 1}), 1);
        file.watcher.reload();
        QCOMPARE(file.document.level().grid.width, 9);
        file.document.history().undo();
        QCOMPARE(file.document.level().walls.at({1, 1}), 1);
    }

    void aLevelWhoseFileIsGoneCountsAsUnsavedUntilItIsBack() {
        Watched file;
        QVERIFY(QFile::remove(file.document.path()));
        QTRY_VERIFY(file.document.isModified());
        saveLevel(Level(9, 4), file.document.path());
        QTRY_COMPARE(file.document.level().grid.width, 9);
    }

    void changesAreNoticedWhateverBecomesOfTheFolders() {
        const testing::StoppedClock clock;
        const QTemporaryDir scratch;
        QDir root(scratch.path());
        const auto write = [&](const QString& folder, int width) {
            root.mkpath(folder + "/levels");
            saveLevel(Level(width, 4), root.filePath(folder + "/levels/a.waylevel"));
        };
        write("game", 4);
        FileWatcher watcher;
        watcher.reset({root.filePath("game/levels/a.waylevel")});
        QSignalSpy changes(&watcher, &FileWatcher::changed);
        const auto noticed = [&](int polls = 3) {
            changes.clear();
            for (int poll = 0; poll < polls; ++poll) {
                scheduler().advanceClock(kFilePollInterval);
                scheduler().waitUntilIdle();
                QCoreApplication::processEvents();
            }
            return changes.count();
        };
        QCOMPARE(noticed(), 0);
        QVERIFY(QDir(root.filePath("game")).removeRecursively());
        QCOMPARE(noticed(), 1);
        write("game", 20);
        QCOMPARE(noticed(), 1);
        write("other", 30);
        QVERIFY(root.rename("game", "old") && root.rename("other", "game"));
        QCOMPARE(noticed(), 1);
        for (const int width : {40, 50, 60}) {
            write("game", width);
            QCOMPARE(noticed(1), 0); // The other program is still writing.
        }
        QCOMPARE(noticed(), 1);
    }

    void aSaveOutlastsAReader() {
        const QTemporaryDir folder;
        QFile reader(Watched::saved(folder.filePath("a.waylevel")));
        const QString path = reader.fileName();
        QVERIFY(reader.open(QIODevice::ReadOnly));
        const std::jthread closer([&] {
            QThread::msleep(200);
            reader.close();
        });
        saveLevel(Level(5, 5), path);
        QCOMPARE(loadLevel(path).walls.width(), 5);
    }
};
WAYPAINT_TEST(DiskWatcherTest)
#include "disk_watcher_test.moc"
