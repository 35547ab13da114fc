#pragma once

#include "formats/import.h"

namespace waypaint {

/// Imports a linked level's source again, with the mapping that it remembers, and merges the result.
Imported reimportLevel(const Level& level);

/// Brings into a linked level what differs between its last import and `fresh`, and links it as
/// `fresh` is. Whatever was painted, placed, changed or deleted in Waypaint stays so.
Imported mergeImport(const Level& level, Imported fresh);

/// Whether the level is more than its last import, so that replacing it would lose work.
bool hasOwnWork(const Level& level);

} // namespace waypaint
