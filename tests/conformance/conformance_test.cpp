#include "case_runner.h"
#include "support/test.h"
#include "worlds.h"

#include <QFile>

class ConformanceTest : public QObject {
    Q_OBJECT

    QDir folder_{WAYPAINT_SOURCE_DIR "/tests/conformance"};

    /// The file's bytes. With WAYPAINT_RENEW set, it is first given these.
    QByteArray stored(const QString& name, const QByteArray& renewed) const {
        QFile file(folder_.filePath(name));
        if (qEnvironmentVariableIsSet("WAYPAINT_RENEW") && file.open(QIODevice::WriteOnly)) {
            file.write(renewed);
            file.close();
        }
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

private slots:
    void mapsHoldTheirWorlds() {
        for (const auto& [name, world] : conformance::worlds()) {
            const std::vector<std::byte> bytes = *navlib::encodeNav(world);
            const QByteArray file =
                stored(name.c_str(), {reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)});
            const auto loaded = navlib::decodeNav(std::as_bytes(std::span(file.data(), file.size())));
            QVERIFY2(loaded.ok() && *navlib::encodeNav(*loaded) == bytes, name.c_str());
        }
    }

    void navlibGivesTheAnswers() {
        QFile file(folder_.filePath("cases.txt"));
        QVERIFY(file.open(QIODevice::ReadOnly));
        conformance::CaseRunner runner(folder_);
        QStringList lines = QString(file.readAll()).split('\n');
        for (QString& line : lines) {
            if (line.isEmpty() || line.startsWith('#'))
                continue;
            line = line.section(" => ", 0, 0);
            if (const QString answer = runner.run(line.split(' ')); !answer.isEmpty())
                line += " => " + answer;
        }
        QCOMPARE(lines, QString(stored("cases.txt", lines.join('\n').toUtf8())).split('\n'));
    }
};

WAYPAINT_TEST(ConformanceTest)
#include "conformance_test.moc"
