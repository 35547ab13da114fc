#pragma once

#include "formats/io/json_in.h"
#include "formats/level_file/line_writer.h"
#include "formats/level_file/row_text.h"
#include "level/level.h"

// A plane is an object with a line for each row. A row's key names its plane, its number, its floor and the
// level's shift, so no two lines are alike and git cannot take one row for another.
namespace waypaint {

/// The walls, the thin walls, the terrain, the exits and the cells' own costs. An absent plane is all 0.
void writePlanes(LineWriter& out, const Level& level);
void readPlanes(const JsonIn& json, Level& level);

/// The members of a layer's object of rows.
void writeLayerRows(LineWriter& out, const CostLayer& layer, const Level& level);
void readLayerRows(const JsonIn& json, CostLayer& layer, const Level& level);

/// One row's text. No value may exceed `highest`.
std::vector<std::uint8_t> readRow(const JsonIn& text, int width, RowKind kind, int highest = 255);

} // namespace waypaint
