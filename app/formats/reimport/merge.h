#pragma once

#include "level/level.h"

#include <QStringList>

namespace waypaint {

/// In the terrain plane of `base` or `theirs`: the import does not reach this cell.
inline constexpr std::uint8_t kNotImported = navlib::kMaxTerrains;

/// A three-way merge of levels of one size, with the same floors: `ours` takes each change from `base` to
/// `theirs`, except where it differs from `base` itself. Parts are matched by id. Gives sentences that say
/// what changed.
QStringList mergeLevels(Level& ours, Level base, const Level& theirs);

/// Merges cells, and counts them.
struct MergeCounts {
    std::size_t updated = 0;
    std::size_t kept = 0; ///< The source changed them too.

    template <class Value> Value merge(const Value& ours, const Value& base, const Value& theirs) {
        if (base == theirs || ours == theirs)
            return ours;
        ++(ours == base ? updated : kept);
        return ours == base ? theirs : ours;
    }
};

/// Our profile that the import made, unless it was deleted.
Profile* importedProfileOf(Level& ours, const Level& base);

template <class T> void followChange(T& ours, const T& base, const T& theirs) {
    if (ours == base)
        ours = theirs;
}

} // namespace waypaint
