#include "ui/actions/stamp_data.h"

#include "formats/io/files.h"
#include "formats/level_file.h"

namespace waypaint {

// The bytes are a level file, a zero, and then the region as the walls of a second level file.

QVariant StampData::retrieveData(const QString& format, QMetaType /*type*/) const {
    if (format != kStampMimeType)
        return {};
    const navlib::Grid& grid = stamp_->level.grid;
    Level shape(grid.width, grid.height);
    for (const Span& span : stamp_->region.spans())
        shape.walls.fill(span.rect(), 1);
    try {
        return QByteArray(encodeLevel(stamp_->level, {}) + '\0' + encodeLevel(shape, {}));
    } catch (const UserError&) {
        // Qt calls this from its event loop. The editor that pastes reports the missing copy.
        return {};
    }
}

Stamp decodeStamp(const QByteArray& bytes) {
    const QString name = QObject::tr("The clipboard");
    const qsizetype zero = bytes.indexOf('\0');
    Level level = decodeLevel(bytes.left(zero), name);
    const Plane shape = decodeLevel(bytes.mid(zero + 1), name).walls;
    if (zero < 0 || shape.bounds() != level.grid.bounds() || shape.isAllZero())
        failIn(name, QObject::tr("holds a damaged copy. Copy the cells again."));
    return {std::move(level), Region::ofMask(shape.bounds(), shape.read(shape.bounds()))};
}

} // namespace waypaint
