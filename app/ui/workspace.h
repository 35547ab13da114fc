#pragma once

#include "analysis/findings.h"
#include "document/disk_watcher.h"
#include "document/recovery.h"
#include "render/viewport.h"

#include <QPointer>

namespace waypaint {

struct ExportTarget {
    QString path; ///< Empty if there is none.
    // The ids of what a table or an image of costs shows. Empty for other formats.
    Id profile = {};
    Id floor = {};
};

/// A document, with what belongs to its tab.
struct OpenLevel {
    OpenLevel(Level level, const QString& path, const QString& title)
        : document(std::move(level), path, title), recovery(document), disk(document) {}

    Document document;
    RecoveryWriter recovery;
    DiskWatcher disk;
    std::optional<Viewport> view; ///< Without one, the level is fitted to the canvas.
    bool topDown = false;         ///< An isometric level is shown as squares.
    ExportTarget lastExport;
    /// The routes' failures that only a built-in check finds, such as a late wave, and their level's
    /// revision.
    std::pair<std::vector<Finding>, std::uint64_t> builtInFailures = {};
    QString message; ///< Over the canvas. Its time runs only while this tab is shown.
};

/// The open levels. There is always one: a blank stands in when the last is closed. It passes on the
/// signals of whichever document is current, and emits them all when another becomes so.
class Workspace : public QObject {
    Q_OBJECT

public:
    Workspace();

    int count() const { return countOf(levels_); }
    OpenLevel& at(int index) const { return *itemAt(levels_, index); }
    int currentIndex() const { return current_; }
    OpenLevel& current() const { return at(current_); }
    /// -1 once it is closed.
    int indexOf(const Document* document) const;

    /// Opens a level in a new tab, which replaces the blank stand-in if that is untouched. A title that is
    /// taken gets a number.
    OpenLevel& add(Level level, const QString& path = {}, const QString& title = {});
    /// Asks nothing. See `closeLevel`.
    void remove(int index);
    void move(int from, int to);
    void setCurrent(int index);

signals:
    void added(waypaint::OpenLevel& level);
    /// A level was opened, closed or moved, or the title or state of one changed.
    void listChanged();
    void aboutToSwitch();
    /// Another document is current. The one before still exists.
    void switched();
    /// A file of an open level's source was written or removed.
    void sourceTouched();

    // As in `Document` and `Baker`.
    void changed();
    void settled();
    void focusChanged();
    void resultsChanged();
    void progressChanged();

private:
    OpenLevel& append(Level level, const QString& path, const QString& title);
    void addStandIn();
    void announceCurrent();

    std::vector<std::unique_ptr<OpenLevel>> levels_;
    int current_ = 0;
    QPointer<Document> standIn_;
    std::unique_ptr<QObject> relay_; ///< Holds the connections to the current document.
};

/// Open ground, with a small palette to start from.
Level starterLevel(const navlib::Grid& grid);

} // namespace waypaint
