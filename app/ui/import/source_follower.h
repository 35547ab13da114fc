#pragma once

#include "document/document.h"
#include "document/file_watcher.h"

#include <QImage>
#include <QMap>

namespace waypaint {

/// Reads a linked document's source in the background, at first and whenever its files change, for its
/// art and to tell whether a re-import would bring anything. It is a child of the document.
class SourceFollower : public QObject {
    Q_OBJECT

public:
    explicit SourceFollower(Document& document);

    /// Of the floor that the document shows. Null without a source, or without its images.
    QImage art() const;
    bool offersReimport() const { return offered_; }
    /// Until the source changes again.
    void declineOffer();

signals:
    void changed();
    void filesTouched();
    void unreadable(const QString& reason);

private:
    struct Reading {
        QStringList files;
        QMap<Id, QImage> art = {};
        bool differs = false;
        QString error = {};
    };

    static Reading read(const Source& source);
    void followLink();
    void startReading();
    void finishReading(const Reading& reading);

    Document& document_;
    std::optional<Source> source_;
    FileWatcher files_;
    Job reading_{scheduler()};
    QMap<Id, QImage> art_; ///< By floor.
    bool offered_ = false;
};

} // namespace waypaint
