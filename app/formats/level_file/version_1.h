#pragma once

#include "formats/io/json_in.h"
#include "level/level.h"

// What only files of version 1 need. Their parts have names for ids, and their planes are plain lists.
namespace waypaint {

void refuseKeysUnknownToVersion1(const JsonIn& json);

/// Reads the planes of a level whose lists have been read, and joins the halves of its two-way links.
void finishVersion1(const JsonIn& json, Level& level);

/// Gives a linked level's terrains, layers and markers that were renamed since their import the ids that
/// they had in it. It knows them by their cells.
void recogniseRenamedImports(Level& level);

} // namespace waypaint
