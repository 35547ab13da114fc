#pragma once

#include "formats/io/json_in.h"
#include "formats/io/json_out.h"
#include "formats/level_file/row_text.h"
#include "level/plane.h"

#include <navlib/world.h>

namespace waypaint {

/// A line for each row, even if all are 0, so that the first dab of paint changes one line too.
JsonOut planeJson(const Plane& plane, RowKind kind);

/// An absent plane is all 0. No value may exceed `highest`.
Plane readPlane(const JsonIn& json, const navlib::Grid& grid, RowKind kind, int highest = 255);

} // namespace waypaint
