#include "document/file_watcher.h"

#include <QFileInfo>

namespace waypaint {

FileWatcher::Stamp FileWatcher::stampOf(const QString& path) {
    const QFileInfo file(path);
    return {file.lastModified().toUTC(), file.metadataChangeTime().toUTC(), file.size()};
}

void FileWatcher::reset(const QStringList& paths) {
    reported_.clear();
    add(paths);
}

void FileWatcher::add(const QStringList& paths) {
    for (const QString& path : paths) {
        if (!path.isEmpty())
            reported_.try_emplace(path, stampOf(path));
    }
    seen_ = reported_;
    poll();
}

void FileWatcher::poll() {
    if (reported_.empty())
        return polling_.cancel();
    const auto look = [watched = reported_](const std::stop_token&) {
        Stamps now;
        for (const auto& [path, old] : watched)
            now.emplace(path, stampOf(path));
        return now;
    };
    polling_.start(look, [this](const Stamps& now) { compare(now); }, {.delay = kFilePollInterval});
}

void FileWatcher::compare(const Stamps& now) {
    const bool atRest = std::exchange(seen_, now) == now;
    poll();
    if (atRest && std::exchange(reported_, now) != now)
        emit changed();
}

} // namespace waypaint
