#include "document/disk_watcher.h"

#include "document/background.h"
#include "formats/level_file.h"
#include "level/user_error.h"

#include <QFileInfo>
#include <QtConcurrentRun>

namespace waypaint {

DiskWatcher::DiskWatcher(Document& document) : document_(document) {
    quiet_.setSingleShot(true);
    quiet_.setInterval(250);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &quiet_, qOverload<>(&QTimer::start));
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, &quiet_, qOverload<>(&QTimer::start));
    connect(&quiet_, &QTimer::timeout, this, &DiskWatcher::check);
    connect(&reading_, &QFutureWatcherBase::finished, this, [this] {
        if (std::exchange(wanted_, false))
            compare(reading_.result());
    });
    noteSaved();
}

DiskWatcher::Stamp DiskWatcher::watchFile() {
    // A file that is replaced is no longer watched, and only its folder tells when one comes back.
    if (const QStringList old = watcher_.files() + watcher_.directories(); !old.isEmpty())
        watcher_.removePaths(old);
    if (document_.path().isEmpty())
        return {};
    const QFileInfo file(document_.path());
    watcher_.addPaths({file.absoluteFilePath(), file.absolutePath()});
    return {file.lastModified(), file.size()};
}

void DiskWatcher::noteSaved() {
    wanted_ = false;
    stamp_ = watchFile();
}

void DiskWatcher::check() {
    if (const Stamp now = watchFile(); std::exchange(stamp_, now) == now)
        return;
    wanted_ = true;
    reading_.setFuture(QtConcurrent::run(backgroundPool(), [path = document_.path()]() -> Content {
        try {
            return {loadLevel(path), {}};
        } catch (const UserError& error) {
            return {std::nullopt, QString::fromUtf8(error.what())};
        }
    }));
}

void DiskWatcher::compare(const Content& content) {
    if (content.level == document_.savedLevel())
        return;
    // A file that was away for a moment, as in a change of branch, does not make the document touched.
    const bool untouched =
        document_.level() == (document_.savedLevel() ? document_.savedLevel() : lastSaved_);
    if (document_.savedLevel())
        lastSaved_ = document_.savedLevel();
    document_.setSaved(content.level, document_.path());
    if (!content.level)
        emit unreadable(content.error);
    else if (untouched)
        reload();
    else if (document_.isModified())
        emit conflict();
}

void DiskWatcher::reload() {
    if (!document_.savedLevel())
        return;
    document_.preview({*document_.savedLevel()});
    document_.commit(tr("Reload from Disk"));
}

} // namespace waypaint
