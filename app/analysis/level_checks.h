#pragma once

#include "analysis/findings.h"
#include "analysis/scene.h"

// The checks that every level gets. They report only what is wrong.
namespace waypaint {

/// Markers in walls, links to nowhere, doors that are walled up, and routes' doors that are gone.
std::vector<Finding> checkObjects(const Level& level);

/// Areas that walls cut off from the largest one, whatever the doors, the terrain and the agent's size.
std::vector<Finding> checkSealedAreas(const Scene& scene);
/// Whether the two levels are sure to get the same findings from `checkSealedAreas`.
bool haveSameSeals(const Level& a, const Level& b);

} // namespace waypaint
