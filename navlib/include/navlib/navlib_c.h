#pragma once

// navlib for C99, and for any language that calls C. Meanings are those of the C++ headers.
//
// - A function that can fail returns a status, and `navlib_last_error` says why. It then leaves its
//   outputs, and the map, as they were. No exception comes out of any function.
// - Buffers belong to the caller, and capacities count items. No pointer is kept after a call, unless
//   its comment says so.
// - Settings structs must come from their `navlib_default_...` function.
// - A callback may call any map or query, but must destroy none that is in use.
// - Text is UTF-8, file names too.
#include "navlib/c/area.h"
#include "navlib/c/batch.h"
#include "navlib/c/changes.h"
#include "navlib/c/crowd.h"
#include "navlib/c/follower.h"
#include "navlib/c/map.h"
#include "navlib/c/path.h"
#include "navlib/c/query.h"
#include "navlib/c/sight.h"
#include "navlib/c/world.h"
