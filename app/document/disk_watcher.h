#pragma once

#include "document/document.h"
#include "document/file_watcher.h"

namespace waypaint {

/// Notices when another program changes a document's file. An untouched document takes the new
/// content, as a step that can be undone. For one with unsaved work it emits `conflict`.
class DiskWatcher : public QObject {
    Q_OBJECT

public:
    explicit DiskWatcher(Document& document);

    /// Call it after saving, so that the save is not taken for another program's.
    void noteSaved();
    /// Replaces the document's level by what the file holds.
    void reload();

signals:
    /// The document keeps its work, unless `reload` is called.
    void conflict();
    /// The file is gone or cannot be read. The document keeps its work and counts as modified.
    void unreadable(const QString& reason);

private:
    struct Content {
        std::optional<Level> level;
        QString error;
    };

    void read();
    void compare(const Content& content);

    Document& document_;
    FileWatcher file_;
    std::optional<Level> lastSaved_; ///< What the file held before its last change.
    Job reading_{scheduler()};
};

} // namespace waypaint
