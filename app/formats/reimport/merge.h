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

/// For each value of the terrain plane of `base`, the index in `ours`. A deleted terrain is the first.
std::vector<int> terrainIndexesIn(const Level& ours, const Level& base);

template <class T> void followChange(T& ours, const T& base, const T& theirs) {
    if (ours == base)
        ours = theirs;
}

} // namespace waypaint
