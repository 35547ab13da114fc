#include "cli/shell.h"
#include "support/test.h"

#include <QElapsedTimer>
#include <QThread>

#include <random>

#ifdef Q_OS_UNIX
#include <sys/resource.h>
#endif

using namespace waypaint;
using namespace testing;

/// Runs the real program, mostly to stop it part way.
class InterruptionTest : public QObject {
    Q_OBJECT

    static constexpr const char* kOld = "the old file";

    static void addCommands() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("output");
        QTest::newRow("save") << "import noise.csv --replace" << "out.waylevel";
        QTest::newRow("bake") << "bake noise.waylevel" << "out.nav";
        for (const QString suffix : {"json", "tmx", "csv", "png"})
            QTest::newRow(qPrintable(suffix)) << "export noise.waylevel" << "out." + suffix;
    }

    /// Puts the old file back, and starts the row's command over it.
    void start(QProcess& process) const {
        QFETCH(QString, command);
        QFETCH(QString, output);
        shell_.write(output, kOld);
        process.setWorkingDirectory(shell_.path("."));
        process.start(WAYPAINT_CLI, QProcess::splitCommand(command) << "-o" << output);
        QVERIFY(process.waitForStarted());
    }

    QStringList files() const { return QDir(shell_.path(".")).entryList(QDir::Files | QDir::Hidden); }

    Shell shell_;

private slots:
    void initTestCase() {
        std::seed_seq seed{1};
        std::mt19937 random(seed);
        QByteArray table;
        constexpr int kSide = 200;
        for (int i = 1; i <= kSide * kSide; ++i)
            table.append(random() % 3 == 0 ? '1' : '0').append(i % kSide == 0 ? '\n' : ',');
        shell_.write("noise.csv", table);
        QCOMPARE(shell_.run("import noise.csv -o noise.waylevel").status, 0);
    }

    void takesAndPrintsAnyName() {
        const QString folder = "Карты 地図 🗺/";
        shell_.write(folder + "é.csv", "0,1\n0,0\n");
        QProcess process;
        process.setWorkingDirectory(shell_.path("."));
        for (const QStringList& words :
             {QStringList{"import", folder + "é.csv", "-o", folder + "é.waylevel"},
              QStringList{"bake", folder + "*.waylevel"}, QStringList{"info", folder + "é.nav"},
              QStringList{"bake", folder + "é.waylevel"}}) {
            process.start(WAYPAINT_CLI, words);
            QVERIFY(process.waitForFinished());
            QCOMPARE(process.readAllStandardError(), "");
        }
        const QString nav = folder + "é.nav";
        QCOMPARE(process.readAllStandardOutput(),
                 QString("Wrote %1 (%2 bytes).\n").arg(nav).arg(shell_.read(nav).size()).toUtf8());
    }

    void aKillLeavesAWholeFile_data() { addCommands(); }

    void aKillLeavesAWholeFile() {
        QFETCH(QString, output);
        QProcess process;
        QElapsedTimer clock;
        start(process);
        clock.start();
        QVERIFY(process.waitForFinished());
        const qint64 duration = clock.nsecsElapsed();
        QCOMPARE(process.exitCode(), 0);
        const QByteArray whole = shell_.read(output);

        // Each kill comes at its moment or at the first change to the file, which is the worst one.
        constexpr int kMoments = 8;
        for (int moment = 1; moment <= kMoments + 2; ++moment) {
            start(process);
            clock.restart();
            while (clock.nsecsElapsed() < duration * moment / kMoments &&
                   QFileInfo(shell_.path(output)).size() == QByteArrayView(kOld).size())
                QThread::yieldCurrentThread();
            process.kill();
            process.waitForFinished();
            const QByteArray left = shell_.read(output);
            QVERIFY(left == kOld || left == whole);
        }
    }

    void aFailedWriteLeavesTheOldFile_data() { addCommands(); }

    void aFailedWriteLeavesTheOldFile() {
#ifdef Q_OS_UNIX
        QFETCH(QString, output);
        QProcess process;
        start(process);
        QVERIFY(process.waitForFinished());
        const auto size = static_cast<rlim_t>(shell_.read(output).size());
        const QStringList before = files();
        for (const rlim_t room : {rlim_t{0}, size / 2, size - 1}) {
            process.setChildProcessModifier([room] {
                const rlimit limit{room, room};
                setrlimit(RLIMIT_FSIZE, &limit);
            });
            start(process);
            QVERIFY(process.waitForFinished());
            QCOMPARE(process.exitCode(), 2);
            VERIFY_HOLDS(process.readAllStandardError(), output + ": cannot be written");
            QCOMPARE(shell_.read(output), kOld);
            QCOMPARE(files(), before);
        }
#else
        QSKIP("Needs a limit on file sizes");
#endif
    }
};

WAYPAINT_TEST(InterruptionTest)
#include "interruption_test.moc"
