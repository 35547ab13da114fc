#pragma once

#include "analysis/findings.h"

namespace waypaint {

/// Appends what is amiss with the zones, the watchers, the keys and the routes that are marked for export.
void checkStealthObjects(const Level& level, std::vector<Finding>& findings);

} // namespace waypaint
