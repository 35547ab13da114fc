#pragma once

#include "document/document.h"

#include <QDateTime>
#include <QLockFile>
#include <QTimer>

namespace waypaint {

/// Beside the settings.
QString recoveryFolder();

/// Keeps a copy of a document's unsaved work in the recovery folder, until the work is saved or this
/// object is destroyed. Only a crash leaves the copy behind. The level's own file is never touched.
class RecoveryWriter : public QObject {
    Q_OBJECT

public:
    explicit RecoveryWriter(Document& document);
    ~RecoveryWriter() override;

    /// Brings the copy up to date, and waits for that. False if it cannot be written.
    bool flush();

signals:
    void failed(const QString& reason);

private:
    void write();

    Document& document_;
    QString stem_;
    QLockFile lock_; ///< Tells other running editors that this copy is not theirs to offer.
    QTimer timer_;
    Job writing_{scheduler()};
    bool written_ = false; ///< Whether the last write succeeded.
};

/// Work left by an editor that did not end properly. While this lives, no other editor offers it.
struct LostWork {
    QString title;
    QString path; ///< Of the level's own file; empty if it was untitled.
    QDateTime time;
    QString stem;
    std::shared_ptr<QLockFile> lock;

    /// Throws a `UserError` if the copy cannot be read.
    Level load() const;
    void discard() const;
};

std::vector<LostWork> findLostWork();

} // namespace waypaint
