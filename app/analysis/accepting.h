#pragma once

#include "analysis/findings.h"

namespace waypaint {

/// Makes the finding one that can be accepted, and marks it so if the level has. `problem` is the name by
/// which level files know it, and `subject` the id of the object that has it.
void allowAccepting(Finding& finding, const Level& level, const char* problem, const Id& subject);

/// Accepts a finding that has a `Finding::acceptance`, or reopens one that was accepted. It also forgets
/// what was accepted of objects that are gone.
void toggleAccepted(Level& level, const Finding& finding);

} // namespace waypaint
