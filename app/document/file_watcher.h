#pragma once

#include "document/background.h"

#include <QDateTime>
#include <QObject>

#include <map>

namespace waypaint {

inline constexpr std::chrono::milliseconds kFilePollInterval{250};

/// Notices when files are written, replaced or removed, or come back. It polls their paths in the background,
/// because the system's notifications follow a file or a folder, and end when one above it is swapped.
class FileWatcher : public QObject {
    Q_OBJECT

public:
    /// Watches these files alone, from how they are now.
    void reset(const QStringList& paths = {});
    /// Files that are watched already stay as they were last seen, so that no change is missed.
    void add(const QStringList& paths);

signals:
    /// Comes once the files have stayed the same for an interval, so that the other program has finished.
    void changed();

private:
    struct Stamp {
        QDateTime written;
        QDateTime statusChanged; ///< Tells a copy that kept its original's time.
        qint64 size = 0;

        bool operator==(const Stamp&) const = default;
    };
    using Stamps = std::map<QString, Stamp>; ///< By path.

    static Stamp stampOf(const QString& path);
    void poll();
    void compare(const Stamps& now);

    Stamps reported_;
    Stamps seen_; ///< By the last poll.
    Job polling_{scheduler()};
};

} // namespace waypaint
