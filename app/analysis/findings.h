#pragma once

#include "level/parts.h"
#include "level/region.h"

#include <QString>

namespace waypaint {

/// The outcome of one check.
struct Finding {
    enum class Outcome : std::uint8_t { Failed, Warning, Passed, Accepted };

    Outcome outcome;
    QString subject; ///< "route 'Escape'"
    QString check;   ///< What should hold: "costs at most 40". With the subject, it names a test.
    QString message; ///< What was found instead. Empty for a pass.
    Part part = {};
    std::optional<Cell> cell = {};   ///< Where to look.
    std::map<int, Region> area = {}; ///< By floor: what to highlight, if more than that cell.
    bool lacksPath = false;          ///< The part is a route, and `findBlockers` can say more.
    /// The entries of `Level::accepted` that accept it, or would. None if it cannot be accepted.
    std::vector<AcceptedProblem> acceptance = {};

    /// "route 'Escape' costs 52, which is over 40"
    QString text() const { return subject + ' ' + (message.isEmpty() ? check : message); }
};

} // namespace waypaint
