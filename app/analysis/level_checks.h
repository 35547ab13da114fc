#pragma once

#include "analysis/analysis_context.h"
#include "analysis/findings.h"

namespace waypaint {

/// A group of the checks that every level gets. They report only what is wrong.
struct BuiltInCheck {
    std::function<std::vector<Finding>(const AnalysisContext&)> run;
    /// Only for a slow group: whether two levels are sure to get the same findings from it.
    std::function<bool(const Level&, const Level&)> haveSameFindings = {};
};

std::vector<BuiltInCheck> builtInChecks();

/// The routes' checks, on the paths that a game gets, and then the built-in ones. The Problems panel runs the
/// same pieces, each when its input changes.
std::vector<Finding> checkLevel(AnalysisContext& context);

/// Fails if the level's source has changed since its last import, or cannot be read. It reads the files.
std::vector<Finding> checkSource(const Level& level);

/// Markers in walls, links to nowhere, doors that are walled up, and routes' doors that are gone.
std::vector<Finding> checkObjects(const Level& level);

/// Areas that walls cut off from the main one, whatever the doors, the terrain and the agent's size. The
/// markers tell which that is.
std::vector<Finding> checkSealedAreas(const AnalysisContext& context);
/// Whether the two levels are sure to get the same findings from `checkSealedAreas`.
bool haveSameSeals(const Level& a, const Level& b);

} // namespace waypaint
