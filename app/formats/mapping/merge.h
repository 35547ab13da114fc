#pragma once

#include "level/level.h"

#include <QString>

namespace waypaint {

/// In the terrain plane of `base` or `theirs`: the import does not reach this cell.
inline constexpr std::uint8_t kNotImported = navlib::kMaxTerrains;

/// A three-way merge of levels of one size: `ours` takes each change from `base` to `theirs`, except
/// where it differs from `base` itself. Gives a sentence that says what changed.
QString mergeLevels(Level& ours, const Level& base, const Level& theirs);

} // namespace waypaint
