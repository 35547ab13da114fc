#include "document/recovery.h"

#include "formats/level_file.h"
#include "level/user_error.h"

#include <QDir>
#include <QSettings>
#include <QStandardPaths>
#include <QUuid>

namespace waypaint {
namespace {

constexpr std::chrono::milliseconds kRecoveryDelay{1000};

// A copy is three files with one stem.
QString copyFile(const QString& stem) { return stem + ".waylevel"; }
QString noteFile(const QString& stem) { return stem + ".ini"; }
QString lockFile(const QString& stem) { return stem + ".lock"; }

void removeCopy(const QString& stem) {
    QFile::remove(copyFile(stem));
    QFile::remove(noteFile(stem));
}

/// A lock is free only if its process is gone, however old it is.
bool takeLock(QLockFile& lock) {
    lock.setStaleLockTime(0);
    return lock.isLocked() || lock.tryLock(0);
}

QString writeCopy(const Level& level, const QString& stem, const QString& title, const QString& path) {
    try {
        QSettings note(noteFile(stem), QSettings::IniFormat);
        note.setValue("title", title);
        note.setValue("path", path);
        note.sync();
        saveLevel(level, copyFile(stem));
        return {};
    } catch (const UserError& error) {
        return QString::fromUtf8(error.what());
    }
}

} // namespace

QString recoveryFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppConfigLocation) + "/recovery";
}

RecoveryWriter::RecoveryWriter(Document& document)
    : document_(document),
      stem_(recoveryFolder() + '/' + QUuid::createUuid().toString(QUuid::WithoutBraces)),
      lock_(lockFile(stem_)) {
    timer_.setSingleShot(true);
    timer_.setInterval(kRecoveryDelay);
    const auto schedule = [this] {
        if (!timer_.isActive())
            timer_.start();
    };
    connect(&document, &Document::settled, this, schedule);
    connect(&document, &Document::statusChanged, this, schedule);
    connect(&timer_, &QTimer::timeout, this, [this] { writing_.isPending() ? timer_.start() : write(); });
}

RecoveryWriter::~RecoveryWriter() {
    writing_.wait();
    removeCopy(stem_);
}

bool RecoveryWriter::flush() {
    timer_.stop();
    writing_.wait();
    write();
    writing_.finish();
    return !document_.isModified() || written_;
}

void RecoveryWriter::write() {
    if (!document_.isModified())
        return removeCopy(stem_);
    QDir().mkpath(recoveryFolder());
    takeLock(lock_);
    const auto save = [level = document_.committed().level, stem = stem_, title = document_.title(),
                       path = document_.path()](const std::stop_token&) {
        return writeCopy(level, stem, title, path);
    };
    writing_.start(save, [this](const QString& error) {
        written_ = error.isEmpty();
        if (!written_)
            emit failed(error);
    });
}

Level LostWork::load() const { return loadLevel(copyFile(stem)); }

void LostWork::discard() const { removeCopy(stem); }

std::vector<LostWork> findLostWork() {
    std::vector<LostWork> lost;
    for (const QFileInfo& file :
         QDir(recoveryFolder()).entryInfoList({copyFile("*")}, QDir::Files, QDir::Time)) {
        const QString stem = file.dir().filePath(file.completeBaseName());
        auto lock = std::make_shared<QLockFile>(lockFile(stem));
        if (!takeLock(*lock))
            continue;
        const QSettings note(noteFile(stem), QSettings::IniFormat);
        lost.push_back({note.value("title").toString(), note.value("path").toString(), file.lastModified(),
                        stem, std::move(lock)});
    }
    return lost;
}

} // namespace waypaint
