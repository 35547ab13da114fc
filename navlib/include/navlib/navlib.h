#pragma once

// All that a game needs for grids. "navlib/search/search.h" searches other kinds of state.
#include "navlib/crowd.h"
#include "navlib/nav_file.h"
#include "navlib/nav_map.h"
#include "navlib/path_follower.h"
#include "navlib/query.h"
