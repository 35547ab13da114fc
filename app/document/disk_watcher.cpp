#include "document/disk_watcher.h"

#include "formats/level_file.h"
#include "level/user_error.h"

namespace waypaint {

DiskWatcher::DiskWatcher(Document& document) : document_(document) {
    connect(&file_, &FileWatcher::changed, this, &DiskWatcher::read);
    noteSaved();
}

void DiskWatcher::noteSaved() {
    reading_.cancel();
    file_.reset({document_.path()});
}

void DiskWatcher::read() {
    const auto load = [path = document_.path()](const std::stop_token&) -> Content {
        try {
            return {loadLevel(path), {}};
        } catch (const UserError& error) {
            return {std::nullopt, QString::fromUtf8(error.what())};
        } catch (const std::bad_alloc&) {
            return {std::nullopt, QObject::tr("There is not enough memory to read it.")};
        }
    };
    reading_.start(load, [this](const Content& content) { compare(content); });
}

void DiskWatcher::compare(const Content& content) {
    if (content.level == document_.savedLevel())
        return;
    document_.waitForEdit();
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
