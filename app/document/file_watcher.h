#pragma once

#include <QDateTime>
#include <QFileSystemWatcher>
#include <QTimer>

#include <map>

namespace waypaint {

/// Notices when files are written, replaced or removed, or come back.
class FileWatcher : public QObject {
    Q_OBJECT

public:
    FileWatcher();

    /// Watches these files alone, from how they are now.
    void reset(const QStringList& paths = {});
    /// Files that are watched already stay as they were last seen, so that no change is missed.
    void add(const QStringList& paths);

signals:
    /// Comes once the other program has finished writing.
    void changed();

private:
    using Stamp = std::pair<QDateTime, qint64>;

    static Stamp stampOf(const QString& path);
    void subscribe();
    void check();

    std::map<QString, Stamp> stamps_;
    QFileSystemWatcher watcher_;
    QTimer quiet_;
};

} // namespace waypaint
