#pragma once

#include "map.h"

namespace addon {

/// Throws for a base cost that navlib would refuse, so that a gathered one is sure to be accepted.
void checkCellCost(double cost);

} // namespace addon
