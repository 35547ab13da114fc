#pragma once

#include "level/level.h"

#include <QStringList>

// A merge is made over all that the level and its imports cover, and then cut to the level's frame.
namespace waypaint {

/// Before the merge. An object that a crop cut off was not deleted, so it is to come back if the source moves
/// it into the frame.
void forgetCroppedObjects(Level& base, const Level& ours, const Level& theirs, Rect frame);

struct CropLosses {
    QStringList work = {};  ///< A sentence for each thin wall or object with work in it that was cut off.
    QStringList notes = {}; ///< What else was.
};

/// Cuts a merged level to `frame`. `theirs` is the import that it took, and `old` the level as it was.
CropLosses cropMerged(Level& merged, Rect frame, const Level& theirs, const Level& old);

} // namespace waypaint
