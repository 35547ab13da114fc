#include "level/source.h"

#include "level/level.h"

namespace waypaint {

bool Source::operator==(const Source& other) const {
    return path == other.path && mapping == other.mapping && offset == other.offset &&
           worldPosition == other.worldPosition && maps == other.maps &&
           (imported == other.imported || *imported == *other.imported);
}

} // namespace waypaint
