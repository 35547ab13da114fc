#include "document/file_watcher.h"

#include <QFileInfo>

namespace waypaint {

FileWatcher::FileWatcher() {
    quiet_.setSingleShot(true);
    quiet_.setInterval(250);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &quiet_, qOverload<>(&QTimer::start));
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, &quiet_, qOverload<>(&QTimer::start));
    connect(&quiet_, &QTimer::timeout, this, &FileWatcher::check);
}

FileWatcher::Stamp FileWatcher::stampOf(const QString& path) {
    const QFileInfo file(path);
    return {file.lastModified(), file.size()};
}

void FileWatcher::reset(const QStringList& paths) {
    stamps_.clear();
    add(paths);
}

void FileWatcher::add(const QStringList& paths) {
    for (const QString& path : paths) {
        if (!path.isEmpty())
            stamps_.try_emplace(path, stampOf(path));
    }
    subscribe();
}

void FileWatcher::subscribe() {
    // A file that is replaced is no longer watched, and only its folder tells when one comes back.
    if (const QStringList old = watcher_.files() + watcher_.directories(); !old.isEmpty())
        watcher_.removePaths(old);
    for (const auto& [path, stamp] : stamps_)
        watcher_.addPaths({path, QFileInfo(path).absolutePath()});
}

void FileWatcher::check() {
    subscribe();
    const auto before = stamps_;
    for (auto& [path, stamp] : stamps_)
        stamp = stampOf(path);
    if (stamps_ != before)
        emit changed();
}

} // namespace waypaint
