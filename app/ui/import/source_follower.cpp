#include "ui/import/source_follower.h"

#include "document/background.h"
#include "formats/art.h"
#include "formats/import.h"

#include <QFileInfo>
#include <QtConcurrentRun>

namespace waypaint {

SourceFollower::SourceFollower(Document& document) : QObject(&document), document_(document) {
    quiet_.setSingleShot(true);
    quiet_.setInterval(250);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &quiet_, qOverload<>(&QTimer::start));
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, &quiet_, qOverload<>(&QTimer::start));
    connect(&quiet_, &QTimer::timeout, this, [this] {
        if (source_ && watchFiles() != stamps_)
            startReading();
    });
    connect(&reading_, &QFutureWatcherBase::finished, this, &SourceFollower::finishReading);
    connect(&document, &Document::settled, this, &SourceFollower::followLink);
    followLink();
}

void SourceFollower::declineOffer() {
    offered_ = false;
    emit changed();
}

SourceFollower::Reading SourceFollower::read(const Source& source) {
    const QString path = QString::fromStdString(source.path);
    try {
        const SourceMap map = readSourceMap(path, source.mapping);
        const Imported fresh = importLevel(map, source.mapping);
        return {fresh.files, renderSourceArt(map, source.imported->grid),
                *fresh.level.source->imported != *source.imported};
    } catch (const UserError& error) {
        return {.files = {path}, .error = QString::fromUtf8(error.what())};
    }
}

void SourceFollower::followLink() {
    const std::optional<Source>& now = document_.level().source;
    if ((now ? now->imported : nullptr) == (source_ ? source_->imported : nullptr))
        return;
    source_ = now;
    offered_ = false;
    files_.clear();
    if (source_) {
        files_ << QString::fromStdString(source_->path);
        startReading();
    } else {
        art_ = {};
        watchFiles();
    }
    emit changed();
}

void SourceFollower::startReading() {
    stamps_ = watchFiles();
    reading_.setFuture(QtConcurrent::run(backgroundPool(), &SourceFollower::read, *source_));
}

void SourceFollower::finishReading() {
    if (!source_)
        return;
    const Reading reading = reading_.result();
    offered_ = reading.differs;
    if (reading.error.isEmpty())
        art_ = reading.art;
    else
        emit unreadable(reading.error);
    // A file that is gone may come back, so none is forgotten. Those known before keep their old
    // stamps, in case they changed during the reading.
    (files_ += reading.files).removeDuplicates();
    stamps_ += watchFiles().mid(stamps_.size());
    emit changed();
}

SourceFollower::Stamps SourceFollower::watchFiles() {
    // A file that is replaced is no longer watched, and only its folder tells when one comes back.
    if (const QStringList old = watcher_.files() + watcher_.directories(); !old.isEmpty())
        watcher_.removePaths(old);
    Stamps stamps;
    for (const QString& path : files_) {
        const QFileInfo file(path);
        watcher_.addPaths({path, file.path()});
        stamps.emplace_back(file.lastModified(), file.size());
    }
    return stamps;
}

} // namespace waypaint
