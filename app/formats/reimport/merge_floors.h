#pragma once

#include "level/level.h"

#include <QStringList>

namespace waypaint {

/// Gives a level, its last import and a new one the same floors in the same order, so that they can be merged
/// cell by cell. Floors are known by their ids. A floor that the level has deleted stays deleted.
class FloorAlignment {
public:
    FloorAlignment(Level& ours, Level& base, Level& theirs);

    /// The ids of the floors that each import really has. Its others are blank.
    const std::vector<Id>& ofBase() const { return base_; }
    const std::vector<Id>& ofTheirs() const { return theirs_; }

    /// Removes the floors that the source no longer has, unless there is work on them. Gives sentences that
    /// say what became of floors.
    QStringList finish(Level& merged) const;

private:
    std::vector<Id> base_;
    std::vector<Id> theirs_;
};

} // namespace waypaint
