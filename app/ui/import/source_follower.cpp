#include "ui/import/source_follower.h"

#include "formats/art.h"
#include "formats/grid_geometry.h"
#include "formats/reimport.h"
#include "level/floors.h"

namespace waypaint {

SourceFollower::SourceFollower(Document& document) : QObject(&document), document_(document) {
    connect(&files_, &FileWatcher::changed, this, &SourceFollower::startReading);
    connect(&files_, &FileWatcher::changed, this, &SourceFollower::filesTouched);
    connect(&document, &Document::settled, this, &SourceFollower::followLink);
    followLink();
}

QImage SourceFollower::art() const { return art_.value(floorId(document_.level(), document_.floor())); }

void SourceFollower::declineOffer() {
    offered_ = false;
    emit changed();
}

SourceFollower::Reading SourceFollower::read(const Source& source) {
    const QString path = QString::fromStdString(source.path);
    try {
        const SourceMap map = readSourceMap(path, source.mapping);
        const Imported fresh = importLevel(map, source.mapping);
        // The art stays on its cells though the map may have moved in its world since the import.
        navlib::Grid grid = withYUp(source.imported->grid, false);
        grid.origin.x += map.worldPosition.x - source.worldPosition.x;
        grid.origin.y += map.worldPosition.y - source.worldPosition.y;
        Reading reading{.files = fresh.files, .differs = hasSourceChanged(source, fresh)};
        for (int floor = 0; const QImage& art : renderFloorsArt(map, grid))
            reading.art[floorId(fresh.level, floor++)] = art;
        return reading;
    } catch (const UserError& error) {
        return {.files = {path}, .error = QString::fromUtf8(error.what())};
    } catch (const std::bad_alloc&) {
        return {.files = {path}, .error = QObject::tr("There is not enough memory to read it.")};
    }
}

void SourceFollower::followLink() {
    const std::optional<Source>& now = document_.level().source;
    if ((now ? now->imported : nullptr) == (source_ ? source_->imported : nullptr))
        return;
    source_ = now;
    offered_ = false;
    files_.reset();
    if (source_) {
        files_.add({QString::fromStdString(source_->path)});
        startReading();
    } else {
        reading_.cancel();
        art_ = {};
    }
    emit changed();
}

void SourceFollower::startReading() {
    reading_.start([source = *source_](const std::stop_token&) { return read(source); },
                   [this](const Reading& reading) { finishReading(reading); });
}

void SourceFollower::finishReading(const Reading& reading) {
    offered_ = reading.differs;
    if (reading.error.isEmpty())
        art_ = reading.art;
    else
        emit unreadable(reading.error);
    // A file that is gone may come back, so none is forgotten.
    files_.add(reading.files);
    emit changed();
}

} // namespace waypaint
