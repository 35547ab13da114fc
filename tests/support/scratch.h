#pragma once

#include "formats/io/files.h"
#include "level/plane.h"

#include <QDir>
#include <QTemporaryDir>
#include <QTest>

namespace testing {

/// A temporary folder for a test's files.
class Scratch {
public:
    QString path(const QString& name) const { return folder_.filePath(name); }

    /// Gives the file's path.
    QString write(const QString& name, const QByteArray& bytes) const {
        QDir().mkpath(QFileInfo(path(name)).path());
        waypaint::writeFile(path(name), bytes);
        return path(name);
    }

    QByteArray read(const QString& name) const { return waypaint::readFile(path(name)); }

private:
    QTemporaryDir folder_;
};

/// A plane as "#../.1.": a dot for 0, and otherwise `symbol` or, without one, the digit.
inline QString pictureOf(const waypaint::Plane& plane, char symbol = '#') {
    QStringList rows;
    for (int y = 0; y < plane.height(); ++y) {
        QString& row = rows.emplace_back();
        for (const std::uint8_t value : plane.read({0, y, plane.width(), 1}))
            row += value == 0 ? '.' : (symbol != 0 ? symbol : static_cast<char>('0' + value));
    }
    return rows.join('/');
}

/// The message of the `UserError` that the call throws; empty if it throws none.
template <class Call> QString refusalOf(const Call& call) {
    try {
        call();
    } catch (const waypaint::UserError& error) {
        return QString::fromUtf8(error.what());
    }
    return {};
}

/// How many random trials a property test makes. WAYPAINT_TRIALS overrules the usual number.
inline int trialCount(int usual) {
    return qEnvironmentVariableIsSet("WAYPAINT_TRIALS") ? qEnvironmentVariableIntValue("WAYPAINT_TRIALS")
                                                        : usual;
}

/// Empty if the text holds the part.
inline QByteArray lackOf(const QString& text, const QString& part) {
    return text.contains(part) ? QByteArray() : "It is: " + text.toUtf8();
}

} // namespace testing

#define VERIFY_HOLDS(text, part) \
    do { \
        const QByteArray lack_ = testing::lackOf(text, part); \
        QVERIFY2(lack_.isEmpty(), lack_.constData()); \
    } while (false)
